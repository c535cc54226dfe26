//! What an editor's earlier checks worked out, so that the next one need not do it again.
//!
//! An object that has not been edited is the same allocation in each check, and is known here by its address. A `Weak`
//! keeps that address from being used again.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Weak};

use rustc_hash::FxHashSet;

use crate::cluster::Inventory;
use crate::kube::{AppliedObject, Object, ObjectKey, Workload, is_custom_group};
use crate::scheduler::{PastPlacements, PodIndex};
use crate::syntax::RecentResults;

#[derive(Debug, Default)]
pub struct EarlierWork {
    pub placements: PastPlacements,
    contents: RecentResults<(u64, Weak<Object>)>,
    /// By the names of the inventory's files, with how often each has been used.
    pod_indexes: RecentResults<(Weak<Inventory>, Arc<PodIndex>, u32)>,
    /// The objects that had no issue of their own.
    sound: RecentResults<(Weak<Object>, Weak<Inventory>)>,
}

/// The objects of a target that are not known to be sound in their present surroundings.
pub struct UncheckedObjects<'t> {
    work: &'t EarlierWork,
    inventory: Weak<Inventory>,
    ids: FxHashSet<ObjectKey>,
    keys: Vec<(ObjectKey, u64, &'t Arc<Object>)>,
}

impl EarlierWork {
    pub fn forget_unused(&self) {
        self.placements.forget_unused();
        self.contents.forget_unused();
        self.pod_indexes.forget_unused();
        self.sound.forget_unused();
    }

    pub fn pod_index(&self, inventory: &Arc<Inventory>) -> Arc<PodIndex> {
        // An index grows with each new set of resources that pods ask for, so it is made again now and then.
        const MOST_USES: u32 = 100;
        let (mut hasher, own) = (DefaultHasher::new(), Arc::downgrade(inventory));
        inventory.files.hash(&mut hasher);
        let (index, uses) = match self.pod_indexes.get(hasher.finish()) {
            Some((known, index, uses)) if known.ptr_eq(&own) && uses < MOST_USES => (index, uses),
            _ => (Arc::new(PodIndex::new(&inventory.pods)), 0),
        };
        self.pod_indexes.insert(hasher.finish(), (own, Arc::clone(&index), uses + 1));
        index
    }

    /// The surroundings are the inventory and the `objects` that are no workloads, in their default `namespace`.
    pub fn unchecked<'t>(
        &'t self,
        workloads: &'t [Workload],
        applied: &'t [AppliedObject],
        (inventory, objects, namespace): (Option<&Arc<Inventory>>, &[Arc<Object>], &str),
    ) -> UncheckedObjects<'t> {
        let (inventory, mut hasher) = (inventory.map(Arc::downgrade).unwrap_or_default(), DefaultHasher::new());
        (inventory.as_ptr(), namespace).hash(&mut hasher);
        objects.iter().for_each(|object| self.content(object).hash(&mut hasher));
        let surroundings = hasher.finish();

        let mut unchecked = UncheckedObjects { work: self, inventory, ids: FxHashSet::default(), keys: Vec::new() };
        let workloads = workloads.iter().map(|it| (it.id, &it.object, it.method, it.transient));
        for (id, object, method, transient) in
            workloads.chain(applied.iter().map(|it| (it.id, &it.object, it.method, false)))
        {
            let mut hasher = DefaultHasher::new();
            (surroundings, Arc::as_ptr(object), id, method, transient).hash(&mut hasher);
            // A custom resource's definition may come from another target.
            if is_custom_group(&id.group) || self.sound.get(hasher.finish()).is_none() {
                unchecked.ids.insert(id);
                unchecked.keys.push((id, hasher.finish(), object));
            }
        }
        unchecked
    }

    /// A hash without spans, so that an edit to one document of a file leaves the others as they are.
    fn content(&self, object: &Arc<Object>) -> u64 {
        let address = Arc::as_ptr(object).addr() as u64;
        self.contents.get(address).map(|(hash, _)| hash).unwrap_or_else(|| {
            let mut hasher = DefaultHasher::new();
            (object.api_version, object.kind).hash(&mut hasher);
            object.tree.hash_content(&mut hasher);
            self.contents.insert(address, (hasher.finish(), Arc::downgrade(object)));
            hasher.finish()
        })
    }
}

impl UncheckedObjects<'_> {
    pub fn contains(&self, id: ObjectKey) -> bool {
        self.ids.contains(&id)
    }

    /// They have been checked now, and these have an issue.
    pub fn conclude(self, with_issues: &FxHashSet<ObjectKey>) {
        for (_, key, object) in self.keys.into_iter().filter(|(id, ..)| !with_issues.contains(id)) {
            self.work.sound.insert(key, (Arc::downgrade(object), self.inventory.clone()));
        }
    }
}
