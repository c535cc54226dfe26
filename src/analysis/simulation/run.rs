//! Runs the scheduler on a scenario, and gathers outcomes and issues.

use std::collections::BTreeMap;

use super::plan::Plan;
use super::pod_sets::{PodSets, SimulatedWorkload};
use super::rollout_quotas::RolloutQuotas;
use super::scenario::Scenario;
use super::solved::Simulation;
use super::updates::UpdateResult;
use super::{fargate, scale_down};
use crate::analysis::diagnosis::autoscaler::Scaled;
use crate::analysis::diagnosis::{self, Facts, PodSetOwner};
use crate::analysis::{Issue, Outcome, Prediction, Verdict};
use crate::kube::{Sym, Version, Workload};
use crate::scheduler::{
    ByPodSet, Lifetime, Nodes, PodSetId, Profiles, Replay, RunningPodId, Snapshot, Solution, State,
};
use crate::syntax::parallel::Parallel;

const GATED: &str = "Scheduling is blocked due to non-empty scheduling gates";

impl<'a> Scenario<'a> {
    pub fn schedule(&self) -> Prediction {
        self.simulate(|_| ()).0
    }

    /// The running pods that the simulation preempts, by their index.
    pub fn victims(&self) -> Vec<usize> {
        let victims = self.prepare(&Plan::default(), |snapshot, all, _| {
            Solution::victims(snapshot, self.base(snapshot, all, &all.surplus()))
        });
        victims.into_iter().map(RunningPodId::index).collect()
    }

    /// Also lets `inspect` see the simulation.
    pub fn simulate<T>(&self, inspect: impl FnOnce(&Simulation<'_, '_>) -> T) -> (Prediction, T) {
        self.simulate_with(&Plan::default(), inspect)
    }

    pub fn simulate_with<T>(&self, plan: &Plan, inspect: impl FnOnce(&Simulation<'_, '_>) -> T) -> (Prediction, T) {
        self.prepare(plan, |snapshot, all, profiles| {
            let mut seen = None;
            let inspect = Box::new(|simulation: &Simulation<'_, '_>| seen = Some(inspect(simulation)));
            let first = self.conclude(snapshot, all, &all.surplus(), profiles, inspect);
            let predict = |surplus: &[usize], budget| {
                Scenario { budget, ..*self }.conclude(snapshot, all, surplus, profiles, Box::new(|_| ()))
            };
            (scale_down::qualify(self, snapshot, all, first, &predict), seen.expect("`conclude` calls it"))
        })
    }

    fn has_scheduler(&self, workload: &Workload, profiles: &Profiles) -> bool {
        profiles.of(&workload.pod).is_some() && fargate::selector(self, workload).is_none()
    }

    fn prepare<T>(&self, plan: &Plan, solve: impl FnOnce(&Snapshot<'_>, &PodSets<'a>, &Profiles) -> T) -> T {
        let (nodes, profiles) = (Nodes::new(self.nodes), Profiles::read(self.store));
        let mut all = PodSets::new(self, &nodes, &|workload| self.has_scheduler(workload, &profiles));
        for (simulated, pod_set) in all.workloads.iter().zip(&mut all.pod_sets) {
            plan.apply(simulated.workload.id, pod_set, &nodes);
        }
        let version = self.inventory.version.unwrap_or(Version::NEWEST);
        let snapshot = Snapshot::new(&nodes, self.running, &all.pod_sets.raw, self.store, &profiles, version);
        solve(&snapshot, &all, &profiles)
    }

    /// The state in which `surplus` and the pods that the workloads replace are gone.
    fn base(&self, snapshot: &Snapshot<'_>, all: &PodSets<'_>, surplus: &[usize]) -> State {
        let replaced = all.workloads.iter().flat_map(|simulated| simulated.deployed.sure_to_leave());
        self.without(snapshot, replaced.chain(surplus.iter().copied()))
    }

