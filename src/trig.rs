//! Sines in integer arithmetic, so that they are the same on every machine.

/// The number of bits after the binary point in each entry of [`SINE`].
const FRACTION_BITS: u32 = 15;

/// The sine of each whole degree up to 90, in fixed point. It is computed at compile time from the
/// Taylor series.
const SINE: [i32; 91] = {
    // The series uses 30 fraction bits, and each sum is then rounded to `FRACTION_BITS`.
    const ONE: i64 = 1 << 30;
    const PI: i64 = 3_373_259_426;
    let mut table = [0; 91];
    let mut degree = 0;
    while degree <= 90 {
        let x = PI * degree as i64 / 180;
        let mut term = x;
        let mut sum = 0;
        let mut n = 1;
        while term != 0 {
            sum += term;
            term = -(term * x / ONE) * x / ONE / ((n + 1) * (n + 2));
            n += 2;
        }
        table[degree] = ((sum + (1 << (29 - FRACTION_BITS))) >> (30 - FRACTION_BITS)) as i32;
        degree += 1;
    }
    table
};

/// Returns `length` times the sine of a whole number of degrees, from 0 to 90.
#[inline]
pub fn times_sine(length: i32, degrees: u8) -> i32 {
    (SINE[usize::from(degrees)] * length + (1 << (FRACTION_BITS - 1))) >> FRACTION_BITS
}

/// Returns `length` times the sine of any angle, in thousandths of a degree.
pub fn times_sine_of_millidegrees(length: i32, angle: i64) -> i32 {
    // Use the sine's symmetry to reduce the angle to between 0 and 90 degrees.
    let in_half_turn = angle.rem_euclid(180_000);
    let in_quarter_turn = in_half_turn.min(180_000 - in_half_turn);
    // Interpolate between the two nearest whole degrees.
    let below = i64::from(SINE[in_quarter_turn as usize / 1000]);
    let above = i64::from(SINE[(in_quarter_turn as usize).div_ceil(1000)]);
    let sine = below + (above - below) * (in_quarter_turn % 1000) / 1000;
    let sign = if angle.rem_euclid(360_000) < 180_000 { 1 } else { -1 };
    sign * ((sine * i64::from(length)) >> FRACTION_BITS) as i32
}

pub fn times_cosine_of_millidegrees(length: i32, angle: i64) -> i32 {
    times_sine_of_millidegrees(length, angle + 90_000)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_angle_is_within_a_ten_thousandth_of_the_true_sine() {
        for angle in (-800_000..800_000).step_by(777) {
            let expected = 100_000.0 * (angle as f64 / 1000.0).to_radians().sin();
            let error = f64::from(times_sine_of_millidegrees(100_000, angle)) - expected;
            assert!(error.abs() < 10.0, "{angle}: {error}");
        }
    }
}
