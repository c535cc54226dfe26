//! A diagnosis as data that outlives the simulation.

use std::sync::Arc;

use super::nearest::{Diagnosis, Failure};
use super::{affinity, labels, spread, tolerations};
use crate::analysis::cause::{
    LabelProblem, NearestNodes, Obstacle, PendingPod, RemovedNeed, ResourceShortfall, StorageObstacle, Tie,
};
use crate::analysis::retired;
use crate::kube::{HOSTNAME, Node, Quantity, Sym, Taint, Toleration, is_gpu};
use crate::scheduler::storage::Refusal;
use crate::scheduler::{ColumnId, NodeId, PODS, Reason, quantity};
use crate::syntax::order::Order;
use crate::syntax::suggest;

/// `is_extra` says that the pod is beyond the workload's count.
pub fn pending_pod(diagnosis: &Diagnosis<'_, '_>, is_extra: bool) -> PendingPod {
    PendingPod {
        workload: diagnosis.owner.workload.clone(),
        desired: diagnosis.owner.desired,
        placed: diagnosis.placed(),
        is_extra,
        nearest: if diagnosis.failures.is_empty() { None } else { Some(nearest_nodes(diagnosis, is_extra)) },
        competitors: Vec::new(),
        is_outranked: false,
    }
}

fn nearest_nodes(diagnosis: &Diagnosis<'_, '_>, is_extra: bool) -> NearestNodes {
    let (nodes, pod, first) = (diagnosis.view.snapshot.nodes, diagnosis.pod(), diagnosis.node());
    let is_whole = |&pool: &Sym| {
        let members = nodes.all.indices().filter(|&node| nodes.all[node].pool == Some(pool));
        members.eq(diagnosis.nodes.iter().copied())
    };
    let fewer_would_do =
        diagnosis.owner.workload.excess_count(diagnosis.placed(), diagnosis.owner.desired).is_some() && !is_extra;
    let obstacle = |failure: &Failure| match failure {
        Failure::Label(index) => label(diagnosis, *index),
        Failure::Filter(reason) => of_filter(diagnosis, reason, fewer_would_do),
    };
    let tie = match &diagnosis.tie {
        Some((Reason::Storage(refusal), node)) => Some(Tie::Storage(storage(diagnosis, refusal, [&nodes.all[*node]]))),
        Some((Reason::PodAffinity(term), _)) => Some(Tie::PodAffinity(*term)),
        _ => None,
    };
    NearestNodes {
        first: first.clone(),
        count: diagnosis.nodes.len(),
        cluster_size: nodes.count(),
        pool: first.pool.filter(is_whole),
        obstacles: diagnosis.failures.iter().map(obstacle).collect(),
        is_pinned: pod.node_name.is_some()
            || pod.node_selector.get(HOSTNAME).is_some()
            || diagnosis.view.prefilter.pod_set.slots.pin(0).is_some(),
        tie,
    }
}

/// Where fewer replicas would do, the workload's own pods are to blame rather than a neighbour.
fn of_filter(diagnosis: &Diagnosis<'_, '_>, reason: &Reason, fewer_would_do: bool) -> Obstacle {
    let prefilter = diagnosis.view.prefilter;
    match reason {
        Reason::Cordoned => Obstacle::Cordoned,
        Reason::OtherNodeNamed => no_such_node(diagnosis),
        Reason::Taint(taint) => untolerated(diagnosis, *taint),
        Reason::NodeAffinity | Reason::AddedAffinity => {
            Obstacle::ProfileAffinity(prefilter.profile.added_affinity_location.clone())
        }
        Reason::Port(port) => {
            let counter = prefilter.ports.counters.iter().find(|(known, _)| known == port);
            let holder = counter.and_then(|&(_, counter)| diagnosis.neighbour(counter));
            Obstacle::HostPort { port: *port, holder: holder.map(|group| diagnosis.facts.neighbour(group)) }
        }
        Reason::Insufficient(column) => shortage(diagnosis, *column),
        Reason::Skew(index) => spread::skew(diagnosis, *index),
        Reason::SpreadLabelMissing(index) => spread::missing_key(diagnosis, *index),
        Reason::PodAffinity(term) => affinity::unmet(diagnosis, *term),
        Reason::PodAntiAffinity(term) => affinity::own_anti_affinity(diagnosis, *term, fewer_would_do),
        Reason::Repelled(key) => affinity::others_anti_affinity(diagnosis, *key, fewer_would_do),
        Reason::Storage(refusal) => Obstacle::Storage(storage(diagnosis, refusal, diagnosis.nearest())),
    }
}

fn storage<'n>(
    diagnosis: &Diagnosis<'_, '_>,
    refusal: &Refusal,
    nodes: impl IntoIterator<Item = &'n Node>,
) -> StorageObstacle {
    let store = Arc::clone(diagnosis.facts.store);
    StorageObstacle { refusal: refusal.clone(), nodes: nodes.into_iter().cloned().collect(), store }
}

