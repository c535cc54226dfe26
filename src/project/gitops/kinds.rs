//! The kinds of object that deploy a source.

use super::deployer::Deployer;
use super::deployment::Deployment;
use super::{argo, flux};
use crate::kube::Object;

/// Deployers are followed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DeployerRank {
    /// It often deploys further deployers, and the objects that they read.
    Parent,
    Leaf,
}

struct DeployerKind {
    group: &'static str,
    kind: &'static str,
    rank: DeployerRank,
    deployments: fn(&Deployer<'_>) -> Vec<Deployment>,
}

const KINDS: [DeployerKind; 4] = [
    DeployerKind {
        group: "kustomize.toolkit.fluxcd.io",
        kind: "Kustomization",
        rank: DeployerRank::Parent,
        deployments: flux::kustomization,
    },
    DeployerKind {
        group: "argoproj.io",
        kind: "Application",
        rank: DeployerRank::Parent,
        deployments: argo::application,
    },
    DeployerKind {
        group: "argoproj.io",
        kind: "ApplicationSet",
        rank: DeployerRank::Parent,
        deployments: argo::application_set,
    },
    DeployerKind {
        group: "helm.toolkit.fluxcd.io",
        kind: "HelmRelease",
        rank: DeployerRank::Leaf,
        deployments: flux::helm_release,
    },
];

fn kind_of(object: &Object) -> Option<&'static DeployerKind> {
    KINDS.iter().find(|row| object.kind == row.kind && object.group() == row.group)
}

pub fn deploys(object: &Object) -> bool {
    kind_of(object).is_some()
}

pub fn rank_of(object: &Object) -> Option<DeployerRank> {
    kind_of(object).map(|row| row.rank)
}

/// The first rank among the deployers that a template or a manifest seems to declare.
pub fn rank_in_text(text: &str) -> Option<DeployerRank> {
    let declares = |kind: &str| {
        let mut values = text.lines().filter_map(|line| line.split_once("kind")?.1.split_once(':'));
        values.any(|(_, value)| value.split(|it: char| !it.is_alphanumeric()).find(|it| !it.is_empty()) == Some(kind))
    };
    KINDS.iter().find(|row| text.contains(&format!("{}/v", row.group)) && declares(row.kind)).map(|row| row.rank)
}

pub fn deployments(deployer: &Deployer<'_>) -> Vec<Deployment> {
    kind_of(deployer.object).map(|row| (row.deployments)(deployer)).unwrap_or_default()
}
