//! A scenario, with the scheduler's solution.

use super::pod_sets::SimulatedWorkload;
use super::rollout_quotas::RolloutQuotas;
use super::scenario::Scenario;
use crate::analysis::diagnosis::Facts;
use crate::scheduler::{ByPodSet, PodSetId};

pub struct Simulation<'s, 'a> {
    pub scenario: &'s Scenario<'s>,
    pub facts: Facts<'s, 'a>,
    /// Each has the pod set of the same index.
    pub workloads: &'s ByPodSet<SimulatedWorkload<'s>>,
    /// The running pods that scale-downs delete.
    pub(super) surplus: &'s [usize],
    pub(super) quota: RolloutQuotas<'s>,
    /// The workloads whose rolling update stops at a pod, sorted.
    pub halted_updates: Vec<PodSetId>,
}
