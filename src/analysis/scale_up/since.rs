//! Which scale-ups are larger than they were at an earlier revision.

use rustc_hash::FxHashMap;

use crate::analysis::cause::{AddedNodes, Increase, ScaleUp};
use crate::analysis::{Cause, PoolGrowth, Prediction};
use crate::kube::{ObjectKey, Quantity, Resources, Sym};
use crate::syntax::order::Order;

/// Less than this part of a node is a rounding error.
const LEAST_SHARE: f64 = 1e-9;

/// Marks each expected scale-up as new or old. A new one keeps only the pools that grow more than they did, and the
/// workloads that ask more of them. `earlier` finds how a pool grew before.
pub fn compare_growth<'a>(prediction: &mut Prediction, earlier: impl Fn(&PoolGrowth) -> Option<&'a PoolGrowth>) {
    for issue in &mut prediction.issues {
        let Cause::NeedsScaleUp(scale_up @ ScaleUp { is_expected: true, .. }) = &mut issue.cause else { continue };
        let (mut larger, mut gains) = (Vec::new(), FxHashMap::<ObjectKey, f64>::default());
        for added in &scale_up.pools {
            let Some(now) = prediction.growth.iter().find(|growth| growth.pool == added.pool) else { continue };
            let before = earlier(now);
            let increase = before.and_then(|before| increase(before, now));
            if before.is_none() || increase.is_some() {
                larger.push(AddedNodes { increase, ..added.clone() });
                add_gains(before, now, &mut gains);
            }
        }
        scale_up.is_new = Some(!larger.is_empty());
        if larger.is_empty() {
            continue;
        }
        scale_up.pools = larger;
        let gain = |id: &ObjectKey| gains.get(id).copied().unwrap_or(0.0);
        // If no workload asks for more, the nodes have less room: a DaemonSet has grown, say.
        if scale_up.workloads.iter().any(|pods| gain(&pods.workload) > LEAST_SHARE) {
            scale_up.workloads.retain(|pods| gain(&pods.workload) > LEAST_SHARE);
            scale_up.workloads.order_by(|one, other| gain(&other.workload).total_cmp(&gain(&one.workload)));
            issue.subjects = scale_up.workloads.iter().map(|pods| pods.workload).collect();
        }
    }
}

/// An autoscaler that chooses among instance types may add larger nodes in place of more.
fn increase(before: &PoolGrowth, now: &PoolGrowth) -> Option<Increase> {
    if now.nodes.len() > before.nodes.len() {
        return Some(Increase::Nodes((now.nodes.len() - before.nodes.len()) as u32));
    }
    let ([had, has], [asked, asks]) = ([before, now].map(allocatable), [before, now].map(requested));
    let more = |then: &Resources, now: &Resources, name: Sym| {
        now.get(&name).unwrap_or_default() - then.get(&name).unwrap_or_default()
    };
    let risen = asks.iter().map(|(name, _)| name);
    let risen =
        risen.filter(|&name| more(&asked, &asks, name) > Quantity::ZERO && more(&had, &has, name) > Quantity::ZERO);
    // A device comes first, because it costs the most.
    let name = risen.min_by_key(|&name| (!name.contains('/'), name != "cpu", name))?;
    // Whole cores read better than the millicores that a node's reserve leaves.
    let more = more(&had, &has, name);
    Some(Increase::Size(name, if name == "cpu" { Quantity::from_units(more.units()) } else { more }))
}

fn allocatable(growth: &PoolGrowth) -> Resources {
    let mut total = Resources::default();
    growth.nodes.iter().filter_map(|added| added.node.allocatable.as_ref()).for_each(|has| total.add(has));
    total
}

fn requested(growth: &PoolGrowth) -> Resources {
    let mut total = Resources::default();
    for pods in growth.nodes.iter().flat_map(|added| &added.pods) {
        total.add(&pods.requests.iter().map(|(name, amount)| (name, amount.times(pods.count.into()))).collect());
    }
    total
}

/// For each workload, the part of today's new nodes that it asks for and did not before.
fn add_gains(before: Option<&PoolGrowth>, now: &PoolGrowth, gains: &mut FxHashMap<ObjectKey, f64>) {
    let mut changes: FxHashMap<(ObjectKey, Sym), f64> = FxHashMap::default();
    let has = allocatable(now);
    for (growth, sign) in before.map(|before| (before, -1.0)).into_iter().chain([(now, 1.0)]) {
        for pods in growth.nodes.iter().flat_map(|added| &added.pods) {
            for (name, amount) in pods.requests.iter().chain([("pods".into(), Quantity::from_units(1))]) {
                let Some(total) = has.get(&name).filter(|&total| total > Quantity::ZERO) else { continue };
                let part = f64::from(pods.count) * amount.nanos() as f64 / total.nanos() as f64;
                *changes.entry((pods.workload, name)).or_default() += sign * part * now.nodes.len() as f64;
            }
        }
    }
    for ((workload, _), change) in changes {
        let gain = gains.entry(workload).or_default();
        *gain = gain.max(change);
    }
}
