//! Which workloads Kueue manages, and in which queue: pkg/controller/jobframework/defaults.go, and each kind's webhook
//! under pkg/controller/jobs.

use std::cell::LazyCell;
use std::sync::Arc;

use super::settings::Settings;
use crate::kube::AdmissionUnit::{self, Pod, PodGroup, Replica, Whole};
use crate::kube::{Controller, Object, ObjectKey, ObjectStore, QueueRequest, RunningPod, Sym, Workload, queue_label};
use crate::syntax::yaml::Field;

struct Integration {
    group: &'static str,
    kind: &'static str,
    /// As Kueue's configuration lists it.
    name: &'static str,
    unit: AdmissionUnit,
    gates_pods: bool,
}

const fn suspends(group: &'static str, kind: &'static str, name: &'static str) -> Integration {
    Integration { group, kind, name, unit: Whole, gates_pods: false }
}

const fn gates(group: &'static str, kind: &'static str, name: &'static str, unit: AdmissionUnit) -> Integration {
    Integration { group, kind, name, unit, gates_pods: true }
}

/// It also takes the pods of any other controller whose template has the label.
const PLAIN_PODS: Integration = gates("", "Pod", "pod", Pod);

const INTEGRATIONS: [Integration; 19] = [
    PLAIN_PODS,
    gates("apps", "Deployment", "deployment", Pod),
    gates("apps", "StatefulSet", "statefulset", Whole),
    gates("leaderworkerset.x-k8s.io", "LeaderWorkerSet", "leaderworkerset.x-k8s.io/leaderworkerset", Replica),
    suspends("batch", "Job", "batch/job"),
    suspends("batch", "CronJob", "batch/job"),
    // KEDA copies its labels to each of its Jobs.
    Integration { unit: Replica, ..suspends("keda.sh", "ScaledJob", "batch/job") },
    suspends("jobset.x-k8s.io", "JobSet", "jobset.x-k8s.io/jobset"),
    suspends("kubeflow.org", "JAXJob", "kubeflow.org/jaxjob"),
    suspends("kubeflow.org", "MPIJob", "kubeflow.org/mpijob"),
    suspends("kubeflow.org", "PaddleJob", "kubeflow.org/paddlejob"),
    suspends("kubeflow.org", "PyTorchJob", "kubeflow.org/pytorchjob"),
    suspends("kubeflow.org", "TFJob", "kubeflow.org/tfjob"),
    suspends("kubeflow.org", "XGBoostJob", "kubeflow.org/xgboostjob"),
    suspends("ray.io", "RayCluster", "ray.io/raycluster"),
    suspends("ray.io", "RayJob", "ray.io/rayjob"),
    suspends("ray.io", "RayService", "ray.io/rayservice"),
    suspends("sparkoperator.k8s.io", "SparkApplication", "sparkoperator.k8s.io/sparkapplication"),
    suspends("trainer.kubeflow.org", "TrainJob", "trainer.kubeflow.org/trainjob"),
];

const DEFAULT_QUEUE: &str = "default";
/// apis/config/v1beta2/defaults.go
const UNMANAGED_NAMESPACES: [&str; 2] = ["kube-system", "kueue-system"];

