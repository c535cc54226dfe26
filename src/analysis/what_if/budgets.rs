//! PodDisruptionBudgets that stop a drain.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::baseline::Baseline;
use super::evictions::Evictions;
use crate::analysis::cause::{BlockedDrain, BudgetProblem};
use crate::analysis::{Cause, Issue, Prediction, Unknown, Verdict};
use crate::kube::{Health, Object, ObjectKey, ObjectStore, Selector, scaled};

/// The pods that a drain never evicts, and why.
#[derive(Default)]
pub struct BlockedPods {
    pub pods: BTreeSet<usize>,
    pub issues: Vec<Issue>,
}

/// A drain, with what becomes of the workloads if every eviction succeeds.
pub struct Drain<'a> {
    pub baseline: &'a Baseline,
    pub evictions: &'a Evictions,
    pub after: &'a Prediction,
}

struct Budget<'a> {
    id: ObjectKey,
    object: &'a Object,
    /// Those with a node.
    pods: Vec<usize>,
    /// The workloads of those pods.
    owners: BTreeSet<ObjectKey>,
}

impl Budget<'_> {
    fn protects(&self, health: Health) -> bool {
        match health {
            Health::Ready => true,
            Health::Unready => self.object.at("spec.unhealthyPodEvictionPolicy").text() != "AlwaysAllow",
            Health::NotStarted => false,
        }
    }

    fn overlap(&self, other: &Self, pod: &str) -> BlockedDrain {
        let [location, selector] = [self, other].map(|budget| budget.object.at("spec.selector").key_location());
        BlockedDrain {
            budget: self.id,
            location,
            problem: BudgetProblem::Overlap { other: other.id, selector, pod: pod.into() },
        }
    }
}

