//! Whether the rolling updates that the manifests start would end.

use std::sync::Arc;

use super::Simulation;
use super::pod_sets::SimulatedWorkload;
use crate::analysis::cause::{Blocker, Rollout};
use crate::analysis::diagnosis::{Diagnosis, is_undecided, pending_pod};
use crate::analysis::{Cause, Certainty, Issue};
use crate::kube::admission::{PodLimit, QuotaRoom};
use crate::kube::{Controller, Pace};
use crate::scheduler::{
    Binding, Feasibility, GroupId, Halt, Lifetime, Move, NodeId, PodSetId, Run, Slots, State, TieBreaker, Update,
};
use crate::syntax::order::Order;
use crate::syntax::parallel::Parallel;

/// An update that adds more new pods than this to the old ones is not simulated.
const MOST_ADDED_PODS: usize = 5_000;

/// What a rolling update adds to the prediction for the steady state, in which all old pods are gone.
#[derive(Default)]
pub struct UpdateResult {
    /// Boxed, because few workloads have one.
    pub issue: Option<Box<Issue>>,
    /// The new pods' nodes and the scheduler's message, if they differ from the steady state's.
    pub placement: Option<(Vec<NodeId>, Option<String>)>,
    /// The steady state's issues don't hold, or have the same cause as `issue`.
    pub replaces_steady_state: bool,
}

/// One update, simulated while no other makes a step.
pub(super) struct Played {
    pub update: Update,
    pub pace: Pace,
    /// The new pods' nodes.
    nodes: Vec<NodeId>,
    pub halt: Option<Halted>,
}

pub(super) struct Halted {
    message: Option<String>,
    pub blocker: Blocker,
    /// Something that the inputs don't state could let the pod in.
    pub is_undecided: bool,
    max_unavailable: Option<u32>,
}

impl<'s, 'a> Simulation<'s, 'a> {
    /// For each workload.
    pub(super) fn updates(&self) -> Vec<UpdateResult> {
        let is_listed = |simulated: &SimulatedWorkload<'_>| !simulated.deployed.outdated.is_empty();
        let pod_sets = || (0..self.workloads.len()).map(PodSetId::new);
        let present = if self.workloads.iter().any(is_listed) { Some(self.present()) } else { None };
        // Each thread copies a state once, and undoes each update that it plays there.
        let play = |(listed, unlisted): &mut (Option<Run<'s, 'a>>, Option<Run<'s, 'a>>), pod_set: PodSetId| {
            let (simulated, pace) = (&self.workloads[pod_set], self.pace(pod_set)?);
            let (run, start) = match (&present, simulated.earlier) {
                (Some(present), _) if is_listed(simulated) => (listed, present),
                (_, Some(_)) => (unlisted, &self.facts.solution.state),
                _ => return None,
            };
            self.play(run.get_or_insert_with(|| Run::new(self.facts.snapshot, start.clone())), pod_set, pace)
                .map(Box::new)
        };
        let played: Vec<Option<Box<Played>>> = pod_sets().par_map_init(|| (None, None), play);
        let all: Vec<&Played> = played.iter().flatten().map(Box::as_ref).collect();
        let certainties = self.certainties(&all, present.as_ref());

        let result = |(pod_set, played): (PodSetId, Option<Box<Played>>)| {
            let Some(pace) = self.pace(pod_set) else { return UpdateResult::default() };
            let simulated = &self.workloads[pod_set];
            let mut result = match played {
                Some(played) => self.result(*played, certainties.get(&pod_set).cloned()),
                None if is_listed(simulated) || simulated.earlier.is_some() => UpdateResult::default(),
                None => {
                    UpdateResult { issue: self.next_update(pod_set, pace).map(Box::new), ..UpdateResult::default() }
                }
            };
            if result.issue.is_none() && pace.unavailable == 0 {
                result.issue = self.volume_handover(pod_set, pace).map(Box::new);
            }
            result
        };
        pod_sets().zip(played).par_map(result)
    }

    /// `None` unless a change of the workload's template starts a rolling update.
    fn pace(&self, pod_set: PodSetId) -> Option<Pace> {
        let simulated = &self.workloads[pod_set];
        let is_lasting = self.facts.snapshot.pod_sets[pod_set].lifetime == Lifetime::Lasting;
        if !self.scenario.applies || simulated.desired == 0 || simulated.deployed.held_back || !is_lasting {
            return None;
        }
        simulated.workload.pace(simulated.desired)
    }

