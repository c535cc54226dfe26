//! From the scheduler's reasons to issues: of all that goes wrong, the cause that a person would fix.

mod affinity;
pub mod autoscaler;
mod competition;
mod facts;
mod labels;
mod nearest;
mod obstacles;
mod pending;
mod preferences;
mod spread;
mod tolerations;
mod unknowns;

pub use facts::{Facts, PodSetOwner};
pub use nearest::{Diagnosis, Failure};
pub use obstacles::pending_pod;
pub use unknowns::{is_undecided, unknown_scheduler};

use super::Issue;
use crate::scheduler::PodSetId;
use crate::syntax::parallel::Parallel;

/// The issues of `pod_sets`, and those of all pod sets that compete.
pub fn issues(facts: Facts<'_, '_>, pod_sets: &[PodSetId]) -> Vec<Issue> {
    let warnings =
        |&pod_set| competition::preemption(facts, pod_set).into_iter().chain(preferences::issues(facts, pod_set));
    let mut issues: Vec<Issue> = pod_sets.iter().par_flat_map(warnings);
    issues.extend(pending::issues(facts, pod_sets));
    issues.extend(facts.solution.contentions.iter().map(|contention| competition::issue(facts, contention)));
    issues
}
