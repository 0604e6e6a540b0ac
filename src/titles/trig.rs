//! Sine and tangent from arithmetic alone. The standard ones call the platform's library, whose
//! last bit varies, and after rounding that could give one seed two different games.

use std::f64::consts::FRAC_PI_2;

/// Accurate for angles within one turn of zero.
pub fn sin(radians: f64) -> f64 {
    let mut term = radians;
    let mut sum = term;
    for n in 1..=20 {
        term *= -radians * radians / f64::from(2 * n * (2 * n + 1));
        sum += term;
    }
    sum
}

pub fn tan(radians: f64) -> f64 {
    sin(radians) / sin(FRAC_PI_2 - radians)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_agree_with_the_standard_library() {
        for step in 0..=628 {
            let angle = f64::from(step) / 100.0;
            assert!((sin(angle) - angle.sin()).abs() < 1e-12, "sin {angle}");
            assert!((tan(angle / 5.0) - (angle / 5.0).tan()).abs() < 1e-12, "tan {angle}/5");
        }
    }
}
