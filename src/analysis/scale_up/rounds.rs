//! Adds nodes for the pods that wait, and again while that helps.
//!
//! The first rounds find the nodes that the autoscalers are expected to add. Later ones add spare nodes, which only
//! show whether the pools could also make up for a bad order of events, or give an update room for its surge.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;
use ustr::UstrMap;

use super::simulations::ClusterResult;
use crate::analysis::Prediction;
use crate::analysis::simulation::{Placements, Plan, Scenario};
use crate::kube::{HOSTNAME, Labels, Node, ObjectKey};
use crate::scheduler::scale_up::{BestCase, Estimator, NodeNeed, Nomination, PodBatch, PodsToPack, Pools};

const MOST_ROUNDS: u32 = 6;
/// If the autoscalers' own packing has not been enough after so many rounds, each node gets fewer pods, and the
/// scheduler places them all afresh.
const PACKED_ROUNDS: u32 = 2;

/// The workloads for which the cluster as listed is not enough.
pub struct Shortfall<'e> {
    pub scenario: &'e Scenario<'e>,
    pub pools: &'e Pools<'e>,
    /// Sorted by id.
    pub needs: &'e [NodeNeed<'e>],
    /// On the cluster as listed.
    pub first: &'e ClusterResult,
    pub best: OnceCell<Option<(ClusterResult, BestCase<'e>)>>,
}

pub struct ScaledUp<'e> {
    pub estimator: Estimator<'e>,
    /// The first simulation that placed the most pods. `None` if that is the cluster as listed.
    pub expected: Option<Expected>,
    /// With all the estimator's nodes. `None` if it added none.
    pub last: Option<ClusterResult>,
}

pub struct Expected {
    /// Without its issues.
    pub prediction: Prediction,
    pub placements: Placements,
}

/// The labels of each node, by its name.
type LabelsByName<'l> = UstrMap<&'l Labels>;

fn labels_by_name(nodes: &[Node]) -> LabelsByName<'_> {
    nodes.iter().map(|node| (node.name, &node.labels)).collect()
}

/// The labels of each node that has pods of the workload, with their number.
fn placement<'l>(result: &ClusterResult, id: ObjectKey, labels: &LabelsByName<'l>) -> Vec<(&'l Labels, u32)> {
    let nodes = result.prediction.outcome(id).into_iter().flat_map(|outcome| &outcome.nodes);
    nodes.filter_map(|(name, &pods)| Some((*labels.get(name)?, pods))).collect()
}

impl<'e> Shortfall<'e> {
    /// It is large, and so is simulated only when asked for. `None` if it is the cluster as listed.
    pub fn best(&self) -> Option<&(ClusterResult, BestCase<'e>)> {
        let simulate = |case: BestCase<'e>| (ClusterResult::on(self.scenario, &case.cluster, &Plan::default()), case);
        self.best.get_or_init(|| BestCase::new(self.pools, self.scenario.nodes, self.needs).map(simulate)).as_ref()
    }

    pub fn fits_at_best(&self, need: &NodeNeed<'_>) -> bool {
        self.best().is_some_and(|(best, _)| !best.falls_short(need.id()))
    }

