//! OpenShift and OKD, on any cloud or on none.

use super::definition::{ManagedNodes, Platform};
use crate::kube::admission::openshift::{CONSTRAINTS, NODE_ENVIRONMENT};

pub static PLATFORM: Platform = Platform {
    service: "OpenShift",
    service_labels: &["node.openshift.io/", "machine.openshift.io/", "hypershift.openshift.io/"],
    service_marks: &[],
    // openshift/cluster-kube-apiserver-operator, bindata/assets/config/defaultconfig.yaml
    admission_plugins: &["PodNodeSelector", "PodTolerationRestriction", NODE_ENVIRONMENT, CONSTRAINTS],
    pool_labels: &["hypershift.openshift.io/nodePool"],
    spot_labels: &[],
    fixed_label_values: &[],
    temporary_taints: &[],
    gpu_label: None,
    karpenter_label_prefixes: &[],
    nodes: ManagedNodes {
        pool_name_labels: &[],
        open_labels: &["node.openshift.io/", "node-role.kubernetes.io/worker"],
        zone_labels: &[],
        taints_of_labels: &[],
        taints_of_machines: &[],
    },
    provisioner_of: |_| None,
    group_name: |_| None,
    catalog: None,
};
