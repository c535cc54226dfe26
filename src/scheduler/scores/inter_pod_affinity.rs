//! Preferred pod affinity and anti-affinity, of the pod and of those already there.

use std::collections::BTreeMap;

use crate::kube::Sym;
use crate::scheduler::counter::{Counter, CurrentCounts};
use crate::scheduler::groups::Match;
use crate::scheduler::ids::{CounterId, GroupId, NodeId};
use crate::scheduler::plugins::MAX_SCORE;
use crate::scheduler::prefilter_input::PreFilterInput;
use crate::scheduler::terms::TermEffect;

/// One counter for each topology key.
#[derive(Hash)]
pub struct InterPodAffinityScore(Vec<CounterId>);

impl InterPodAffinityScore {
    pub fn new(input: &mut PreFilterInput<'_, '_>) -> Self {
        let PreFilterInput { nodes, groups, pod, profile, .. } = *input;
        let mut weights: BTreeMap<Sym, Vec<(GroupId, i64)>> = BTreeMap::new();
        for (sign, affinity) in [(1, &pod.affinity), (-1, &pod.anti_affinity)] {
            for preferred in &affinity.preferred {
                let selected = groups.selected(&preferred.term, Match::Yes).into_iter();
                let of_key = weights.entry(preferred.term.topology_key).or_default();
                of_key.extend(selected.map(|group| (group, sign * preferred.weight)));
            }
        }
        if weights.is_empty() && profile.ignores_others_preferences {
            return Self(Vec::new());
        }
        for term in input.incoming.iter().filter(|term| term.is_certain) {
            let weight = match term.effect {
                TermEffect::Requires => profile.hard_affinity_weight,
                TermEffect::Prefers(weight) => weight,
                TermEffect::Forbids => continue,
            };
            weights.entry(term.key).or_default().push((term.group, weight));
        }
        let count = |(key, weights)| input.count(Counter::weighted(nodes.topology(key), weights));
        Self(weights.into_iter().map(count).collect())
    }

    pub fn scores(&self, tallies: CurrentCounts<'_>, nodes: &[NodeId]) -> Option<Vec<i64>> {
        if self.0.is_empty() {
            return None;
        }
        let sum = |&node: &NodeId| self.0.iter().filter_map(|&counter| tallies.at(counter, node)).sum();
        let sums: Vec<i64> = nodes.iter().map(sum).collect();
        let (lowest, highest) = (*sums.iter().min()?, *sums.iter().max()?);
        let range = (highest - lowest).max(1) as f64;
        Some(sums.into_iter().map(|sum| (MAX_SCORE as f64 * ((sum - lowest) as f64 / range)) as i64).collect())
    }
}
