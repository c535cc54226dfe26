//! What the plugins are given when they prepare for a pod set.

use index_vec::{IndexVec, index_vec};

use super::amounts::Columns;
use super::counter::Counter;
use super::groups::{Groups, Match};
use super::ids::{ByPodSet, CounterId, GroupId, PodSetId};
use super::nodes::Nodes;
use super::pod_set::PodSet;
use super::profile::Profile;
use super::terms::TermEffect;
use crate::kube::{Labels, ObjectStore, Pod, Selector, Sym};
use crate::syntax::parallel::Parallel;

pub struct PreFilterInput<'w, 'a> {
    pub nodes: &'a Nodes<'a>,
    pub groups: &'w Groups<'a>,
    pub columns: &'w Columns,
    pub id: PodSetId,
    pub pod_set: &'a PodSet,
    pub pod: &'a Pod,
    pub profile: &'a Profile,
    /// The merged selectors of the Services that select the pod.
    pub services: Labels,
    pub incoming: Vec<IncomingTerm>,
    /// The counters that the plugins have asked for so far.
    pub counters: IndexVec<CounterId, Counter>,
}

impl PreFilterInput<'_, '_> {
    pub fn count(&mut self, counter: Counter) -> CounterId {
        self.counters.push(counter)
    }
}

/// A pod affinity or anti-affinity term of `group` that selects some pod set.
#[derive(Clone, Copy, Debug)]
pub struct IncomingTerm {
    pub group: GroupId,
    pub key: Sym,
    pub effect: TermEffect,
    /// False if it depends on the labels of a namespace that is not listed.
    pub is_certain: bool,
}

/// For each pod set, the merged selectors of the Services that select it.
pub fn service_selectors(groups: &Groups<'_>, store: &ObjectStore) -> ByPodSet<Labels> {
    let mut merged = index_vec![Labels::default(); groups.pod_sets.len()];
    let selections = store.all("Service").par_map(|(id, service)| {
        let selector = Selector::read_map(service.at("spec.selector"));
        let mut pod_sets = if selector.is_empty() { Vec::new() } else { groups.labelled_pod_sets(&selector) };
        pod_sets.retain(|&pod_set| groups[pod_set].pod.namespace == id.namespace);
        (selector, pod_sets)
    });
    for (selector, pod_sets) in selections {
        for pod_set in pod_sets {
            selector.requirements.iter().for_each(|wanted| merged[pod_set].set(wanted.key, wanted.values[0]));
        }
    }
    merged
}

/// For each pod set, the terms of all pods that select it.
pub fn incoming_terms(groups: &Groups<'_>) -> ByPodSet<Vec<IncomingTerm>> {
    let mut incoming = index_vec![Vec::new(); groups.pod_sets.len()];
    for (term, owners) in groups.terms() {
        for pod_set in term.selector.iter().flat_map(|selector| groups.labelled_pod_sets(selector)) {
            let is_certain = match groups.covers(term, groups[pod_set].pod.namespace) {
                Match::No => continue,
                covered => covered == Match::Yes,
            };
            for &(group, effect) in owners.iter().filter(|&&(group, _)| groups.is_present(group)) {
                incoming[pod_set].push(IncomingTerm { group, key: term.topology_key, effect, is_certain });
            }
        }
    }
    incoming
}
