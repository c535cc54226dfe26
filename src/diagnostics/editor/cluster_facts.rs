//! The labels, taints, resources and classes that one cluster has.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::cluster::{self, Inventory, Pool};
use crate::kube::{Node, Object, ObjectStore, Resources, Sym, Taint};
use crate::scheduler::scale_up::offered_labels;
use crate::syntax::words::{all_of, count};

/// An inventory, with what a target's manifests add to it.
pub struct ClusterFacts {
    pub inventory: Arc<Inventory>,
    pub store: ObjectStore,
}

/// The nodes and pools that have one label, taint or resource.
#[derive(Default)]
pub struct Holders {
    pub nodes: Vec<Sym>,
    /// Those that can add such a node.
    pub pools: BTreeSet<Sym>,
}

impl Holders {
    /// Such as "on 3 nodes, and on new nodes of pool gpu".
    pub fn in_words(&self) -> String {
        let new = format!("on new nodes of pool {}", all_of(&self.pools));
        match (self.nodes.len(), self.pools.is_empty()) {
            (nodes, true) => format!("on {}", count(nodes, "node")),
            (0, false) => new,
            (nodes, false) => format!("on {}, and {new}", count(nodes, "node")),
        }
    }
}

impl ClusterFacts {
    /// `objects` are those of the manifests, and `namespace` is for those that name none.
    pub fn new(inventory: &Arc<Inventory>, objects: &[Arc<Object>], namespace: Sym) -> Self {
        let mut store = inventory.store.clone();
        store.apply_all(objects, namespace);
        let grown = cluster::with_manifests(inventory, objects, &[], &store);
        Self { inventory: grown.map_or_else(|| Arc::clone(inventory), Arc::new), store }
    }

    pub fn growing_pools(&self) -> impl Iterator<Item = &Pool> {
        self.inventory.pools.iter().filter(|pool| pool.grows())
    }

    pub fn label_keys(&self) -> BTreeMap<Sym, Holders> {
        let of_pool = |pool: &Pool| offered_labels(pool).into_iter().map(|(key, _)| key).collect();
        self.holders(|node| node.labels.iter().map(|(key, _)| key).collect(), of_pool)
    }

    pub fn label_values(&self, key: Sym) -> BTreeMap<Sym, Holders> {
        // The nodes of a described pool have made-up host names.
        let of_node =
            |node: &Node| node.labels.get(key).filter(|_| !node.source.leaves_open(key)).into_iter().collect();
        let of_pool = |pool: &Pool| offered_labels(pool).into_iter().filter(|it| it.0 == key).map(|it| it.1).collect();
        self.holders(of_node, of_pool)
    }

    pub fn taints(&self) -> BTreeMap<Taint, Holders> {
        self.holders(|node| node.taints.clone(), |pool| pool.source.taints.iter().map(|&(taint, _)| taint).collect())
    }

    /// Those that a container can ask for.
    pub fn resources(&self) -> BTreeMap<Sym, Holders> {
        let names = |has: Option<&Resources>| -> Vec<Sym> {
            let is_asked_for = |name: &str| name != "pods" && !name.starts_with("attachable-volumes-");
            let amounts = has.into_iter().flat_map(|has| has.iter());
            amounts.filter(|(name, amount)| amount.nanos() > 0 && is_asked_for(name)).map(|(name, _)| name).collect()
        };
        let of_pool =
            |pool: &Pool| pool.instance_types.iter().flat_map(|it| names(pool.allocatable_on(it).as_ref())).collect();
        self.holders(|node| names(node.allocatable.as_ref()), of_pool)
    }

    fn holders<K: Ord>(
        &self,
        of_node: impl Fn(&Node) -> Vec<K>,
        of_pool: impl Fn(&Pool) -> Vec<K>,
    ) -> BTreeMap<K, Holders> {
        let mut all: BTreeMap<K, Holders> = BTreeMap::new();
        for node in &self.inventory.nodes {
            of_node(node).into_iter().for_each(|key| all.entry(key).or_default().nodes.push(node.name));
        }
        for pool in self.growing_pools() {
            of_pool(pool).into_iter().for_each(|key| _ = all.entry(key).or_default().pools.insert(pool.group));
        }
        all
    }
}
