//! Objects by kind and name, and whether one that is not listed is known to be absent.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{ApiResource, GroupKind, Object, ObjectKey, OldSource, OldState};
use crate::kube::Sym;
use crate::syntax::parallel::Parallel;

pub type OfferedDefinitions = Arc<BTreeMap<GroupKind, Vec<Arc<Object>>>>;

/// The kinds of which every object is listed.
#[derive(Clone, Debug, Default)]
pub struct Completeness {
    pub all: bool,
    pub kinds: BTreeSet<Sym>,
}

#[derive(Clone, Copy, Debug)]
pub enum Lookup<'a> {
    Found(&'a Arc<Object>),
    Absent,
    Unknown,
}

impl<'a> Lookup<'a> {
    pub fn found(self) -> Option<&'a Arc<Object>> {
        match self {
            Self::Found(object) => Some(object),
            Self::Absent | Self::Unknown => None,
        }
    }
}

/// Cluster-scoped objects have the empty namespace. A method that takes a kind's bare name means the kind that
/// `ApiResource` lists under it, and never a custom resource of the same name.
#[derive(Clone, Debug, Default)]
pub struct ObjectStore {
    objects: BTreeMap<ObjectKey, Arc<Object>>,
    /// The objects of the manifests, each with the one in the cluster that it replaces.
    applied: BTreeMap<ObjectKey, Option<Arc<Object>>>,
    /// The inventory's pods that no controller owns. Only `old_state` reads them.
    bare_pods: BTreeMap<ObjectKey, Arc<Object>>,
    /// The manifests as they were in the revision given to `--since`.
    earlier: BTreeMap<ObjectKey, Arc<Object>>,
    never_updated: BTreeSet<ObjectKey>,
    /// CustomResourceDefinitions that the cluster may have, although neither the inventory nor the manifests list them.
    pub offered_definitions: OfferedDefinitions,
    pub complete: Completeness,
}

impl ObjectStore {
    /// Adds an object of the inventory, and returns the one that it replaces.
    pub fn insert(&mut self, object: Arc<Object>, default_namespace: Sym) -> Option<Arc<Object>> {
        self.objects.insert(object.id(default_namespace).scoped(), object)
    }

    /// Adds an object of the manifests. `live` still returns the one that it replaces.
    pub fn apply(&mut self, id: ObjectKey, object: Arc<Object>) {
        let id = id.scoped();
        let replaced = self.objects.insert(id, object);
        self.applied.entry(id).or_insert(replaced);
    }

    /// `apply` for each of the objects, in order.
    pub fn apply_all(&mut self, objects: &[Arc<Object>], default_namespace: Sym) {
        for (id, object) in objects.iter().par_map(|object| (object.id(default_namespace), Arc::clone(object))) {
            self.apply(id, object);
        }
    }

    /// A copy that has no object of the kind.
    pub fn without(&self, kind: &str) -> Self {
        let mut copy = self.clone();
        copy.objects.retain(|id, _| !id.group_kind().is(kind));
        copy
    }

    /// Whether the object is among the manifests.
    pub fn is_applied(&self, kind: &str, namespace: Sym, name: Sym) -> bool {
        self.is_manifest(ObjectKey::known(kind, namespace, name))
    }

    /// As `is_applied`, for an object of any API group.
    pub fn is_manifest(&self, id: ObjectKey) -> bool {
        self.applied.contains_key(&id.scoped())
    }

    /// The object as the inventory lists it, whatever the manifests say.
    pub fn live(&self, id: ObjectKey) -> Option<&Arc<Object>> {
        let id = id.scoped();
        self.applied.get(&id).map_or_else(|| self.objects.get(&id), Option::as_ref)
    }

    pub fn insert_bare_pod(&mut self, pod: Arc<Object>) {
        self.bare_pods.insert(pod.id("default".into()), pod);
    }

    pub fn insert_earlier(&mut self, id: ObjectKey, object: Arc<Object>) {
        self.earlier.insert(id.scoped(), object);
    }

    /// For an object that its deploy tool recreates, or leaves alone.
    pub fn mark_never_updated(&mut self, id: ObjectKey) {
        self.never_updated.insert(id.scoped());
    }

