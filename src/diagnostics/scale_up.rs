//! What pools that grow can and can't do for a workload, in words.

use super::{Description, Rule, estimates, provisioners, terms};
use crate::analysis::cause::{
    AddedNodes, Increase, NoScaleUp, PoolLimit, PoolObstacle, PoolProblem, ScaleUp, SharedPoolLimit, WaitingPods,
};
use crate::kube::{Node, ObjectKey, Taint, Workload};
use crate::syntax::{Location, words};

/// The most pools that are marked beside a finding.
const MARKED_POOLS: usize = 3;
/// The most workloads that are marked beside the one that a finding points at.
const MARKED_WORKLOADS: usize = 4;

pub fn needed(subjects: &[ObjectKey], scale_up: &ScaleUp) -> Description {
    let verb = match (scale_up.is_expected, subjects.len()) {
        (false, _) => "may fit only",
        (true, 1) => "fits",
        (true, _) => "fit",
    };
    let (first, others) = (&scale_up.workloads[0], &scale_up.workloads[1..]);
    let mut help: Vec<String> = scale_up.pools.iter().filter_map(range).collect();
    help.push("nothing to change, if an autoscaler runs and the pods can wait for new nodes to start".to_owned());
    let mut description = Description::new(Rule::NeedsGrowth, "", first.count.clone(), waiting(first))
        .lead(terms::workloads(subjects), format!("{verb} after {}", words::all_of(scale_up.pools.iter().map(adds))))
        .help(help.join("\n"));
    for other in others.iter().filter(|other| other.count != first.count).take(MARKED_WORKLOADS) {
        let label = format!("{}: {}", other.workload.short(), waiting(other));
        description = description.related(other.count.clone(), label);
    }
    for added in scale_up.pools.iter().take(MARKED_POOLS) {
        let label = match added.max {
            Some(max) => format!("may grow to {}", words::count(max, "node")),
            None if added.instance_types.is_empty() => "may launch them".to_owned(),
            None => format!("may launch {}, for example", words::all_of(&added.instance_types)),
        };
        description = description.related(added.location.clone(), label);
    }
    description
}

fn waiting(pods: &WaitingPods) -> String {
    match (pods.missing, pods.wanted) {
        (0, _) => "the nodes that exist may not have room for it".to_owned(),
        (1, 1) => "no node that exists can take it".to_owned(),
        (missing, wanted) => format!("{missing} of {} wait for a new node", words::count(wanted, "pod")),
    }
}

/// "pool gpu adds 9 nodes (4 more than before)".
fn adds(added: &AddedNodes) -> String {
    let increase = match added.increase {
        None => String::new(),
        Some(Increase::Nodes(more)) => format!(" ({more} more than before)"),
        Some(Increase::Size(name, more)) => format!(" (larger than before, by {})", terms::amount(name, more)),
    };
    format!("pool {} adds {}{increase}", added.pool, words::count(added.count, "node"))
}

fn range(&AddedNodes { pool, fewest, most, .. }: &AddedNodes) -> Option<String> {
    if fewest == most {
        return None;
    }
    Some(format!("the count is an estimate: pool {pool} may add from {fewest} to {}", words::count(most, "node")))
}

/// "pool gpu has at most 8 nodes".
fn limit(PoolLimit { pool, nodes, resource, .. }: &PoolLimit) -> String {
    match *resource {
        Some((name, amount)) => format!("pool {pool} is limited to {}", terms::amount(name, amount)),
        None => format!("pool {pool} has at most {}", words::count(nodes, "node")),
    }
}

pub fn past_limits(workload: &Workload, desired: u32, most: u64, limits: &[PoolLimit]) -> Description {
    let predicate = if most == 0 {
        "cannot be scheduled".to_owned()
    } else {
        format!("can place at most {most} of its {desired} pods")
    };
    let lower = if most > 0 && workload.count_field().is_set() {
        format!("lower the number to {most} or less, or ")
    } else {
        String::new()
    };
    let reason = words::all_of(limits.iter().map(limit));
    let mut description =
        Description::new(Rule::PoolLimit, reason, workload.count_or_name(), "more than the cluster can grow to hold")
            .lead(workload.id.short(), predicate)
            .help(format!("{lower}raise the pool's limit"));
    for limit in limits.iter().take(MARKED_POOLS) {
        description = description.related(limit.location.clone(), "this is the limit");
    }
    description
}

