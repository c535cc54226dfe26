//! A CustomResourceDefinition.

use super::structure::Structure;
use crate::kube::{GroupKind, Object, ObjectStore};
use crate::syntax::yaml::Field;

/// The most definitions of one kind that are compared, where the inputs hold several.
const MOST_RIVALS: usize = 4;

#[derive(Clone, Copy)]
pub struct Definition<'a>(pub &'a Object);

impl<'a> Definition<'a> {
    /// The one that the manifests apply. Failing that, each that the cluster may have: the inventory's, and those
    /// that a chart or another part of the repository may install.
    pub fn candidates(store: &'a ObjectStore, kind: GroupKind) -> Vec<Self> {
        let of_group = store.all("CustomResourceDefinition").filter(|(id, _)| id.name.ends_with(kind.group.as_str()));
        let mut found = Vec::new();
        for (id, object) in of_group.filter(|(_, object)| Self::kind_of(object) == Some(kind)) {
            if store.is_manifest(id) {
                return vec![Self(object)];
            }
            found.push(Self(object));
        }
        found.extend(store.offered_definitions.get(&kind).into_iter().flatten().map(|object| Self(object)));
        found.truncate(MOST_RIVALS);
        found
    }

    /// The kind that the object defines. `None` if it is no definition, or only a piece of one, such as a patch.
    pub fn kind_of(object: &Object) -> Option<GroupKind> {
        let is_current = object.kind == "CustomResourceDefinition" && object.api_version == "apiextensions.k8s.io/v1";
        if !is_current || !object.at("spec.versions").item(0).at("schema.openAPIV3Schema").is_set() {
            return None;
        }
        Some(GroupKind { group: object.at("spec.group").name()?, kind: object.at("spec.names.kind").name()? })
    }

    pub fn plural(self) -> &'a str {
        self.0.at("spec.names.plural").text()
    }

    pub fn is_namespaced(self) -> bool {
        self.0.at("spec.scope").text() != "Cluster"
    }

    pub fn versions(self) -> impl Iterator<Item = Field<'a>> {
        self.0.at("spec.versions").items()
    }

    /// The item of `versions` that an `apiVersion` names.
    pub fn version(self, api_version: &str) -> Option<Field<'a>> {
        let name = api_version.rsplit('/').next()?;
        self.versions().find(|version| version.get("name").text() == name)
    }

    pub fn served(self) -> impl Iterator<Item = &'a str> {
        self.versions().filter(|version| version.get("served").is_true()).map(|version| version.get("name").text())
    }

    pub fn schema(self, api_version: &str) -> Option<Structure<'a>> {
        self.version(api_version)?.at("schema.openAPIV3Schema").if_set().map(Structure)
    }

    /// Whether an object of one version has the same fields in another.
    pub fn converts_plainly(self) -> bool {
        self.0.at("spec.conversion.strategy").text() != "Webhook"
    }

    /// Only a definition from before Kubernetes 1.16 can turn pruning off.
    pub fn prunes(self) -> bool {
        !self.0.at("spec.preserveUnknownFields").is_true()
    }
}

/// The plural that controller-gen gives a kind, for one whose definition is not known.
pub fn guessed_plural(kind: &str) -> String {
    let word = kind.to_lowercase();
    match word.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if word.ends_with(['s', 'x']) || word.ends_with("ch") || word.ends_with("sh") => word + "es",
        _ => word + "s",
    }
}
