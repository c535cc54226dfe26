//! Whether an update that halts by itself is stuck in every order, in some, or only until another update ends.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::updates::Played;
use super::{Simulation, revision};
use crate::analysis::Certainty;
use crate::analysis::cause::Blocker;
use crate::kube::{Controller, Pace};
use crate::scheduler::{
    Bounds, ByPodSet, Feasibility, GroupId, PodSetId, Replacements, Run, SearchBudget, State, Update, UpdateProver,
    ending_in_turn,
};
use crate::syntax::parallel::Parallel;

impl Simulation<'_, '_> {
    /// For each of the updates whose halt is to be reported. `present` is `None` if no old pods are listed.
    pub(super) fn certainties(&self, all: &[&Played], present: Option<&State>) -> BTreeMap<PodSetId, Certainty> {
        let (snapshot, solution) = (self.facts.snapshot, self.facts.solution);
        let is_halted = |played: &&Played| played.halt.is_some() && self.may_fit(played.update.pod_set);
        let halted: Vec<&Played> = all.iter().copied().filter(is_halted).collect();
        if halted.is_empty() {
            return BTreeMap::new();
        }
        let (present, budget) = (present.unwrap_or(&solution.state), self.scenario.budget.share(halted.len()));
        let outdated = self.workloads.iter().map(|simulated| &simulated.deployed.outdated);
        let outdated: ByPodSet<Vec<GroupId>> =
            outdated.map(|pods| pods.iter().copied().map(GroupId::running).collect()).collect();
        let start = self.start();
        let replacements = Replacements {
            start: &start,
            present,
            outdated: &outdated,
            known: self.known(all),
            free_quota: &self.quota.free_at_most,
        };
        let prover = UpdateProver::new(snapshot, solution, &replacements, budget);

        let mut certainties = self.proven_by_counting(&halted, &prover);
        let is_open = |played: &&&Played| !certainties.contains_key(&played.update.pod_set) && !is_undecided(played);
        let never_ends = |run: &mut _, played: &&Played| {
            if prover.never_ends(run, &played.update) { Some(played.update.pod_set) } else { None }
        };
        let proven: Vec<PodSetId> =
            halted.iter().filter(is_open).par_map_init(|| prover.run(), never_ends).into_iter().flatten().collect();
        certainties.extend(proven.into_iter().map(|pod_set| (pod_set, Certainty::Proven)));

        // Where even the steady state is at risk, its own issue says more.
        let is_at_risk = |played: &&Played| {
            !certainties.contains_key(&played.update.pod_set)
                && matches!(solution.results[played.update.pod_set].feasibility, Feasibility::Fits)
        };
        let at_risk: Vec<&Played> = halted.iter().copied().filter(is_at_risk).collect();
        let ending = self.ending_in_turn(all, &at_risk, present, budget);
        let stuck = at_risk.iter().map(|played| played.update.pod_set).filter(|pod_set| !ending.contains(pod_set));
        certainties.extend(stuck.map(|pod_set| (pod_set, Certainty::InSomeOrder)));
        certainties
    }

    /// Those of `halted` for which other updates make room.
    fn ending_in_turn(
        &self,
        all: &[&Played],
        halted: &[&Played],
        present: &State,
        budget: SearchBudget,
    ) -> FxHashSet<PodSetId> {
        // Where unlisted old pods run is a guess, so only a quota is known to get room from them.
        let may_get_room = |played: &&&Played| played.update.earlier.is_none() || is_stopped_by_quota(played);
        let halted: FxHashSet<PodSetId> = halted.iter().filter(may_get_room).map(|it| it.update.pod_set).collect();
        if halted.is_empty() {
            return FxHashSet::default();
        }
        let listed = all.iter().map(|played| &played.update).filter(|update| update.earlier.is_none());
        let mut updates: Vec<&Update> = listed.collect();
        let begun: FxHashSet<PodSetId> = updates.iter().map(|update| update.pod_set).collect();
        let mut run = Run::new(self.facts.snapshot, present.clone());
        let mut others = Vec::new();
        for pod_set in self.workloads.indices().filter(|pod_set| !begun.contains(pod_set)) {
            if let Some(pace) = self.pace_of_freeing_room(pod_set) {
                // Unlisted old pods stay where `begin` puts them.
                others.push(Update { earlier: None, ..self.begin(&mut run, pod_set, pace) });
            }
        }
        updates.extend(&others);
        let halted: Vec<&Update> = updates.iter().copied().filter(|update| halted.contains(&update.pod_set)).collect();
        ending_in_turn(&mut run, &updates, &halted, &self.quota.free_at_first, budget)
    }

