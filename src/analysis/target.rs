//! What is simulated together.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::certainty::Unknown;
use super::earlier_work::EarlierWork;
use super::issue::Issue;
use crate::cluster::Inventory;
use crate::kube::{AppliedObject, Object, ObjectKey, OfferedDefinitions, Sym, Workload};

/// Objects that are applied to one cluster together.
#[derive(Clone, Debug)]
pub struct Target {
    pub name: String,
    /// For objects that name none.
    pub namespace: Sym,
    pub inventory: Option<Arc<Inventory>>,
    /// No two have the same id.
    pub workloads: Vec<Workload>,
    /// Its other objects: claims, quotas, classes, policies, Services.
    pub objects: Vec<Arc<Object>>,
    /// Those of `objects` that it applies itself and reports on, custom resources included. The rest are context.
    pub applied: Vec<AppliedObject>,
    /// What may change one of `applied` before it is applied.
    pub applied_unknowns: FxHashMap<ObjectKey, Unknown>,
    /// `applied` as it was before the change, where `--since` tells.
    pub previous_applied: Vec<AppliedObject>,
    /// Those of other targets, and of charts' `crds` folders.
    pub offered_definitions: OfferedDefinitions,
    /// A source of any target with the same inventory, that was not read and may upgrade its definitions.
    pub unread_source: Option<Unknown>,
    /// The workloads as they were before the change, where `--since` tells.
    pub previous: Vec<Workload>,
    /// What was found while the sources were read. A workload that one of them leaves undecided is not simulated.
    pub issues: Vec<Issue>,
    /// What is not known about the target as a whole. Each bears on some of its errors.
    pub unknowns: Vec<Unknown>,
    /// Kept only for an editor.
    pub earlier_work: Option<Arc<EarlierWork>>,
}
