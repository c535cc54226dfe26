//! One change, played out: the pods that it evicts are placed again.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::baseline::{Baseline, RunningWorkload};
use super::budgets::Drain;
use super::change::Question;
use super::evictions::Evictions;
use super::index::BaselineIndex;
use super::working_copy::WorkingCopy;
use crate::analysis::simulation::Scenario;
use crate::analysis::{Cause, Issue, Outcome, Prediction, Unknown, Verdict, When, judge, steps};
use crate::kube::{ObjectKey, Workload};
use crate::scheduler::RunningPods;

/// A preempted pod may preempt in turn. That is followed for so many rounds.
const MOST_PREEMPTION_ROUNDS: usize = 4;

pub struct Disruption<'s> {
    pub baseline: &'s Baseline,
    pub index: &'s BaselineIndex,
    pub question: &'s Question,
    /// Without the lost nodes.
    pub cluster: &'s mut WorkingCopy,
    /// Has the inventory and the objects of the cluster that the nodes belong to.
    pub scenario: Scenario<'s>,
}

impl Disruption<'_> {
    pub fn play(&mut self) -> Prediction {
        let (baseline, index) = (self.baseline, self.index);
        let evictions = Evictions::new(baseline, index, self.question);
        let mut evicted = evictions.all();
        let mut after = self.simulate(&evicted, steps::predict);
        let mut issues = Vec::new();
        if !evictions.drained.is_empty() {
            let blocked = Drain { baseline, evictions: &evictions, after: &after }.blocked_pods(self.scenario.store);
            issues.extend(blocked.issues);
            if !blocked.pods.is_empty() {
                evicted = &evicted - &blocked.pods;
                after = self.simulate(&evicted, steps::predict);
            }
        }
        for _ in 0..MOST_PREEMPTION_ROUNDS {
            let preemptions: Vec<Issue> =
                after.issues.extract_if(.., |issue| matches!(issue.cause, Cause::Preemption(_))).collect();
            if preemptions.is_empty() {
                break;
            }
            issues.extend(preemptions);
            evicted.extend(self.simulate(&evicted, |scenario| scenario.victims()));
            after = self.simulate(&evicted, steps::predict);
        }
        let mut after = self.note_simulated_placement(after, &evicted);
        issues.extend(self.restarts(&evictions, &evicted, &after));
        issues.extend(evictions.delays(baseline, index));
        issues.extend(evictions.lost(baseline, index, &evicted));
        for running in index.workloads_of(&evicted).into_iter().map(|position| &baseline.workloads[position]) {
            if running.is_bare {
                after.outcomes.push(Outcome::unplaced(&running.workload, Verdict::AtRisk));
            }
        }
        after.outcomes.extend(self.unmoved(&issues, &after));
        after.issues.extend(issues);
        after.rejudged()
    }

    /// The outcomes of workloads that have an issue, and were not simulated because none of their pods moves.
    fn unmoved(&self, issues: &[Issue], after: &Prediction) -> Vec<Outcome> {
        let mut named: BTreeSet<ObjectKey> = issues.iter().filter_map(Issue::subject).collect();
        for outcome in &after.outcomes {
            named.remove(&outcome.id);
        }
        let as_before = |running: &RunningWorkload| {
            let before = self.baseline.outcomes.get(&running.workload.id)?;
            let mut outcome =
                Outcome { desired: before.desired, ..Outcome::unplaced(&running.workload, before.verdict) };
            for node in running.pods.iter().filter_map(|&pod| self.baseline.pods[pod].node) {
                *outcome.nodes.entry(node).or_default() += 1;
            }
            Some(outcome)
        };
        let positions = named.into_iter().filter_map(|id| self.baseline.position(id));
        positions.filter_map(|position| as_before(&self.baseline.workloads[position])).collect()
    }

    /// A job whose pods need each other can't wait for its own pods to end, so it is placed again as a whole.
    fn with_their_gangs(&self, evicted: &BTreeSet<usize>) -> BTreeSet<usize> {
        let jobs = self.index.gang_jobs.iter().map(|&position| &self.baseline.workloads[position]);
        let members = jobs.filter_map(|running| Some((running.workload.gang_key()?, &running.pods)));
        let is_hit = |pods: &[usize]| pods.iter().any(|pod| evicted.contains(pod));
        let hit: FxHashSet<_> = members.clone().filter(|(_, pods)| is_hit(pods)).map(|(gang, _)| gang).collect();
        let others = members.filter(|(gang, _)| hit.contains(gang)).flat_map(|(_, pods)| pods);
        evicted.iter().chain(others).copied().collect()
    }

    /// Calls `predict` on the changed nodes, with the workloads that change or have a pod among `evicted`.
    fn simulate<T>(&mut self, evicted: &BTreeSet<usize>, predict: impl FnOnce(&Scenario<'_>) -> T) -> T {
        let evicted = &self.with_their_gangs(evicted);
        let hit = self.index.workloads_of(evicted);
        let mut workloads: Vec<Workload> = Vec::new();
        for position in hit.union(&self.index.always_simulated) {
            let running = &self.baseline.workloads[*position];
            if !running.is_bare || !hit.contains(position) {
                workloads.push(running.workload.clone());
            }
        }
        self.cluster.with_evicted(evicted, |inventory| {
            predict(&Scenario {
                inventory,
                nodes: &inventory.nodes,
                running: RunningPods::indexed(&inventory.pods, &self.index.pods, evicted),
                workloads: &workloads,
                previous: &[],
                applies: false,
                lost: &self.question.lost,
                nodes_before: self.scenario.nodes,
                ..self.scenario
            })
        })
    }

    /// Pods that the inventory does not list are where the simulation put them, and could be elsewhere. An error
    /// rests on that unless it also arises when they are all placed afresh.
    fn note_simulated_placement(&mut self, after: Prediction, evicted: &BTreeSet<usize>) -> Prediction {
        if after.errors().next().is_none() {
            return after;
        }
        let mut unplaced = evicted.clone();
        unplaced.extend(self.baseline.listed_pods..self.baseline.pods.len());
        if unplaced.len() == evicted.len() {
            return after;
        }
        let afresh = self.simulate(&unplaced, steps::predict);
        let proven: FxHashSet<ObjectKey> = afresh.errors().flat_map(|issue| issue.subjects.iter().copied()).collect();
        let note = |issue: Issue| {
            if judge(&issue).is_error() && !issue.subjects.iter().any(|id| proven.contains(id)) {
                issue.assuming(Unknown::SimulatedPlacement)
            } else {
                issue
            }
        };
        Prediction::new(after.outcomes, after.issues.into_iter().map(note).collect()).with_growth(after.growth)
    }

    /// The issues of pods that keep running, but would find no node again.
    fn restarts(&mut self, evictions: &Evictions, evicted: &BTreeSet<usize>, after: &Prediction) -> Vec<Issue> {
        if evictions.on_changed_nodes.is_empty() {
            return Vec::new();
        }
        let restarted = self.simulate(&(evicted | &evictions.on_changed_nodes), steps::predict);
        let fails_anyway = |id| after.outcome(id).is_some_and(|outcome| outcome.verdict >= Verdict::Unschedulable);
        let is_new = |issue: &&Issue| {
            issue.subject().is_some_and(|id| !fails_anyway(id)) && !self.baseline.issues.contains(&issue.key())
        };
        restarted.errors().filter(is_new).map(|issue| issue.clone().when(When::Restart)).collect()
    }
}
