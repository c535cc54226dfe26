//! Proves that pod sets can't all be placed together, by counting what they share.

use std::cmp::Reverse;

use super::Bounds;
use crate::kube::{HostPort, Sym};
use crate::scheduler::amounts::UNSTATED;
use crate::scheduler::ids::{ColumnId, NodeSet, PodSetId};
use crate::scheduler::nodes::Topology;
use crate::scheduler::storage::{Scarcity, StorageDemand};
use crate::syntax::order::Order;
use crate::syntax::parallel::Parallel;

/// Of the sets of nodes that the pod sets reach, and of the sizes of their pods, only so many are tried.
const MOST_TRIED: usize = 16;
/// The most pod sets that are looked into, of those that were left waiting.
const MOST_LOSERS: usize = 64;

#[derive(Clone, Debug)]
pub struct Contention {
    pub members: Vec<PodSetId>,
    /// All that the members can reach.
    pub nodes: NodeSet,
    pub shortage: Shortage,
}

#[derive(Clone, Debug)]
pub enum Shortage {
    /// Of the resource in `column`.
    Amount {
        column: ColumnId,
        wanted: i128,
        free: i128,
    },
    /// Of places for pods that each ask for at least `size`.
    Places {
        column: ColumnId,
        size: i64,
        wanted: u64,
        free: u64,
    },
    Port {
        port: HostPort,
        wanted: u64,
        free: u64,
    },
    /// Of domains, for pods that all repel each other.
    Domains {
        key: Sym,
        wanted: u64,
        free: u64,
    },
    /// Of domains, for pod sets that each keep the others out of theirs.
    ExclusiveDomains {
        key: Sym,
        free: u64,
    },
    Storage(Scarcity),
    /// Every order and every choice of nodes was tried.
    Arrangement,
}

/// Proofs that involve `losers`, the ones among `pod_sets` that one order of events left waiting.
pub fn counted_contentions(bounds: &Bounds<'_, '_>, pod_sets: &[PodSetId], losers: &[PodSetId]) -> Vec<Contention> {
    let reach: Vec<(PodSetId, NodeSet)> = pod_sets.iter().par_map(|&pod_set| (pod_set, bounds.reach(pod_set)));
    let mut contentions: Vec<Contention> = Vec::new();
    let mut open = reach.iter().filter(|(pod_set, _)| losers.contains(pod_set));
    for _ in 0..MOST_LOSERS {
        let Some((loser, own)) =
            open.find(|(pod_set, _)| contentions.iter().all(|contention| !contention.members.contains(pod_set)))
        else {
            break;
        };
        let mut together = own.clone();
        reach.iter().filter(|(_, nodes)| !nodes.is_disjoint(own)).for_each(|(_, nodes)| together.union_with(nodes));
        let mut sets: Vec<&NodeSet> =
            reach.iter().map(|(_, nodes)| nodes).filter(|nodes| own.is_subset(nodes)).collect();
        sets.order_by_cached_key(|&nodes| (nodes.count(), nodes));
        sets.dedup();
        let mut sets = sets.into_iter().take(MOST_TRIED).chain([&together]);
        contentions.extend(sets.find_map(|nodes| {
            let inside: Vec<PodSetId> =
                reach.iter().filter(|(_, reach)| reach.is_subset(nodes)).map(|(pod_set, _)| *pod_set).collect();
            let competitors = Competitors { bounds, nodes, inside: &inside, loser: *loser };
            let (members, shortage) =
                competitors.exclusion().or_else(|| competitors.storage()).or_else(|| competitors.resources())?;
            Some(Contention { members, nodes: nodes.clone(), shortage })
        }));
    }
    contentions
}

/// Some nodes, and the pod sets that can reach no others.
struct Competitors<'f, 'w, 'a> {
    bounds: &'f Bounds<'w, 'a>,
    nodes: &'f NodeSet,
    inside: &'f [PodSetId],
    loser: PodSetId,
}

