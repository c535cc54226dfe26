//! How many pods the domains of a topology hold: `fillInCounts` in pkg/cache/scheduler/tas_flavor_snapshot.go.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::batch::{PodShape, QueuedPods};
use super::route::Flavor;
use crate::analysis::job_pods::is_of_job;
use crate::analysis::simulation::Scenario;
use crate::cluster::{Pool, is_temporary};
use crate::kube::kueue::is_queued;
use crate::kube::{HOSTNAME, Node, Quantity, Resources, RunningPod, Sym, Taint};
use crate::syntax::order::Order;

/// The room of a node that does not state its resources.
const UNLIMITED: u64 = u32::MAX as u64;

/// The room in one domain.
#[derive(Clone, Copy, Default)]
pub struct Room {
    pub pods: u64,
    /// The same beside the leader's pod. `None` if that does not fit.
    pub beside_leader: Option<u64>,
}

#[derive(PartialEq, Eq, Hash)]
struct RoomQuestion {
    flavor: Sym,
    pod: PodShape,
    leader: Option<PodShape>,
    required: Option<Sym>,
    slices: Vec<(Sym, u32)>,
    counts_unavailable: bool,
}

/// A node of a flavor, with its value for each level.
type NodePath = (Vec<Sym>, usize);

pub struct Domains<'a> {
    scenario: Scenario<'a>,
    /// For each node, what is left when all jobs have ended. `None` if it is not known.
    free: OnceCell<Vec<Option<Resources>>>,
    /// For each flavor, sorted.
    leaves: RefCell<FxHashMap<Sym, Rc<[NodePath]>>>,
    answers: RefCell<FxHashMap<RoomQuestion, Rc<[Room]>>>,
}

impl<'a> Domains<'a> {
    pub fn new(scenario: Scenario<'a>) -> Self {
        Self { scenario, free: OnceCell::new(), leaves: RefCell::default(), answers: RefCell::default() }
    }

    /// Whether the flavor may have nodes, or its nodes labels, that the inventory does not show.
    pub fn is_open(&self, flavor: &Flavor<'_>, levels: &[Sym]) -> bool {
        let inventory = self.scenario.inventory;
        let may_join = |pool: &Pool| {
            pool.grows() && flavor.labels.iter().all(|(key, value)| pool.labels.get(key).is_none_or(|own| own == value))
        };
        let keys = || flavor.labels.iter().map(|(key, _)| key).chain(levels.iter().copied());
        let is_vague = |node: &Node| keys().any(|key| node.labels.get(key).is_none() && node.source.leaves_open(key));
        inventory.pools.iter().any(may_join)
            || !inventory.provisioners().is_empty()
            || self.scenario.nodes.iter().any(is_vague)
    }

