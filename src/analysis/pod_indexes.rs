//! The running pods of each inventory, indexed once for all the targets that use it.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Target;
use crate::scheduler::PodIndex;
use crate::syntax::parallel::Parallel;

/// By the inventory's files.
pub struct PodIndexes<'t>(FxHashMap<&'t [String], Arc<PodIndex>>);

impl<'t> PodIndexes<'t> {
    pub fn new(targets: &'t [Target]) -> Self {
        let with_pods = targets.iter().filter(|target| !target.workloads.is_empty());
        if let Some(work) = targets.first().and_then(|target| target.earlier_work.as_ref()) {
            let used: FxHashMap<_, _> = with_pods.flat_map(|it| &it.inventory).map(|it| (&it.files[..], it)).collect();
            return Self(used.into_iter().map(|(files, inventory)| (files, work.pod_index(inventory))).collect());
        }
        let used = with_pods.flat_map(|target| &target.inventory);
        // A shared index also lists each owner's pods, which does not pay for one target.
        let mut seen = FxHashSet::default();
        let repeated = used.filter(|inventory| !seen.insert(&inventory.files));
        let pods: FxHashMap<_, _> = repeated.map(|inventory| (inventory.files.as_slice(), &inventory.pods)).collect();
        let indexes = pods.into_iter().par_map(|(files, pods)| (files, Arc::new(PodIndex::new(pods))));
        Self(indexes.into_iter().collect())
    }

    pub fn of(&self, target: &Target) -> Option<Arc<PodIndex>> {
        self.0.get(target.inventory.as_ref()?.files.as_slice()).cloned()
    }
}
