//! What the autoscalers that added nodes tell a simulation.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::kube::{ObjectKey, Sym};
use crate::scheduler::{Nodes, PodSet};
use crate::syntax::order::Order;

/// For each workload, its new pods by node.
pub type Placements = FxHashMap<ObjectKey, BTreeMap<Sym, u32>>;

#[derive(Default)]
pub struct Plan {
    /// Where pods go, if the filters let them. The scheduler places the others.
    pub nominated: Placements,
    /// The workloads for which a pool would add one more node whenever a pod waits.
    pub get_new_nodes: FxHashSet<ObjectKey>,
}

impl Plan {
    pub fn nominate(&mut self, workload: ObjectKey, node: Sym, pods: u32) {
        *self.nominated.entry(workload).or_default().entry(node).or_default() += pods;
    }

    pub(super) fn apply(&self, workload: ObjectKey, pod_set: &mut PodSet, nodes: &Nodes<'_>) {
        let nominated = self.nominated.get(&workload).into_iter().flatten();
        pod_set.nominated = nominated.filter_map(|(&name, &pods)| Some((nodes.named(name)?, pods))).collect();
        pod_set.nominated.order();
        pod_set.gets_new_nodes = self.get_new_nodes.contains(&workload);
    }
}
