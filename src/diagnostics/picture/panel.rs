//! The nodes of one scene, and the pods on each.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};
use ustr::UstrMap;

use super::drawn_state::DrawnState;
use super::workloads::DrawnWorkloads;
use crate::analysis::{NodeMark, Scene};
use crate::cluster::INSTANCE_TYPE;
use crate::kube::{Node, ObjectKey, Resources, Sym, Taint, ZONE};
use crate::scheduler::{GroupId, Lifetime, NodeId};
use crate::syntax::parallel::Parallel;

pub struct Panel {
    /// Those of the simulation, in its order, and then the lost ones.
    pub nodes: Vec<DrawnNode>,
    /// The pools that can add nodes, even those that have none.
    pub growing_pools: BTreeSet<Sym>,
    /// For each workload: the indexes of the nodes that have its pods, each with their number.
    pub placements: Vec<Vec<(usize, u32)>>,
    /// For each workload: what one pod requests. `None` if it is not simulated.
    pub requests: Vec<Option<Resources>>,
    /// The workloads whose pods exit, and so fill no node.
    pub brief: FxHashSet<usize>,
    pub lists_pods: bool,
}

pub struct DrawnNode {
    pub name: Sym,
    pub pool: Option<Sym>,
    pub zone: Option<Sym>,
    pub instance_type: Option<Sym>,
    pub taints: Vec<Taint>,
    pub mark: NodeMark,
    /// `None` if the inventory does not say.
    pub allocatable: Option<Resources>,
    pub residents: Vec<Resident>,
}

/// The pods that one owner has on a node.
#[derive(Clone)]
pub struct Resident {
    pub owner: ObjectKey,
    /// `None` if the owner is none of the picture's workloads.
    pub workload: Option<usize>,
    /// They are of an earlier template, and a stuck update leaves them.
    pub is_old: bool,
    pub pods: u32,
    /// Of all the pods.
    pub requests: Resources,
}

impl Panel {
    pub fn new(scene: &Scene, drawn: &DrawnState<'_>, workloads: &DrawnWorkloads) -> Self {
        let (simulation, inventory) = (drawn.simulation, &scene.inventory);
        let owners = Owners::new(drawn, workloads);
        let mut nodes = inventory.nodes.iter().enumerate().par_map(|(index, node)| {
            let mark = if node.cordoned { NodeMark::Cordoned } else { NodeMark::Listed };
            DrawnNode::new(scene, node, mark, owners.residents(NodeId::new(index)))
        });
        for added in &scene.added {
            let mut residents = owners.residents(NodeId::new(nodes.len()));
            residents.extend(scene.following_pods(added).map(|pods| Resident {
                owner: pods.workload,
                workload: workloads.index(pods.workload),
                is_old: false,
                pods: pods.count,
                requests: pods.requests.iter().map(|(name, it)| (name, it.times(pods.count.into()))).collect(),
            }));
            nodes.push(DrawnNode::new(scene, &added.node, NodeMark::New, residents));
        }
        let indexes: UstrMap<usize> = nodes.iter().enumerate().map(|(index, node)| (node.name, index)).collect();
        nodes.extend(scene.lost.iter().map(|node| DrawnNode::new(scene, node, NodeMark::Lost, Vec::new())));

        let placement = |id| {
            let placed = scene.outcome(id).into_iter().flat_map(|outcome| &outcome.nodes);
            placed.filter_map(|(name, &pods)| Some((*indexes.get(name)?, pods))).collect()
        };
        let mut placements: Vec<Vec<_>> = workloads.all.iter().map(|workload| placement(workload.id)).collect();
        for (index, added) in (inventory.nodes.len()..).zip(&scene.added) {
            for pods in scene.following_pods(added) {
                if let Some(workload) = workloads.index(pods.workload) {
                    placements[workload].push((index, pods.count));
                }
            }
        }
        let (mut requests, mut brief) = (vec![None; workloads.all.len()], FxHashSet::default());
        for (pod_set, simulated) in simulation.facts.snapshot.pod_sets.iter().zip(simulation.workloads) {
            let Some(index) = workloads.index(simulated.workload.id) else { continue };
            requests[index] = Some(pod_set.pod.requests());
            if pod_set.lifetime == Lifetime::Brief {
                brief.insert(index);
            }
        }
        Self {
            nodes,
            growing_pools: inventory.pools.iter().filter(|pool| pool.grows()).map(|pool| pool.group).collect(),
            placements,
            requests,
            brief,
            lists_pods: !inventory.pods.is_empty(),
        }
    }
}

impl DrawnNode {
    /// `mark` holds unless the scene has one for the node.
    fn new(scene: &Scene, node: &Node, mark: NodeMark, residents: Vec<Resident>) -> Self {
        Self {
            name: node.name,
            pool: node.pool,
            zone: node.labels.get(ZONE),
            instance_type: node.labels.get(INSTANCE_TYPE),
            taints: node.taints.iter().copied().filter(|taint| *taint != Taint::cordon()).collect(),
            mark: *scene.marks.get(&node.name).unwrap_or(&mark),
            allocatable: node.allocatable.clone(),
            residents,
        }
    }
}

/// Tells whose each pod is.
struct Owners<'o> {
    drawn: &'o DrawnState<'o>,
    workloads: &'o DrawnWorkloads,
    /// Of the running pods that a simulated workload has, by their index.
    claimed: FxHashMap<usize, ObjectKey>,
}

impl<'o> Owners<'o> {
    fn new(drawn: &'o DrawnState<'o>, workloads: &'o DrawnWorkloads) -> Self {
        let simulated = drawn.simulation.workloads.iter();
        let claimed = simulated.flat_map(|it| it.deployed.all().map(|pod| (pod, it.workload.id))).collect();
        Self { drawn, workloads, claimed }
    }

    /// The owner, and whether the pod is old.
    fn of(&self, group: GroupId) -> Option<(ObjectKey, bool)> {
        let simulation = self.drawn.simulation;
        match group {
            GroupId::PodSet(pod_set) => Some((simulation.workloads[pod_set].workload.id, false)),
            GroupId::Running(pod) => {
                let owners = || simulation.facts.snapshot.running[pod].owners();
                let in_picture = || owners().find(|&id| self.workloads.index(id).is_some());
                let owner = self.claimed.get(&pod.index()).copied().or_else(in_picture).or_else(|| owners().last())?;
                Some((owner, self.drawn.old_pods.contains(&pod.index())))
            }
        }
    }

    fn residents(&self, node: NodeId) -> Vec<Resident> {
        let snapshot = self.drawn.simulation.facts.snapshot;
        let mut totals: BTreeMap<(ObjectKey, bool), (u32, Resources)> = BTreeMap::new();
        for binding in self.drawn.state.residents(snapshot, node) {
            if let Some(owner) = self.of(binding.group) {
                let (pods, requests) = totals.entry(owner).or_default();
                *pods += 1;
                requests.add(&snapshot.groups[binding.group].pod.requests());
            }
        }
        let resident = |((owner, is_old), (pods, requests))| Resident {
            owner,
            workload: self.workloads.index(owner),
            is_old,
            pods,
            requests,
        };
        totals.into_iter().map(resident).collect()
    }
}
