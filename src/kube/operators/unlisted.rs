//! Guesses whether an object of a kind that is not in the table makes pods.

use super::entry::group_of;
use super::references::References;
use crate::kube::{Object, is_custom_group};
use crate::syntax::yaml::Field;

/// Policies quote pods in order to match them.
const POLICY_GROUPS: [&str; 3] = ["gatekeeper.sh", "kubewarden.io", "kyverno.io"];
/// Their images, sizes and replicas are of machines and cloud services.
const INFRASTRUCTURE_GROUPS: [&str; 9] = [
    "cluster.x-k8s.io",
    "cnrm.cloud.google.com",
    "crossplane.io",
    "karpenter.sh",
    "kops.k8s.io",
    "machine.openshift.io",
    "metal3.io",
    "services.k8s.aws",
    "upbound.io",
];
/// Kinds whose names end in one of these replicate data, or describe the pods of another object.
const PODLESS_ENDINGS: [&str; 14] = [
    "Autoscaler",
    "Bucket",
    "Flavor",
    "Image",
    "ImageRepository",
    "Index",
    "KeyValue",
    "PodGroup",
    "Queue",
    "ScaledObject",
    "Stream",
    "Table",
    "Topic",
    "Volume",
];
/// Kinds whose names end in one of these run pods, however little their spec says.
const POD_ENDINGS: [&str; 17] = [
    "AppWrapper",
    "Beat",
    "Cluster",
    "DaemonSet",
    "Deployment",
    "InferenceGraph",
    "InferenceService",
    "Job",
    "Notebook",
    "Pooler",
    "PrometheusAgent",
    "Run",
    "SparkApplication",
    "StatefulSet",
    "VirtualMachine",
    "VirtualMachineInstance",
    "Workflow",
];

pub fn holds_pods(object: &Object) -> bool {
    let (group, spec) = (group_of(object), object.at("spec"));
    let is_among = |groups: &[&str]| groups.iter().any(|known| group.ends_with(known));
    let is_runtime = References::takes(object) && object.kind.ends_with("Runtime");
    if !is_custom_group(group) || is_among(&POLICY_GROUPS) || is_runtime {
        false
    } else if PODLESS_ENDINGS.iter().any(|ending| object.kind.ends_with(ending)) {
        lists_containers(spec)
    } else {
        let is_named_so = POD_ENDINGS.iter().any(|ending| object.kind.ends_with(ending));
        has_container(spec) || ((is_named_so || is_sized(spec)) && !is_among(&INFRASTRUCTURE_GROUPS))
    }
}

fn is_sized(spec: Field<'_>) -> bool {
    let is_counted = ["size", "count"].iter().any(|key| spec.get(key).int().is_some());
    ["workloadRef", "daemonSet", "statefulSet"].iter().any(|key| spec.get(key).is_set())
        || (spec.get("deployment").is_set() && spec.get("version").is_set())
        || (is_counted && (spec.get("version").is_set() || spec.get("nodeSelector").is_set()))
        || spec.entries().any(|entry| describes_pods(entry) || entry.1.entries().any(describes_pods))
}

/// Operators have their own names for these fields, such as `numberOfInstances` and `cpuRequest`.
fn describes_pods((key, value): (&str, Field<'_>)) -> bool {
    let key = key.to_ascii_lowercase();
    let is_scalar = value.int().is_some() || value.str().is_some();
    if key.ends_with("resources") {
        ["requests", "limits", "cpu", "memory"].iter().any(|part| value.get(part).is_set())
    } else if key.ends_with("image") {
        value.str().is_some() || value.get("repository").is_set()
    } else if key == "instances" {
        value.is_set()
    } else {
        let endings = ["replicas", "replicacount", "instances", "cpurequest", "memoryrequest"];
        is_scalar && endings.iter().any(|ending| key.ends_with(ending))
    }
}

fn lists_containers(field: Field<'_>) -> bool {
    field.get("containers").items().any(|container| container.get("image").is_set())
        || field.entries().any(|(_, value)| lists_containers(value))
}

fn has_container(field: Field<'_>) -> bool {
    let is_pod_field = |(key, value): (&str, Field<'_>)| match key {
        "containers" => value.items().len() > 0,
        "container" | "script" => value.get("image").is_set(),
        "steps" => value.items().any(|step| step.get("image").is_set()),
        "nodeSets" | "podTemplate" | "predictor" | "tolerations" => true,
        _ => false,
    };
    field.entries().any(|entry| is_pod_field(entry) || has_container(entry.1)) || field.items().any(has_container)
}