pub fn past_shared_limit(shared: &SharedPoolLimit) -> Description {
    let [wanted, left] = [shared.wanted, shared.left].map(|amount| terms::amount(shared.resource, amount));
    let reason = format!("they need new nodes with {wanted}, and {}", limit(&shared.limit));
    let label = |(id, pods, _): &(ObjectKey, u32, Location)| format!("{}: {}", id.short(), words::count(pods, "pod"));
    let ids: Vec<ObjectKey> = shared.members.iter().map(|&(id, ..)| id).collect();
    let mut description =
        Description::new(Rule::PoolLimit, reason, shared.members[0].2.clone(), label(&shared.members[0]))
            .lead(terms::workloads(&ids), "cannot all be scheduled")
            .help("lower a replica count, or raise the pool's limit");
    for member in &shared.members[1..] {
        description = description.related(member.2.clone(), label(member));
    }
    description.related(shared.limit.location.clone(), format!("{left} left"))
}

pub fn node_unavailable(subject: String, count: &Location, node: &Node, taint: Option<&Taint>) -> Description {
    let (state, stated) = match taint {
        Some(taint) => (format!("has the taint {}", taint.key), node.source.taint(taint)),
        None => ("is cordoned".to_owned(), node.source.cordon()),
    };
    let (reason, label) = (format!("node {} {state}", node.name), "fits once the node is back, or is replaced");
    Description::new(Rule::NodeTemporarilyUnavailable, reason, count.clone(), label)
        .lead(subject, "may stay Pending for now")
        .related(stated, "this is assumed to be temporary")
        .help("take the inventory again once the node's pool has settled")
}

/// For a failure after one way of growing, where another way may do.
pub fn uncertain(failure: Description, subjects: &[ObjectKey], pools: &[Location]) -> Description {
    let mut description = Description { rule: Rule::GrowthUncertain, fix: None, ..failure }
        .lead(terms::workloads(subjects), "may stay Pending, depending on how the cluster grows");
    for pool in pools.iter().take(MARKED_POOLS) {
        description = description.related(pool.clone(), "no way was found for this pool to make it fit");
    }
    description
}

/// Adds why new nodes don't help.
pub fn not_helped(failure: Description, why: &NoScaleUp) -> Description {
    let (mut description, pools) = match why {
        NoScaleUp::NoAutoscaler => return provisioners::if_pool_is_empty(failure),
        NoScaleUp::NotEnough => return failure.qualify("however the pools grow"),
        NoScaleUp::NoPool(pools) => (failure.qualify("and no pool can add a node for it"), pools),
        NoScaleUp::NoInstanceType(pools) => {
            // The failure speaks of one example of the many nodes that the pool could launch.
            let reason = format!("no node suits it, and {}", obstacle(&pools[0]));
            let label = "no pool can add a node with this".to_owned();
            let mut description = Description { reason, label, fix: None, ..failure };
            description
                .related
                .retain(|related| pools.iter().all(|pool| pool.location.file.name() != related.location.file.name()));
            (description.help("ask for what a pool allows, or widen a NodePool's requirements"), pools)
        }
        NoScaleUp::Expendable { priority, cutoff, class, pools } => {
            let reason = format!("it needs a new node, and its priority of {priority} makes no pool grow");
            let label = format!("below the autoscaler's cutoff of {cutoff}");
            let description = Description::new(Rule::ExpendablePriority, reason, class.clone(), label)
                .lead(failure.subject, failure.predicate)
                .help(format!("give it a priority of {cutoff} or more, or keep nodes for it"));
            (description, pools)
        }
    };
    for pool in pools.iter().take(MARKED_POOLS) {
        match description.related.iter_mut().find(|related| related.location == pool.location) {
            Some(related) => related.message = obstacle(pool),
            None => description = description.related(pool.location.clone(), obstacle(pool)),
        }
    }
    description
}

fn obstacle(PoolObstacle { pool, problem, .. }: &PoolObstacle) -> String {
    match problem {
        PoolProblem::OtherValues { key, allowed } if allowed.is_empty() => format!("pool {pool} allows no such {key}"),
        PoolProblem::OtherValues { key, allowed } => {
            format!("pool {pool} allows no such {key}, only {}", words::one_of(allowed))
        }
        PoolProblem::NoLabel(key) => format!("pool {pool} has no nodes with such a {key}"),
        PoolProblem::Taint(taint) => format!("pool {pool} has the taint {taint}"),
        PoolProblem::TooSmall { resource, allocatable, free } => {
            let after = if free < allocatable { " once its DaemonSets are there" } else { "" };
            format!("a new node of pool {pool} has at most {}{after}", terms::amount(*resource, *free))
        }
        PoolProblem::Lost => format!("a new node of pool {pool} would be among those that are lost"),
        PoolProblem::Limit(reached) => limit(reached),
        PoolProblem::MinValues { key, wanted, found } => estimates::too_few_values(*pool, *key, *wanted, *found),
        PoolProblem::Priority => format!("pool {pool} would suit it"),
    }
}
