//! What a picture of a prediction is drawn from. It is kept only if a picture is asked for.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use ustr::UstrMap;

use super::simulation::{Scenario, Simulation, assign_node_totals};
use super::{AddedNode, Outcome, PodsOnNode, Prediction, queues};
use crate::cluster::Inventory;
use crate::kube::{Node, ObjectKey, ObjectStore, Sym, Workload};
use crate::scheduler::{RunningPods, SearchBudget};

/// A cluster, and where a prediction puts the pods.
#[derive(Clone)]
pub struct Scene {
    pub inventory: Arc<Inventory>,
    store: Arc<ObjectStore>,
    workloads: Vec<Workload>,
    previous: Vec<Workload>,
    applies: bool,
    /// Sorted by id.
    pub outcomes: Vec<Outcome>,
    /// Workloads that hold room, but lie outside what the report is about.
    pub unreported: FxHashSet<ObjectKey>,
    pub added: Vec<AddedNode>,
    /// They are not in `inventory`.
    pub lost: Vec<Node>,
    /// What a change has done to nodes.
    pub marks: UstrMap<NodeMark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum NodeMark {
    Listed,
    Cordoned,
    /// Its labels or its taints change.
    Altered,
    Drained,
    Lost,
    /// An autoscaler adds it, with or without the change.
    Grown,
    New,
}

/// One cluster, before and after a change.
#[derive(Clone)]
pub struct SceneChange {
    /// Of its one target. For `capacity`, of the cluster, which several may share.
    pub name: String,
    pub targets: Vec<String>,
    pub case: SceneCase,
    pub before: Option<Arc<Scene>>,
    pub after: Arc<Scene>,
}

/// Tells the changes of one cluster apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SceneCase {
    Stated,
    /// For `what-if --each`: the nodes with this label and value are lost.
    Without(Sym, Sym),
}

impl SceneChange {
    pub fn of_target(name: &str, before: Option<Arc<Scene>>, after: Scene) -> Self {
        Self { name: name.into(), targets: vec![name.into()], case: SceneCase::Stated, before, after: after.into() }
    }
}

impl Scene {
    /// The scenario has the nodes and the pods of `inventory`.
    pub fn new(inventory: Arc<Inventory>, scenario: &Scenario<'_>, prediction: &Prediction) -> Self {
        Self {
            inventory,
            store: Arc::clone(scenario.store),
            workloads: scenario.workloads.to_vec(),
            previous: scenario.previous.to_vec(),
            applies: scenario.applies,
            outcomes: prediction.outcomes.clone(),
            unreported: FxHashSet::default(),
            added: prediction.growth.iter().flat_map(|pool| &pool.nodes).cloned().collect(),
            lost: Vec::new(),
            marks: UstrMap::default(),
        }
    }

    pub fn outcome(&self, id: ObjectKey) -> Option<&Outcome> {
        Outcome::find(&self.outcomes, id)
    }

    /// The pods of DaemonSets that follow a new node. They are in no outcome if their own nodes were enough.
    pub fn following_pods<'n>(&self, added: &'n AddedNode) -> impl Iterator<Item = &'n PodsOnNode> {
        let is_placed = |id| self.outcome(id).is_some_and(|outcome| outcome.nodes.contains_key(&added.node.name));
        added.pods.iter().filter(move |pods| pods.is_daemon && !is_placed(pods.workload))
    }

    /// Lets `inspect` see a simulation on the inventory's nodes, followed by the added ones.
    pub fn simulate<T>(&self, inspect: impl FnOnce(&Simulation<'_, '_>) -> T) -> T {
        let added = self.added.iter().map(|added| self.without_following_pods(added));
        let nodes: Vec<Node> = self.inventory.nodes.iter().cloned().chain(added).collect();
        let scenario = Scenario {
            inventory: &self.inventory,
            nodes: &nodes,
            running: RunningPods::new(&self.inventory.pods),
            store: &self.store,
            workloads: &self.workloads,
            previous: &self.previous,
            applies: self.applies,
            lost: &[],
            nodes_before: &[],
            unsimulated: &[],
            rejected: &[],
            budget: SearchBudget::WHOLE,
            past_placements: None,
        };
        let assigned = assign_node_totals(&scenario);
        let scenario = Scenario { running: assigned.as_deref().map_or(scenario.running, RunningPods::new), ..scenario };
        queues::after_admission(&scenario, |admitted| admitted.simulate(inspect).1)
    }

    fn without_following_pods(&self, added: &AddedNode) -> Node {
        let mut node = added.node.clone();
        if let Some(allocatable) = &mut node.allocatable {
            for pods in self.following_pods(added) {
                let taken = pods.requests.iter().map(|(name, amount)| (name, amount.times(-i64::from(pods.count))));
                allocatable.add(&taken.collect());
            }
        }
        node
    }
}

impl fmt::Debug for SceneChange {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name)
    }
}
