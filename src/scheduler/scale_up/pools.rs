//! The pools that can grow: how far, and with what nodes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use index_vec::IndexVec;
use ustr::UstrSet;

use super::daemons::{self, Daemon};
use super::node_filters::ResourceTable;
use super::node_shape::NodeShape;
use super::refusal::PoolRefusal;
use super::sizes::{RoomInLimits, Sizes};
use crate::cluster::{InstanceType, MinValues, Pool};
use crate::kube::{
    Labels, Node, NodeTerm, ObjectStore, Requirement, RunningPod, Selector, Sym, Version, Workload, ZONE,
};
use crate::scheduler::ids::{InstanceTypeId, NodeId, PoolId};
use crate::scheduler::memo::Memo;
use crate::scheduler::storage::{CLASS, VOLUME, allowed_topologies, served_resources};
use crate::syntax::order::Order;

pub struct Pools<'a> {
    /// By weight, and then by name.
    pub all: IndexVec<PoolId, &'a Pool>,
    pub(super) room_in_limits: IndexVec<PoolId, RoomInLimits>,
    /// The zones that nodes, pools and volumes name.
    pub(super) zones: Vec<Sym>,
    /// No new node may match one of these.
    lost: &'a [Selector],
    /// It has every column, and no node.
    pub(super) empty_table: ResourceTable,
    /// The extended resources that a new node may get from its devices.
    pub(super) device_resources: Vec<Sym>,
    daemons: Vec<Daemon>,
    first_in_zone: BTreeMap<Sym, &'a Node>,
    templates: Memo<(PoolId, Labels), Arc<ResourceTable>>,
    pub(super) shapes: Memo<(PoolId, Vec<Requirement>), Option<Arc<NodeShape>>>,
    sizes: IndexVec<PoolId, OnceLock<Sizes>>,
}

impl<'a> Pools<'a> {
    pub fn new(
        pools: &'a [Pool],
        nodes: &'a [Node],
        running: &[RunningPod],
        workloads: &[Workload],
        store: &ObjectStore,
        lost: &'a [Selector],
    ) -> Self {
        let mut all: IndexVec<PoolId, &Pool> = pools.iter().filter(|pool| pool.grows()).collect();
        all.raw.order_by_key(|pool| (Reverse(pool.weight()), pool.name));
        let first_in_zone: BTreeMap<Sym, &Node> =
            nodes.iter().rev().filter_map(|node| Some((node.labels.get(ZONE)?, node))).collect();
        let mut zones = zones_of_volumes(store);
        zones.extend(first_in_zone.keys().chain(all.iter().flat_map(|pool| &pool.zones)));

        let listed: Vec<_> =
            store.all("DaemonSet").filter_map(|(id, object)| Workload::read(object, id.namespace)).collect();
        let daemon_pods = daemons::on_first_nodes(nodes, running).map(|(_, _, running)| &*running.pod);
        let empty_table =
            ResourceTable::new(workloads.iter().chain(&listed).map(|workload| &*workload.pod).chain(daemon_pods));
        Self {
            room_in_limits: all.iter().map(|pool| RoomInLimits::new(pool, nodes)).collect(),
            sizes: all.iter().map(|_| OnceLock::new()).collect(),
            all,
            zones: zones.into_iter().collect(),
            lost,
            device_resources: served_resources(store, Version::NEWEST),
            daemons: daemons::gather(workloads, &listed, nodes, running, &empty_table),
            empty_table,
            first_in_zone,
            templates: Memo::default(),
            shapes: Memo::default(),
        }
    }

