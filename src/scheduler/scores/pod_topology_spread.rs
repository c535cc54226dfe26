//! Topology spread constraints that say `ScheduleAnyway`, and the default ones.

use std::sync::Arc;

use crate::kube::HOSTNAME;
use crate::scheduler::counter::{Counter, CurrentCounts};
use crate::scheduler::filters::SpreadConstraints;
use crate::scheduler::ids::{CounterId, DomainId, NodeId, NodeSet};
use crate::scheduler::nodes::Topology;
use crate::scheduler::plugins::MAX_SCORE;
use crate::scheduler::prefilter_input::PreFilterInput;

#[derive(Hash)]
struct SoftConstraint {
    counter: CounterId,
    max_skew: i64,
    /// For the hostname, upstream counts the pods of the node itself, if it is among these.
    hosts: Option<Arc<NodeSet>>,
}

#[derive(Hash)]
pub struct PodTopologySpreadScore {
    constraints: Vec<SoftConstraint>,
    /// Other nodes lack a label and get 0. The system's defaults leave none out.
    scored: Option<Arc<NodeSet>>,
}

impl PodTopologySpreadScore {
    pub fn new(input: &mut PreFilterInput<'_, '_>, all: &SpreadConstraints<'_>) -> Self {
        let nodes = input.nodes;
        let needs_all_labels = !input.pod.spread.is_empty() || !input.profile.system_spread;
        let scored = if needs_all_labels { Some(all.labelled(input, false)) } else { None };
        let constraints = all.all.iter().filter(|spread| !spread.hard).map(|spread| {
            let topology = nodes.topology(spread.topology_key);
            let (counter, hosts) = if spread.topology_key == HOSTNAME {
                (
                    SpreadConstraints::counter(input, spread, &nodes.by_name),
                    Some(nodes.share(topology.labelled.clone())),
                )
            } else {
                let included = all.included(spread, scored.clone().unwrap_or_else(|| nodes.every()));
                (
                    Counter {
                        nodes: Some(nodes.share(included)),
                        ..SpreadConstraints::counter(input, spread, topology)
                    },
                    None,
                )
            };
            SoftConstraint { counter: input.count(counter), max_skew: spread.max_skew, hosts }
        });
        Self { constraints: constraints.collect(), scored: scored.map(|it| nodes.share(it)) }
    }

    pub fn scores(&self, tallies: CurrentCounts<'_>, nodes: &[NodeId]) -> Option<Vec<i64>> {
        if self.constraints.is_empty() {
            return None;
        }
        let Some(scored) = self.scored.as_ref().filter(|scored| !nodes.iter().all(|&node| scored.contains(node)))
        else {
            return Some(self.among(tallies, nodes));
        };
        let labelled: Vec<NodeId> = nodes.iter().copied().filter(|&node| scored.contains(node)).collect();
        let mut scores = self.among(tallies, &labelled).into_iter();
        Some(nodes.iter().map(|&node| if scored.contains(node) { scores.next().unwrap_or(0) } else { 0 }).collect())
    }

    /// The scores of nodes of which none is left out.
    fn among(&self, tallies: CurrentCounts<'_>, nodes: &[NodeId]) -> Vec<i64> {
        let mut sums = vec![0.0; nodes.len()];
        for constraint in &self.constraints {
            let topology = &*tallies.counters[constraint.counter].topology;
            let counts = tallies.counts[constraint.counter].by_domain.as_slice();
            let domains = if constraint.hosts.is_some() { nodes.len() } else { domains_among(topology, nodes) };
            let (weight, base) = (((domains + 2) as f64).ln(), (constraint.max_skew - 1) as f64);
            let hosts = constraint.hosts.as_ref().filter(|hosts| !hosts.is_full());
            for (sum, &node) in sums.iter_mut().zip(nodes) {
                if let Some(domain) = topology.domain(node)
                    && hosts.is_none_or(|hosts| hosts.contains(node))
                {
                    *sum += counts[domain] as f64 * weight + base;
                }
            }
        }
        let mut scores: Vec<i64> = sums.iter().map(|sum| (sum + 0.5) as i64).collect();
        let (lowest, highest) = scores.iter().fold((i64::MAX, 0), |(low, high), &sum| (low.min(sum), high.max(sum)));
        for sum in &mut scores {
            *sum = if *sum == lowest { MAX_SCORE } else { MAX_SCORE * (highest + lowest - *sum) / highest };
        }
        scores
    }
}

/// Nodes without the label are one more domain.
fn domains_among(topology: &Topology, nodes: &[NodeId]) -> usize {
    let mut seen = vec![false; topology.domains() + 1];
    nodes.iter().for_each(|&node| seen[topology.domain(node).map_or(topology.domains(), DomainId::index)] = true);
    seen.into_iter().filter(|&seen| seen).count()
}
