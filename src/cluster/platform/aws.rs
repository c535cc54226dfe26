//! AWS and EKS.

use super::catalog::ec2;
use super::definition::{GroupName, ManagedNodes, Platform};
use super::fargate::COMPUTE_TYPE;
use crate::cluster::instance_type::INSTANCE_TYPE;
use crate::cluster::provisioner::{Provisioner, ProvisionerKind};
use crate::kube::{Node, REGION, ZONE};

/// The prefix of EKS's own labels.
pub const EKS_PREFIX: &str = "eks.amazonaws.com/";
/// The resource of Elastic Fabric Adapters.
pub const EFA: &str = "vpc.amazonaws.com/efa";
pub const MANAGED_GROUP_LABEL: &str = "eks.amazonaws.com/nodegroup";
pub const CAPACITY_TYPE_LABEL: &str = "eks.amazonaws.com/capacityType";
pub const EKSCTL_GROUP_LABEL: &str = "alpha.eksctl.io/nodegroup-name";
pub const EKSCTL_CLUSTER_LABEL: &str = "alpha.eksctl.io/cluster-name";
/// Prefixes of the labels that a node group's nodes may have although its description doesn't state them.
pub const NODE_GROUP_OPEN_LABELS: [&str; 4] =
    ["alpha.eksctl.io/", "node-lifecycle", "node.kubernetes.io/windows-build", "vpc.amazonaws.com/"];
/// The instance type of a node group that names none.
pub const DEFAULT_INSTANCE_TYPE: &str = "m5.large";

pub static PLATFORM: Platform = Platform {
    service: "EKS",
    service_labels: &[EKS_PREFIX, "alpha.eksctl.io/"],
    service_marks: &["-eks-", "aws://"],
    admission_plugins: &["ExtendedResourceToleration"],
    pool_labels: &[MANAGED_GROUP_LABEL, EKSCTL_GROUP_LABEL],
    spot_labels: &[(CAPACITY_TYPE_LABEL, "SPOT")],
    fixed_label_values: &[(CAPACITY_TYPE_LABEL, &["ON_DEMAND", "SPOT", "CAPACITY_BLOCK"])],
    temporary_taints: &["NodeWithImpairedVolumes", "aws-node-termination-handler/"],
    gpu_label: Some("k8s.amazonaws.com/accelerator"),
    karpenter_label_prefixes: &[],
    nodes: ManagedNodes {
        // A self-managed group has none.
        pool_name_labels: &[],
        open_labels: &[
            MANAGED_GROUP_LABEL,
            CAPACITY_TYPE_LABEL,
            "topology.ebs.csi.",
            "topology.k8s.aws/",
            REGION,
            ZONE,
            "failure-domain.",
            INSTANCE_TYPE,
        ],
        zone_labels: &["topology.ebs.csi.aws.com/zone", "topology.ebs.csi.eks.amazonaws.com/zone"],
        taints_of_labels: &[],
        taints_of_machines: &[],
    },
    provisioner_of,
    group_name,
    catalog: Some(&ec2::CATALOG),
};

fn provisioner_of(node: &Node) -> Option<Provisioner> {
    let kind = match node.labels.get(COMPUTE_TYPE)?.as_str() {
        "fargate" => ProvisionerKind::Fargate,
        // A node that is in a NodePool is recognised by that.
        "auto" if node.pool.is_none() => ProvisionerKind::AutoMode,
        _ => return None,
    };
    Some(Provisioner::new(kind, node.source.label(COMPUTE_TYPE.into())))
}

/// EKS calls an Auto Scaling group `eks-POOL-UUID`, and eksctl `eksctl-CLUSTER-nodegroup-POOL-NodeGroup-ID`.
fn group_name(name: &str) -> Option<GroupName<'_>> {
    const UUID_PARTS: usize = 5;
    let pool = match name.strip_prefix("eks-") {
        Some(rest) => rest.rsplitn(UUID_PARTS + 1, '-').nth(UUID_PARTS)?,
        None => name.strip_prefix("eksctl-")?.split_once("-nodegroup-")?.1.rsplit_once("-NodeGroup-")?.0,
    };
    Some(GroupName::exact(pool))
}
