//! Kubernetes objects of any kind, with their source.

use std::sync::Arc;

use super::{ApiResource, GroupKind, ObjectKey, api_group};
use crate::kube::Sym;
use crate::syntax::placeholder::{self, Variables};
use crate::syntax::yaml::{Field, Value, YamlNode};
use crate::syntax::{Location, SourceFile};

#[derive(Clone, Debug)]
pub struct Object {
    pub file: Arc<SourceFile>,
    pub tree: YamlNode,
    /// Items of a typed list, such as a NodeList, take these two from the list.
    pub api_version: Sym,
    pub kind: Sym,
}

/// A document, or an item of a list.
pub enum Unpacked {
    Object(Object),
    /// It lacks `apiVersion` or `kind`.
    Other(YamlNode),
}

impl Object {
    /// The document's object; for a list, each of its items.
    pub fn unpack(file: &Arc<SourceFile>, document: YamlNode) -> Vec<Unpacked> {
        let mut found = Vec::new();
        Self::unpack_into(file, document, (None, None), &mut found);
        found
    }

    fn unpack_into(
        file: &Arc<SourceFile>,
        mut tree: YamlNode,
        implied: (Option<Sym>, Option<Sym>),
        found: &mut Vec<Unpacked>,
    ) {
        let root = Field::root(file, &tree);
        let stated = (root.get("apiVersion").name(), root.get("kind").name());
        let (api_version, kind) = if stated == (None, None) { implied } else { stated };
        // `oc process` makes a list of an OpenShift Template. Its parameters are placeholders.
        let is_template = kind.is_some_and(|kind| kind == "Template")
            && api_version.is_some_and(|version| matches!(api_group(&version), "" | "template.openshift.io"));
        let (key, item_kind) = if is_template {
            ("objects", Some(""))
        } else {
            ("items", kind.and_then(|kind| kind.as_str().strip_suffix("List")))
        };
        if let (Some(item_kind), Value::Map(entries)) = (item_kind, &mut tree.value)
            && let Some(items) = entries.iter_mut().find(|entry| entry.key == key)
            && let Value::List(items) = &mut items.value.value
        {
            let implied = (api_version, if item_kind.is_empty() { None } else { Some(item_kind.into()) });
            items.drain(..).for_each(|item| Self::unpack_into(file, item, implied, found));
            return;
        }
        found.push(match (api_version, kind) {
            (Some(api_version), Some(kind)) => {
                Unpacked::Object(Self { file: Arc::clone(file), tree, api_version, kind })
            }
            _ => Unpacked::Other(tree),
        });
    }

    /// The object with its placeholders filled in, as far as `variables` has values for them.
    pub fn with_variables(self: &Arc<Self>, variables: &Variables) -> Arc<Self> {
        if variables.is_empty() || !self.file.text().get(self.tree.span.range()).is_some_and(placeholder::is_in) {
            return Arc::clone(self);
        }
        let mut filled = Self::clone(self);
        placeholder::fill(&mut filled.tree, &self.file, variables);
        Arc::new(filled)
    }

    /// Whether the inventory lists it with all its fields. A snapshot drops the uid and much else, so there a field
    /// that is absent may still be set in the cluster.
    pub fn is_full_dump(&self) -> bool {
        // A snapshot keeps a claim's uid, by which a volume names it.
        let is_cut_claim = || self.kind == "PersistentVolumeClaim" && !self.at("metadata.creationTimestamp").is_set();
        self.at("metadata.uid").is_set() && !is_cut_claim()
    }

    pub fn root(&self) -> Field<'_> {
        Field::root(&self.file, &self.tree)
    }

    /// The field at a path of keys joined by dots.
    pub fn at(&self, path: &str) -> Field<'_> {
        self.root().at(path)
    }

    /// The API group as it is written; empty for the core group.
    pub fn group(&self) -> &'static str {
        api_group(self.api_version.as_str())
    }

    pub fn group_kind(&self) -> GroupKind {
        GroupKind::new(&self.api_version, self.kind)
    }

    /// Whether the object is of the known kind of this name, and not a custom resource that shares the name.
    pub fn is(&self, kind: &str) -> bool {
        self.kind == kind && ApiResource::of(&self.api_version, kind).is_some()
    }

    /// `metadata.name`, or else `generateName`.
    pub fn name_field(&self) -> Field<'_> {
        let metadata = self.root().get("metadata");
        let name = metadata.get("name");
        if name.is_set() { name } else { metadata.get("generateName").if_set().unwrap_or(name) }
    }

    pub fn name(&self) -> Sym {
        self.name_field().sym()
    }

    pub fn name_location(&self) -> Location {
        self.name_field().location()
    }

    pub fn id(&self, default_namespace: Sym) -> ObjectKey {
        let namespace = self.at("metadata.namespace").name().unwrap_or(default_namespace);
        ObjectKey::new(self.group_kind(), namespace, self.name())
    }
}
