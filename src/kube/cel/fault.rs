//! Why an expression has no value.

use super::origin::Origin;
use crate::kube::Sym;

#[derive(Clone, Debug, PartialEq)]
pub enum CelFailure {
    /// It fails in Kubernetes too.
    Error(String),
    /// It can't be evaluated offline, or runs past the cost limit.
    Unknown(String),
}

pub(super) fn too_deep() -> CelFailure {
    CelFailure::Unknown("it is nested too deeply".to_owned())
}

/// A failure, and the field that led to it.
#[derive(Clone, Debug)]
pub struct Fault {
    pub failure: CelFailure,
    pub origin: Option<Origin>,
    kind: FaultKind,
}

/// What the evaluator needs to know of a fault, so that it never reads the message.
#[derive(Clone, Copy, Debug, PartialEq)]
enum FaultKind {
    PastCostLimit,
    /// It read a `Data::Unknown` with this description.
    UnknownValue(Sym),
    Other,
}

impl From<CelFailure> for Fault {
    fn from(failure: CelFailure) -> Self {
        Self { failure, origin: None, kind: FaultKind::Other }
    }
}

impl Fault {
    pub fn error(message: impl Into<String>) -> Self {
        CelFailure::Error(message.into()).into()
    }

    pub fn unknown(reason: impl Into<String>) -> Self {
        CelFailure::Unknown(reason.into()).into()
    }

    pub(super) fn depending_on(what: &str) -> Self {
        Self { kind: FaultKind::UnknownValue(what.into()), ..Self::unknown(format!("it depends on {what}")) }
    }

    /// What was given to `depending_on`.
    pub(super) fn dependency(&self) -> Option<&'static str> {
        if let FaultKind::UnknownValue(what) = self.kind { Some(what.as_str()) } else { None }
    }

    pub(super) fn or_at(self, origin: Option<Origin>) -> Self {
        Self { origin: self.origin.or(origin), ..self }
    }

    pub(super) fn is_past_cost_limit(&self) -> bool {
        self.kind == FaultKind::PastCostLimit
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self.failure, CelFailure::Unknown(_))
    }
}

/// What is left of the cost limit.
pub(super) struct CostBudget(pub usize);

impl CostBudget {
    pub(super) fn spend(&mut self, cost: usize) -> Result<(), Fault> {
        self.0 = self.0.saturating_sub(cost);
        if self.0 == 0 {
            return Err(Fault { kind: FaultKind::PastCostLimit, ..Fault::unknown("it runs past the cost limit") });
        }
        Ok(())
    }

    /// For text that is read or made.
    pub(super) fn spend_bytes(&mut self, bytes: usize) -> Result<(), Fault> {
        self.spend(bytes / 10)
    }
}