    /// `None` unless the workload has old pods whose room, on a node or in a quota, another update could get.
    fn pace_of_freeing_room(&self, pod_set: PodSetId) -> Option<Pace> {
        let simulated = &self.workloads[pod_set];
        if simulated.deployed.outdated.is_empty() && self.quota.updates[pod_set].is_empty() {
            return None;
        }
        if simulated.workload.strategy().get("type").text() == "Recreate" {
            return Some(Pace { surge: 0, unavailable: simulated.desired });
        }
        if self.can_simulate(pod_set) { simulated.workload.pace(simulated.desired) } else { None }
    }

    /// The updates on whose limits another's proof may rest, each with whether it halts.
    fn known<'p>(&self, all: &[&'p Played]) -> Vec<(&'p Update, bool)> {
        // A node that no pool describes may let any of them go on.
        if !self.scenario.inventory.provisioners().is_empty() {
            return Vec::new();
        }
        // Other controllers replace several pods at once, and `Update` follows only one order of those.
        let is_known = |played: &&&Played| {
            let workload = self.workloads[played.update.pod_set].workload;
            workload.controller == Controller::Deployment
                && played.update.earlier.is_none()
                && workload.pod.possible_changes.is_empty()
                && !is_undecided(played)
        };
        all.iter().filter(is_known).map(|played| (&played.update, played.halt.is_some())).collect()
    }

    /// Where the old pods are not listed and take the same room as the new ones, an update needs room for one pod
    /// more than its count.
    fn proven_by_counting(&self, halted: &[&Played], prover: &UpdateProver<'_, '_>) -> BTreeMap<PodSetId, Certainty> {
        let (snapshot, base) = (self.facts.snapshot, &self.facts.solution.base);
        let (mut proven, mut by_priority) = (BTreeMap::new(), BTreeMap::new());
        for played in halted.iter().filter(|played| !is_undecided(played)) {
            let Update { pod_set, earlier: Some(earlier), .. } = played.update else { continue };
            let (simulated, prefilter) = (&self.workloads[pod_set], snapshot.prefilter(pod_set));
            let needs_one_more = played.pace.unavailable == 0
                && simulated.workload.controller == Controller::Deployment
                && prefilter.needs.is_empty()
                && revision::takes_the_same_room(&snapshot.pod_sets[earlier].pod, &prefilter.pod_set.pod)
                && snapshot.wanted(earlier) >= snapshot.wanted(pod_set);
            if !needs_one_more
                || prover.may_lose_old_pod(&played.update)
                || prover.may_be_helped(base, &played.update, &[&played.update])
            {
                continue;
            }
            let priority = snapshot.evicts_below(pod_set).max(prover.highest_evicting());
            let bounds = by_priority.entry(priority).or_insert_with(|| Bounds::new(snapshot, base, priority));
            if bounds.most(pod_set) <= simulated.desired.into() {
                proven.insert(pod_set, Certainty::Proven);
            }
        }
        proven
    }
}

fn is_stopped_by_quota(played: &Played) -> bool {
    played.halt.as_ref().is_some_and(|halt| matches!(halt.blocker, Blocker::Quota(_)))
}

fn is_undecided(played: &Played) -> bool {
    played.halt.as_ref().is_some_and(|halt| halt.is_undecided)
}
