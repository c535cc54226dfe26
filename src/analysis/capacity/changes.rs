//! The workloads that account for a change, each with the line that makes it.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::amounts::{Amounts, Resource};
use super::pools::ClusterState;
use super::state::PodRole;
use crate::analysis::simulation::Scenario;
use crate::kube::{Autoscalers, Container, Controller, ObjectKey, Pod, Sym, Workload};
use crate::syntax::Location;
use crate::syntax::order::Order;

/// The keys of a pod's spec that choose its nodes.
const PLACEMENT_KEYS: [&str; 5] = ["nodeSelector", "affinity", "topologySpreadConstraints", "tolerations", "nodeName"];

#[derive(Clone, Debug)]
pub struct WorkloadChange {
    pub id: ObjectKey,
    pub reason: ChangeReason,
    /// The field that `reason` names. For a removed workload, it is in the earlier revision.
    pub location: Location,
    /// Of the pods that have a node.
    pub before: Amounts,
    pub after: Amounts,
    /// By pool: how many nodes more its pods fill, going by the resource of which they take the largest part.
    pub nodes: BTreeMap<Sym, f64>,
    /// What those parts of nodes cost. `None` if some have no price.
    pub hourly: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeReason {
    Added,
    Removed,
    Replicas,
    Requests(Resource),
    /// Its selector, affinity, spread or tolerations.
    Placement,
    /// Its autoscaler's maximum.
    Maximum,
    /// The workload is unchanged but gets other nodes, as a DaemonSet does when a pool grows.
    Nodes,
}

/// What one workload's pods take.
#[derive(Default)]
struct Footprint {
    requested: Amounts,
    nodes: BTreeMap<Sym, f64>,
    /// How many nodes have one of them.
    hosts: u32,
    hourly: f64,
    is_unpriced: bool,
}

/// One revision's workloads, and the state that they lead to.
#[derive(Clone, Copy)]
pub struct AtRevision<'a> {
    /// `None` for the inventory as it is listed.
    pub scenario: Option<&'a Scenario<'a>>,
    pub state: &'a ClusterState,
}

impl WorkloadChange {
    pub fn all_nodes(&self) -> f64 {
        self.nodes.values().sum()
    }
}

/// The largest comes first. `is_peak` says that the counts are the autoscalers' maximums.
pub fn between(before: AtRevision<'_>, after: AtRevision<'_>, is_peak: bool) -> Vec<WorkloadChange> {
    let (old, new) = (before.workloads(), after.workloads());
    let (took, takes) = (before.footprints(), after.footprints());
    let autoscalers = after.scenario.map(|scenario| Autoscalers::read(scenario.store)).unwrap_or_default();
    let (nothing, mut changes) = (Footprint::default(), Vec::new());
    for id in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
        let (took, takes) = (took.get(id).unwrap_or(&nothing), takes.get(id).unwrap_or(&nothing));
        let (mut reason, mut location) = match (old.get(id), new.get(id)) {
            (Some(old), Some(new)) => edit(old, new),
            (Some(old), None) => (ChangeReason::Removed, old.object.name_location()),
            (None, Some(new)) => difference(new, took.requested, takes.requested),
            (None, None) => continue,
        };
        let has_moved = reason == ChangeReason::Placement && (&took.nodes, took.hosts) != (&takes.nodes, takes.hosts);
        if took.requested == takes.requested && !has_moved {
            continue;
        }
        if matches!(reason, ChangeReason::Replicas | ChangeReason::Added)
            && let Some(workload) = new.get(id)
            && let Some(autoscaler) = autoscalers.of(workload)
        {
            if is_peak {
                (reason, location) = (ChangeReason::Maximum, autoscaler.maximum.location());
            } else if (workload.raised_to_minimum || !workload.count_field().is_set())
                && autoscaler.minimum.is_set()
                && workload.replicas == autoscaler.least
            {
                location = autoscaler.minimum.location();
            }
        }
        let mut nodes = takes.nodes.clone();
        took.nodes.iter().for_each(|(&pool, share)| *nodes.entry(pool).or_default() -= share);
        let hourly = if took.is_unpriced || takes.is_unpriced { None } else { Some(takes.hourly - took.hourly) };
        let (before, after) = (took.requested, takes.requested);
        changes.push(WorkloadChange { id: *id, reason, location, before, after, nodes, hourly });
    }
    let are_priced = changes.iter().all(|change| change.hourly.is_some());
    let size =
        |it: &WorkloadChange| it.hourly.filter(|&cost| are_priced && cost != 0.0).unwrap_or(it.all_nodes()).abs();
    let follows = |change: &WorkloadChange| change.reason == ChangeReason::Nodes;
    changes.order_by(|one, other| follows(one).cmp(&follows(other)).then(size(other).total_cmp(&size(one))));
    changes
}

