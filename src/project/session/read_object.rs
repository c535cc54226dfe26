//! One object of a source, once it has been read for a target.

use std::sync::Arc;

use crate::kube::{ApplyMethod, Object, ObjectKey, Workload};
use crate::syntax::Location;

#[derive(Clone)]
pub struct ReadObject {
    /// With its variables filled in.
    pub object: Arc<Object>,
    pub id: ObjectKey,
    /// Each with the placeholders that decide its placement.
    pub workloads: Vec<(Workload, Vec<Location>)>,
    /// It seems to make pods, but has no workloads.
    pub hides_pods: bool,
    pub is_controller: bool,
    pub has_name: bool,
    /// `None` if it is not sent to the API server, or is itself a workload.
    pub method: Option<ApplyMethod>,
}
