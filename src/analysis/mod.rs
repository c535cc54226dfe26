//! Objects and a cluster in, a `Prediction` out.
//!
//! `Admitted` takes a target through the API server. `steps` then predicts what becomes of the pods.

mod admitted;
pub mod capacity;
pub mod cause;
mod certainty;
pub mod diagnosis;
mod earlier_work;
mod finished_jobs;
mod gangs;
mod growth;
mod hidden_causes;
mod issue;
mod job_pods;
mod judge;
mod kubelet;
mod lints;
mod operated;
mod operator_labels;
mod partial_input;
mod pod_indexes;
mod possible_changes;
mod prediction;
pub mod queues;
mod retired;
pub mod scale_up;
mod scene;
pub mod simulation;
mod steps;
mod target;
mod updates;
mod verdict;
mod violations;
pub mod what_if;

pub use admitted::Admitted;
pub use cause::Cause;
pub use certainty::{BudgetUnknown, Certainty, GangUnknown, QueueQuestion, QueueUnknown, SettingProblem, Unknown};
pub use earlier_work::EarlierWork;
pub use growth::{AddedNode, GrowthCause, PodsOnNode, PoolGrowth, SharedGrowth};
pub use issue::{Context, Issue, IssueKey, When};
pub use judge::{Judgement, judge};
pub use pod_indexes::PodIndexes;
pub use prediction::{Outcome, Prediction};
pub use scene::{NodeMark, Scene, SceneCase, SceneChange};
pub use target::Target;
pub use verdict::{Severity, Verdict};