    /// What applying the manifest of this key would update: the inventory's object, or else the earlier manifest.
    /// `None` if neither is known, or if the object is created anew.
    pub fn old_state(&self, id: ObjectKey) -> Option<OldState<'_>> {
        let id = id.scoped();
        if self.never_updated.contains(&id) {
            return None;
        }
        let earlier = self.earlier.get(&id);
        let (object, source) = match self.live(id).or_else(|| self.bare_pods.get(&id)) {
            Some(live) if live.at("metadata.deletionTimestamp").is_set() => return None,
            Some(live) if live.is_full_dump() => (live, OldSource::FullDump),
            Some(live) => (live, OldSource::PartialDump),
            None => (earlier?, OldSource::EarlierRevision),
        };
        Some(OldState { object, source, earlier })
    }

    pub fn is_complete(&self, kind: &str) -> bool {
        self.complete.all || self.complete.kinds.contains(&Sym::from(kind))
    }

    /// As `is_complete`, for a kind of any API group. `complete: [Job]` says nothing of another project's Jobs.
    pub fn lists_all_of(&self, kind: GroupKind) -> bool {
        let has_known_name = kind.resource().is_none() && ApiResource::named(&kind.kind).is_some();
        if has_known_name { self.complete.all } else { self.is_complete(&kind.kind) }
    }

    pub fn get(&self, kind: &str, namespace: &str, name: &str) -> Lookup<'_> {
        match self.objects.get(&ObjectKey::known(kind, namespace.into(), name.into()).scoped()) {
            Some(object) => Lookup::Found(object),
            None if self.is_complete(kind) => Lookup::Absent,
            None => Lookup::Unknown,
        }
    }

    /// An object of any API group.
    pub fn find(&self, id: ObjectKey) -> Option<&Arc<Object>> {
        self.objects.get(&id.scoped())
    }

    pub fn objects(&self) -> impl Iterator<Item = &Arc<Object>> {
        self.objects.values()
    }

    /// Sorted by namespace, then name.
    pub fn all(&self, kind: &str) -> impl Iterator<Item = (ObjectKey, &Arc<Object>)> + use<'_> {
        self.all_of(GroupKind::known(kind))
    }

    /// As `all`, for a kind of any API group.
    pub fn all_of(&self, kind: GroupKind) -> impl Iterator<Item = (ObjectKey, &Arc<Object>)> {
        self.starting_at(ObjectKey::new(kind, Sym::default(), Sym::default()))
    }

    pub fn in_namespace(&self, kind: &str, namespace: Sym) -> impl Iterator<Item = &Arc<Object>> + use<'_> {
        self.of_kind_in(GroupKind::known(kind), namespace)
    }

    /// As `in_namespace`, for a kind of any API group.
    pub fn of_kind_in(&self, kind: GroupKind, namespace: Sym) -> impl Iterator<Item = &Arc<Object>> {
        let first = ObjectKey::new(kind, namespace, Sym::default()).scoped();
        self.starting_at(first).take_while(move |(id, _)| id.namespace == first.namespace).map(|(_, object)| object)
    }

    /// The class of a claim that names none: the newest that is marked as the default. One that only the manifests
    /// have is newer than all others.
    pub fn default_storage_class(&self) -> Option<Sym> {
        let keys = ["storageclass.kubernetes.io/is-default-class", "storageclass.beta.kubernetes.io/is-default-class"];
        let is_marked =
            |class: &Object| keys.iter().any(|key| class.at("metadata.annotations").get(key).text() == "true");
        let age = |id| self.live(id).map_or((true, ""), |live| (false, live.at("metadata.creationTimestamp").text()));
        let marked = self.all("StorageClass").filter(|(_, class)| is_marked(class)).map(|(id, _)| id);
        marked.min_by_key(|&id| (Reverse(age(id)), id.name)).map(|id| id.name)
    }

    /// The objects of the key's group and kind, from that key on.
    fn starting_at(&self, first: ObjectKey) -> impl Iterator<Item = (ObjectKey, &Arc<Object>)> {
        let same_name = self.objects.range(first..).take_while(move |(id, _)| id.kind == first.kind);
        same_name.filter(move |(id, _)| id.group == first.group).map(|(id, object)| (*id, object))
    }
}
