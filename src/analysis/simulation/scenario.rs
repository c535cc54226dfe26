//! The input of one simulation.

use std::sync::Arc;

use crate::cluster::Inventory;
use crate::kube::{Node, ObjectKey, ObjectStore, Selector, Workload};
use crate::scheduler::{GroupId, PastPlacements, Run, RunningPods, SearchBudget, Snapshot, State};

/// `nodes` and `running` are the inventory's, or what a change has made of them.
#[derive(Clone, Copy)]
pub struct Scenario<'a> {
    pub inventory: &'a Inventory,
    pub nodes: &'a [Node],
    pub running: RunningPods<'a>,
    pub store: &'a Arc<ObjectStore>,
    /// Admitted, and sorted by id.
    pub workloads: &'a [Workload],
    /// As they were before the change, sorted by id.
    pub previous: &'a [Workload],
    /// The workloads are being applied. Otherwise they run already, and all their pods stay.
    pub applies: bool,
    /// The nodes that are gone, and that no pool can replace: a zone, say.
    pub lost: &'a [Selector],
    /// For `what-if`: the nodes before the change.
    pub nodes_before: &'a [Node],
    pub unsimulated: &'a [Workload],
    pub rejected: &'a [Workload],
    pub budget: SearchBudget,
    /// Kept only for an editor.
    pub past_placements: Option<&'a PastPlacements>,
}

impl<'a> Scenario<'a> {
    /// The state with the running pods, except `pods` and those that are being deleted.
    pub(super) fn without(&self, snapshot: &Snapshot<'_>, pods: impl Iterator<Item = usize>) -> State {
        let mut run = Run::new(snapshot, State::new(snapshot));
        run.delete_all(pods.map(GroupId::running).chain(snapshot.groups.terminating()));
        run.state
    }

    pub fn workload(&self, id: ObjectKey) -> Option<&'a Workload> {
        Workload::find(self.workloads, id)
    }

    pub(super) fn previous_of(&self, workload: &Workload) -> Option<&'a Workload> {
        Workload::find(self.previous, workload.id)
    }
}
