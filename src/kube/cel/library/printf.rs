//! `'%s has %d'.format([a, b])`, in version 2 of cel-go's string library.

use super::conversions::plain_text;
use crate::kube::cel::{CelValue, CostBudget, Data, Evaluated, Fault};
use crate::syntax::order::Order;

/// More decimals than a double has.
const MOST_DECIMALS: usize = 100;

pub fn format(template: &str, values: &[CelValue], budget: &mut CostBudget) -> Evaluated<Option<CelValue>> {
    let (mut rest, mut values) = (template, values.iter());
    let mut formatted = String::new();
    while let Some((before, after)) = rest.split_once('%') {
        formatted.push_str(before);
        if let Some(after) = after.strip_prefix('%') {
            formatted.push('%');
            rest = after;
            continue;
        }
        let from_verb =
            after.strip_prefix('.').map_or(after, |it| it.trim_start_matches(|it: char| it.is_ascii_digit()));
        let decimals = after[..after.len() - from_verb.len()].trim_start_matches('.').parse().unwrap_or(6);
        let verb = from_verb.chars().next().ok_or_else(|| Fault::error("the format string ends in %"))?;
        let value = values.next().ok_or_else(|| Fault::error("format has too few arguments"))?;
        let Some(text) = clause(verb, decimals, value.known()?, budget)? else { return Ok(None) };
        budget.spend_bytes(text.len())?;
        formatted.push_str(&text);
        rest = &from_verb[verb.len_utf8()..];
    }
    Ok(Some((formatted + rest).into()))
}

fn clause(verb: char, decimals: usize, value: &CelValue, budget: &mut CostBudget) -> Evaluated<Option<String>> {
    let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    let whole = |is_negative: bool, size: u64| {
        let sign = if is_negative { "-" } else { "" };
        match verb {
            'b' => format!("{sign}{size:b}"),
            'o' => format!("{sign}{size:o}"),
            'x' | 'X' => format!("{sign}{size:x}"),
            _ => format!("{sign}{size}"),
        }
    };
    let text: String = match (verb, &value.data) {
        ('s', Data::List(_) | Data::Map(_)) => return quoted(value, budget),
        ('s', _) => return Ok(plain_text(value)),
        ('d' | 'b' | 'o' | 'x' | 'X', Data::Int(number)) => whole(*number < 0, number.unsigned_abs()),
        ('d' | 'b' | 'o' | 'x' | 'X', Data::Uint(number)) => whole(false, *number),
        ('b', Data::Bool(value)) => u8::from(*value).to_string(),
        ('x' | 'X', Data::Str(text)) => hex(text.as_bytes()),
        ('x' | 'X', Data::Bytes(bytes)) => hex(bytes),
        // Larger numbers get the separators of a locale.
        ('f', Data::Double(number)) if number.abs() < 999.0 && decimals < MOST_DECIMALS => {
            format!("{number:.decimals$}")
        }
        ('f' | 'e', Data::Double(_) | Data::Str(_)) => return Ok(None),
        _ => return Err(Fault::error(format!("%{verb} cannot format a value of the type {}", value.type_name()))),
    };
    Ok(Some(if verb == 'X' { text.to_uppercase() } else { text }))
}

/// A value as it is printed inside a list or a map.
fn quoted(value: &CelValue, budget: &mut CostBudget) -> Evaluated<Option<String>> {
    budget.spend(1)?;
    let mut parts = Vec::new();
    Ok(Some(match &value.known()?.data {
        Data::Str(text) if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) => {
            budget.spend_bytes(text.len())?;
            format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
        }
        Data::Double(number) if number.is_finite() => format!("{number:.6}"),
        Data::Null | Data::Bool(_) | Data::Int(_) | Data::Uint(_) => return Ok(plain_text(value)),
        Data::List(items) => {
            for item in items.iter() {
                let Some(item) = quoted(item, budget)? else { return Ok(None) };
                parts.push(item);
            }
            format!("[{}]", parts.join(", "))
        }
        Data::Map(map) => {
            for (key, value) in crate::kube::cel::operators::all_entries(map)? {
                let Some((key, value)) = quoted(key, budget)?.zip(quoted(value, budget)?) else { return Ok(None) };
                parts.push(format!("{key}:{value}"));
            }
            parts.order();
            format!("{{{}}}", parts.join(", "))
        }
        _ => return Ok(None),
    }))
}
