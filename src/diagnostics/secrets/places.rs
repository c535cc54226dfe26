//! Where a text spells out the values of Secrets. The text need not parse.

use std::sync::LazyLock;

use regex::Regex;

use crate::syntax::yaml::{Value, YamlNode};
use crate::syntax::{Span, placeholder};

/// Every other field of a Secret is hidden, so that a misspelt `stringData` is too.
const OPEN_FIELDS: [&str; 5] = ["apiVersion", "kind", "metadata", "type", "immutable"];
const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

static DECLARES: LazyLock<Regex> = LazyLock::new(|| pattern(r"kind[[:^word:]]{0,40}[Ss]ecret(?:List)?(?-u:\b)"));
static HOLDS: LazyLock<Regex> = LazyLock::new(|| pattern("stringData|secretGenerator"));
static KEY: LazyLock<Regex> = LazyLock::new(|| pattern(r#"^[\s-]*["']?([[:word:]./-]+)["']?(?::(?:\s+|$))"#));
static COMMENT: LazyLock<Regex> = LazyLock::new(|| pattern(r"\s#[ \t]*([^\r\n]+)"));
static SEPARATOR: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^---"));

#[derive(Default)]
pub struct SecretPlaces {
    pub spans: Vec<Span>,
    /// As they are written: those under `data` are still in base64.
    pub values: Vec<String>,
}

/// A quick test, which may wrongly say yes but never wrongly says no.
pub fn may_hold_secrets(text: &str) -> bool {
    text.contains("ecret") && DECLARES.is_match(text) || text.contains("stringData") || text.contains("secretGenerator")
}

impl SecretPlaces {
    pub fn of(text: &str) -> Self {
        let mut places = Self::default();
        let mut start = 0;
        for end in SEPARATOR.find_iter(text).map(|found| found.start()).chain([text.len()]) {
            let document = &text[start..end];
            if may_hold_secrets(document) {
                let first = places.spans.len();
                match placeholder::parse_yaml(document).into_iter().collect::<Result<Vec<_>, _>>() {
                    Ok(trees) => trees.iter().for_each(|tree| places.walk(tree, document, false)),
                    Err(_) => places.add_lines(document, 0),
                }
                places.add_comments(document, first);
                for span in &mut places.spans[first..] {
                    *span = Span::new(start + span.start as usize, start + span.end as usize);
                }
            }
            start = end;
        }
        places
    }

    /// For a piece of a file that is too large to parse again.
    pub fn of_fragment(text: &str) -> Self {
        let mut places = Self::default();
        places.add_lines(text, 0);
        places
    }

    /// A Secret may be anywhere: in a List, or among a chart's values. The items of a SecretList state no kind.
    fn walk(&mut self, node: &YamlNode, text: &str, is_listed: bool) {
        let has = |key: &str| node.entries().iter().any(|entry| entry.key.eq_ignore_ascii_case(key));
        let kind = match node.get("kind").map(|kind| &kind.value) {
            Some(Value::Str(kind)) => kind.as_str(),
            _ => "",
        };
        // A reference to a Secret has neither of these.
        let is_secret =
            is_listed || has("stringData") || kind.eq_ignore_ascii_case("Secret") && (has("data") || has("metadata"));
        for entry in node.entries() {
            match entry.key.as_str() {
                "metadata" if is_secret => self.add_metadata(&entry.value),
                key if is_secret && !OPEN_FIELDS.contains(&key) => self.add_section(&entry.value),
                "secretGenerator" => self.add_generators(&entry.value, text),
                "items" if kind == "SecretList" => entry.value.items().iter().for_each(|it| self.walk(it, text, true)),
                _ => self.walk(&entry.value, text, false),
            }
        }
        node.items().iter().for_each(|item| self.walk(item, text, false));
        // A patch, or values, written as a string.
        if matches!(&node.value, Value::Str(inner) if may_hold_secrets(inner)) {
            self.add_lines(text.get(node.span.range()).unwrap_or_default(), node.span.start as usize);
        }
    }

    /// A comment among the values often holds one in plain text. `first` is the first of the document's spans.
    fn add_comments(&mut self, document: &str, first: usize) {
        let own = &self.spans[first..];
        let (Some(start), Some(end)) = (own.iter().map(|it| it.start).min(), own.iter().map(|it| it.end).max()) else {
            return;
        };
        let rest = document.get(end as usize..).unwrap_or_default();
        let lines = start as usize..end as usize + rest.find('\n').unwrap_or(rest.len());
        let comments = COMMENT.captures_iter(document).filter_map(|found| found.get(1));
        self.spans.extend(comments.filter(|it| lines.contains(&it.start())).map(|it| Span::new(it.start(), it.end())));
    }

    fn add_metadata(&mut self, metadata: &YamlNode) {
        let last_applied = metadata.get("annotations").and_then(|annotations| annotations.get(LAST_APPLIED));
        self.spans.extend(last_applied.map(|value| value.span));
        for misplaced in ["data", "stringData"].into_iter().filter_map(|key| metadata.get(key)) {
            self.add_section(misplaced);
        }
    }

    /// Hides all but the keys of a mapping.
    fn add_section(&mut self, section: &YamlNode) {
        if section.entries().is_empty() {
            return self.add_value(section);
        }
        for entry in section.entries() {
            self.add_value(&entry.value);
            // In `{password:text}` the value is read as part of the key.
            if matches!(entry.value.value, Value::Null) || entry.key.contains([':', '=', ' ']) {
                self.spans.push(entry.key_span);
                self.values.push(entry.key.to_string());
            }
        }
    }

    fn add_value(&mut self, node: &YamlNode) {
        self.spans.push(node.span);
        match &node.value {
            Value::Null => {}
            Value::Str(text) => self.values.push(text.to_string()),
            Value::List(items) => items.iter().for_each(|item| self.add_value(item)),
            Value::Map(entries) => entries.iter().for_each(|entry| self.add_value(&entry.value)),
            _ => self.values.push(node.to_json().to_string()),
        }
    }

    /// Of `KEY=value`, the key is left.
    fn add_generators(&mut self, generators: &YamlNode, text: &str) {
        for literals in generators.items().iter().chain([generators]).filter_map(|it| it.get("literals")) {
            if literals.items().is_empty() {
                self.add_section(literals);
            }
            for literal in literals.items() {
                let written = text.get(literal.span.range()).unwrap_or_default();
                match (&literal.value, written.find('=')) {
                    (Value::Str(pair), Some(at)) => {
                        self.spans.push(Span { start: literal.span.start + at as u32 + 1, ..literal.span });
                        let value = pair.split_once('=').map_or("", |(_, value)| value);
                        self.values.push(value.trim_matches(['"', '\'']).to_owned());
                    }
                    _ => self.add_value(literal),
                }
            }
        }
    }

    /// With no tree to go by, every value is hidden but those that say which object this is.
    fn add_lines(&mut self, text: &str, mut offset: usize) {
        let has_secret = HOLDS.is_match(text) || DECLARES.is_match(text) && text.contains("data");
        if !has_secret {
            return;
        }
        // The indentation of the `data` that the line is under, and of the keys in it.
        let (mut section, mut keys) = (None, None);
        for line in text.split_inclusive('\n') {
            let depth = line.len() - line.trim_start().len();
            if !line.trim().is_empty() && !line.trim_start().starts_with(['-', '#']) && Some(depth) <= section {
                (section, keys) = (None, None);
            }
            // What is deeper than the keys is part of a value, even if it looks like a key.
            let is_inside_value = section.is_some() && !line.trim().is_empty() && depth > *keys.get_or_insert(depth);
            let key = if is_inside_value { None } else { KEY.captures(line) };
            let (name, length) = key.as_ref().map_or(("", 0), |key| (&key[1], key[0].len()));
            let value = line[length..].trim();
            if matches!(name, "data" | "stringData" | "literals") {
                section = section.or(Some(depth));
            }
            let is_in_data = section.is_some();
            let names_object = matches!(name, "apiVersion" | "kind" | "name" | "namespace" | "type") && !is_in_data;
            if !value.is_empty() && !line.starts_with("---") && (!names_object || value.contains([',', ':'])) {
                let start = offset + line.trim_end().len() - value.len();
                self.spans.push(Span::new(start, start + value.len()));
                if is_in_data {
                    self.values.push(value.trim_matches(['"', '\'']).to_owned());
                }
            }
            offset += line.len();
        }
    }
}
