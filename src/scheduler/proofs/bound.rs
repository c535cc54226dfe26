//! The most pods of one pod set that could ever have a node at once.

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use crate::scheduler::counter::{Counter, CurrentCounts};
use crate::scheduler::ids::{ByNode, DomainId, GroupId, IdSet, NodeSet, PodSetId};
use crate::scheduler::nodes::Topology;
use crate::scheduler::pod_set::Slots;
use crate::scheduler::run::Run;
use crate::scheduler::snapshot::Snapshot;
use crate::scheduler::state::State;
use crate::scheduler::view::tally;

/// Past this many pod sets that wait for each other, each is taken to reach all its eligible nodes.
const MOST_FOLLOWED_HELPERS: usize = 32;

pub struct Bounds<'w, 'a> {
    pub snapshot: &'w Snapshot<'a>,
    /// With every running pod, any of which may satisfy an affinity.
    base: &'w State,
    /// With only the running pods that cannot be evicted.
    pub cleared: State,
}

impl<'w, 'a> Bounds<'w, 'a> {
    /// Running pods below `priority` may be evicted.
    pub fn new(snapshot: &'w Snapshot<'a>, base: &'w State, priority: i64) -> Self {
        let mut run = Run::new(snapshot, base.clone());
        if snapshot.groups.lowest_running_priority().is_some_and(|lowest| i64::from(lowest) < priority) {
            let running = snapshot.running.indices().map(GroupId::Running);
            run.delete_all(running.filter(|&group| i64::from(snapshot.priority(group)) < priority));
        }
        Self { snapshot, base, cleared: run.state }
    }

    pub fn most(&self, pod_set: PodSetId) -> u64 {
        let prefilter = self.snapshot.prefilter(pod_set);
        if prefilter.eligible.is_clear() {
            return 0;
        }
        let (mut room, by_storage) = self.room(pod_set);
        let (reach, alone_in_group) = self.affinity_reach(pod_set, &room);
        room.iter_mut_enumerated().filter(|(node, _)| !reach.contains(*node)).for_each(|(_, room)| *room = 0);

        let exclusive: Vec<&Topology> = prefilter.topologies_excluding(pod_set).collect();
        let by_exclusion = exclusive.iter().map(|topology| {
            let unlabelled: u64 = topology.labelled.zeroes().map(|node| room[node]).sum();
            unlabelled + domain_sums(topology, &room).into_iter().filter(|&sum| sum > 0).count() as u64
        });
        // The first pod of a group picks the one domain that all others must join.
        let joined = if alone_in_group { prefilter.pod_affinity.required.as_slice() } else { &[] };
        let by_joining = joined
            .iter()
            .map(|&counter| domain_sums(&prefilter.counters[counter].topology, &room).into_iter().max().unwrap_or(0));
        let by_spread =
            (0..prefilter.spread.constraints.len()).map(|index| self.by_spread(pod_set, index, &room, &exclusive));
        by_exclusion.chain(by_joining).chain(by_spread).fold(by_storage.min(room.iter().sum()), u64::min)
    }

    /// The most pods for each node, ignoring pod affinity and skew, and the most that storage allows in total.
    fn room(&self, pod_set: PodSetId) -> (ByNode<u64>, u64) {
        let (snapshot, prefilter) = (self.snapshot, self.snapshot.prefilter(pod_set));
        let counts = tally(snapshot, &self.cleared, pod_set);
        let tallies = CurrentCounts { counters: &prefilter.counters, counts: &counts };
        let mut room = index_vec![0; snapshot.nodes.count()];
        let labelled = |node| prefilter.helping_counters().all(|counter| counter.topology.labelled.contains(node));
        let free = |node| !prefilter.excluding_counters().any(|counter| tallies.any_at(counter, node));
        let exclusive: Vec<&Topology> = prefilter.topologies_excluding(pod_set).collect();
        for node in prefilter.eligible.iter().filter(|&node| labelled(node) && free(node)) {
            let single = matches!(prefilter.pod_set.slots, Slots::Pinned(_))
                || exclusive.iter().any(|topology| topology.labelled.contains(node));
            let most = if single { 1 } else { u64::MAX };
            room[node] = prefilter.resources.room(&snapshot.columns, &self.cleared.usage, node).min(most);
        }
        let in_all = snapshot.storage.bound(&prefilter.needs, self.ordinals(pod_set), &self.cleared.held, &mut room);
        (room, in_all)
    }

    pub fn ordinals(&self, pod_set: PodSetId) -> std::ops::Range<u32> {
        match &self.snapshot.prefilter(pod_set).pod_set.slots {
            Slots::Numbered { ordinals, .. } => ordinals.clone(),
            slots => 0..slots.count(),
        }
    }

    /// The nodes that have room for one of the pod set's pods.
    pub fn reach(&self, pod_set: PodSetId) -> NodeSet {
        with_room(&self.room(pod_set).0)
    }

    /// The pod sets, other than `pod_set`, whose pods the counter would count.
    fn other_pod_sets(&self, counter: &'w Counter, pod_set: PodSetId) -> impl Iterator<Item = PodSetId> {
        counter.pod_sets().filter(move |&other| other != pod_set && self.snapshot.pod_sets[other].lifetime.runs())
    }

