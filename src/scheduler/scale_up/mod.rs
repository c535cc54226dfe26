//! The nodes that pools could add, and the nodes that may be better than the inventory lists them.
//!
//! Like the cluster autoscaler, this builds a template node for each instance type of a pool, binds the DaemonSets'
//! pods to it, and asks the scheduler's filters whether a pod fits. The result is a list of nodes to simulate, and
//! the pods that are meant for each. Only that simulation, with all the filters, decides whether they fit.

mod batch;
mod best_case;
mod cloud_choices;
mod daemons;
mod estimates;
mod estimator;
mod existing_nodes;
mod expanded_cluster;
mod fewest_nodes;
mod label_choice;
mod label_values;
mod limits;
mod need;
mod node_claim;
mod node_filters;
mod node_shape;
mod options;
mod packing;
mod pod_counts;
mod pool_labels;
mod pools;
mod refusal;
mod shape_choice;
mod sizes;

pub use batch::{PodBatch, PodsToPack};
pub use best_case::BestCase;
pub use cloud_choices::CloudChoices;
pub use estimates::{Estimate, EstimateKind, ResourceRange, Variant};
pub use estimator::{Estimator, Nomination};
pub use existing_nodes::{ExistingNodes, may_differ, temporary_taint};
pub use expanded_cluster::ExpandedCluster;
pub use fewest_nodes::fewest_nodes;
pub use label_choice::LabelRequirements;
pub use limits::{Excess, ReachedLimit, SharedExcess, excess, shared_excess};
pub use need::{MOST_NEW_NODES, NodeNeed};
pub use options::PRIORITY_CUTOFF;
pub use pod_counts::{FreeRoom, PodCounts};
pub use pool_labels::{may_meet, offered_labels};
pub use pools::Pools;
pub use refusal::{NodeUnknown, PoolRefusal, Unstated};
