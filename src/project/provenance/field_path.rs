//! Identifies a field by its path in its object, which is the same in rendered text and in its source.

use std::collections::HashMap;
use std::sync::Arc;

use crate::kube::Object;
use crate::syntax::order::Order;
use crate::syntax::yaml::{self, Field, Value, YamlNode};
use crate::syntax::{FileId, Location, Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FieldStep {
    Key(String),
    Index(usize),
}

#[derive(Clone, Debug)]
pub struct FieldPath {
    pub object: Arc<Object>,
    pub steps: Vec<FieldStep>,
    /// The last key is meant, and not its value.
    pub on_key: bool,
    /// It lies in YAML text inside a string. `object` is then expanded, and so must be whatever it is compared with.
    pub is_embedded: bool,
}

impl FieldPath {
    pub fn field(&self) -> Field<'_> {
        follow(self.object.root(), &self.steps)
    }

    /// The location of the key or the value of the corresponding field in another text.
    pub fn location_in(&self, field: Field<'_>) -> Location {
        if self.on_key { field.key_location() } else { field.location() }
    }

    pub fn last_key(&self) -> &str {
        let mut keys =
            self.steps.iter().filter_map(|step| if let FieldStep::Key(key) = step { Some(key) } else { None });
        keys.next_back().map_or("", String::as_str)
    }
}

pub fn follow<'a>(root: Field<'a>, steps: &[FieldStep]) -> Field<'a> {
    steps.iter().fold(root, |field, step| match step {
        FieldStep::Key(key) => field.get(key),
        FieldStep::Index(index) => field.item(*index),
    })
}

pub fn is_collection(field: Field<'_>) -> bool {
    matches!(field.value(), Value::List(_) | Value::Map(_))
}

pub fn same(left: Field<'_>, right: Field<'_>) -> bool {
    left.node().to_json() == right.node().to_json()
}

/// Objects by where they are written.
#[derive(Default)]
pub struct ObjectIndex<'a>(HashMap<FileId, Vec<&'a Arc<Object>>>);

impl<'a> ObjectIndex<'a> {
    pub fn new(objects: impl IntoIterator<Item = &'a Arc<Object>>) -> Self {
        let mut index = Self::default();
        for object in objects {
            index.0.entry(object.file.id()).or_default().push(object);
        }
        index.0.values_mut().for_each(|objects| objects.order_by_key(|object| object.tree.span.start));
        index
    }

    pub fn object_at(&self, location: &Location) -> Option<&'a Arc<Object>> {
        let objects = self.0.get(&location.file.id())?;
        let after = objects.partition_point(|object| object.tree.span.start <= location.span.start);
        objects.get(after.checked_sub(1)?).copied().filter(|object| object.tree.span.contains(location.span))
    }

    /// The innermost key or value that holds the location.
    pub fn path_at(&self, location: &Location) -> Option<FieldPath> {
        let object = self.object_at(location)?;
        let (mut steps, on_key) = search(&object.tree, location.span)?;
        steps.reverse();
        Some(FieldPath { object: Arc::clone(object), steps, on_key, is_embedded: false })
    }

    /// Like `path_at`, but it goes on into a string that holds YAML, if the location is only a part of that.
    pub fn inner_path_at(&self, location: &Location) -> Option<FieldPath> {
        let outer = self.path_at(location)?;
        if outer.on_key || outer.field().str().is_none() || outer.field().span() == location.span {
            return Some(outer);
        }
        let object = expand(&outer.object);
        let (mut steps, on_key) = search(&object.tree, location.span)?;
        steps.reverse();
        Some(if steps.len() > outer.steps.len() {
            FieldPath { object, steps, on_key, is_embedded: true }
        } else {
            outer
        })
    }
}

pub fn expand(object: &Object) -> Arc<Object> {
    Arc::new(Object { tree: yaml::expanded(object.root()), file: Arc::clone(&object.file), ..*object })
}

/// The steps come innermost first.
fn search(node: &YamlNode, span: Span) -> Option<(Vec<FieldStep>, bool)> {
    let through = |step: FieldStep, (mut steps, on_key): (Vec<FieldStep>, bool)| {
        steps.push(step);
        Some((steps, on_key))
    };
    for entry in node.entries() {
        let found = if entry.key_span.contains(span) { Some((Vec::new(), true)) } else { search(&entry.value, span) };
        if let Some(found) = found {
            return through(FieldStep::Key(entry.key.to_string()), found);
        }
    }
    for (index, item) in node.items().iter().enumerate() {
        if let Some(found) = search(item, span) {
            return through(FieldStep::Index(index), found);
        }
    }
    if node.span.contains(span) { Some((Vec::new(), false)) } else { None }
}
