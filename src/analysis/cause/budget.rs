//! A change that exceeds a limit which the configuration sets.

use crate::cluster::Price;
use crate::kube::{ObjectKey, Sym};
use crate::syntax::Location;

#[derive(Clone, Debug)]
pub struct OverBudget {
    pub measure: BudgetMeasure,
    /// Where the configuration sets the limit.
    pub limit: Location,
    /// `None` if the project has only one cluster.
    pub cluster: Option<String>,
    /// `None` for all pools together.
    pub pool: Option<Sym>,
    /// The figures are those at every autoscaler's maximum.
    pub is_peak: bool,
    /// Otherwise the comparison is with the inventory as it is listed.
    pub has_revision: bool,
    /// The largest contribution comes first.
    pub contributors: Vec<Contributor>,
}

#[derive(Clone, Copy, Debug)]
pub enum BudgetMeasure {
    /// The real number of added nodes lies between `fewest` and `most`.
    Nodes { added: i64, fewest: i64, most: i64, limit: u32 },
    /// Of the nodes that have a price.
    Cost { added: Price, limit: Price },
    /// In percent. `free` is `None` if the size of the nodes is not known.
    Headroom { resource: &'static str, free: Option<f64>, limit: f64, can_grow: bool },
}

#[derive(Clone, Debug)]
pub enum Contributor {
    /// With its pods before and after. `is_moved` says that only their choice of nodes has changed.
    Workload { id: ObjectKey, pods: (i64, i64), is_moved: bool, location: Location },
    /// With its nodes before and after.
    Pool { name: Sym, nodes: (u32, u32), location: Location },
}

impl Contributor {
    pub fn location(&self) -> &Location {
        match self {
            Self::Workload { location, .. } | Self::Pool { location, .. } => location,
        }
    }
}
