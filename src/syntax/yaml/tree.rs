//! The tree that YAML and JSON are both read into.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};

use compact_str::CompactString;

use crate::syntax::Span;

#[derive(Clone, Debug)]
#[cfg_attr(any(test, feature = "fuzzing"), derive(PartialEq))]
pub struct YamlNode {
    pub value: Value,
    pub span: Span,
    /// It has an anchor or comes from an alias, so an edit would change other places too.
    pub shared: bool,
}

/// A value as it reaches the API server, that is, as JSON.
#[derive(Clone, Debug)]
#[cfg_attr(any(test, feature = "fuzzing"), derive(PartialEq))]
pub enum Value {
    Null,
    Bool(bool),
    Int(i64),
    /// Never a whole number that `Int` could hold: kubectl sends `2.0` as `2`.
    Float(f64),
    Str(CompactString),
    List(Vec<YamlNode>),
    /// Keys are unique, and merge keys are resolved.
    Map(Vec<Entry>),
}

#[derive(Clone, Debug)]
#[cfg_attr(any(test, feature = "fuzzing"), derive(PartialEq))]
pub struct Entry {
    pub key: CompactString,
    pub key_span: Span,
    pub value: YamlNode,
}

/// The children of the collections that are being read. Each collection's are moved out when it
/// ends, so that it takes one allocation of the right size.
#[derive(Default)]
pub(super) struct OpenCollections {
    pub items: Vec<YamlNode>,
    pub entries: Vec<Entry>,
}

impl OpenCollections {
    pub fn clear(&mut self) {
        self.items.clear();
        self.entries.clear();
    }

    pub fn close_list(&mut self, first: usize) -> Value {
        Value::List(self.items.split_off(first))
    }

    pub fn close_map(&mut self, first: usize) -> Value {
        Value::map(self.entries.split_off(first))
    }
}

impl Value {
    pub(super) fn number(number: f64) -> Self {
        if number.fract() == 0.0 && number.abs() < i64::MAX as f64 {
            Self::Int(number as i64)
        } else {
            Self::Float(number)
        }
    }

    pub(super) fn json_number(number: &serde_json::Number) -> Self {
        number.as_i64().map_or_else(|| Self::number(number.as_f64().unwrap_or_default()), Self::Int)
    }

    /// A mapping in which the last of several equal keys wins.
    pub(super) fn map(mut entries: Vec<Entry>) -> Self {
        const FEW: usize = 16;
        let repeats = |at: usize| entries[..at].iter().any(|earlier| earlier.key == entries[at].key);
        let unique = if entries.len() <= FEW {
            !(1..entries.len()).any(repeats)
        } else {
            entries.is_sorted_by(|one, next| one.key < next.key)
        };
        if !unique {
            let mut seen = HashSet::new();
            entries.reverse();
            entries.retain(|entry| seen.insert(entry.key.clone()));
            entries.reverse();
        }
        Self::Map(entries)
    }

    /// "a string", "a list": for messages.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Bool(_) => "a boolean",
            Self::Int(_) | Self::Float(_) => "a number",
            Self::Str(_) => "a string",
            Self::List(_) => "a list",
            Self::Map(_) => "a mapping",
        }
    }
}

impl YamlNode {
    pub const fn new(value: Value, span: Span) -> Self {
        Self { value, span, shared: false }
    }

    pub fn entries(&self) -> &[Entry] {
        match &self.value {
            Value::Map(entries) => entries,
            _ => &[],
        }
    }

    pub fn entries_mut(&mut self) -> &mut [Entry] {
        match &mut self.value {
            Value::Map(entries) => entries,
            _ => &mut [],
        }
    }

