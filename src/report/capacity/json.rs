//! A capacity report for scripts. docs/costs.md describes each field.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use crate::analysis::capacity::{
    Amounts, ClusterChange, NodeLoad, PoolChange, PoolState, PriceBasis, Resource, WaitReason, Waiting, WorkloadChange,
};
use crate::cluster::Price;
use crate::cluster::platform::PriceList;
use crate::diagnostics::capacity::{CapacityReport, ClusterCapacity, terms};
use crate::report::json::pretty;
use crate::syntax::Location;
use crate::syntax::order::Order;

pub fn render(report: &CapacityReport) -> String {
    let stated = || report.clusters.iter().map(|cluster| (cluster.name.as_str(), &cluster.stated));
    let peak = || report.clusters.iter().map(|it| (it.name.as_str(), it.peak.as_ref().unwrap_or(&it.stated)));
    let has_peak = report.clusters.iter().any(|cluster| cluster.peak.is_some());
    let list = |it: &&PriceList| json!({"cloud": it.cloud, "region": it.region(), "date": it.date()});
    let cluster = |it: &ClusterCapacity| json!({"name": it.name, "targets": it.targets, "inventory": it.inventory});
    pretty(&joined([
        json!({"version": 1, "currency": "USD", "since": report.since}),
        figures(&Vec::from_iter(stated())),
        json!({
            "peak": if has_peak { figures(&Vec::from_iter(peak())) } else { Value::Null },
            "clusters": Vec::from_iter(report.clusters.iter().map(cluster)),
            "price_lists": Vec::from_iter(report.price_lists.iter().map(list)),
            "changed": report.has_changed(),
            "fully_checked": report.is_complete(),
            "not_checked": report.gaps,
            "notes": report.notes,
            "result": report.result,
        }),
    ]))
}

/// One object with the keys of all.
fn joined(objects: impl IntoIterator<Item = Value>) -> Value {
    let entries = |object: Value| if let Value::Object(entries) = object { entries } else { Map::new() };
    Value::Object(objects.into_iter().flat_map(entries).collect())
}

fn figures(clusters: &[(&str, &ClusterChange)]) -> Value {
    let (mut pools, mut workloads, mut waiting, mut unpriced) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for &(cluster, comparison) in clusters {
        let of_cluster = |object: Value| joined([json!({"cluster": cluster}), object]);
        pools.extend(comparison.pools.iter().map(pool).map(of_cluster));
        workloads.extend(comparison.workloads.iter().map(workload).map(of_cluster));
        waiting.extend(comparison.waiting_after.iter().map(waiting_pods).map(of_cluster));
        unpriced.extend(comparison.unpriced().map(|pool| of_cluster(json!({"name": pool.name.as_str()}))));
    }
    let all_pools = || clusters.iter().flat_map(|(_, comparison)| &comparison.pools);
    let costs = clusters.iter().filter_map(|(_, comparison)| comparison.hourly());
    let (before, after) = costs.reduce(|sum, next| (sum.0 + next.0, sum.1 + next.1)).unzip();
    let total = json!({
        "nodes_before": all_pools().map(|pool| u64::from(pool.before.count)).sum::<u64>(),
        "nodes_after": all_pools().map(|pool| u64::from(pool.after.count)).sum::<u64>(),
        "hourly_before": before.map(Price::dollars),
        "hourly_after": after.map(Price::dollars),
        "unpriced_pools": unpriced,
    });
    json!({"pools": pools, "total": total, "workloads": workloads, "waiting": waiting})
}

fn pool(pool: &PoolChange) -> Value {
    json!({
        "name": pool.name.as_str(),
        "nodes_before": pool.before.count,
        "nodes_after": pool.after.count,
        "hourly_before": pool.before.hourly.map(Price::dollars),
        "hourly_after": pool.after.hourly.map(Price::dollars),
        "before": state(&pool.before),
        "after": state(&pool.after),
    })
}

fn state(state: &PoolState) -> Value {
    let mut prices: Vec<&str> = state.present().map(price_source).collect();
    prices.order();
    prices.dedup();
    let mut zones: BTreeMap<&str, u32> = BTreeMap::new();
    for zone in state.present().filter_map(|node| node.zone) {
        *zones.entry(zone.as_str()).or_default() += 1;
    }
    json!({
        "described_at": state.location.as_ref().map(place),
        "zones": zones,
        "fewest_nodes": state.fewest,
        "most_nodes": state.most,
        "max_nodes": state.max,
        "freed_nodes": state.freed(),
        "idle_nodes": state.idle,
        "pods": state.requested[Resource::Pods],
        "requested": amounts(state.requested),
        "allocatable": amounts(state.allocatable),
        "largest_pod": state.largest_pod.map(amounts),
        "stranded": amounts(state.stranded),
        "stranded_by": state.stranded_by.map(Resource::as_str),
        "prices": prices,
    })
}

fn price_source(node: &NodeLoad) -> &'static str {
    match node.price.map(|price| price.basis) {
        None => "none",
        Some(PriceBasis::Stated) => "stated",
        Some(PriceBasis::Listed { is_spot: true, .. }) => "list-for-spot",
        Some(PriceBasis::Listed { is_windows: true, .. }) => "list-without-licence",
        Some(PriceBasis::Listed { .. }) => "list",
    }
}

fn amounts(amounts: Amounts) -> Value {
    json!({
        "cpu": amounts.get(Resource::Cpu).map(|millis| millis as f64 / 1000.0),
        "memory": amounts.get(Resource::Memory),
        "gpu": amounts.get(Resource::Gpu),
    })
}

fn place(location: &Location) -> Value {
    json!({"file": location.file.name(), "line": location.start().line, "column": location.start().column})
}

fn workload(change: &WorkloadChange) -> Value {
    // Adding zero turns a negative zero into a plain one.
    let rounded = |number: f64| (number * 1e4).round() / 1e4 + 0.0;
    let nodes = change.nodes.iter().map(|(pool, &nodes)| (pool.to_string(), json!(rounded(nodes))));
    let figures = json!({
        "pods_before": change.before[Resource::Pods],
        "pods_after": change.after[Resource::Pods],
        "requested_before": amounts(change.before),
        "requested_after": amounts(change.after),
        "nodes_filled": Map::from_iter(nodes),
        "hourly_change": change.hourly.map(rounded),
    });
    joined([
        json!({"workload": change.id.to_string(), "change": terms::reason(change)}),
        place(&change.location),
        figures,
    ])
}

fn waiting_pods(waiting: &Waiting) -> Value {
    let reason = match waiting.reason {
        WaitReason::Pending => "pending",
        WaitReason::UnknownNodes => "unknown-nodes",
        WaitReason::Preempted => "preempted",
        WaitReason::Rejected => "rejected",
        WaitReason::NotSimulated => "not-simulated",
    };
    joined([
        json!({"workload": waiting.workload.to_string(), "pods": waiting.pods, "reason": reason}),
        place(&waiting.location),
    ])
}