    pub(super) fn issue(&self, pod_set: PodSetId, pace: Pace, cause: impl FnOnce(Rollout) -> Cause) -> Issue {
        let SimulatedWorkload { workload, desired, .. } = self.workloads[pod_set];
        Issue::proven([workload.id], cause(Rollout { workload: Arc::new(workload.clone()), desired, pace }))
    }

    /// The running pods, without those that go at once.
    pub(super) fn start(&self) -> State {
        let dropped = self.workloads.iter().flat_map(|simulated| &simulated.deployed.dropped);
        self.scenario.without(self.facts.snapshot, dropped.chain(self.surplus).copied())
    }

    /// The state as the updates begin: their old pods still run, and all other new pods are placed.
    pub fn present(&self) -> State {
        let (snapshot, settled) = (self.facts.snapshot, &self.facts.solution.state);
        let mut run = Run::new(snapshot, self.start());
        let others = self.workloads.indices().filter(|&pod_set| self.workloads[pod_set].deployed.outdated.is_empty());
        for pod_set in others {
            for binding in settled.bindings(snapshot, pod_set) {
                run.apply(&Move::new(pod_set, binding.slot, binding.node));
            }
        }
        run.state
    }

    /// The update of `pod_set`. Afterwards, its old pods are in place in `run`, and its new ones are not.
    pub fn begin(&self, run: &mut Run<'_, '_>, pod_set: PodSetId, pace: Pace) -> Update {
        let (snapshot, simulated) = (self.facts.snapshot, &self.workloads[pod_set]);
        run.delete_all([pod_set.into()]);
        if let Some(earlier) = simulated.earlier {
            run.fill(earlier, &mut TieBreaker::new(0), &mut Vec::new());
        }
        let groups = simulated
            .deployed
            .outdated
            .iter()
            .map(|&index| GroupId::running(index))
            .chain(simulated.earlier.map(Into::into));
        let mut old: Vec<Binding> = groups.flat_map(|group| run.state.bindings(snapshot, group)).collect();

        let slots = &snapshot.pod_sets[pod_set].slots;
        let old_place = |binding: &Binding| match (slots, snapshot.running_pod(binding.group)) {
            (Slots::Pinned(_), _) => Some(binding.node.index()),
            (_, Some(pod)) => pod.ordinal().map(|ordinal| ordinal as usize),
            (_, None) => Some(snapshot.pod_sets[binding.group.pod_set()?].slots.ordinal(binding.slot) as usize),
        };
        // Pods that replace none come first. The others are replaced from the last ordinal down.
        let mut order = None;
        if simulated.workload.controller != Controller::Deployment {
            old.order_by_key(|binding| std::cmp::Reverse(old_place(binding)));
            let places: rustc_hash::FxHashSet<usize> = old.iter().filter_map(old_place).collect();
            let replaces = |&slot: &u32| {
                places.contains(&slots.pin(slot).map_or_else(|| slots.ordinal(slot) as usize, NodeId::index))
            };
            let (replacing, added): (Vec<u32>, Vec<u32>) = (0..slots.count()).partition(replaces);
            order = Some(added.into_iter().chain(replacing.into_iter().rev()).collect());
        }
        let kept = simulated.deployed.kept.len();
        let quota = self.quota.updates[pod_set].clone();
        let wanted = (simulated.desired as usize).saturating_sub(kept);
        let (most, least) = (wanted + pace.surge as usize, wanted.saturating_sub(pace.unavailable as usize));
        Update { pod_set, old, earlier: simulated.earlier, order, most, least, quota }
    }

