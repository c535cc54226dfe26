//! Workloads that Kueue admits together, as the pod sets that it sees: `PodSets` of each kind in pkg/controller/jobs.

use std::collections::BTreeMap;

use crate::kube::kueue::{Settings, TopologyRequest};
use crate::kube::{
    AdmissionUnit, Labels, NodeTerm, ObjectKey, Pod, Quantity, QueueRequest, Resources, Sym, Toleration, Workload,
};

pub struct Batch<'a> {
    pub request: &'a QueueRequest,
    /// Each with its index among all workloads.
    pub parts: Vec<(usize, &'a Workload)>,
    /// Those of one replica.
    pub pod_sets: Vec<QueuedPods<'a>>,
    /// How many copies of the pod sets there are. Each is admitted by itself, and all hold their quota at once.
    pub replicas: u32,
}

#[derive(Clone)]
pub struct QueuedPods<'a> {
    /// The first of the workloads that make these pods.
    pub workload: &'a Workload,
    pub indexes: Vec<usize>,
    pub count: u32,
    pub shape: PodShape,
    pub topology: Option<TopologyRequest>,
}

/// What Kueue reads of one pod.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PodShape {
    pub requests: Resources,
    pub node_selector: Labels,
    pub node_terms: Option<Vec<NodeTerm>>,
    pub tolerations: Vec<Toleration>,
}

impl<'a> Batch<'a> {
    pub fn all(workloads: &'a [Workload]) -> Vec<Self> {
        let mut batches: BTreeMap<ObjectKey, Self> = BTreeMap::new();
        for (index, workload) in workloads.iter().enumerate() {
            if let Some(request) = workload.pod.queue.as_deref() {
                let new = || Self { request, parts: Vec::new(), pod_sets: Vec::new(), replicas: 1 };
                batches.entry(request.batch).or_insert_with(new).parts.push((index, workload));
            }
        }
        batches.values_mut().for_each(Self::add_pod_sets);
        batches.into_values().collect()
    }

    fn add_pod_sets(&mut self) {
        let (request, is_idle) = (self.request, self.is_idle());
        let replicas = match request.unit {
            _ if is_idle => 1,
            AdmissionUnit::Pod => self.parts[0].1.replicas,
            AdmissionUnit::Replica => {
                let stated =
                    ["spec.replicas", "spec.minReplicaCount"].iter().find_map(|path| request.owner.at(path).int());
                stated.and_then(|count| u32::try_from(count).ok()).unwrap_or(1).max(1)
            }
            AdmissionUnit::Whole | AdmissionUnit::PodGroup => 1,
        };
        self.replicas = if request.ends { 1 } else { replicas };
        for &(index, workload) in &self.parts {
            // One pod is tried of a workload that makes none now.
            let count = if is_idle { 1 } else { workload.replicas.div_ceil(replicas) };
            let shape = PodShape::read(workload, request.gates_pods);
            let is_same = |known: &&mut QueuedPods<'_>| match request.unit {
                AdmissionUnit::PodGroup => known.shape == shape,
                // A leader with no template of its own is one more worker.
                AdmissionUnit::Replica => known.workload.pod_spec().span() == workload.pod_spec().span(),
                AdmissionUnit::Whole | AdmissionUnit::Pod => false,
            };
            if let Some(known) = self.pod_sets.iter_mut().find(is_same) {
                known.count = known.count.saturating_add(count);
                known.indexes.push(index);
            } else {
                let topology = TopologyRequest::read(workload.template().at("metadata.annotations"));
                self.pod_sets.push(QueuedPods { workload, indexes: vec![index], count, shape, topology });
            }
        }
    }

    pub fn is_idle(&self) -> bool {
        self.parts.iter().all(|(_, workload)| workload.replicas == 0)
    }

    pub fn ids(&self) -> impl Iterator<Item = ObjectKey> {
        self.parts.iter().map(|(_, workload)| workload.id)
    }
}

impl QueuedPods<'_> {
    /// Whether both need the same room in a topology.
    pub fn is_like(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|pods| pods.topology.as_ref().map(|it| (it.required, &it.slices, it.group)));
        self.count == other.count && own == others && self.shape == other.shape
    }

    /// What all these pods count against quotas: pkg/workload/workload.go.
    pub fn usage(&self, settings: &Settings) -> Resources {
        let counted = self.shape.requests.iter().filter(|(name, _)| !settings.excludes(name));
        let pods = (Sym::from("pods"), Quantity::from_units(1));
        counted.chain([pods]).map(|(name, amount)| (name, amount.times(self.count.into()))).collect()
    }
}

impl PodShape {
    /// Where Kueue sees only the template, it knows nothing of the sidecars and tolerations that a pod gets later.
    fn read(workload: &Workload, sees_pods: bool) -> Self {
        let pod = &workload.pod;
        let (mut requests, mut tolerations) = (pod.requests(), pod.tolerations.clone());
        if !sees_pods {
            let spec = workload.template().get("spec");
            tolerations = spec.get("tolerations").items().map(Toleration::read).collect();
            let names: Vec<Sym> = Pod::container_fields(spec).map(|(field, _)| field.get("name").sym()).collect();
            if names.len() < pod.containers.len() {
                let mut written = Pod::clone(pod);
                written.containers.retain(|container| names.contains(&container.name));
                requests = written.requests();
            }
        }
        let (node_selector, node_terms) = (pod.node_selector.clone(), pod.node_affinity.required.clone());
        Self { requests, node_selector, node_terms, tolerations }
    }
}