/// Gives each workload that Kueue manages its request. Such a Job runs even if it is suspended, and takes turns.
pub fn add_requests(workloads: &mut [&mut Workload], store: &ObjectStore) {
    let settings = LazyCell::new(|| Settings::read(store));
    let has_queues = store.all("LocalQueue").next().is_some();
    for workload in workloads.iter_mut().filter(|workload| workload.controller != Controller::DaemonSet) {
        let id = workload.id;
        let owner = workload.operated.as_ref().map_or(&workload.object, |operated| &operated.resource);
        let has_default = has_queues
            && !UNMANAGED_NAMESPACES.contains(&id.namespace.as_str())
            && store.get("LocalQueue", &id.namespace, DEFAULT_QUEUE).found().is_some();
        let Some((integration, label)) = integration_of(workload, owner, has_default) else { continue };
        let is_enabled = settings.enables(integration.name);
        if is_enabled == Some(false) {
            continue;
        }
        let mut request = request(workload, owner, integration, label);
        // A label shows that Kueue is meant to manage the kind. On a Job's template it is more often misplaced.
        let is_meant = label.is_some() && !workload.controller.finishes();
        if integration.gates_pods && !is_meant && is_enabled.is_none() {
            request.assumed_integration = Some(integration.name);
        }
        if !integration.gates_pods && !workload.made_by_operator {
            workload.replicas = workload.replicas_when_resumed();
        }
        workload.transient |= request.ends;
        workload.pod.queue = Some(Arc::new(request));
    }
}

/// With the label that names the queue, unless that is the default one.
fn integration_of<'a>(
    workload: &'a Workload,
    owner: &'a Object,
    has_default: bool,
) -> Option<(&'static Integration, Option<Field<'a>>)> {
    let own = INTEGRATIONS.iter().find(|it| workload.id.kind == it.kind && workload.id.group == it.group);
    match (own, queue_label(metadata(owner)), queue_label(workload.template().get("metadata"))) {
        (Some(own), Some(label), _) => Some((own, Some(label))),
        (Some(own), None, _) if has_default => Some((own, None)),
        (_, _, Some(label)) => Some((&PLAIN_PODS, Some(label))),
        _ if has_default => Some((&PLAIN_PODS, None)),
        _ => None,
    }
}

fn request(workload: &Workload, owner: &Arc<Object>, by: &Integration, label: Option<Field<'_>>) -> QueueRequest {
    let is_pod = workload.controller == Controller::Pod;
    let number =
        workload.operated.as_ref().and_then(|it| workload.id.name.as_str().strip_prefix(it.part.name.as_str()));
    let (batch, unit) = match pod_group(owner.at("metadata")) {
        // A group whose leader and workers are workloads of their own.
        _ if by.unit == Replica && number.is_some_and(|number| !number.is_empty()) => {
            let name = format!("{}{}", workload.owner().name, number.unwrap_or_default()).into();
            (ObjectKey { name, ..workload.id }, Whole)
        }
        Some(group) if is_pod => (ObjectKey { kind: "PodGroup".into(), name: group, ..workload.id }, PodGroup),
        _ if workload.made_by_operator && by.unit != Pod => (workload.owner(), by.unit),
        _ => (workload.id, by.unit),
    };
    let pod_ends = is_pod && matches!(workload.pod_spec().get("restartPolicy").text(), "Never" | "OnFailure");
    QueueRequest {
        name: label.map_or_else(|| DEFAULT_QUEUE.into(), Field::sym),
        location: label.map_or_else(|| owner.name_location(), Field::location),
        owner: Arc::clone(owner),
        batch,
        unit,
        gates_pods: by.gates_pods,
        ends: workload.controller.finishes() || pod_ends,
        is_staged: workload.transient,
        assumed_integration: None,
    }
}

/// Where Kueue reads an object's labels and annotations. It manages a CronJob's Jobs, and not the CronJob.
pub fn metadata(owner: &Object) -> Field<'_> {
    owner.at(if owner.is("CronJob") { "spec.jobTemplate.metadata" } else { "metadata" })
}

/// The group that a plain pod names: pkg/controller/jobs/pod/constants.
fn pod_group(metadata: Field<'_>) -> Option<Sym> {
    ["labels", "annotations"].iter().find_map(|list| metadata.get(list).get("kueue.x-k8s.io/pod-group-name").name())
}

/// Whether Kueue has labelled the pod.
pub fn is_queued(pod: &RunningPod) -> bool {
    pod.pod.labels.iter().any(|(key, _)| key.starts_with("kueue.x-k8s.io/"))
}