    /// The nodes on which the required pod affinity could ever be met, and whether only the pod set's own pods can
    /// meet it. The sets start empty and grow, so pod sets that only wait for each other reach no node.
    fn affinity_reach(&self, pod_set: PodSetId, room: &ByNode<u64>) -> (NodeSet, bool) {
        let snapshot = self.snapshot;
        let targets = |of: PodSetId| {
            let prefilter = snapshot.prefilter(of);
            let counter = prefilter.pod_affinity.required.first().map(|&counter| &prefilter.counters[counter]);
            counter.into_iter().flat_map(move |counter| self.other_pod_sets(counter, of))
        };
        if snapshot.prefilter(pod_set).pod_affinity.required.is_empty() {
            return (snapshot.nodes.every(), false);
        }
        let mut followed = vec![(pod_set, with_room(room))];
        let mut next = 0;
        while let Some(&(waiting, _)) = followed.get(next) {
            for target in targets(waiting) {
                if followed.len() < MOST_FOLLOWED_HELPERS && followed.iter().all(|(known, _)| *known != target) {
                    followed.push((target, self.reach(target)));
                }
            }
            next += 1;
        }
        let mut reach: FxHashMap<PodSetId, NodeSet> =
            followed.iter().map(|(pod_set, _)| (*pod_set, snapshot.nodes.none())).collect();
        let mut grew = true;
        while std::mem::take(&mut grew) {
            for (waiting, with_room) in &followed {
                // Its own pods draw further ones only into domains that it has reached already.
                let may_start_group = snapshot.prefilter(*waiting).pod_affinity.may_start_group;
                let mut hosts = if may_start_group { reach[waiting].clone() } else { snapshot.nodes.none() };
                for target in targets(*waiting) {
                    hosts.union_with(reach.get(&target).unwrap_or(&snapshot.prefilter(target).eligible));
                }
                let mut nodes = self.beside(*waiting, &hosts);
                nodes.intersect_with(with_room);
                grew |= reach.insert(*waiting, nodes.clone()) != Some(nodes);
            }
        }
        let counts = tally(snapshot, self.base, pod_set);
        let none_running =
            snapshot.prefilter(pod_set).pod_affinity.required.iter().all(|&counter| counts[counter].total == 0);
        let alone =
            none_running && targets(pod_set).all(|target| reach.get(&target).is_some_and(|nodes| nodes.is_clear()));
        (reach.remove(&pod_set).unwrap_or_else(|| snapshot.nodes.none()), alone)
    }

    /// The nodes that meet the pod set's affinity, if matching pods run on all of `hosts`.
    fn beside(&self, pod_set: PodSetId, hosts: &NodeSet) -> NodeSet {
        let (snapshot, prefilter) = (self.snapshot, self.snapshot.prefilter(pod_set));
        let mut nodes = snapshot.nodes.every();
        let counts = tally(snapshot, &self.cleared, pod_set);
        if prefilter.pod_affinity.starts_group(CurrentCounts { counters: &prefilter.counters, counts: &counts }) {
            return nodes;
        }
        let counts = tally(snapshot, self.base, pod_set);
        for &counter in &prefilter.pod_affinity.required {
            let topology = &prefilter.counters[counter].topology;
            let hosting = topology.domains_of(hosts);
            let met = topology
                .values
                .indices()
                .filter(|&domain| hosting.contains(domain) || counts[counter].by_domain[domain] > 0);
            let members = met.flat_map(|domain| topology.members[domain].iter().copied());
            nodes.intersect_with(&IdSet::new(snapshot.nodes.count(), members));
        }
        nodes
    }

    /// No domain gets further than the skew ahead of the one that can hold the fewest.
    fn by_spread(&self, pod_set: PodSetId, index: usize, room: &ByNode<u64>, exclusive: &[&Topology]) -> u64 {
        let (snapshot, prefilter) = (self.snapshot, self.snapshot.prefilter(pod_set));
        let constraint = &prefilter.spread.constraints[index];
        let counter = &prefilter.counters[constraint.counter];
        // A pod on a node that is not counted is bounded by nothing here.
        if room.iter_enumerated().any(|(node, &room)| room > 0 && counter.domain(node).is_none()) {
            return u64::MAX;
        }
        let counted = |state: &State| {
            counter.tally(|group| state.bindings(snapshot, group).map(|binding| binding.node)).by_domain
        };
        let (staying, mut highest) = (counted(&self.cleared), counted(self.base));
        let mut holds = domain_sums(&counter.topology, room);
        if exclusive.iter().any(|topology| topology.key == counter.topology.key) {
            holds.iter_mut().for_each(|holds| *holds = (*holds).min(1));
        }
        let own = counter.counts(pod_set);
        if own {
            highest.iter_mut().zip(&holds).for_each(|(highest, &holds)| *highest += holds as i64);
        }
        for other in self.other_pod_sets(counter, pod_set) {
            let domains = counter.topology.domains_of(&snapshot.prefilter(other).eligible);
            domains.iter().for_each(|domain| highest[domain] += i64::from(snapshot.wanted(other)));
        }
        let compared = counter.compared.iter().flat_map(|domains| domains.iter()).map(|domain| highest[domain]);
        let least = if constraint.too_few_domains { 0 } else { compared.min().unwrap_or(0) };
        let allowed = |(holds, staying): (u64, i64)| match least + constraint.slack - staying {
            ..0 => 0,
            spare if own => holds.min(spare as u64 + 1),
            _ => holds,
        };
        holds.into_iter().zip(staying).map(allowed).sum()
    }
}

fn with_room(room: &ByNode<u64>) -> NodeSet {
    IdSet::new(room.len(), room.indices().filter(|&node| room[node] > 0))
}

fn domain_sums(topology: &Topology, room: &ByNode<u64>) -> IndexVec<DomainId, u64> {
    topology.members.iter().map(|members| members.iter().map(|&node| room[node]).sum()).collect()
}
