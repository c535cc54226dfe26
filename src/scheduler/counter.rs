//! Pods counted by topology domain, as every filter and score on other pods needs them.

use std::sync::Arc;

use index_vec::{IndexSlice, IndexVec, index_vec};

use super::ids::{CounterId, DomainId, GroupId, IdSet, NodeId, NodeSet, PodSetId};
use super::nodes::Topology;
use crate::syntax::order::Order;

/// What to count.
#[derive(Debug)]
pub struct Counter {
    pub topology: Arc<Topology>,
    /// Sorted, each with what one of its pods counts for.
    pub groups: Vec<(GroupId, i64)>,
    /// Only pods on these nodes count.
    pub nodes: Option<Arc<NodeSet>>,
    /// The domains over which the least count is kept.
    pub compared: Option<IdSet<DomainId>>,
}

#[derive(Clone, Debug)]
pub struct DomainCounts {
    pub by_domain: IndexVec<DomainId, i64>,
    pub total: i64,
    /// Over the compared domains.
    pub least: i64,
    /// How many compared domains have the least count.
    at_least: usize,
}

impl Counter {
    pub fn new(topology: &Arc<Topology>, groups: impl IntoIterator<Item = GroupId>) -> Self {
        Self::weighted(topology, groups.into_iter().map(|group| (group, 1)).collect())
    }

    pub fn weighted(topology: &Arc<Topology>, mut groups: Vec<(GroupId, i64)>) -> Self {
        groups.order_by_key(|&(group, _)| group);
        groups.dedup_by(|later, earlier| {
            let same = later.0 == earlier.0;
            if same {
                earlier.1 += later.1;
            }
            same
        });
        Self { topology: Arc::clone(topology), groups, nodes: None, compared: None }
    }

    pub fn weight(&self, group: GroupId) -> Option<i64> {
        self.groups.binary_search_by_key(&group, |&(group, _)| group).ok().map(|index| self.groups[index].1)
    }

    pub fn counts(&self, group: impl Into<GroupId>) -> bool {
        self.weight(group.into()).is_some()
    }

    pub fn pod_sets(&self) -> impl Iterator<Item = PodSetId> {
        self.groups.iter().map_while(|&(group, _)| group.pod_set())
    }

    /// The domain in which a pod on `node` counts.
    pub fn domain(&self, node: NodeId) -> Option<DomainId> {
        if self.nodes.as_ref().is_none_or(|nodes| nodes.contains(node)) { self.topology.domain(node) } else { None }
    }

    /// Counts the pods that are on `nodes_of` each group.
    pub fn tally<I: Iterator<Item = NodeId>>(&self, nodes_of: impl Fn(GroupId) -> I) -> DomainCounts {
        let mut counts =
            DomainCounts { by_domain: index_vec![0; self.topology.domains()], total: 0, least: 0, at_least: 0 };
        for &(group, weight) in &self.groups {
            for domain in nodes_of(group).filter_map(|node| self.domain(node)) {
                counts.by_domain[domain] += weight;
                counts.total += weight;
            }
        }
        self.find_least(&mut counts);
        counts
    }

    /// Notes that a pod of `group` came to `node`; or, with a `step` of -1, that it left.
    pub fn update(&self, counts: &mut DomainCounts, group: GroupId, node: NodeId, step: i64) {
        let Some((weight, domain)) = self.weight(group).zip(self.domain(node)) else { return };
        let old = counts.by_domain[domain];
        let new = old + weight * step;
        counts.by_domain[domain] = new;
        counts.total += new - old;
        if self.compared.is_none() {
            return;
        }
        counts.at_least += usize::from(new == counts.least);
        counts.at_least -= usize::from(old == counts.least);
        if new < counts.least {
            (counts.least, counts.at_least) = (new, 1);
        } else if counts.at_least == 0 {
            self.find_least(counts);
        }
    }

    fn find_least(&self, counts: &mut DomainCounts) {
        let Some(compared) = &self.compared else { return };
        let each = || compared.iter().map(|domain| counts.by_domain[domain]);
        let least = each().min().unwrap_or(0);
        (counts.at_least, counts.least) = (each().filter(|&count| count == least).count(), least);
    }
}

/// The counts of all of a pod set's counters.
pub type Tally = IndexVec<CounterId, DomainCounts>;

/// A pod set's counters with their present counts.
#[derive(Clone, Copy)]
pub struct CurrentCounts<'a> {
    pub counters: &'a IndexSlice<CounterId, [Counter]>,
    pub counts: &'a IndexSlice<CounterId, [DomainCounts]>,
}

impl CurrentCounts<'_> {
    /// The count in the node's domain. `None` if the node lacks the label.
    #[inline]
    pub fn at(self, counter: CounterId, node: NodeId) -> Option<i64> {
        self.counters[counter].topology.domain(node).map(|domain| self.counts[counter].by_domain[domain])
    }

    #[inline]
    pub fn any_at(self, counter: CounterId, node: NodeId) -> bool {
        self.at(counter, node).is_some_and(|count| count > 0)
    }
}
