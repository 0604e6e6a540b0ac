//! A number or a range of them on the command line: `8`, `1..15` or `285..315:2.5`.

use std::fmt::Display;
use std::str::FromStr;

const MOST_VALUES: f64 = 1000.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Sweep<T>(Vec<T>);

pub fn values<T: Copy>(sweeps: &[Sweep<T>]) -> Vec<T> {
    sweeps.iter().flat_map(|sweep| &sweep.0).copied().collect()
}

impl<T: FromStr<Err: Display>> FromStr for Sweep<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let value = |text: &str| text.parse::<T>().map_err(|error| error.to_string());
        let dashed = || text.split_once('-').filter(|(first, _)| !first.is_empty());
        let Some((first, rest)) = text.split_once("..").or_else(dashed) else {
            return Ok(Self(vec![value(text)?]));
        };
        let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
        value(first).and(value(last))?;
        let [Ok(first), Ok(last), Ok(step)] = [first, last, step].map(|n| n.trim().parse::<f64>())
        else {
            return Err("a range is FIRST..LAST or FIRST..LAST:STEP".into());
        };
        if !(first <= last && step.is_normal() && step > 0.0) {
            return Err("a range must go upwards".into());
        }
        // Without the margin, 0.1 steps could fall just short of the last value.
        let steps = ((last - first) / step + 1e-9).floor();
        if steps >= MOST_VALUES {
            return Err(format!("a range may have {MOST_VALUES} values at most"));
        }
        let rounded = |n: u32| ((first + f64::from(n) * step) * 1e6).round() / 1e6;
        (0..=steps as u32)
            .map(|n| value(&rounded(n).to_string()))
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::beta::{Interleave, Rpm};

    fn speeds(text: &str) -> Result<Vec<f64>, String> {
        Ok(text.parse::<Sweep<Rpm>>()?.0.into_iter().map(Rpm::get).collect())
    }

    #[test]
    fn a_range_includes_both_ends_and_keeps_its_decimals_tidy() {
        assert_eq!(speeds("292.97"), Ok(vec![292.97]));
        assert_eq!(speeds("299-301"), Ok(vec![299.0, 300.0, 301.0]));
        assert_eq!(speeds("292.8..293.1:0.1"), Ok(vec![292.8, 292.9, 293.0, 293.1]));
    }

    #[test]
    fn senseless_ranges_are_refused() {
        for text in ["310..290", "290..310:0", "290..310:NaN", "290..", "1..300", "100..600:1e-9"] {
            assert!(speeds(text).is_err(), "{text}");
        }
        assert!("1..4:0.5".parse::<Sweep<Interleave>>().is_err());
    }
}
