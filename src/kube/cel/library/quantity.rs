//! Kubernetes' quantity library.
//!
//! Go holds a quantity as an integer times a power of ten if its spelling is short, and else as a big decimal.
//! `isInteger` asks how it is held, so `1000m` and `1.5Gi` are not integers.

use crate::kube::Quantity;
use crate::kube::cel::{CelValue, CostBudget, Data, Evaluated, Fault};

pub fn parse(text: &str) -> Option<CelValue> {
    Some(written_as(Quantity::parse(text)?, text))
}

fn written_as(amount: Quantity, text: &str) -> CelValue {
    Data::Quantity(amount.into(), power_of_ten(text)).into()
}

/// `None` for a big decimal. From `ParseQuantity` in k8s.io/apimachinery.
fn power_of_ten(text: &str) -> Option<i8> {
    let unsigned = text.trim_start_matches(['+', '-']);
    let suffix = unsigned.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
    let number = &unsigned[..unsigned.len() - suffix.len()];
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits = whole.trim_start_matches('0').len().max(1) + fraction.len();
    let unit = Quantity::unit(suffix)?;
    if suffix.ends_with('i') {
        let unit_digits = unit.units().ilog2() as usize * 3 / 10;
        return if fraction.is_empty() && digits + unit_digits < 15 { Some(0) } else { None };
    }
    let power = unit.nanos().ilog10() as i64 - 9 - fraction.len() as i64;
    if digits <= 18 && power >= -9 { i8::try_from(power).ok() } else { None }
}

/// The integer that Go holds, if it fits.
fn mantissa(amount: Quantity, power: i8) -> Option<i64> {
    i64::try_from(amount.nanos() / 10_i128.checked_pow(u32::try_from(power + 9).ok()?)?).ok()
}

pub fn call(name: &str, arguments: &[CelValue], _: &mut CostBudget) -> Evaluated<Option<CelValue>> {
    let (own, power, rest) = match (name, arguments) {
        ("isQuantity", [text]) => return Ok(Some(parse(text.text()?).is_some().into())),
        ("quantity", [text]) => {
            let text = text.text()?;
            let amount = Quantity::parse(text).ok_or_else(|| Fault::error(format!("'{text}' is not a quantity")))?;
            // Kubernetes' quantities have no upper bound, and ours saturate.
            return Ok(if amount.nanos().unsigned_abs() < 1 << 120 { Some(written_as(amount, text)) } else { None });
        }
        (_, [CelValue { data: Data::Quantity(own, power), .. }, rest @ ..]) => (**own, *power, rest),
        _ => return Ok(None),
    };
    let integer = if power >= Some(0) { mantissa(own, 0) } else { None };
    Ok(Some(match (name, rest) {
        ("sign", []) => (own.nanos().signum() as i64).into(),
        ("isInteger", []) => integer.is_some().into(),
        ("asInteger", []) => integer.ok_or_else(|| Fault::error("cannot convert value to integer"))?.into(),
        ("asApproximateFloat", []) => match power.and_then(|power| Some((mantissa(own, power)?, power))) {
            Some((mantissa, power)) if power < 0 => (mantissa as f64 * (1.0 / 10_f64.powi((-power).into()))).into(),
            Some((mantissa, power)) => (mantissa as f64 * 10_f64.powi(power.into())).into(),
            None => (own.nanos() as f64 * 1e-9).into(),
        },
        ("add" | "sub", [other]) => {
            let (other, other_power) = match &other.data {
                Data::Quantity(amount, power) => (**amount, *power),
                Data::Int(number) => (Quantity::from_units(*number), Some(0)),
                _ => return Err(other.type_error("a quantity")),
            };
            let result = if name == "add" { own + other } else { own - other };
            let power = power.zip(other_power).map(|(power, other_power)| match (own.nanos(), other.nanos()) {
                (_, 0) => power,
                (0, _) => other_power,
                _ => power.min(other_power),
            });
            Data::Quantity(result.into(), power.filter(|&power| mantissa(result, power).is_some())).into()
        }
        _ => return Ok(None),
    }))
}
