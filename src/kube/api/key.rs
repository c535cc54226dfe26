//! The identity of an object.

use std::cmp::Ordering;
use std::fmt;

use super::{GroupKind, ResourceScope};
use crate::kube::Sym;

/// The short names that kubectl accepts for workloads.
const SHORT_NAMES: [(&str, &str); 7] = [
    ("po", "pod"),
    ("deploy", "deployment"),
    ("rs", "replicaset"),
    ("rc", "replicationcontroller"),
    ("sts", "statefulset"),
    ("ds", "daemonset"),
    ("cj", "cronjob"),
];

/// The group comes last, because reports print `Kind/namespace/name` and are sorted by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ObjectKey {
    pub kind: Sym,
    pub namespace: Sym,
    pub name: Sym,
    pub group: Sym,
}

/// Equal symbols are told by their addresses, so only the first field that differs has its text compared.
impl Ord for ObjectKey {
    fn cmp(&self, other: &Self) -> Ordering {
        let fields = |key: &Self| [key.kind, key.namespace, key.name, key.group];
        let different = fields(self).into_iter().zip(fields(other)).find(|(one, other)| one != other);
        different.map_or(Ordering::Equal, |(one, other)| one.cmp(&other))
    }
}

impl PartialOrd for ObjectKey {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl ObjectKey {
    pub fn new(GroupKind { group, kind }: GroupKind, namespace: Sym, name: Sym) -> Self {
        Self { kind, namespace, name, group }
    }

    /// The key of an object of a kind that `ApiResource` lists.
    pub fn known(kind: &str, namespace: Sym, name: Sym) -> Self {
        Self::new(GroupKind::known(kind), namespace, name)
    }

    pub fn group_kind(&self) -> GroupKind {
        GroupKind { group: self.group, kind: self.kind }
    }

    /// The API server ignores the namespace of a cluster-scoped object.
    pub fn scoped(self) -> Self {
        match self.group_kind().resource() {
            Some(resource) if resource.scope == ResourceScope::Cluster => Self { namespace: Sym::default(), ..self },
            _ => self,
        }
    }

    /// Takes KIND/NAME or KIND/NAMESPACE/NAME, with the kind spelt in any way that kubectl takes.
    pub fn is_named(&self, text: &str) -> bool {
        let Some((kind, rest)) = text.split_once('/') else { return false };
        let (kind, own) = (kind.split('.').next().unwrap_or_default().to_lowercase(), self.kind.to_lowercase());
        if kind != own && kind.strip_suffix('s') != Some(&own) && !SHORT_NAMES.contains(&(&kind, &own)) {
            return false;
        }
        match rest.split_once('/') {
            Some((namespace, name)) => self.namespace == namespace && self.name == name,
            None => self.name == rest,
        }
    }

    /// `Deployment/web`, as headlines name it.
    pub fn short(&self) -> String {
        format!("{}/{}", self.kind, self.name)
    }
}

impl fmt::Display for ObjectKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.namespace.is_empty() {
            return formatter.write_str(&self.short());
        }
        write!(formatter, "{}/{}/{}", self.kind, self.namespace, self.name)
    }
}
