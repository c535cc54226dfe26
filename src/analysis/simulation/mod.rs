//! One simulation of some workloads on some nodes.

mod deployed;
mod fargate;
mod next_update;
mod partial_pods;
mod placement;
mod plan;
mod pod_sets;
mod revision;
mod rollout_quotas;
mod run;
mod scale_down;
mod scenario;
mod solved;
mod stuck_updates;
mod template_equality;
mod updates;

pub use partial_pods::assign_node_totals;
pub use placement::{PlacedWorkload, Placement};
pub use plan::{Placements, Plan};
pub use pod_sets::SimulatedWorkload;
pub use scenario::Scenario;
pub use solved::Simulation;