    pub(super) fn instance_type(&self, pool: PoolId, id: InstanceTypeId) -> &'a InstanceType {
        &self.all[pool].instance_types[id.index()]
    }

    pub fn most_new_nodes(&self, pool: PoolId) -> u32 {
        self.room_in_limits[pool].nodes
    }

    pub(super) fn sizes(&self, pool: PoolId) -> &Sizes {
        self.sizes[pool].get_or_init(|| Sizes::new(self.all[pool]))
    }

    /// As in Karpenter's `SatisfiesMinValues`. Of a label that no type decides, every type offers all values.
    pub(super) fn check_min_values<I: Iterator<Item = InstanceTypeId>>(
        &self,
        id: PoolId,
        fitting: impl Fn() -> I,
    ) -> Result<(), PoolRefusal> {
        let pool = self.all[id];
        for &MinValues { key, count, .. } in pool.min_values() {
            let mut values = UstrSet::default();
            let mut all = fitting().filter_map(|it| self.instance_type(id, it).labels.get(key));
            let has_enough = all.any(|value| values.insert(value) && values.len() >= count);
            if !has_enough && count > 0 && pool.class_kind().is_some_and(|kind| kind.decides_label(key)) {
                return Err(PoolRefusal::MinValues { key, found: values.len() });
            }
        }
        Ok(())
    }

    /// The choices of labels, zone by zone, that give a node which `what-if` has not lost.
    pub(super) fn not_lost(&self, pool: PoolId, instance_type: &InstanceType, choices: &[Labels]) -> Vec<Labels> {
        let (lost, zones) = (self.lost, &self.all[pool].zones);
        if lost.is_empty() {
            return choices.to_vec();
        }
        let in_zones = |labels: &Labels| -> Vec<Labels> {
            let zoned = zones.iter().map(|&zone| labels.iter().chain([(ZONE.into(), zone)]).collect());
            if labels.get(ZONE).is_some() || zones.is_empty() { vec![labels.clone()] } else { zoned.collect() }
        };
        let is_allowed = |labels: &Labels| {
            let node = self.template(pool, instance_type, labels);
            !lost.iter().any(|lost| lost.matches(&node.labels))
        };
        choices.iter().flat_map(in_zones).filter(is_allowed).collect()
    }

    /// The last of the instance types, but with the most that any of them has of each resource.
    pub(super) fn largest(
        &self,
        pool: PoolId,
        ids: impl DoubleEndedIterator<Item = InstanceTypeId>,
    ) -> Option<InstanceType> {
        let mut instance_types = ids.rev().map(|id| self.instance_type(pool, id));
        let mut largest = instance_types.next()?.clone();
        for amounts in instance_types.filter_map(|other| other.allocatable.as_ref()) {
            largest.allocatable.get_or_insert_default().raise_to(amounts);
        }
        Some(largest)
    }

    /// A node that stands for any new node of this type with the `chosen` labels.
    pub(super) fn template(&self, pool: PoolId, instance_type: &InstanceType, chosen: &Labels) -> Node {
        self.node(pool, self.all[pool].name, 0, instance_type, chosen)
    }

    /// The pool's node with this index, which has the `chosen` labels.
    pub(super) fn node(
        &self,
        pool: PoolId,
        name: Sym,
        index: usize,
        instance_type: &InstanceType,
        chosen: &Labels,
    ) -> Node {
        let (pool, mut instance_type) = (self.all[pool], instance_type.clone());
        chosen.iter().for_each(|(key, value)| instance_type.labels.set(key, value));
        let zone = chosen.get(ZONE).or_else(|| pool.zone(index));
        let mut node = pool.node(name, &instance_type, zone);
        // Storage drivers and clouds repeat the zone under names of their own.
        let neighbour = zone.and_then(|zone| self.first_in_zone.get(&zone));
        let is_regional = |key: &str| ["/zone", "/zone-id", "/region"].iter().any(|ending| key.ends_with(ending));
        for (key, value) in neighbour.into_iter().flat_map(|node| node.labels.iter()) {
            if is_regional(&key) && node.labels.get(key).is_none() {
                node.labels.set(key, value);
            }
        }
        node
    }

    /// The resources of the pool's template nodes, one for each instance type and in their order.
    pub(super) fn templates(&self, pool: PoolId, chosen: &Labels) -> Arc<ResourceTable> {
        // Labels matter here only because they attract daemons.
        let chosen = if self.daemons.is_empty() { Labels::default() } else { chosen.clone() };
        self.templates.get((pool, chosen), |(_, chosen)| {
            let mut table = self.empty_table.clone();
            for instance_type in &self.all[pool].instance_types {
                self.add_with_daemons(&mut table, &self.template(pool, instance_type, chosen));
            }
            Arc::new(table)
        })
    }

    /// Adds the node to the table, and binds the daemons that fit. One that doesn't stays Pending.
    pub(super) fn add_with_daemons(&self, table: &mut ResourceTable, node: &Node) -> (NodeId, Vec<&Daemon>) {
        let (id, mut bound) = (table.add(node), Vec::new());
        for daemon in self.daemons.iter().filter(|daemon| daemon.runs_on(node)) {
            if table.insufficient(&daemon.prepared, id, &node.source.open_resources).next().is_none() {
                table.bind(&daemon.prepared, id, 1);
                bound.push(daemon);
            }
        }
        (id, bound)
    }
}

fn zones_of_volumes(store: &ObjectStore) -> BTreeSet<Sym> {
    let of_volumes =
        store.all(VOLUME).filter_map(|(_, volume)| NodeTerm::read_all(volume.at("spec.nodeAffinity.required")));
    let of_classes = store.all(CLASS).filter_map(|(_, class)| allowed_topologies(class));
    let requirements = of_volumes.chain(of_classes).flatten().flat_map(|term| term.expressions);
    requirements.filter(|on| on.key.ends_with("/zone")).flat_map(|on| on.values).collect()
}
