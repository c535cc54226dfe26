//! kube-scheduler's filters, scores and preemption, and proofs about what they do in any order of events.
//!
//! A `Snapshot` holds what never changes, with a `PreFilterState` for each `PodSet`. A `State` says where every pod
//! is. A `View` filters and scores nodes for one pod set in a state, and a `Run` changes the state. A `Solution` is the
//! result of one run, together with what is proven about all other runs.

mod amounts;
mod counter;
mod disruption_budgets;
mod feasibility;
mod filters;
mod groups;
mod ids;
mod label_index;
mod memo;
mod message;
mod nodes;
mod nominations;
mod past_placements;
mod placement;
mod plugins;
mod pod_set;
mod preemption;
mod prefilter;
mod prefilter_input;
mod profile;
mod proofs;
mod prover;
mod ranking;
mod relations;
mod run;
mod running;
mod running_requests;
pub mod scale_up;
mod score_cache;
mod scores;
mod snapshot;
mod solution;
mod state;
pub mod storage;
mod terms;
mod tie_breaker;
mod update;
mod update_proofs;
mod update_quota;
mod update_search;
mod update_turns;
mod victims;
mod view;

pub use amounts::{CPU, MEMORY, PODS, UNSTATED, quantity};
pub use feasibility::Feasibility;
pub use filters::{NodeAffinityFilter, Reason, TaintToleration};
pub use groups::Match;
pub use ids::{
    ByColumn, ByNode, ByPodSet, ColumnId, CounterId, GroupId, NodeId, NodeSet, PodSetId, PoolId, RunningPodId,
};
pub use nodes::Nodes;
pub use past_placements::PastPlacements;
pub use plugins::Filter;
pub use pod_set::{Lifetime, PodSet, Slots};
pub use profile::Profiles;
pub use proofs::{Bounds, Contention, SearchBudget, Shortage, has_room_to_spare};
pub use run::{Move, Run};
pub use running::{PodIndex, RunningPods};
pub use snapshot::Snapshot;
pub use solution::{Replay, Solution, hardest_first};
pub use state::{Binding, State};
pub use tie_breaker::TieBreaker;
pub use update::{Halt, Update};
pub use update_proofs::{Replacements, UpdateProver};
pub use update_quota::QuotaUse;
pub use update_turns::ending_in_turn;
pub use view::{View, tally};
