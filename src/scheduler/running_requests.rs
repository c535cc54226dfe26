//! What the running pods request, and their priorities.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use index_vec::{IndexVec, index_vec};

use super::amounts::{Columns, PodRequests};
use super::ids::{HostId, RunningPodId};
use super::memo::Memo;
use crate::kube::{ObjectStore, Pod, RunningPod, Sym};
use crate::syntax::order::Order;
use crate::syntax::parallel::Parallel;

/// The pods of a pod set, or one running pod.
pub struct Group {
    pub pod: Arc<Pod>,
    /// Shared between equal requests, to save memory.
    pub requests: Arc<PodRequests>,
    pub priority: i32,
}

impl Group {
    pub fn each<'p>(pods: impl Iterator<Item = &'p Arc<Pod>>, columns: &Columns, store: &ObjectStore) -> Vec<Self> {
        let group = |known: &mut Memo<PodRequests, Arc<PodRequests>>, pod: &Arc<Pod>| Self {
            pod: Arc::clone(pod),
            requests: known.share(columns.requests(pod)),
            priority: priority(pod, store),
        };
        pods.par_map_init(Memo::default, group)
    }
}

pub struct RunningRequests {
    pub groups: IndexVec<RunningPodId, Group>,
    /// The sum for the pods of each host.
    pub totals: IndexVec<HostId, PodRequests>,
    pub lowest_priority: Option<i32>,
    by_rank: IndexVec<HostId, OnceLock<Vec<RunningPodId>>>,
}

impl RunningRequests {
    pub fn new(
        pods: &[RunningPod],
        on_host: &IndexVec<HostId, Vec<RunningPodId>>,
        columns: &Columns,
        store: &ObjectStore,
    ) -> Self {
        let groups = Group::each(pods.iter().map(|running| &running.pod), columns, store);
        let groups: IndexVec<RunningPodId, Group> = IndexVec::from_vec(groups);
        let total = |pods: &Vec<RunningPodId>| PodRequests::sum(pods.iter().map(|&pod| &*groups[pod].requests));
        Self {
            totals: on_host.iter().map(total).collect(),
            lowest_priority: groups.iter().map(|group| group.priority).min(),
            by_rank: index_vec![OnceLock::new(); on_host.len()],
            groups,
        }
    }

    /// The host's pods, in the order in which preemption spares them: by priority, and then the oldest first. Names
    /// stand in for ages, so that the inventory's order has no say.
    pub fn by_rank(&self, host: HostId, on_host: &[RunningPodId], pods: &[RunningPod]) -> &[RunningPodId] {
        self.by_rank[host].get_or_init(|| {
            let mut ranked = on_host.to_vec();
            ranked.order_by_key(|&pod| (Reverse(self.groups[pod].priority), &pods[pod.index()].name));
            ranked
        })
    }
}

/// A pod that was written by hand names its class, and lacks the number that the server fills in.
fn priority(pod: &Pod, store: &ObjectStore) -> i32 {
    match pod.priority_class {
        Some(class) if pod.priority == 0 => class_value(class, store),
        _ => pod.priority,
    }
}

pub fn class_value(class: Sym, store: &ObjectStore) -> i32 {
    match class.as_str() {
        "system-cluster-critical" => Pod::CRITICAL,
        "system-node-critical" => Pod::CRITICAL + 1000,
        class => {
            let value = store.get("PriorityClass", "", class).found().and_then(|class| class.at("value").int());
            value.and_then(|value| value.try_into().ok()).unwrap_or(0)
        }
    }
}