impl Competitors<'_, '_, '_> {
    fn storage(&self) -> Option<(Vec<PodSetId>, Shortage)> {
        let snapshot = self.bounds.snapshot;
        let rival = |&pod_set: &PodSetId| StorageDemand {
            needs: &snapshot.prefilter(pod_set).needs,
            ordinals: self.bounds.ordinals(pod_set),
        };
        let rivals: Vec<StorageDemand<'_>> = self.inside.iter().map(rival).collect();
        let loser = self.inside.iter().position(|&pod_set| pod_set == self.loser)?;
        let (members, scarcity) = snapshot.storage.scarcity(&rivals, loser, &self.bounds.cleared.held, self.nodes)?;
        Some((members.into_iter().map(|index| self.inside[index]).collect(), Shortage::Storage(scarcity)))
    }

    fn resources(&self) -> Option<(Vec<PodSetId>, Shortage)> {
        let snapshot = self.bounds.snapshot;
        // Later columns are the scarcer resources, such as GPUs.
        let mut asked = snapshot.prefilter(self.loser).resources.amounts.clone();
        asked.order_by_key(|&(column, _)| Reverse(column));
        asked.into_iter().find_map(|(column, own)| {
            let amount = |pod_set: PodSetId| {
                let amounts = &snapshot.prefilter(pod_set).resources.amounts;
                amounts.iter().find(|asked| asked.0 == column).map_or(0, |asked| asked.1)
            };
            let usage = &self.bounds.cleared.usage;
            let left: Vec<i64> = self.nodes.iter().map(|node| snapshot.columns.free(usage, column, node)).collect();
            if left.contains(&UNSTATED) {
                return None;
            }
            let asking =
                |size| self.inside.iter().copied().filter(|&pod_set| amount(pod_set) >= size).collect::<Vec<_>>();
            let members = asking(1);
            let wanted =
                members.iter().map(|&pod_set| i128::from(amount(pod_set)) * i128::from(snapshot.wanted(pod_set))).sum();
            let free = left.iter().map(|&free| i128::from(free)).sum();
            if wanted > free {
                return Some((members, Shortage::Amount { column, wanted, free }));
            }
            let mut sizes: Vec<i64> =
                members.iter().map(|&pod_set| amount(pod_set)).filter(|&size| size <= own).collect();
            sizes.order_by_key(|&size| Reverse(size));
            sizes.dedup();
            sizes.into_iter().take(MOST_TRIED).find_map(|size| {
                let members = asking(size);
                let wanted = snapshot.wanted_by(&members);
                let free = left.iter().fold(0, |sum: u64, free| sum.saturating_add((free / size) as u64));
                (wanted > free).then_some((members, Shortage::Places { column, size, wanted, free }))
            })
        })
    }

    fn exclusion(&self) -> Option<(Vec<PodSetId>, Shortage)> {
        let (snapshot, prefilter) = (self.bounds.snapshot, self.bounds.snapshot.prefilter(self.loser));
        let by_port = prefilter.ports.counters.iter().find_map(|&(port, counter)| {
            let rivals = &prefilter.counters[counter];
            let (members, wanted, free) =
                self.mutually_exclusive(&rivals.topology, |pod_set| rivals.counts(pod_set))?;
            Some((members, Shortage::Port { port, wanted, free }))
        });
        let own = prefilter.pod_set.pod.anti_affinity.required.iter().map(|term| term.topology_key);
        let mut keys = own.chain(prefilter.pod_affinity.repelled.iter().map(|&(key, _)| key));
        by_port.or_else(|| {
            keys.find_map(|key| {
                let topology = snapshot.nodes.topology(key);
                match self.mutually_exclusive(topology, |_| true) {
                    Some((members, wanted, free)) => Some((members, Shortage::Domains { key, wanted, free })),
                    None => self.one_domain_each(key),
                }
            })
        })
    }

    /// More pod sets that exclude each other than there are domains, as under a JobSet's exclusive topology.
    fn one_domain_each(&self, key: Sym) -> Option<(Vec<PodSetId>, Shortage)> {
        let topology = self.bounds.snapshot.nodes.topology(key);
        let mut members = vec![self.loser];
        for &pod_set in self.inside.iter().filter(|&&pod_set| pod_set != self.loser) {
            if members.iter().all(|&member| self.exclude_each_other(pod_set, member, topology)) {
                members.push(pod_set);
            }
        }
        members.sort_unstable();
        let free = topology.domains_of(self.nodes).count() as u64;
        let is_proof = self.nodes.is_subset(&topology.labelled) && members.len() as u64 > free.max(1);
        is_proof.then_some((members, Shortage::ExclusiveDomains { key, free }))
    }

    fn exclude_each_other(&self, one: PodSetId, other: PodSetId, topology: &Topology) -> bool {
        let excludes = |pod_set: PodSetId, other: PodSetId| {
            let mut excluding = self.bounds.snapshot.prefilter(pod_set).topologies_excluding(other);
            excluding.any(|excluding| excluding.key == topology.key)
        };
        excludes(one, other) && excludes(other, one)
    }

    /// Pod sets whose pods all exclude each other from a domain, with the numbers of pods and of domains.
    /// `None` unless there are more pods than domains.
    fn mutually_exclusive(
        &self,
        topology: &Topology,
        joins: impl Fn(PodSetId) -> bool,
    ) -> Option<(Vec<PodSetId>, u64, u64)> {
        let snapshot = self.bounds.snapshot;
        let mut members: Vec<PodSetId> = Vec::new();
        let others = self.inside.iter().copied().filter(|&pod_set| pod_set != self.loser && joins(pod_set));
        for pod_set in std::iter::once(self.loser).chain(others) {
            let apart = snapshot.wanted(pod_set) == 1 || self.exclude_each_other(pod_set, pod_set, topology);
            if apart && members.iter().all(|&member| self.exclude_each_other(pod_set, member, topology)) {
                members.push(pod_set);
            }
        }
        members.sort_unstable();
        let (wanted, free) = (snapshot.wanted_by(&members), topology.domains_of(self.nodes).count() as u64);
        let is_proof = self.nodes.is_subset(&topology.labelled) && members.contains(&self.loser) && wanted > free;
        is_proof.then_some((members, wanted, free))
    }
}
