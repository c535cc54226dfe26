//! Finds the parameter that an action of a Go template printed, by the fields that it names and by its output.

use super::fields::{field, printed};
use super::pieces::words;
use crate::project::gitops::traced::{Traced, TracedText};
use crate::syntax::Location;
use crate::syntax::order::Order;

/// A key or a list's item, with its value if that is a scalar.
struct Leaf<'a> {
    key: Option<&'a TracedText>,
    value: Option<TracedText>,
}

/// `None` if no parameter seems to have supplied the output.
pub fn attribute(output: &str, action: &str, parameters: &Traced) -> Option<TracedText> {
    let words: Vec<&str> = words(action).collect();
    let named = words.iter().find_map(|word| match word.trim_start_matches('$') {
        path if path.starts_with('.') => field(parameters, path),
        _ => None,
    });
    let mut leaves = Vec::new();
    collect(None, named.unwrap_or(parameters), &mut leaves);
    if !output.trim().contains('\n') && !output.contains(": ") {
        let is_named = |key: &TracedText| words.iter().any(|word| unquoted(word).rsplit('.').next() == Some(&key.text));
        // Of several equal values, the one whose key the action names.
        leaves.order_by_key(|leaf| !leaf.key.is_some_and(is_named));
        let mut values = leaves.iter().filter_map(|leaf| leaf.value.as_ref());
        let mut keys = leaves.iter().filter_map(|leaf| leaf.key);
        let is_output = |text: &&TracedText| text.text == unquoted(output);
        let found = values.find(is_output).or_else(|| keys.find(is_output)).map(|text| &text.location);
        return Some(TracedText::new(output, found.or(named.map(Traced::location))?));
    }
    let mut traced = TracedText::new("", named.unwrap_or(parameters).location());
    for line in output.split_inclusive('\n') {
        let location = place_of_line(line.trim(), &leaves).unwrap_or_else(|| traced.location.clone());
        traced.push(&TracedText::new(line, &location));
    }
    Some(traced)
}

fn collect<'a>(key: Option<&'a TracedText>, value: &'a Traced, leaves: &mut Vec<Leaf<'a>>) {
    leaves.push(Leaf { key, value: printed(value) });
    value.entries().iter().for_each(|(key, value)| collect(Some(key), value, leaves));
    value.items().iter().for_each(|item| collect(None, item, leaves));
}

/// A line that `toYaml` printed, or a line of a parameter that is itself YAML text.
fn place_of_line(line: &str, leaves: &[Leaf<'_>]) -> Option<Location> {
    let entry = line.trim_start_matches("- ");
    let (key, value) = entry.split_once(": ").or(entry.strip_suffix(':').zip(Some(""))).unwrap_or(("", entry));
    let place = |leaf: &Leaf<'_>| match &leaf.value {
        Some(text) if text.text.contains('\n') => text.line_location(line),
        _ if leaf.key.map_or("", |key| &key.text) != unquoted(key) => None,
        Some(text) if text.text == unquoted(value) => Some(text.location.clone()),
        None if value.is_empty() => leaf.key.map(|key| key.location.clone()),
        _ => None,
    };
    leaves.iter().find_map(place)
}

fn unquoted(text: &str) -> &str {
    text.trim().trim_matches(['"', '\''])
}
