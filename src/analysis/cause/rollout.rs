//! Problems that come with more pods than a workload's count: rolling updates and autoscalers.

use std::sync::Arc;

use super::pending::PendingPod;
use crate::kube::admission::QuotaRoom;
use crate::kube::{Pace, Workload};
use crate::syntax::Location;

#[derive(Clone, Debug)]
pub struct Rollout {
    pub workload: Arc<Workload>,
    pub desired: u32,
    pub pace: Pace,
}

/// What keeps the next pod out.
#[derive(Clone, Debug)]
pub enum Blocker {
    Nodes(Arc<PendingPod>),
    Quota(QuotaRoom),
}

/// Only `fitting` pods fit, of a HorizontalPodAutoscaler's maximum.
#[derive(Clone, Debug)]
pub struct AutoscalerLimit {
    pub max_replicas: u32,
    /// False if it is a default.
    pub is_stated: bool,
    /// Otherwise each replica is a group of pods.
    pub counts_pods: bool,
    pub location: Location,
    pub fitting: u32,
    pub blocker: Blocker,
}
