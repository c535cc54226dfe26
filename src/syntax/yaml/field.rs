//! A cursor into a tree, which knows its location in the file.

use std::sync::Arc;

use ustr::Ustr;

use super::{Entry, Value, YamlNode};
use crate::syntax::{Location, SourceFile, Span};

static ABSENT: YamlNode = YamlNode::new(Value::Null, Span { start: 0, end: 0 });

/// A field in a tree, which need not exist. A field that is absent, null or of another type reads as empty, like
/// Go's zero value. The location of an absent field is the key under which it belongs.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    file: &'a Arc<SourceFile>,
    node: &'a YamlNode,
    key_span: Span,
    exists: bool,
    shared: bool,
}

impl<'a> Field<'a> {
    #[inline]
    pub fn root(file: &'a Arc<SourceFile>, node: &'a YamlNode) -> Self {
        let key_span = node.entries().first().map_or(node.span, |entry| entry.key_span);
        Self { file, node, key_span, exists: true, shared: node.shared }
    }

    pub fn get(self, key: &str) -> Self {
        self.child(key.as_bytes())
    }

    #[inline]
    fn child(self, key: &[u8]) -> Self {
        // Keys of one length mostly differ in their first letter, which saves a call of `memcmp`.
        let is_key = |own: &[u8]| own.len() == key.len() && own.first() == key.first() && own == key;
        match self.node.entries().iter().find(|entry| is_key(entry.key.as_bytes())) {
            Some(entry) => self.entry(entry),
            None => Self { node: &ABSENT, exists: false, ..self },
        }
    }

    /// Follows keys joined by dots.
    pub fn at(self, path: &str) -> Self {
        path.as_bytes().split(|&byte| byte == b'.').fold(self, Self::child)
    }

    pub fn item(self, index: usize) -> Self {
        match self.node.items().get(index) {
            Some(node) => self.element(node),
            None => Self { node: &ABSENT, exists: false, ..self },
        }
    }

    pub fn items(self) -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone {
        self.node.items().iter().map(move |node| self.element(node))
    }

    pub fn entries(self) -> impl ExactSizeIterator<Item = (&'a str, Self)> + Clone {
        self.node.entries().iter().map(move |entry| (entry.key.as_str(), self.entry(entry)))
    }

    fn entry(self, entry: &'a Entry) -> Self {
        Self { node: &entry.value, key_span: entry.key_span, shared: self.shared || entry.value.shared, ..self }
    }

    fn element(self, node: &'a YamlNode) -> Self {
        Self { shared: self.shared || node.shared, ..Self::root(self.file, node) }
    }

    /// The key is written, perhaps with a null value.
    pub fn exists(self) -> bool {
        self.exists
    }

    /// Written, and not null.
    pub fn is_set(self) -> bool {
        !matches!(self.node.value, Value::Null)
    }

    pub fn is_empty_list(self) -> bool {
        matches!(&self.node.value, Value::List(items) if items.is_empty())
    }

    pub fn if_set(self) -> Option<Self> {
        self.is_set().then_some(self)
    }

    /// The key and the value together, or the value alone if an alias puts it elsewhere.
    pub fn entry_location(self) -> Location {
        let is_adjacent = !self.is_shared() && self.key_span().start <= self.span().start;
        if is_adjacent { Location::new(self.file(), self.key_span().to(self.span())) } else { self.location() }
    }

    pub fn is_shared(self) -> bool {
        self.shared
    }

    pub fn node(self) -> &'a YamlNode {
        self.node
    }

    pub fn value(self) -> &'a Value {
        &self.node.value
    }

    pub fn file(self) -> &'a Arc<SourceFile> {
        self.file
    }

    pub fn str(self) -> Option<&'a str> {
        match &self.node.value {
            Value::Str(text) => Some(text),
            _ => None,
        }
    }

    /// The string, or the empty one.
    pub fn text(self) -> &'a str {
        self.str().unwrap_or_default()
    }

    /// The string, interned.
    pub fn sym(self) -> Ustr {
        Ustr::from(self.text())
    }

    /// The interned string, unless it is empty.
    pub fn name(self) -> Option<Ustr> {
        self.str().filter(|text| !text.is_empty()).map(Ustr::from)
    }

    pub fn syms(self) -> Vec<Ustr> {
        self.items().map(Self::sym).collect()
    }

    pub fn int(self) -> Option<i64> {
        match self.node.value {
            Value::Int(number) => Some(number),
            _ => None,
        }
    }

    pub fn bool(self) -> Option<bool> {
        match self.node.value {
            Value::Bool(value) => Some(value),
            _ => None,
        }
    }

    pub fn is_true(self) -> bool {
        self.bool() == Some(true)
    }

    /// The value's span, or the key's if the value is not written.
    pub fn span(self) -> Span {
        if self.node.span.is_empty() { self.key_span } else { self.node.span }
    }

    /// For an item of a list, the span of its first key, or of the item itself.
    pub fn key_span(self) -> Span {
        self.key_span
    }

    pub fn location(self) -> Location {
        Location::new(self.file, self.span())
    }

    pub fn key_location(self) -> Location {
        Location::new(self.file, self.key_span)
    }
}
