//! Finds secret values in other text.

use std::collections::BTreeSet;
use std::ops::Range;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::syntax::order::Order;
use crate::syntax::yaml::{self, Value, YamlNode};

pub const STARS: &str = "***";
/// No message quotes all of a longer value.
const LONGEST: usize = 4 << 10;

/// So common that it would be found by chance.
pub fn is_trivial(value: &str) -> bool {
    let is_small_number = value.len() < 5 && value.parse::<f64>().is_ok();
    value.len() < 3 || is_small_number || ["true", "false", "null"].contains(&value)
}

/// Not a plain word or a short name, so that where it appears, it most likely came from the Secret.
pub fn is_distinctive(value: &str) -> bool {
    value.len() >= 12 || value.len() >= 6 && !value.bytes().all(|byte| byte.is_ascii_lowercase())
}

/// The value as it is written, and decoded.
pub fn spellings(value: &str) -> Vec<String> {
    let decoded = BASE64_STANDARD.decode(value.split_whitespace().collect::<String>());
    let decoded = decoded.ok().and_then(|bytes| String::from_utf8(bytes).ok());
    let plain = [Some(value), decoded.as_deref()].into_iter().flatten().map(|text| text.trim().to_owned());
    plain.filter(|text| !text.is_empty()).collect()
}

/// The value, and the values inside it if it is YAML.
pub fn parts(value: &str) -> Vec<String> {
    fn add_leaves(node: &YamlNode, found: &mut Vec<String>) {
        match &node.value {
            Value::Null => {}
            Value::Str(text) => found.push(text.trim().to_owned()),
            Value::List(items) => items.iter().for_each(|item| add_leaves(item, found)),
            Value::Map(entries) => entries.iter().for_each(|entry| add_leaves(&entry.value, found)),
            _ => found.push(node.to_json().to_string()),
        }
    }
    let mut found = vec![value.trim().to_owned(), value.replace('\n', "")];
    yaml::parse(value).iter().flatten().for_each(|tree| add_leaves(tree, &mut found));
    found
}

#[derive(Default)]
pub struct SecretWords {
    pub words: Vec<String>,
    finder: Option<AhoCorasick>,
}

impl SecretWords {
    pub fn new(values: impl IntoIterator<Item = String>) -> Self {
        let mut words = BTreeSet::new();
        for value in values.into_iter().filter(|value| !value.is_empty() && value.len() <= LONGEST) {
            // Messages quote with escapes.
            words.insert(value.escape_debug().to_string());
            words.insert(value);
        }
        let finder = AhoCorasick::builder().kind(Some(AhoCorasickKind::NoncontiguousNFA)).build(&words).ok();
        Self { finder: if words.is_empty() { None } else { finder }, words: Vec::from_iter(words) }
    }

    /// A short word counts only where it is no part of a longer one.
    pub fn find<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        let found = self.finder.iter().flat_map(move |finder| finder.find_overlapping_iter(text));
        found.map(|found| found.range()).filter(move |range| {
            // A unit after a number is no part of it.
            let is_number = text[range.clone()].parse::<f64>().is_ok();
            let goes_on = |next: char| next.is_ascii_digit() || next.is_alphabetic() && !is_number;
            let is_joined =
                text[..range.start].ends_with(char::is_alphanumeric) || text[range.end..].starts_with(goes_on);
            !is_joined || range.len() >= 8 && is_distinctive(&text[range.clone()])
        })
    }

    /// Where a message quotes, in backticks, a piece of a word or a corrected spelling of one. Only what has at least
    /// `least` letters and digits is compared.
    pub fn find_similar(&self, text: &str, least: usize) -> Vec<Range<usize>> {
        const COMPARED: usize = 80;
        let letters = |text: &str| -> String {
            text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).take(COMPARED).collect()
        };
        let ticks: Vec<usize> = text.match_indices('`').map(|(at, _)| at).collect();
        let quotes = ticks.chunks_exact(2).map(|pair| pair[0] + 1..pair[1]);
        let is_similar = |quoted: &str, word: &str| {
            word.len() >= least && (word.starts_with(quoted) || strsim::normalized_levenshtein(word, quoted) >= 0.75)
        };
        let is_secret = |range: &Range<usize>| {
            let quoted = letters(&text[range.clone()]);
            quoted.len() >= least && self.words.iter().any(|word| is_similar(&quoted, &letters(word)))
        };
        quotes.filter(is_secret).collect()
    }
}

/// The text with `STARS` in place of each range. They may overlap.
pub fn replaced(text: &str, mut ranges: Vec<Range<usize>>) -> String {
    ranges.order_by_key(|range| range.start);
    let (mut shown, mut end) = (String::new(), 0);
    for range in ranges {
        if range.start >= end {
            shown.extend([&text[end..range.start], STARS]);
        }
        end = end.max(range.end);
    }
    shown + &text[end..]
}

/// The text with a star for each byte in the ranges, so that every offset stays. Lines and their indentation are kept.
pub fn starred(text: &str, ranges: &[Range<usize>]) -> String {
    if ranges.is_empty() {
        return text.to_owned();
    }
    let mut shown = String::with_capacity(text.len());
    let mut is_hidden = vec![false; text.len()];
    ranges.iter().for_each(|range| is_hidden[range.clone()].fill(true));
    let mut is_indentation = true;
    for (at, letter) in text.char_indices() {
        is_indentation = matches!(letter, '\n' | '\r') || is_indentation && letter == ' ';
        if !is_indentation && is_hidden[at] {
            shown.extend(std::iter::repeat_n('*', letter.len_utf8()));
        } else {
            shown.push(letter);
        }
    }
    shown
}
