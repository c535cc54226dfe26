//! What is known about one cluster.

use std::collections::BTreeSet;

use super::autoscaling::Autoscaling;
use super::formats::TerraformScope;
use super::platform::RecognisedPlatform;
use super::pool::Pool;
use super::price::PoolPrice;
use super::provisioner::{Provisioner, ProvisionerKind};
use crate::kube::admission::AdmissionPlugin;
use crate::kube::{Node, ObjectStore, RunningPod, Version};

#[derive(Clone, Debug, Default)]
pub struct Inventory {
    /// The inventory's files, as reports name them.
    pub files: Vec<String>,
    /// Sorted by name.
    pub nodes: Vec<Node>,
    pub pods: Vec<RunningPod>,
    /// Some pods come from `kubectl describe nodes`, which shows only their names and requests.
    pub pods_are_partial: bool,
    /// The nodes that these have now are also in `nodes`.
    pub pools: Vec<Pool>,
    pub prices: Vec<PoolPrice>,
    /// Every object but the nodes and the pods.
    pub store: ObjectStore,
    pub version: Option<Version>,
    /// The whole of it, such as `v1.34.3-gke.100`, where that is known.
    pub git_version: Option<String>,
    /// Those beyond the built-in ones, as `group/version` and `group/version/Kind`.
    pub api_versions: BTreeSet<String>,
    /// The admission plugins that are enabled beyond the default ones.
    pub admission_plugins: Vec<AdmissionPlugin>,
    pub platform: Option<RecognisedPlatform>,
    pub autoscaling: Autoscaling,
    /// Set if all the files are Terraform's.
    pub terraform: Option<TerraformScope>,
}

impl Inventory {
    /// Such as "nodes.yaml + pods.yaml".
    pub fn name(&self) -> String {
        self.files.join(" + ")
    }

    /// What can add nodes beyond those of `pools`.
    pub fn provisioners(&self) -> Vec<Provisioner> {
        let has_pool =
            |name: &str| self.pools.iter().any(|pool| pool.name == name && (pool.grows() || pool.karpenter.is_some()));
        let mut found = Vec::new();
        for sign in &self.autoscaling.signs {
            match (sign.kind, &self.autoscaling.pools_without_limits) {
                (ProvisionerKind::ClusterAutoscaler, Some(pools)) => {
                    found.extend(
                        pools.iter().map(|&pool| Provisioner::new(ProvisionerKind::Pool(pool), sign.location.clone())),
                    );
                }
                (ProvisionerKind::Karpenter | ProvisionerKind::NodePool(_) | ProvisionerKind::AutoMode, _)
                    if self.store.is_complete("NodePool") => {}
                (ProvisionerKind::Karpenter, _) if self.pools.iter().any(|pool| pool.karpenter.is_some()) => {}
                (ProvisionerKind::NodePool(name), _) if has_pool(&name) => {}
                // Auto Mode comes with this NodePool.
                (ProvisionerKind::AutoMode, _) if has_pool("general-purpose") => {}
                _ => found.push(sign.clone()),
            }
        }
        found
    }

    pub fn without_nodes_and_pods(&self) -> Self {
        Self {
            files: self.files.clone(),
            pods_are_partial: self.pods_are_partial,
            pools: self.pools.clone(),
            store: self.store.clone(),
            version: self.version,
            admission_plugins: self.admission_plugins.clone(),
            platform: self.platform.clone(),
            autoscaling: self.autoscaling.clone(),
            ..Self::default()
        }
    }
}
