//! Required pod affinity and anti-affinity: the pod's own, and that of the pods already there.

use std::collections::BTreeMap;

use super::Reason;
use crate::kube::Sym;
use crate::scheduler::counter::{Counter, CurrentCounts};
use crate::scheduler::groups::Match;
use crate::scheduler::ids::{CounterId, GroupId, NodeId};
use crate::scheduler::plugins::Filter;
use crate::scheduler::prefilter_input::PreFilterInput;
use crate::scheduler::terms::TermEffect;
use crate::syntax::order::Order;

#[derive(Default, Hash)]
pub struct InterPodAffinity {
    /// For each affinity term: the pods that match all the terms.
    pub required: Vec<CounterId>,
    /// The pod matches all its own terms, so it may be the first of its group.
    pub may_start_group: bool,
    /// For each anti-affinity term: the pods that match it.
    pub forbidden: Vec<CounterId>,
    /// For each topology key: the pods whose anti-affinity selects this one.
    pub repelled: Vec<(Sym, CounterId)>,
    /// Namespaces whose labels would decide a match. The filter assumes the best of them.
    pub unknown_namespaces: Vec<Sym>,
}

impl InterPodAffinity {
    pub fn new(input: &mut PreFilterInput<'_, '_>) -> Self {
        let mut filter = Self::default();
        if !input.profile.has(Filter::InterPodAffinity) {
            return filter;
        }
        let (nodes, groups, pod) = (input.nodes, input.groups, input.pod);
        let each = pod.affinity.required.iter().map(|term| groups.selected(term, Match::Perhaps));
        let wanted =
            each.reduce(|all, more| all.into_iter().filter(|group| more.binary_search(group).is_ok()).collect());
        let wanted = wanted.unwrap_or_default();
        filter.may_start_group = wanted.contains(&input.id.into());
        for term in &pod.affinity.required {
            filter.required.push(input.count(Counter::new(nodes.topology(term.topology_key), wanted.iter().copied())));
        }
        for term in &pod.anti_affinity.required {
            let counter = Counter::new(nodes.topology(term.topology_key), groups.selected(term, Match::Yes));
            filter.forbidden.push(input.count(counter));
        }

        let mut repelling: BTreeMap<Sym, Vec<GroupId>> = BTreeMap::new();
        for term in input.incoming.iter().filter(|term| term.effect == TermEffect::Forbids) {
            if term.is_certain {
                repelling.entry(term.key).or_default().push(term.group);
            } else {
                filter.unknown_namespaces.push(pod.namespace);
            }
        }
        for (key, repelling) in repelling {
            filter.repelled.push((key, input.count(Counter::new(nodes.topology(key), repelling))));
        }

        let terms = pod.affinity.required.iter().chain(&pod.anti_affinity.required);
        for term in terms.filter(|term| term.namespace_selector.is_some()) {
            let namespaces = groups.selected(term, Match::Perhaps).into_iter().map(|group| groups[group].pod.namespace);
            filter
                .unknown_namespaces
                .extend(namespaces.filter(|&namespace| groups.covers(term, namespace) == Match::Perhaps));
        }
        filter.unknown_namespaces.order();
        filter.unknown_namespaces.dedup();
        filter
    }

    pub fn starts_group(&self, tallies: CurrentCounts<'_>) -> bool {
        self.may_start_group && self.required.iter().all(|&counter| tallies.counts[counter].total == 0)
    }

    /// The affinity terms that the node does not meet.
    pub fn unmet<'a>(&'a self, tallies: CurrentCounts<'a>, node: NodeId) -> impl Iterator<Item = Reason> + 'a {
        let unmet =
            move |counter| tallies.at(counter, node).is_none_or(|count| count == 0 && !self.starts_group(tallies));
        self.required
            .iter()
            .enumerate()
            .filter(move |&(_, &counter)| unmet(counter))
            .map(|(term, _)| Reason::PodAffinity(term))
    }

    /// The anti-affinity, of either side, that the node would break.
    pub fn conflicts<'a>(&'a self, tallies: CurrentCounts<'a>, node: NodeId) -> impl Iterator<Item = Reason> + 'a {
        let own = self.forbidden.iter().enumerate().filter(move |&(_, &counter)| tallies.any_at(counter, node));
        let others = self.repelled.iter().filter(move |&&(_, counter)| tallies.any_at(counter, node));
        own.map(|(term, _)| Reason::PodAntiAffinity(term)).chain(others.map(|&(key, _)| Reason::Repelled(key)))
    }
}
