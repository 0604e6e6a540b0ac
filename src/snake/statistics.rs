//! Means and their intervals.

use std::ops::Add;

use serde::Serialize;

/// A value with its 95 % confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// From the variance of the mean itself, which was measured with `freedom` degrees of freedom.
    /// With none, nothing is known but `bounds`, the least and the most that the value can be.
    pub fn new(mean: f64, variance: f64, freedom: u64, (least, most): (f64, f64)) -> Self {
        let margin =
            if freedom == 0 { f64::INFINITY } else { student_t(freedom) * variance.sqrt() };
        Self { mean, low: (mean - margin).max(least), high: (mean + margin).min(most) }
    }

    /// The same estimate on another scale, which must rise with this one.
    pub fn map(self, scale: impl Fn(f64) -> f64) -> Self {
        Self { mean: scale(self.mean), low: scale(self.low), high: scale(self.high) }
    }
}

/// The 97.5th percentile of Student's t: exact where the Cornish-Fisher series is poor.
fn student_t(freedom: u64) -> f64 {
    const EXACT: [f64; 5] = [12.706, 4.303, 3.182, 2.776, 2.571];
    let n = freedom as f64;
    let series = 1.959_964 + 2.372_27 / n + 2.822_5 / (n * n) + 2.555_85 / (n * n * n);
    EXACT.get(freedom as usize - 1).copied().unwrap_or(series)
}

/// Sums of whole numbers. They are exact, so the order of adding makes no difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    count: u64,
    sum: i64,
    squares: u128,
}

impl Tally {
    pub fn of(values: impl IntoIterator<Item = impl Into<i64>>) -> Self {
        let single = |sum: i64| Self { count: 1, sum, squares: i128::from(sum).pow(2) as u128 };
        values.into_iter().map(|value| single(value.into())).fold(Self::default(), Self::add)
    }

    pub fn count(self) -> u64 {
        self.count
    }

    pub fn sum(self) -> i64 {
        self.sum
    }

    pub fn mean(self) -> f64 {
        self.sum as f64 / self.count.max(1) as f64
    }

    /// How far the mean is likely to be from the truth, squared.
    pub fn variance_of_mean(self) -> f64 {
        let n = u128::from(self.count);
        let spread = n * self.squares - i128::from(self.sum).pow(2) as u128;
        spread as f64 / (n * n * n.saturating_sub(1)).max(1) as f64
    }

    pub fn estimate(self, bounds: (f64, f64)) -> Estimate {
        Estimate::new(self.mean(), self.variance_of_mean(), self.count.saturating_sub(1), bounds)
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            sum: self.sum + other.sum,
            squares: self.squares + other.squares,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_agree_with_the_printed_tables() {
        for (freedom, printed) in [(1, 12.706), (6, 2.447), (14, 2.145), (30, 2.042), (120, 1.980)]
        {
            assert!((student_t(freedom) - printed).abs() < 0.002, "{freedom}");
        }
    }

    #[test]
    fn an_interval_is_t_standard_errors_either_side() {
        // The mean is 5, and the standard error is the root of 32 / 7 / 8.
        let estimate = Tally::of([2, 4, 4, 4, 5, 5, 7, 9]).estimate((0.0, 20.0));

        assert_eq!(estimate.mean, 5.0);
        assert!((estimate.high - 6.787).abs() < 0.002 && (estimate.low - 3.213).abs() < 0.002);
    }

    #[test]
    fn one_value_says_nothing_about_the_next() {
        assert_eq!(
            Tally::of([7]).estimate((0.0, 20.0)),
            Estimate { mean: 7.0, low: 0.0, high: 20.0 }
        );
    }
}