    fn conclude(
        &self,
        snapshot: &Snapshot<'_>,
        all: &PodSets<'a>,
        surplus: &[usize],
        profiles: &Profiles,
        inspect: Box<dyn FnOnce(&Simulation<'_, '_>) + '_>,
    ) -> Prediction {
        let PodSets { workloads, workload_of, issues, .. } = all;
        let solution = &Solution::new(snapshot, self.base(snapshot, all, surplus), self.budget, self.past_placements);
        let mut issues = issues.clone();
        let foreign: Vec<&Workload> =
            self.workloads.iter().filter(|workload| !self.has_scheduler(workload, profiles)).collect();
        let owner = |simulated: &SimulatedWorkload<'a>| PodSetOwner {
            workload: simulated.workload,
            desired: simulated.desired,
            kept: simulated.deployed.kept.len() as u32,
        };
        let owners: ByPodSet<PodSetOwner<'_>> =
            workload_of.iter().map(|&simulated| owner(&workloads[simulated])).collect();
        let lists_pods = !self.inventory.pods.is_empty() || self.store.is_complete("Pod");
        let facts = Facts {
            snapshot,
            solution,
            store: self.store,
            owners: &owners,
            nodes_before: self.nodes_before,
            applies: self.applies,
            pods_are_listed: lists_pods && !self.inventory.pods_are_partial,
            unsimulated: &self.unsimulated.iter().chain(foreign.iter().copied()).collect::<Vec<_>>(),
            rejected: &self.rejected.iter().collect::<Vec<_>>(),
        };
        let quota = RolloutQuotas::new(self, all);
        let mut simulation =
            Simulation { scenario: self, facts, workloads, surplus, quota, halted_updates: Vec::new() };
        let updates = simulation.updates();
        let halts = |pod_set: &PodSetId| matches!(updates[pod_set.index()].placement, Some((_, Some(_))));
        simulation.halted_updates = workloads.indices().filter(halts).collect();
        let mut outcomes: Vec<Outcome> =
            updates.iter().enumerate().par_map(|(index, update)| simulation.outcome(PodSetId::new(index), update));
        let steady: Vec<_> =
            workloads.indices().filter(|pod_set| !updates[pod_set.index()].replaces_steady_state).collect();
        issues.extend(diagnosis::issues(facts, &steady));
        issues.extend(updates.into_iter().filter_map(|update| Some(*update.issue?)));
        issues.extend(simulation.autoscaler_issues());

        let mut by_scheduler: BTreeMap<Sym, Vec<&Workload>> = BTreeMap::new();
        for workload in foreign.iter().copied() {
            if let Some(selector) = fargate::selector(self, workload) {
                let (outcome, issue) = fargate::predict(self, workload, selector);
                outcomes.push(outcome);
                issues.extend(issue);
                continue;
            }
            by_scheduler.entry(workload.pod.scheduler_name).or_default().push(workload);
            outcomes.push(Outcome::unplaced(workload, Verdict::Unknown));
        }
        issues.extend(by_scheduler.values().filter_map(|workloads| diagnosis::unknown_scheduler(workloads, profiles)));
        inspect(&simulation);
        Prediction::new(outcomes, issues)
    }
}

impl Simulation<'_, '_> {
    fn autoscaler_issues(&self) -> Vec<Issue> {
        let mut by_maximum: BTreeMap<_, Vec<Scaled<'_>>> = BTreeMap::new();
        for (pod_set, simulated) in self.workloads.iter_enumerated() {
            let Some((peak, autoscaler)) = simulated.peak else { continue };
            let scaled = Scaled { pod_set, peak, autoscaler, quota: simulated.quota.as_ref() };
            by_maximum.entry((simulated.workload.owner(), autoscaler.maximum.span())).or_default().push(scaled);
        }
        let replay = || Replay::new(self.facts.snapshot, self.facts.solution);
        let each = by_maximum
            .iter()
            .par_map_init(replay, |replay, (_, parts)| diagnosis::autoscaler::issue(self.facts, replay, parts));
        each.into_iter().flatten().collect()
    }

    fn outcome(&self, pod_set: PodSetId, update: &UpdateResult) -> Outcome {
        let (simulated, snapshot, result) =
            (&self.workloads[pod_set], self.facts.snapshot, &self.facts.solution.results[pod_set]);
        let mut outcome =
            Outcome { desired: simulated.desired, ..Outcome::unplaced(simulated.workload, Verdict::Schedulable) };
        if snapshot.pod_sets[pod_set].lifetime == Lifetime::Trial {
            return outcome;
        }
        let is_gated = !simulated.workload.pod.gates.is_empty() && snapshot.wanted(pod_set) > 0;
        let (new, message) = match &update.placement {
            _ if is_gated => (&[][..], Some(GATED)),
            Some((nodes, message)) => (nodes.as_slice(), message.as_deref()),
            None => (result.nodes.as_slice(), result.message.as_deref()),
        };
        let kept = simulated.deployed.kept.iter().filter_map(|&index| self.scenario.running[index].node);
        for node in kept.chain(new.iter().map(|&node| snapshot.nodes.all[node].name)) {
            *outcome.nodes.entry(node).or_default() += 1;
        }
        outcome.scheduler_message = message.map(str::to_owned);
        outcome
    }
}
