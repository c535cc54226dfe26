//! Which nodes are spare capacity that a cloud sells for less.

use super::node_facts::CAPACITY_TYPE;
use super::platform::PLATFORMS;
use super::pool::Pool;
use crate::kube::Node;

/// Beside those of the platforms.
const SPOT_LABELS: [(&str, &str); 4] = [
    (CAPACITY_TYPE, "spot"),
    ("node-lifecycle", "spot"),
    ("spotinst.io/node-lifecycle", "spot"),
    ("node-role.kubernetes.io/spot-worker", "true"),
];

/// `pool` is the one that describes the node. Karpenter prefers a spot node wherever its NodePool allows one.
pub fn may_be_spot(node: &Node, pool: Option<&Pool>) -> bool {
    let of_platforms = PLATFORMS.iter().flat_map(|platform| platform.spot_labels);
    if SPOT_LABELS.iter().chain(of_platforms).any(|&(key, value)| node.labels.get(key).is_some_and(|has| has == value))
    {
        return true;
    }
    let Some(pool) = pool else { return false };
    match &pool.karpenter {
        Some(karpenter) => {
            let mut requirements = karpenter.requirements.iter().map(|(on, _)| on).filter(|on| on.key == CAPACITY_TYPE);
            pool.labels.get(CAPACITY_TYPE).is_none() && requirements.all(|on| on.accepts(Some("spot".into())))
        }
        None => pool.settings.may_be_spot,
    }
}