    /// `None` if the update is not simulated.
    fn play(&self, run: &mut Run<'s, 'a>, pod_set: PodSetId, pace: Pace) -> Option<Played> {
        let (snapshot, simulated) = (self.facts.snapshot, &self.workloads[pod_set]);
        // Each of a DaemonSet's pods is replaced in its own place, so only a surge can add a problem.
        let in_place = simulated.workload.controller == Controller::DaemonSet && pace.surge == 0;
        if in_place || !self.can_simulate(pod_set) {
            return None;
        }
        let mut played = run.trial(|run| {
            let update = self.begin(run, pod_set, pace);
            let halted =
                |message, blocker, is_undecided| Halted { message, blocker, is_undecided, max_unavailable: None };
            let halt = match update.play(run) {
                Ok(()) => None,
                Err(Halt::Quota) => Some(halted(None, self.quota_blocker(run, &update)?, false)),
                Err(Halt::Pending(slot)) => {
                    let diagnosis = Diagnosis::new(self.facts, run.view(pod_set), slot);
                    let blocker = Blocker::Nodes(Arc::new(pending_pod(&diagnosis, true)));
                    Some(halted(diagnosis.view.message(slot), blocker, is_undecided(&diagnosis)))
                }
            };
            let nodes = run.state.bindings(snapshot, pod_set).map(|binding| binding.node).collect();
            Some(Played { update, pace, nodes, halt })
        })?;
        if let Some(halt) = &mut played.halt
            && self.may_fit(pod_set)
        {
            halt.max_unavailable = self.sufficient_max_unavailable(run, pod_set, pace);
        }
        Some(played)
    }

    /// The update is not too large, and the quotas allow all its new pods once the old ones are gone.
    pub(super) fn can_simulate(&self, pod_set: PodSetId) -> bool {
        let (snapshot, simulated) = (self.facts.snapshot, &self.workloads[pod_set]);
        let listed = simulated.deployed.outdated.len();
        let old = simulated.earlier.map_or(listed, |earlier| snapshot.wanted(earlier) as usize);
        (snapshot.wanted(pod_set) as usize).max(old) <= listed + MOST_ADDED_PODS
            && simulated.quota.as_ref().is_none_or(|room| room.pods >= simulated.desired)
    }

    fn quota_blocker(&self, run: &Run<'_, '_>, update: &Update) -> Option<Blocker> {
        let PodLimit { quota, resource, ref location, .. } = self.quota.limits[update.exhausted_limit(run)?];
        let pods = self.workloads[update.pod_set].quota.as_ref()?.pods;
        Some(Blocker::Quota(QuotaRoom { pods, quota, resource, location: location.clone() }))
    }

    /// It is not proven that a pod stays Pending once all old pods are gone.
    pub(super) fn may_fit(&self, pod_set: PodSetId) -> bool {
        !matches!(self.facts.solution.results[pod_set].feasibility, Feasibility::Blocked | Feasibility::Outranked)
    }

    /// `certainty` is `None` unless the update halts, and that is to be reported.
    fn result(&self, Played { update, pace, nodes, halt }: Played, certainty: Option<Certainty>) -> UpdateResult {
        let (snapshot, pod_set) = (self.facts.snapshot, update.pod_set);
        let Some(Halted { message, blocker, max_unavailable, .. }) = halt else {
            // The old pods can be what draws the new ones, or what evens out their spread.
            let is_complete = nodes.len() >= snapshot.wanted(pod_set) as usize;
            if !self.may_fit(pod_set) && is_complete && snapshot.prefilter(pod_set).helping_counters().next().is_some()
            {
                return UpdateResult { issue: None, placement: Some((nodes, None)), replaces_steady_state: true };
            }
            return UpdateResult::default();
        };
        let placement = Some((nodes, message));
        if !self.may_fit(pod_set) {
            return UpdateResult { placement, ..UpdateResult::default() };
        }
        let Some(certainty) = certainty else { return UpdateResult::default() };
        let issue = self.issue(pod_set, pace, |rollout| Cause::StuckRollout { rollout, blocker, max_unavailable });
        UpdateResult { issue: Some(Box::new(Issue { certainty, ..issue })), placement, replaces_steady_state: true }
    }

    /// A larger `maxUnavailable` with which the update ends. It is doubled until that happens.
    fn sufficient_max_unavailable(&self, run: &mut Run<'_, '_>, pod_set: PodSetId, pace: Pace) -> Option<u32> {
        let simulated = &self.workloads[pod_set];
        let surge = if simulated.workload.controller == Controller::Deployment { pace.surge } else { 0 };
        let mut unavailable = pace.unavailable + 1;
        loop {
            if run.trial(|run| self.begin(run, pod_set, Pace { surge, unavailable }).play(run)).is_ok() {
                return Some(unavailable);
            }
            if unavailable >= simulated.desired {
                return None;
            }
            unavailable = unavailable.saturating_mul(2).min(simulated.desired);
        }
    }
}
