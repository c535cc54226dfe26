//! What becomes of a target's workloads.

use std::collections::BTreeMap;

use super::growth::PoolGrowth;
use super::issue::Issue;
use super::judge::judge;
use super::verdict::Verdict;
use crate::kube::{ObjectKey, Sym, Workload};
use crate::syntax::Location;
use crate::syntax::order::Order;

#[derive(Clone, Debug, Default)]
pub struct Prediction {
    /// Sorted by id.
    pub outcomes: Vec<Outcome>,
    pub issues: Vec<Issue>,
    /// The pools that add nodes.
    pub growth: Vec<PoolGrowth>,
}

/// What becomes of one workload.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub id: ObjectKey,
    /// Empty until the prediction becomes part of a report.
    pub target: String,
    /// Of its name.
    pub location: Location,
    /// The worst of `without_issues` and the verdicts of its issues. `Prediction::new` sets it.
    pub verdict: Verdict,
    pub without_issues: Verdict,
    pub desired: u32,
    /// Pods by node, in one order of events that Kubernetes could take.
    pub nodes: BTreeMap<Sym, u32>,
    /// The first sentence of the FailedScheduling event, where a pod stays Pending.
    pub scheduler_message: Option<String>,
    /// For `what-if`: the verdict and the pods placed before the change.
    pub before: Option<(Verdict, u32)>,
}

impl Prediction {
    /// Derives each outcome's verdict from the issues.
    pub fn new(mut outcomes: Vec<Outcome>, issues: Vec<Issue>) -> Self {
        outcomes.order_by_cached_key(|outcome| outcome.id);
        let mut worst = rustc_hash::FxHashMap::<ObjectKey, Verdict>::default();
        for issue in &issues {
            let verdict = judge(issue).verdict;
            for &id in &issue.subjects {
                worst.entry(id).and_modify(|known| *known = verdict.max(*known)).or_insert(verdict);
            }
        }
        for outcome in &mut outcomes {
            outcome.verdict = outcome.without_issues.max(*worst.get(&outcome.id).unwrap_or(&Verdict::Schedulable));
        }
        Self { outcomes, issues, growth: Vec::new() }
    }

    pub fn with_growth(self, growth: Vec<PoolGrowth>) -> Self {
        Self { growth, ..self }
    }

    /// Derives the verdicts again, after a change to the outcomes or the issues.
    pub fn rejudged(self) -> Self {
        Self::new(self.outcomes, self.issues).with_growth(self.growth)
    }

    /// Removes issues, and keeps the verdicts that they gave.
    pub fn hide_issues(&mut self, is_hidden: impl Fn(&Issue) -> bool) {
        for issue in self.issues.extract_if(.., |issue| is_hidden(issue)) {
            for &id in &issue.subjects {
                if let Some(outcome) = Outcome::find_mut(&mut self.outcomes, id) {
                    outcome.without_issues = outcome.without_issues.max(judge(&issue).verdict);
                }
            }
        }
    }

    pub fn outcome(&self, id: ObjectKey) -> Option<&Outcome> {
        Outcome::find(&self.outcomes, id)
    }

    pub fn errors(&self) -> impl Iterator<Item = &Issue> {
        self.issues.iter().filter(|issue| judge(issue).is_error())
    }
}

impl Outcome {
    /// With no pod on a node. `verdict` is the one it has if no issue names it.
    pub fn unplaced(workload: &Workload, verdict: Verdict) -> Self {
        Self {
            id: workload.id,
            target: String::new(),
            location: workload.object.name_location(),
            verdict,
            without_issues: verdict,
            desired: workload.replicas,
            nodes: BTreeMap::new(),
            scheduler_message: None,
            before: None,
        }
    }

    /// `sorted` is in the order of the ids.
    pub fn find(sorted: &[Self], id: ObjectKey) -> Option<&Self> {
        Self::position(sorted, id).map(|index| &sorted[index])
    }

    pub fn find_mut(sorted: &mut [Self], id: ObjectKey) -> Option<&mut Self> {
        Self::position(sorted, id).map(|index| &mut sorted[index])
    }

    fn position(sorted: &[Self], id: ObjectKey) -> Option<usize> {
        sorted.binary_search_by_key(&id, |outcome| outcome.id).ok()
    }

    pub fn placed(&self) -> u32 {
        self.nodes.values().sum()
    }

    pub fn pending(&self) -> u32 {
        self.desired.saturating_sub(self.placed())
    }
}
