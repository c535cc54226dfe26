//! Azure and AKS.

use super::catalog::azure_vm;
use super::definition::{GroupName, ManagedNodes, Platform};
use crate::cluster::instance_type::INSTANCE_TYPE;
use crate::kube::{REGION, ZONE};

pub const POOL_LABELS: [&str; 2] = ["kubernetes.azure.com/agentpool", "agentpool"];

pub static PLATFORM: Platform = Platform {
    service: "AKS",
    service_labels: &["kubernetes.azure.com/"],
    service_marks: &["azure://"],
    // MicrosoftDocs/azure-aks-docs, articles/aks/faq.yml
    admission_plugins: &["ExtendedResourceToleration", "PodNodeSelector", "PodTolerationRestriction"],
    pool_labels: &POOL_LABELS,
    spot_labels: &[("kubernetes.azure.com/scalesetpriority", "spot")],
    fixed_label_values: &[],
    temporary_taints: &[],
    gpu_label: None,
    karpenter_label_prefixes: &["kubernetes.azure.com/"],
    // MicrosoftDocs/azure-aks-docs, articles/aks: use-labels.md and spot-node-pool.md.
    nodes: ManagedNodes {
        pool_name_labels: &POOL_LABELS,
        open_labels: &[
            "accelerator",
            "failure-domain.",
            "kubernetes.azure.com/accelerator",
            "kubernetes.azure.com/cluster",
            "kubernetes.azure.com/consolidated-additional-properties",
            "kubernetes.azure.com/ebpf-dataplane",
            "kubernetes.azure.com/fips_enabled",
            "kubernetes.azure.com/kata-",
            "kubernetes.azure.com/kubelet-identity-client-id",
            "kubernetes.azure.com/mode",
            "kubernetes.azure.com/network-",
            "kubernetes.azure.com/node-image-version",
            "kubernetes.azure.com/nodepool-type",
            "kubernetes.azure.com/os-sku",
            "kubernetes.azure.com/priority",
            "kubernetes.azure.com/role",
            "kubernetes.azure.com/sku-",
            "kubernetes.azure.com/storage",
            "kubernetes.io/role",
            "node-role.kubernetes.io/agent",
            "node.kubernetes.io/windows-build",
            "storageprofile",
            "storagetier",
            "topology.disk.csi.azure.com/",
            REGION,
            ZONE,
            INSTANCE_TYPE,
        ],
        zone_labels: &["topology.disk.csi.azure.com/zone"],
        taints_of_labels: &["kubernetes.azure.com/scalesetpriority=spot:NoSchedule"],
        taints_of_machines: &[],
    },
    // Its node auto-provisioning is Karpenter.
    provisioner_of: |_| None,
    group_name,
    catalog: Some(&azure_vm::CATALOG),
};

/// A scale set is called `aks-POOL-NUMBER-vmss`, or `aksPOOL` if it runs Windows. Its nodes' names start with that.
fn group_name(name: &str) -> Option<GroupName<'_>> {
    let pool = match name.strip_prefix("aks-") {
        Some(rest) => rest.strip_suffix("-vmss")?.rsplit_once('-')?.0,
        None => name.strip_prefix("aks").filter(|pool| !pool.contains('-'))?,
    };
    let node_prefix = if name.contains('-') { Some(name) } else { None };
    Some(GroupName { node_prefix, ..GroupName::exact(pool) })
}
