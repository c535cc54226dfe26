//! The parts of a pod that a mutation can reach.

use self::PodPart::*;

use crate::syntax::order::Order;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PodPart {
    Tolerations,
    /// The node selector, the node affinity and the node's name.
    NodeSelection,
    /// Pod affinity, anti-affinity and topology spread.
    PodAffinity,
    Resources,
    HostPorts,
    /// Volumes and devices.
    Claims,
    Security,
    /// The scheduler's name, and scheduling gates.
    Scheduler,
    Priority,
    /// The service account and the runtime class.
    References,
    /// Of the workload, rather than of its pod.
    Replicas,
    Metadata,
    /// Only a validating policy reads it.
    Other,
}

/// Paths from the pod, without the indexes of lists. `containers` stands for the init containers too.
const FIELDS: [(&str, &[PodPart]); 27] = [
    ("metadata", &[Metadata]),
    ("spec/affinity/nodeAffinity", &[NodeSelection]),
    ("spec/affinity/podAffinity", &[PodAffinity]),
    ("spec/affinity/podAntiAffinity", &[PodAffinity]),
    ("spec/containers/ports/hostPort", &[HostPorts, Security]),
    ("spec/containers/resources", &[Resources]),
    ("spec/containers/securityContext", &[Security]),
    ("spec/hostIPC", &[Security]),
    ("spec/hostNetwork", &[HostPorts, Security]),
    ("spec/hostPID", &[Security]),
    ("spec/hostUsers", &[Security]),
    ("spec/nodeName", &[NodeSelection]),
    ("spec/nodeSelector", &[NodeSelection]),
    ("spec/overhead", &[Resources]),
    ("spec/priority", &[Priority]),
    ("spec/priorityClassName", &[Priority]),
    ("spec/resourceClaims", &[Claims]),
    ("spec/resources", &[Resources]),
    ("spec/runtimeClassName", &[References, Tolerations]),
    ("spec/schedulerName", &[Scheduler]),
    ("spec/schedulingGates", &[Scheduler]),
    ("spec/securityContext", &[Security]),
    ("spec/serviceAccountName", &[References]),
    ("spec/tolerations", &[Tolerations]),
    ("spec/topologySpreadConstraints", &[PodAffinity]),
    ("spec/volumes/hostPath", &[Security]),
    ("spec/volumes/persistentVolumeClaim", &[Claims]),
];

/// The steps from a workload to its pod template. A pod's own `spec` has none of these keys.
const TO_TEMPLATE: [&str; 3] = ["spec", "jobTemplate", "template"];
const COUNTS: [&str; 4] = ["replicas", "parallelism", "completions", "suspend"];

impl PodPart {
    /// The parts that a change at this JSON pointer into a workload or a pod can alter. A `*` is any key.
    pub fn reached_by(pointer: &str) -> Vec<Self> {
        let mut steps: Vec<&str> = Vec::new();
        for step in pointer.split('/').filter(|step| !step.is_empty()) {
            let is_in_list = matches!(steps.last(), Some(&("containers" | "ports" | "volumes")));
            if step == "template" && steps.iter().all(|step| TO_TEMPLATE.contains(step)) {
                steps.clear();
            } else if !is_in_list || step.starts_with(char::is_alphabetic) {
                steps.push(if step == "initContainers" { "containers" } else { step });
            }
        }
        let leads_to_template = |steps: &[&str]| steps.iter().all(|step| TO_TEMPLATE.contains(step));
        match steps.split_last() {
            Some((last, above)) if COUNTS.contains(last) && leads_to_template(above) => return vec![Replicas],
            _ if leads_to_template(&steps) => steps.clear(),
            _ => {}
        }
        let overlaps = |field: &str| field.split('/').zip(&steps).all(|(own, step)| own == *step || step.contains('*'));
        let mut parts: Vec<Self> =
            FIELDS.iter().filter(|(field, _)| overlaps(field)).flat_map(|(_, parts)| parts.iter().copied()).collect();
        parts.order();
        parts.dedup();
        if parts.is_empty() { vec![Other] } else { parts }
    }

    /// The keys under which it is written.
    pub fn keys(self) -> impl Iterator<Item = &'static str> {
        let fields = FIELDS.iter().filter(move |(_, parts)| parts.contains(&self));
        fields.filter_map(|(field, _)| field.rsplit('/').next())
    }

    /// Whether a change to it can keep a pod from every node.
    pub fn can_block(self) -> bool {
        !matches!(self, Tolerations | Security | Metadata | Other)
    }
}

#[cfg(test)]
mod tests {
    use super::PodPart::{self, *};

    #[test]
    fn a_pointer_reaches_what_lies_above_and_below_it() {
        let cases: [(&str, &[PodPart]); 9] = [
            ("/spec/tolerations/-", &[Tolerations]),
            ("/spec/template/spec/nodeSelector/*", &[NodeSelection]),
            ("/spec/jobTemplate/spec/template/spec/affinity", &[NodeSelection, PodAffinity]),
            ("/spec/initContainers/*/resources/limits/cpu", &[Resources]),
            ("/spec/containers/-", &[Resources, HostPorts, Security]),
            ("/spec/containers/0/env/-", &[Other]),
            ("/metadata/labels/template", &[Metadata]),
            ("/spec/replicas", &[Replicas]),
            ("/spec/volumes/emptyDir", &[Other]),
        ];
        for (pointer, parts) in cases {
            assert_eq!(PodPart::reached_by(pointer), parts, "{pointer}");
        }
        for pointer in ["*", "/spec/*", "/spec/template"] {
            assert!(PodPart::reached_by(pointer).contains(&Tolerations), "{pointer}");
        }
    }
}