    pub fn items(&self) -> &[YamlNode] {
        match &self.value {
            Value::List(items) => items,
            _ => &[],
        }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|entry| entry.key == key).map(|entry| &entry.value)
    }

    /// The value under `key`. It is added as null, at `span`, if it is absent. What is not a mapping becomes one.
    pub fn entry(&mut self, key: &str, span: Span) -> &mut Self {
        if !matches!(self.value, Value::Map(_)) {
            self.value = Value::Map(Vec::new());
        }
        if let Value::Map(entries) = &mut self.value
            && entries.iter().all(|entry| entry.key != key)
        {
            // No file spells it out, so `--fix` must not edit it.
            entries.push(Entry {
                key: key.into(),
                key_span: span,
                value: Self { value: Value::Null, span, shared: true },
            });
        }
        let index = self.entries().iter().position(|entry| entry.key == key).unwrap_or_default();
        &mut self.entries_mut()[index].value
    }

    pub fn retain_keys(&mut self, is_kept: impl Fn(&str) -> bool) {
        if let Value::Map(entries) = &mut self.value {
            entries.retain(|entry| is_kept(&entry.key));
        }
    }

    /// Calls `change` on every node of the tree, children first.
    pub fn visit_mut(&mut self, change: &impl Fn(&mut Self)) {
        if let Value::List(items) = &mut self.value {
            for item in items {
                item.visit_mut(change);
            }
        }
        for entry in self.entries_mut() {
            entry.value.visit_mut(change);
        }
        change(self);
    }

    pub fn move_spans(&mut self, moved: &impl Fn(Span) -> Span) {
        self.visit_mut(&|node| {
            node.span = moved(node.span);
            for entry in node.entries_mut() {
                entry.key_span = moved(entry.key_span);
            }
        });
    }

    /// A tree for a value that no file spells out. All of it has the same span.
    pub fn from_json(json: &serde_json::Value, span: Span) -> Self {
        let node = |json| Self::from_json(json, span);
        let entry = |(key, json): (&String, _)| Entry { key: key.into(), key_span: span, value: node(json) };
        let value = match json {
            serde_json::Value::Null => Value::Null,
            serde_json::Value::Bool(value) => Value::Bool(*value),
            serde_json::Value::Number(number) => Value::json_number(number),
            serde_json::Value::String(text) => Value::Str(text.into()),
            serde_json::Value::Array(items) => Value::List(items.iter().map(node).collect()),
            serde_json::Value::Object(entries) => Value::Map(entries.iter().map(entry).collect()),
        };
        Self::new(value, span)
    }

    pub fn to_json(&self) -> serde_json::Value {
        match &self.value {
            Value::Null => serde_json::Value::Null,
            Value::Bool(value) => (*value).into(),
            Value::Int(value) => (*value).into(),
            Value::Float(value) => (*value).into(),
            Value::Str(value) => value.as_str().into(),
            Value::List(items) => items.iter().map(Self::to_json).collect(),
            Value::Map(entries) => entries.iter().map(|entry| (entry.key.as_str(), entry.value.to_json())).collect(),
        }
    }

    /// Hashes the values, but not their spans.
    pub fn hash_content(&self, hasher: &mut impl Hasher) {
        // Without its type and its length, a key could move out of a mapping unnoticed.
        (std::mem::discriminant(&self.value), self.items().len(), self.entries().len()).hash(hasher);
        match &self.value {
            Value::Null => {}
            Value::Bool(value) => value.hash(hasher),
            Value::Int(value) => value.hash(hasher),
            Value::Float(value) => value.to_bits().hash(hasher),
            Value::Str(value) => value.hash(hasher),
            Value::List(items) => {
                for item in items {
                    item.hash_content(hasher);
                }
            }
            Value::Map(entries) => {
                for entry in entries {
                    entry.key.hash(hasher);
                    entry.value.hash_content(hasher);
                }
            }
        }
    }

    /// The path, such as `spec.containers[0].name`, of the innermost field that holds `span`.
    pub fn path_of(&self, span: Span) -> Option<String> {
        for entry in self.entries() {
            if let Some(below) = entry.value.path_of(span) {
                return Some(joined(&entry.key, &below));
            }
            if entry.key_span.contains(span) {
                return Some(entry.key.to_string());
            }
        }
        for (index, item) in self.items().iter().enumerate() {
            if let Some(below) = item.path_of(span) {
                return Some(joined(&format!("[{index}]"), &below));
            }
        }
        if self.span.contains(span) { Some(String::new()) } else { None }
    }
}

fn joined(step: &str, below: &str) -> String {
    let dot = if below.is_empty() || below.starts_with('[') { "" } else { "." };
    format!("{step}{dot}{below}")
}