    pub fn scale_up(&self) -> ScaledUp<'e> {
        let has_options = |need: &&NodeNeed<'_>| need.is_short && !need.options.is_empty() && !need.is_too_large();
        let mut needs: Vec<&NodeNeed<'_>> = self.needs.iter().filter(has_options).collect();
        // Most often the pods only lack room, and one round gives it. The best case is then not needed.
        if needs.iter().all(|need| need.needs_only_room()) {
            let quick = self.rounds(&needs, 1);
            if needs.iter().all(|need| quick.last.as_ref().is_some_and(|last| !last.falls_short(need.id()))) {
                return quick;
            }
        }
        let places_more =
            |need: &NodeNeed<'_>| self.best().is_some_and(|(best, _)| best.missing(need.id()) < need.counts.missing);
        needs.retain(|need| places_more(need) || self.fits_at_best(need));
        self.rounds(&needs, MOST_ROUNDS)
    }

    fn rounds(&self, needs: &[&'e NodeNeed<'e>], most_rounds: u32) -> ScaledUp<'e> {
        let mut estimator = Estimator::new(self.pools, self.scenario.nodes);
        let missing = |result: &ClusterResult| -> u64 {
            let short = self.needs.iter().filter(|need| need.is_short);
            short.map(|need| u64::from(result.missing(need.id()))).sum()
        };
        let (mut expected, mut last, mut least_missing) = (None, None, missing(self.first));
        let mut was_nominated = false;
        for round in 0..most_rounds {
            let now = last.as_ref().unwrap_or(self.first);
            let mut plan = Plan::default();
            let waiting = |need: &NodeNeed<'_>| now.missing(need.id());
            let nominations = self.add_nodes(&mut estimator, needs, now, round, waiting);
            let mut has_added = !nominations.is_empty();
            if !has_added {
                // What is left is a race between workloads, or an update that needs room for one more pod.
                let may_fit = |need: &NodeNeed<'_>| now.falls_short(need.id()) && self.may_fit(need);
                let spare = |need: &NodeNeed<'_>| if may_fit(need) { round.max(1) } else { 0 };
                has_added = !self.add_nodes(&mut estimator, needs, now, round, spare).is_empty();
            }
            // Where the pools are full, the scheduler may still find a better place for each pod.
            let is_worth_placing_afresh = was_nominated && missing(now) > 0;
            if !has_added && !is_worth_placing_afresh {
                break;
            }
            was_nominated = has_added && round < PACKED_ROUNDS;
            if was_nominated {
                plan.nominated.clone_from(&now.placements);
                for Nomination { workload, node, pods } in nominations {
                    plan.nominate(workload, node, pods);
                }
            }
            plan.get_new_nodes = self.always_served(&estimator, needs, round + 1 == MOST_ROUNDS);
            let result = ClusterResult::on(self.scenario, &estimator.cluster, &plan);
            if missing(&result) < least_missing {
                least_missing = missing(&result);
                let prediction = Prediction { outcomes: result.prediction.outcomes.clone(), ..Prediction::default() };
                expected = Some(Expected { prediction, placements: result.placements.clone() });
            }
            last = Some(result);
        }
        ScaledUp { estimator, expected, last }
    }

    /// It is false only if the best case has been simulated, and says so.
    fn may_fit(&self, need: &NodeNeed<'_>) -> bool {
        self.best.get().is_none() || self.fits_at_best(need)
    }

    /// The workloads that no order of events leaves waiting, because a pool would add a further node. After the last
    /// round, any pool that has not reached its limit counts: it is only the simulation that adds no more.
    fn always_served(&self, estimator: &Estimator<'_>, needs: &[&NodeNeed<'_>], is_last: bool) -> FxHashSet<ObjectKey> {
        let pods = needs.iter().map(|need| u64::from(need.counts.wanted)).sum();
        let usable = if is_last { estimator.pools_with_room(1) } else { estimator.pools_far_from_limits(pods) };
        let is_served = |need: &&&NodeNeed<'_>| {
            estimator.can_serve(need, &usable)
                && (need.needs_only_room() || need.unavailable_node.is_none() && self.fits_at_best(need))
        };
        needs.iter().filter(is_served).map(|need| need.id()).collect()
    }

    /// Makes room for so many `pods` of each workload.
    fn add_nodes(
        &self,
        estimator: &mut Estimator<'_>,
        needs: &[&'e NodeNeed<'e>],
        now: &ClusterResult,
        round: u32,
        pods: impl Fn(&NodeNeed<'_>) -> u32,
    ) -> Vec<Nomination> {
        let nodes = &estimator.cluster.nodes;
        let best = self.best.get().and_then(Option::as_ref);
        let best = best.map(|(result, case)| (result, labels_by_name(&case.cluster.nodes)));
        let (labels, mut batches) = (labels_by_name(nodes), Vec::new());
        for &need in needs {
            let pods = pods(need);
            if pods == 0 {
                continue;
            }
            let to_pack = PodsToPack {
                pods,
                per_node: if round < PACKED_ROUNDS { u32::MAX } else { (pods >> round).max(1) },
                now: placement(now, need.id(), &labels),
                at_best: best.as_ref().map(|(best, labels)| placement(best, need.id(), labels)).unwrap_or_default(),
                least_on_a_host: least_on_a_host(need, now, nodes),
            };
            batches.extend(PodBatch::all(self.pools, need, &to_pack));
        }
        estimator.add_nodes(&batches)
    }
}

fn least_on_a_host(need: &NodeNeed<'_>, now: &ClusterResult, nodes: &[Node]) -> Option<u32> {
    if !need.workload.pod.spread.iter().any(|spread| spread.hard && spread.topology_key == HOSTNAME) {
        return None;
    }
    let placed = &now.prediction.outcome(need.id())?.nodes;
    nodes.iter().filter(|node| need.may_count(node)).map(|node| placed.get(&node.name).copied().unwrap_or(0)).min()
}
