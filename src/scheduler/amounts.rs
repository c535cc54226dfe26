//! Resources as the scheduler counts them: whole numbers, in one column for each resource.

use index_vec::index_vec;
use rustc_hash::FxHashMap;

use super::ids::{ByColumn, ByNode, ColumnId, NodeId};
use crate::kube::{Node, Pod, Quantity, Resources, Sym};

pub const CPU: ColumnId = ColumnId::from_raw_unchecked(0);
pub const MEMORY: ColumnId = ColumnId::from_raw_unchecked(1);
pub const PODS: ColumnId = ColumnId::from_raw_unchecked(2);
/// The capacity of a node that does not state one.
pub const UNSTATED: i64 = i64::MAX;

/// What one pod takes of a node.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct PodRequests {
    /// Without zeros.
    pub amounts: Vec<(ColumnId, i64)>,
    /// CPU and memory as scoring counts them, with a default for each container that asks for none.
    pub scored: [i64; 2],
}

impl PodRequests {
    #[inline]
    pub fn of(&self, column: ColumnId) -> i64 {
        self.amounts.iter().find(|(known, _)| *known == column).map_or(0, |&(_, amount)| amount)
    }

    pub fn sum<'r>(each: impl Iterator<Item = &'r Self>) -> Self {
        let mut sum = Self::default();
        for requests in each {
            for &(column, amount) in &requests.amounts {
                match sum.amounts.iter_mut().find(|(known, _)| *known == column) {
                    Some((_, total)) => *total = total.saturating_add(amount),
                    None => sum.amounts.push((column, amount)),
                }
            }
            sum.scored = [0, 1].map(|index| sum.scored[index].saturating_add(requests.scored[index]));
        }
        sum
    }
}

/// What the pods on each node request in total.
#[derive(Clone, Debug)]
pub struct Requested {
    pub used: ByColumn<ByNode<i64>>,
    /// The same for CPU and memory as scoring counts them.
    pub scored: [ByNode<i64>; 2],
}

impl Requested {
    pub fn new(columns: &Columns, nodes: usize) -> Self {
        let zeros = index_vec![0; nodes];
        Self { used: index_vec![zeros.clone(); columns.names.len()], scored: [zeros.clone(), zeros] }
    }

    pub fn add_node(&mut self) -> NodeId {
        for totals in self.used.iter_mut().chain(&mut self.scored) {
            totals.push(0);
        }
        self.scored[0].last_idx()
    }

    /// Adds `step` pods to the node. A negative number removes them.
    pub fn add(&mut self, requests: &PodRequests, node: NodeId, step: i64) {
        let add = |total: &mut i64, amount: i64| *total = total.saturating_add(amount.saturating_mul(step)).max(0);
        for &(column, amount) in &requests.amounts {
            add(&mut self.used[column][node], amount);
        }
        for (totals, amount) in self.scored.iter_mut().zip(requests.scored) {
            add(&mut totals[node], amount);
        }
    }
}

/// The resources that are counted, and how much of each the nodes have.
#[derive(Clone)]
pub struct Columns {
    pub names: ByColumn<Sym>,
    by_name: FxHashMap<Sym, ColumnId>,
    pub capacity: ByColumn<ByNode<i64>>,
    scoring_defaults: Resources,
}

impl Columns {
    /// Has columns for CPU, memory, the pod count and `others`.
    pub fn new(nodes: &[Node], others: impl IntoIterator<Item = Sym>) -> Self {
        let defaults = [("cpu", Quantity::from_millis(100)), ("memory", Quantity::from_units(200 << 20))];
        let mut columns = Self {
            names: ByColumn::new(),
            by_name: FxHashMap::default(),
            capacity: ByColumn::new(),
            scoring_defaults: defaults.into_iter().map(|(name, amount)| (name.into(), amount)).collect(),
        };
        for name in ["cpu", "memory", "pods"].map(Sym::from).into_iter().chain(others) {
            let column = columns.names.next_idx();
            if *columns.by_name.entry(name).or_insert(column) == column {
                columns.capacity.push(nodes.iter().map(|node| capacity(node, column, name)).collect());
                columns.names.push(name);
            }
        }
        columns
    }

    pub fn add_node(&mut self, node: &Node) {
        for (column, &name) in self.names.iter_enumerated() {
            self.capacity[column].push(capacity(node, column, name));
        }
    }

    /// Devices may serve the resource too, so a node that lists none of it may have some.
    pub fn leave_open(&mut self, name: Sym) {
        if let Some(column) = self.named(name) {
            self.capacity[column].iter_mut().filter(|has| **has == 0).for_each(|has| *has = UNSTATED);
        }
    }

    #[inline]
    pub fn free(&self, usage: &Requested, column: ColumnId, node: NodeId) -> i64 {
        left(self.capacity[column][node], usage.used[column][node])
    }

    pub fn named(&self, name: Sym) -> Option<ColumnId> {
        self.by_name.get(&name).copied()
    }

    pub fn requests(&self, pod: &Pod) -> PodRequests {
        let stated = pod.requests();
        let known = stated.iter().filter_map(|(name, amount)| Some((self.named(name)?, amount)));
        let asked = known.map(|(column, amount)| (column, whole(column, amount)));
        let amounts = std::iter::once((PODS, 1)).chain(asked.filter(|&(column, amount)| column != PODS && amount > 0));
        let mut requests = PodRequests { amounts: amounts.collect(), scored: [0, 0] };
        let states_both = |asked: &Resources| asked.get("cpu").is_some() && asked.get("memory").is_some();
        requests.scored = if pod.containers.iter().all(|container| states_both(&container.resources.requests)) {
            [CPU, MEMORY].map(|column| requests.of(column))
        } else {
            let filled = pod.requests_with(&self.scoring_defaults);
            [CPU, MEMORY].map(|column| whole(column, filled.get(&self.names[column]).unwrap_or_default()))
        };
        requests
    }
}

#[inline]
pub fn left(capacity: i64, used: i64) -> i64 {
    if capacity == UNSTATED { UNSTATED } else { (capacity - used).max(0) }
}

fn capacity(node: &Node, column: ColumnId, name: Sym) -> i64 {
    node.capacity(&name).map_or(UNSTATED, |has| whole(column, has).min(UNSTATED - 1))
}

/// A quantity in the units of its column.
pub fn whole(column: ColumnId, amount: Quantity) -> i64 {
    if column == CPU { amount.millis() } else { amount.units() }.max(0)
}

/// A column's whole number as a quantity again.
pub fn quantity(column: ColumnId, amount: i64) -> Quantity {
    if column == CPU { Quantity::from_millis(amount) } else { Quantity::from_units(amount) }
}