/// What no node has is a typo only if no node had it before the change either.
fn removed(diagnosis: &Diagnosis<'_, '_>, need: RemovedNeed) -> Option<Obstacle> {
    let had_it = |node: &&Node| match &need {
        RemovedNeed::Name => Some(node.name) == diagnosis.pod().node_name,
        RemovedNeed::Label(origin, wanted) => wanted.accepts(labels::value_on(node, *origin, wanted.key)),
        RemovedNeed::Resource(name) => node.capacity(name) > Some(Quantity::ZERO),
    };
    let node = Box::new(diagnosis.facts.nodes_before.iter().find(had_it)?.clone());
    Some(Obstacle::Removed { need, node })
}

fn label(diagnosis: &Diagnosis<'_, '_>, index: usize) -> Obstacle {
    let label = diagnosis.labels.explain(index, diagnosis.view.snapshot.nodes, &diagnosis.nodes);
    if matches!(label.problem, LabelProblem::NoSuchKey | LabelProblem::NoSuchValue { .. })
        && let Some(removed) = removed(diagnosis, RemovedNeed::Label(label.origin, label.requirement.clone()))
    {
        return removed;
    }
    Obstacle::Label(label)
}

fn no_such_node(diagnosis: &Diagnosis<'_, '_>) -> Obstacle {
    if let Some(removed) = removed(diagnosis, RemovedNeed::Name) {
        return removed;
    }
    let nodes = diagnosis.view.snapshot.nodes;
    let names: Vec<Sym> = nodes.all.iter().map(|node| node.name).collect();
    let similar = suggest::nearest(&diagnosis.pod().node_name.unwrap_or_default(), names.iter().map(Sym::as_str));
    let similar = similar.and_then(|name| nodes.named(name.into())).map(|node| Box::new(nodes.all[node].clone()));
    Obstacle::NoSuchNode { names, similar }
}

fn untolerated(diagnosis: &Diagnosis<'_, '_>, taint: Taint) -> Obstacle {
    let nodes = diagnosis.view.snapshot.nodes;
    let written = diagnosis.owner.workload.pod_spec().get("tolerations");
    let pod = diagnosis.pod();
    let is_written = |&index: &usize| {
        written.item(index).exists() || diagnosis.owner.workload.flavor_toleration(&pod.tolerations[index]).is_some()
    };
    Obstacle::Taint {
        taint,
        near_miss: tolerations::near_miss(pod, &taint, nodes).filter(is_written),
        unused: written.items().position(|item| tolerations::is_unused(&Toleration::read(item), nodes)),
    }
}

fn shortage(diagnosis: &Diagnosis<'_, '_>, column: ColumnId) -> Obstacle {
    let (snapshot, view) = (diagnosis.view.snapshot, diagnosis.view);
    let (name, capacity) = (snapshot.columns.names[column], &snapshot.columns.capacity[column]);
    let largest = capacity.iter().copied().max().unwrap_or(0);
    if largest == 0 && column != PODS {
        return removed(diagnosis, RemovedNeed::Resource(name)).unwrap_or_else(|| unknown_resource(diagnosis, name));
    }
    let free = |node: NodeId| view.free(column, node);
    let nearest = diagnosis.nodes.iter().copied();
    let roomiest = nearest.rev().max_by_key(|&node| (free(node), capacity[node])).unwrap_or_default();
    Obstacle::ShortOf(Box::new(ResourceShortfall {
        name,
        requested: quantity(column, snapshot.groups[view.pod_set].requests.of(column)),
        node: snapshot.nodes.all[roomiest].clone(),
        allocatable: quantity(column, capacity[roomiest]),
        free: quantity(column, free(roomiest)),
        largest: quantity(column, largest),
    }))
}

fn unknown_resource(diagnosis: &Diagnosis<'_, '_>, name: Sym) -> Obstacle {
    let amounts = diagnosis.nearest().flat_map(|node| node.allocatable.iter().flat_map(|has| has.iter()));
    let mut offered: Vec<&str> =
        amounts.filter(|&(_, amount)| amount > Quantity::ZERO).map(|(name, _)| name.as_str()).collect();
    offered.order();
    offered.dedup();
    let renamed = retired::successor(&name).filter(|successor| offered.contains(successor));
    let other_gpu = || offered.iter().copied().find(|known| is_gpu(known) && is_gpu(&name));
    let meant = renamed.or_else(|| suggest::nearest(&name, offered.iter().copied())).or_else(other_gpu);
    let similar = meant.and_then(|meant| {
        let node = diagnosis.view.snapshot.nodes.all.iter().find(|node| node.capacity(meant) > Some(Quantity::ZERO))?;
        Some((meant.into(), Box::new(node.clone())))
    });
    Obstacle::UnknownResource { name, similar }
}