impl<'a> AtRevision<'a> {
    fn workloads(self) -> FxHashMap<ObjectKey, &'a Workload> {
        let all = self.scenario.iter().flat_map(|it| [it.workloads, it.unsimulated, it.rejected]).flatten();
        all.map(|workload| (workload.id, workload)).collect()
    }

    fn footprints(self) -> FxHashMap<ObjectKey, Footprint> {
        let mut all: FxHashMap<ObjectKey, Footprint> = FxHashMap::default();
        for (&name, pool) in &self.state.pools {
            for node in pool.present() {
                for pods in &node.pods {
                    let (own, share) =
                        (all.entry(pods.workload).or_default(), pods.requested.share_of(node.allocatable));
                    own.hosts += 1;
                    own.requested = own.requested + pods.requested;
                    *own.nodes.entry(name).or_default() += share;
                    match node.price {
                        Some(price) if pods.role != PodRole::Brief => own.hourly += share * price.hourly.dollars(),
                        _ => own.is_unpriced = true,
                    }
                }
            }
        }
        all
    }
}

/// Of the edits to a workload, the one that changes most what it takes.
fn edit(old: &Workload, new: &Workload) -> (ChangeReason, Location) {
    let (asked, asks) = (Amounts::of_pod(&old.pod.requests()), Amounts::of_pod(&new.pod.requests()));
    let (resource, by_requests) = most_changed(asked, asks);
    let by_count = ratio(old.replicas.into(), new.replicas.into());
    let value = |workload: &Workload, key: &str| workload.pod_spec().get(key).node().to_json();
    if by_requests > by_count {
        (ChangeReason::Requests(resource), request(Some(old), new, resource))
    } else if by_count > 1.0 {
        (ChangeReason::Replicas, new.count_or_name())
    } else if let Some(key) = PLACEMENT_KEYS.into_iter().find(|key| value(old, key) != value(new, key)) {
        (ChangeReason::Placement, new.pod_field_or_name(key))
    } else {
        (ChangeReason::Nodes, new.count_or_name())
    }
}

/// For a workload of which only the running pods are known to compare with.
fn difference(new: &Workload, before: Amounts, after: Amounts) -> (ChangeReason, Location) {
    let each = |all: Amounts| Amounts::from_fn(|resource| all[resource] / all[Resource::Pods].max(1));
    let (resource, by_requests) = most_changed(each(before), each(after));
    match before[Resource::Pods] {
        0 => (ChangeReason::Added, new.count_or_name()),
        pods if by_requests > ratio(pods, after[Resource::Pods]) => {
            (ChangeReason::Requests(resource), request(None, new, resource))
        }
        _ if new.controller == Controller::DaemonSet => (ChangeReason::Nodes, new.count_or_name()),
        _ => (ChangeReason::Replicas, new.count_or_name()),
    }
}

/// The larger of two amounts divided by the smaller.
fn ratio(one: i64, other: i64) -> f64 {
    if one == other { 1.0 } else { one.max(other) as f64 / one.min(other) as f64 }
}

fn most_changed(before: Amounts, after: Amounts) -> (Resource, f64) {
    let each = Resource::REQUESTED.map(|resource| (resource, ratio(before[resource], after[resource])));
    each.into_iter().max_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or((Resource::Cpu, 1.0))
}

/// The request of the container that changed it most.
fn request(old: Option<&Workload>, new: &Workload, resource: Resource) -> Location {
    let amount = |container: &Container| Amounts::of(&container.resources.requests)[resource];
    let in_pod = |pod: &Pod, name: &str| pod.containers.iter().find(|it| it.name == name).map_or(0, amount);
    let change = |name: &str| in_pod(&new.pod, name).abs_diff(old.map_or(0, |old| in_pod(&old.pod, name)));
    let containers = Pod::container_fields(new.pod_spec()).map(|(container, _)| container);
    let container = containers.max_by_key(|container| change(container.get("name").text()));
    let holders = [new.pod_spec()].into_iter().chain(container).map(|holder| holder.get("resources"));
    let mut stated = holders.flat_map(|it| it.get("requests").entries().chain(it.get("limits").entries()));
    match stated.find(|(name, _)| Resource::of(name) == Some(resource)) {
        Some((_, amount)) => amount.location(),
        None => new.pod_field_or_name("containers"),
    }
}
