//! The workloads of a picture, in the order in which they deserve attention.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::analysis::{Outcome, SceneChange, Verdict};
use crate::kube::ObjectKey;
use crate::syntax::Location;
use crate::syntax::order::Order;

pub struct DrawnWorkload {
    pub id: ObjectKey,
    /// Of its name. `None` if the change removes it.
    pub location: Option<Location>,
    pub before: Option<Standing>,
    pub after: Option<Standing>,
    /// What the scheduler says of a pod that waits after the change.
    pub scheduler_message: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Standing {
    pub verdict: Verdict,
    pub desired: u32,
    pub placed: u32,
}

pub struct DrawnWorkloads {
    pub all: Vec<DrawnWorkload>,
    indexes: FxHashMap<ObjectKey, usize>,
}

impl DrawnWorkloads {
    pub fn new(change: &SceneChange, is_named: impl Fn(ObjectKey) -> bool) -> Self {
        let (before, after) = (change.before.as_deref(), &*change.after);
        let outcomes = before.into_iter().chain([after]).flat_map(|scene| &scene.outcomes);
        let is_reported = |id: &ObjectKey| before.into_iter().chain([after]).all(|it| !it.unreported.contains(id));
        let ids: BTreeSet<ObjectKey> = outcomes.map(|outcome| outcome.id).filter(is_reported).collect();
        let workload = |id| {
            let now = after.outcome(id);
            DrawnWorkload {
                id,
                location: now.map(|outcome| outcome.location.clone()),
                before: before.and_then(|scene| scene.outcome(id)).map(Standing::of),
                after: now.map(Standing::of),
                scheduler_message: now.and_then(|outcome| outcome.scheduler_message.clone()),
            }
        };
        let mut all: Vec<DrawnWorkload> = ids.into_iter().map(workload).collect();
        all.order_by_cached_key(|it| {
            let verdict = it.after.map_or(Verdict::Schedulable, |standing| standing.verdict);
            let changes = before.is_some() && it.before != it.after;
            (Reverse((verdict, is_named(it.id), changes)), it.id.namespace, it.id.name)
        });
        Self { indexes: all.iter().enumerate().map(|(index, workload)| (workload.id, index)).collect(), all }
    }

    pub fn index(&self, id: ObjectKey) -> Option<usize> {
        self.indexes.get(&id).copied()
    }
}

impl Standing {
    pub fn of(outcome: &Outcome) -> Self {
        Self { verdict: outcome.verdict, desired: outcome.desired, placed: outcome.placed() }
    }

    pub fn pending(self) -> u32 {
        self.desired.saturating_sub(self.placed)
    }
}