impl Drain<'_> {
    pub fn blocked_pods(&self, store: &ObjectStore) -> BlockedPods {
        let (pods, budgets) = (&self.baseline.pods, self.budgets(store));
        let count_ready = |indices: &[usize]| indices.iter().filter(|&&pod| pods[pod].health == Health::Ready).count();
        let mut blocked = BlockedPods::default();
        let mut budget_of: FxHashMap<usize, &Budget<'_>> = FxHashMap::default();
        for budget in &budgets {
            let is_leaving = |pod: &usize| self.evictions.drained.contains(pod) && budget.protects(pods[*pod].health);
            let leaving: Vec<usize> = budget.pods.iter().copied().filter(is_leaving).collect();
            let overlaps: Vec<_> =
                leaving.iter().filter_map(|&pod| Some((pod, budget_of.insert(pod, budget)?))).collect();
            let unready = budget.pods.len() - count_ready(&budget.pods);
            // The eviction API may let an unready pod go though the budget has none to spare, and the pod may recover.
            let mut depends_on_readiness = count_ready(&leaving) < leaving.len();

            let cause = if let Some(&(pod, other)) = overlaps.first() {
                blocked.pods.extend(overlaps.iter().map(|&(pod, _)| pod));
                budget.overlap(other, &pods[pod].name)
            } else if let Some((cause, allowed)) = self.exhausted(budget, leaving.len(), 0) {
                blocked.pods.extend(&leaving[allowed..]);
                cause
            } else if unready > 0
                && let Some((cause, _)) = self.exhausted(budget, count_ready(&leaving), unready)
            {
                depends_on_readiness = true;
                cause
            } else {
                continue;
            };
            let mut issue = Issue::proven(budget.owners.first().copied(), Cause::BlockedDrain(cause));
            if depends_on_readiness {
                issue = issue.assuming(Unknown::UnreadyPods);
            }
            if leaving.iter().all(|&pod| self.baseline.is_simulated(pod)) && !self.needs_the_drained_nodes(budget) {
                issue = issue.assuming(Unknown::SimulatedPlacement);
            }
            blocked.issues.push(issue);
        }
        blocked
    }

    /// Those that select a drained pod.
    fn budgets<'s>(&self, store: &'s ObjectStore) -> Vec<Budget<'s>> {
        let (pods, drained) = (&self.baseline.pods, &self.evictions.drained);
        let namespaces: BTreeSet<_> = drained.iter().map(|&pod| pods[pod].pod.namespace).collect();
        let controlled = self.baseline.workloads.iter().filter(|running| !running.is_bare);
        let owner_of: FxHashMap<usize, ObjectKey> =
            controlled.flat_map(|running| running.pods.iter().map(|&pod| (pod, running.workload.id))).collect();
        let mut budgets = Vec::new();
        for (id, object) in store.all("PodDisruptionBudget").filter(|(id, _)| namespaces.contains(&id.namespace)) {
            let Some(selector) = Selector::read(object.at("spec.selector")) else { continue };
            let selects =
                |&pod: &usize| pods[pod].pod.namespace == id.namespace && selector.matches(&pods[pod].pod.labels);
            if drained.iter().any(selects) {
                let is_running = |&pod: &usize| pods[pod].node.is_some() && !pods[pod].terminating;
                let pods: Vec<usize> = (0..pods.len()).filter(is_running).filter(selects).collect();
                let owners = pods.iter().filter_map(|pod| owner_of.get(pod).copied()).collect();
                budgets.push(Budget { id, object, pods, owners });
            }
        }
        budgets
    }

    /// One of its workloads does not fit without the drained nodes, so it must have had a pod there.
    fn needs_the_drained_nodes(&self, budget: &Budget<'_>) -> bool {
        budget
            .owners
            .iter()
            .filter_map(|&id| self.after.outcome(id))
            .any(|outcome| outcome.verdict == Verdict::Unschedulable)
    }

    /// If the budget stops some of `leaving` evictions: why, and how many it allows. `unready` pods don't count.
    fn exhausted(&self, budget: &Budget<'_>, leaving: usize, unready: usize) -> Option<(BlockedDrain, usize)> {
        let desired = |id: &ObjectKey| match self.after.outcome(*id) {
            Some(outcome) => Some(outcome.desired),
            None => self.baseline.outcomes.get(id).map(|before| before.desired),
        };
        let expected = budget.owners.iter().filter_map(desired).fold(0, u32::saturating_add);
        let (least, most) = (budget.object.at("spec.minAvailable"), budget.object.at("spec.maxUnavailable"));
        let (field, required) = match (scaled(most, expected, true), scaled(least, expected, true)) {
            // With no controller to count from, the budget allows nothing.
            (Some(_), _) if expected == 0 => (most, None),
            (None, Some(_)) if expected == 0 && least.int().is_none() => (least, None),
            (Some(unavailable), _) => (most, Some(expected.saturating_sub(unavailable))),
            (None, Some(available)) => (least, Some(available)),
            (None, None) => return None,
        };
        let count_staying = |pods: &[usize]| pods.iter().filter(|pod| !self.evictions.forced.contains(pod)).count();
        let (mut healthy, mut replaced) = (count_staying(&budget.pods), 0);
        for running in self.baseline.workloads.iter().filter(|running| budget.owners.contains(&running.workload.id)) {
            let Some(outcome) = self.after.outcome(running.workload.id) else { continue };
            let staying = count_staying(&running.pods);
            // Further replicas, and those that replace lost ones, need no eviction.
            healthy += (outcome.placed() as usize).saturating_sub(staying);
            let unplaced = if outcome.verdict >= Verdict::Unschedulable { outcome.pending() } else { 0 };
            let selected = running.pods.iter().filter(|pod| budget.pods.binary_search(pod).is_ok()).count();
            replaced += selected.min(staying).min(leaving).saturating_sub(unplaced as usize);
        }
        let healthy = healthy.saturating_sub(unready);
        let spare = required.map_or(0, |required| healthy.saturating_sub(required as usize));
        let allowed = if spare == 0 { 0 } else { spare + replaced };
        if allowed >= leaving {
            return None;
        }
        let problem = BudgetProblem::Exhausted { allowed, healthy, required, until_ready: unready > 0 };
        Some((BlockedDrain { budget: budget.id, location: field.location(), problem }, allowed))
    }
}