    /// The room in each domain of the required level, or else in the whole flavor. With `hopeful`, nodes that are
    /// cordoned or not ready come back, unless `what-if` has made them so.
    pub fn rooms(
        &self,
        (flavor, levels): (&Flavor<'_>, &[Sym]),
        pods: &QueuedPods<'_>,
        leader: Option<&QueuedPods<'_>>,
        hopeful: bool,
    ) -> Rc<[Room]> {
        let question = RoomQuestion {
            flavor: flavor.name,
            pod: pods.shape.clone(),
            leader: leader.map(|leader| leader.shape.clone()),
            required: pods.topology.as_ref().and_then(|request| request.required),
            slices: pods.topology.as_ref().map(|request| request.slices.clone()).unwrap_or_default(),
            counts_unavailable: hopeful && self.scenario.applies,
        };
        let mut answers = self.answers.borrow_mut();
        Rc::clone(answers.entry(question).or_insert_with_key(|question| {
            let depth = levels.iter().position(|&level| Some(level) == question.required).map_or(0, |index| index + 1);
            let leaves = self.leaves(flavor, levels);
            let domains = leaves.chunk_by(|a, b| a.0[..depth] == b.0[..depth]);
            domains.map(|domain| self.room(question, (flavor, levels), domain, depth)).collect()
        }))
    }

    fn leaves(&self, flavor: &Flavor<'_>, levels: &[Sym]) -> Rc<[NodePath]> {
        let mut known = self.leaves.borrow_mut();
        Rc::clone(known.entry(flavor.name).or_insert_with(|| {
            let own = self.scenario.nodes.iter().enumerate().filter(|(_, it)| it.labels.contains_all(&flavor.labels));
            let path = |node: &Node| levels.iter().map(|&level| node.labels.get(level)).collect::<Option<Vec<_>>>();
            let mut leaves: Vec<NodePath> = own.filter_map(|(index, node)| Some((path(node)?, index))).collect();
            leaves.order();
            leaves.into()
        }))
    }

    /// `domain` holds the leaves that agree in the first `depth` levels.
    fn room(
        &self,
        question: &RoomQuestion,
        (flavor, levels): (&Flavor<'_>, &[Sym]),
        domain: &[NodePath],
        depth: usize,
    ) -> Room {
        let mut room = if depth == levels.len() {
            // Kueue looks at a node's labels and taints only if the lowest level is the node itself.
            let is_node = levels.last().is_some_and(|level| *level == HOSTNAME);
            let is_usable = |&index: &usize| {
                let node = &self.scenario.nodes[index];
                (question.counts_unavailable || is_available(node)) && (!is_node || suits(node, &question.pod, flavor))
            };
            self.lowest_room(question, domain.iter().map(|leaf| leaf.1).filter(is_usable))
        } else {
            let children = domain.chunk_by(|a, b| a.0[depth] == b.0[depth]);
            let rooms: Vec<Room> =
                children.map(|child| self.room(question, (flavor, levels), child, depth + 1)).collect();
            let pods = rooms.iter().map(|room| room.pods).sum();
            let beside_leader = rooms.iter().filter_map(|room| Some(pods - room.pods + room.beside_leader?)).max();
            Room { pods, beside_leader }
        };
        for &(_, size) in question.slices.iter().filter(|(level, _)| levels[..depth].last() == Some(level)) {
            let whole_slices = |pods: u64| pods - pods % u64::from(size);
            room = Room { pods: whole_slices(room.pods), beside_leader: room.beside_leader.map(whole_slices) };
        }
        room
    }

    /// Kueue adds up the resources of the nodes in a domain of the lowest level.
    fn lowest_room(&self, question: &RoomQuestion, nodes: impl Iterator<Item = usize>) -> Room {
        let (free, mut total) = (self.free.get_or_init(|| free_resources(&self.scenario)), Resources::default());
        for index in nodes {
            match &free[index] {
                Some(free) => total.add(free),
                None => return Room { pods: UNLIMITED, beside_leader: Some(UNLIMITED) },
            }
        }
        let pods = times_in(&total, &question.pod.requests);
        let beside_leader = match &question.leader {
            None => Some(pods),
            Some(leader) if times_in(&total, &leader.requests) == 0 => None,
            Some(leader) => {
                take(&mut total, &leader.requests);
                Some(times_in(&total, &question.pod.requests))
            }
        };
        Room { pods, beside_leader }
    }
}

fn is_available(node: &Node) -> bool {
    let is_not_ready =
        |taint: &Taint| matches!(taint.key.strip_prefix(Taint::CONDITION_PREFIX), Some("not-ready" | "unreachable"));
    !node.cordoned && !node.taints.iter().any(is_not_ready)
}

/// pkg/cache/scheduler/scheduling_simulator_default.go
fn suits(node: &Node, pod: &PodShape, flavor: &Flavor<'_>) -> bool {
    let is_passed = |taint: &Taint| {
        !taint.blocks_scheduling()
            || is_temporary(taint)
            || pod.tolerations.iter().chain(&flavor.tolerations).any(|toleration| toleration.tolerates(taint))
    };
    node.taints.iter().all(is_passed)
        && node.labels.contains_all(&pod.node_selector)
        && pod.node_terms.as_ref().is_none_or(|terms| terms.iter().any(|term| term.matches(node.name, &node.labels)))
}

/// Only pods that stay count: not those of jobs, of queues, or of workloads that the manifests may change.
fn free_resources(scenario: &Scenario<'_>) -> Vec<Option<Resources>> {
    let declared: FxHashSet<_> = scenario.workloads.iter().map(|workload| workload.id).collect();
    let positions: FxHashMap<Sym, usize> =
        scenario.nodes.iter().enumerate().map(|(at, node)| (node.name, at)).collect();
    let mut free: Vec<_> = scenario.nodes.iter().map(|node| node.allocatable.clone()).collect();
    let stays = |pod: &&RunningPod| {
        let is_declared = pod.owners().any(|owner| declared.contains(&owner));
        !(pod.terminating || is_of_job(pod) || is_queued(pod) || is_declared || scenario.inventory.pods_are_partial)
    };
    for pod in scenario.running.iter().filter(stays) {
        if let Some(free) = pod.node.and_then(|name| free[*positions.get(&name)?].as_mut()) {
            take(free, &pod.pod.requests());
        }
    }
    free
}

fn with_pod(requests: &Resources) -> impl Iterator<Item = (Sym, Quantity)> {
    requests.iter().filter(|&(_, amount)| amount > Quantity::ZERO).chain([("pods".into(), Quantity::from_units(1))])
}

fn take(free: &mut Resources, requests: &Resources) {
    for (name, amount) in with_pod(requests) {
        free.set(name, (free.get(&name).unwrap_or_default() - amount).max(Quantity::ZERO));
    }
}

/// How many pods with these requests fit.
fn times_in(free: &Resources, requests: &Resources) -> u64 {
    let each = with_pod(requests).map(|(name, amount)| free.get(&name).unwrap_or_default().nanos() / amount.nanos());
    each.min().unwrap_or_default().clamp(0, UNLIMITED.into()) as u64
}
