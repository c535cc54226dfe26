//! One thing that is wrong, as data. `diagnostics::describe` puts it into words.

use std::mem::{Discriminant, discriminant};
use std::sync::Arc;

use super::cause::{Cause, InputProblem, NoScaleUp, Obstacle};
use super::certainty::{Certainty, Unknown};
use crate::kube::violation::ViolationIdentity;
use crate::kube::{Gang, ObjectKey, PolicyChange, Sym, Workload};
use crate::scheduler::scale_up::Estimate;
use crate::syntax::Span;

#[derive(Clone, Debug)]
pub struct Issue {
    /// The workloads that it affects, or one of `Target::applied`. The finding points at the first. It may be empty.
    pub subjects: Vec<ObjectKey>,
    pub cause: Cause,
    pub certainty: Certainty,
    pub context: Context,
}

/// The circumstances in which an issue arises.
#[derive(Clone, Debug, Default)]
pub struct Context {
    pub when: When,
    /// Why new nodes don't help, on a cluster that grows or might.
    pub no_scale_up: Option<NoScaleUp>,
    /// Set if the cause gives the bottom of this range, and the top would not help.
    pub estimate: Option<Box<Estimate>>,
    /// For `what-if --each`: the domains, each of whose loss leads to the issue.
    pub without: Vec<Sym>,
    /// Some of those losses are less harmful than the one that the cause describes.
    pub is_worst_case: bool,
    /// The mutating policies that changed what the issue is about.
    pub changed_by: Vec<PolicyChange>,
    /// The keys of the manifest that stand for the fields which those policies added.
    pub added_under: Vec<Span>,
    /// It arises with only this gang's minimum, and so keeps all its pods waiting.
    pub gang: Option<Arc<Gang>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum When {
    #[default]
    Now,
    /// The workload makes no pods now: it has no replicas, or is suspended.
    ScaledUpFromZero,
    /// Its pods keep running, and meet the issue only when they are replaced.
    Restart,
}

/// Equal for the same issue in two predictions, even if its numbers and nodes differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IssueKey {
    pub object: Option<ObjectKey>,
    cause: Discriminant<Cause>,
    detail: KeyDetail,
    when: When,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum KeyDetail {
    None,
    /// With the resource, for a shortage.
    Obstacle(Discriminant<Obstacle>, Option<Sym>),
    Violation(ViolationIdentity),
    Unknown(Discriminant<Unknown>),
}

/// About a document that is no workload.
impl From<InputProblem> for Issue {
    fn from(problem: InputProblem) -> Self {
        Self::proven([], Cause::Input(Box::new(problem)))
    }
}

impl Issue {
    pub fn proven(subjects: impl IntoIterator<Item = ObjectKey>, cause: Cause) -> Self {
        Self { subjects: Vec::from_iter(subjects), cause, certainty: Certainty::Proven, context: Context::default() }
    }

    /// The verdicts of `first` and of `others` depend on the unknown.
    pub fn undecided(first: &Workload, others: impl IntoIterator<Item = ObjectKey>, unknown: Unknown) -> Self {
        let subjects = std::iter::once(first.id).chain(others);
        Self::proven(subjects, Cause::Undecided(Arc::new(first.clone()))).assuming(unknown)
    }

    pub fn in_some_order(self) -> Self {
        Self { certainty: Certainty::InSomeOrder, ..self }
    }

    /// The same issue, which now rests on one more unknown.
    pub fn assuming(mut self, unknown: Unknown) -> Self {
        match &mut self.certainty {
            Certainty::Assumes(unknowns) => unknowns.push(unknown),
            Certainty::Proven | Certainty::InSomeOrder => self.certainty = Certainty::Assumes(vec![unknown]),
        }
        self
    }

    pub fn when(mut self, when: When) -> Self {
        self.context.when = when;
        self
    }

    pub fn subject(&self) -> Option<ObjectKey> {
        self.subjects.first().copied()
    }

    pub fn key(&self) -> IssueKey {
        match &self.cause {
            Cause::BlockedDrain(drain) => self.key_for(Some(drain.budget)),
            _ => self.key_for(self.subject()),
        }
    }

    /// A scale-up is new if any of its workloads did not need one before, so it has a key for each.
    pub fn keys(&self) -> Vec<IssueKey> {
        match &self.cause {
            Cause::NeedsScaleUp(_) => self.subjects.iter().map(|&id| self.key_for(Some(id))).collect(),
            _ => vec![self.key()],
        }
    }

    /// The key that the issue would have if this were its first subject.
    pub fn key_for(&self, object: Option<ObjectKey>) -> IssueKey {
        let detail = match (&self.cause, &self.certainty) {
            (Cause::Violation(violation), _) => KeyDetail::Violation(violation.identity()),
            (Cause::Undecided(_), Certainty::Assumes(unknowns)) => KeyDetail::Unknown(discriminant(&unknowns[0])),
            (Cause::Pending(pod), Certainty::Proven | Certainty::Assumes(_)) => {
                match pod.nearest.as_ref().map(|nearest| &nearest.obstacles[0]) {
                    Some(obstacle @ Obstacle::ShortOf(short)) => {
                        KeyDetail::Obstacle(discriminant(obstacle), Some(short.name))
                    }
                    Some(obstacle) => KeyDetail::Obstacle(discriminant(obstacle), None),
                    None => KeyDetail::None,
                }
            }
            _ => KeyDetail::None,
        };
        IssueKey { object, cause: discriminant(&self.cause), detail, when: self.context.when }
    }
}
