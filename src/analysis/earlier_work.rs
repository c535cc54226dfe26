//! What an editor's earlier checks worked out, so that the next one need not do it again.
//!
//! An object that has not been edited is the same allocation in each check, and is known here by its address. A `Weak`
//! keeps that address from being used again.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Weak};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::cluster::Inventory;
use crate::kube::{AppliedObject, Object, ObjectKey, ObjectStore, Pod, Sym, Workload, is_custom_group};
use crate::scheduler::{PastPlacements, PodIndex};
use crate::syntax::RecentResults;

#[derive(Debug, Default)]
pub struct EarlierWork {
    pub placements: PastPlacements,
    contents: RecentResults<(u64, Weak<Object>)>,
    /// By the names of the inventory's files, with how often each has been used.
    pod_indexes: RecentResults<(Weak<Inventory>, Arc<PodIndex>, u32)>,
    sound: RecentResults<Arc<SoundObject>>,
}

/// An object that validation and admission had nothing to say about.
struct SoundObject {
    /// Kept from a workload's second check on. A rendered workload has a new address in each check, and is never kept.
    admitted: Option<Workload>,
    _addresses: Addresses,
}

type Addresses = (Weak<Inventory>, Weak<Object>, Weak<Pod>);

/// The objects of a target that are not known to be sound in their present surroundings.
pub struct UncheckedObjects<'w> {
    work: &'w EarlierWork,
    inventory: Weak<Inventory>,
    surroundings: u64,
    /// Several objects may have one id.
    keys: FxHashMap<ObjectKey, Vec<(u64, Addresses)>>,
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
        let (key, own) = (hash_of(&inventory.files), Arc::downgrade(inventory));
        let (index, uses) = match self.pod_indexes.get(key) {
            Some((known, index, uses)) if known.ptr_eq(&own) && uses < MOST_USES => (index, uses),
            _ => (Arc::new(PodIndex::new(&inventory.pods)), 0),
        };
        self.pod_indexes.insert(key, (own, Arc::clone(&index), uses + 1));
        index
    }

    /// The surroundings are the inventory and the store, in which `namespace` is for objects that name none.
    pub fn among(
        &self,
        inventory: Option<&Arc<Inventory>>,
        store: &ObjectStore,
        namespace: Sym,
    ) -> UncheckedObjects<'_> {
        let inventory = inventory.map(Arc::downgrade).unwrap_or_default();
        let contents: Vec<u64> = store.objects().map(|object| self.content(object)).collect();
        let surroundings = hash_of((inventory.as_ptr(), namespace, contents));
        UncheckedObjects { work: self, inventory, surroundings, keys: FxHashMap::default() }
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
    /// Replaces each workload that is known to be sound with its admitted form, and notes all other objects.
    pub fn recall(&mut self, workloads: &mut [Workload], applied: &[AppliedObject]) {
        for workload in workloads {
            let Workload { id, method, transient, replicas, raised_to_minimum, .. } = *workload;
            let (pod, object) = (workload.pod.shared(), &workload.object);
            let addresses = (Arc::as_ptr(object), Arc::as_ptr(&pod));
            let key = hash_of((self.surroundings, addresses, id, method, transient, replicas, raised_to_minimum));
            match self.work.sound.get(key).and_then(|sound| sound.admitted.clone()) {
                Some(admitted) => *workload = admitted,
                None => self.note(id, key, object, Arc::downgrade(&pod)),
            }
        }
        for AppliedObject { id, object, method } in applied {
            let key = hash_of((self.surroundings, Arc::as_ptr(object), id, method));
            // A custom resource's definition may come from another target.
            if is_custom_group(&id.group) || self.work.sound.get(key).is_none() {
                self.note(*id, key, object, Weak::new());
            }
        }
    }

    fn note(&mut self, id: ObjectKey, key: u64, object: &Arc<Object>, pod: Weak<Pod>) {
        self.keys.entry(id).or_default().push((key, (self.inventory.clone(), Arc::downgrade(object), pod)));
    }

    pub fn contains(&self, id: ObjectKey) -> bool {
        self.keys.contains_key(&id)
    }

    /// They have now been validated and admitted. `workloads` is sorted by id.
    pub fn remember(self, workloads: &[Workload], with_issues: &FxHashSet<ObjectKey>) {
        for (id, mut keys) in self.keys {
            // Of two declarations, only the last is checked in full.
            if let Some((key, _addresses)) = keys.pop().filter(|_| keys.is_empty() && !with_issues.contains(&id)) {
                // The key has no spans, so a kept place in another object would go stale when lines move.
                let workload = Workload::find(workloads, id).filter(|workload| !workload.cites_other_objects());
                let admitted = self.work.sound.get(key).and(workload).cloned();
                self.work.sound.insert(key, Arc::new(SoundObject { admitted, _addresses }));
            }
        }
    }
}

fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
