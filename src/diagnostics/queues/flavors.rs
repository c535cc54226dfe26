//! What each flavor of a queue has against a workload.

use crate::analysis::cause::{FlavorRefusal, NoFlavor};
use crate::diagnostics::{Description, Rule, places, terms};
use crate::kube::{Quantity, Sym, kueue};
use crate::syntax::order::Order;
use crate::syntax::{Location, suggest, words};

/// The most other flavors that are marked beside a finding.
const MARKED_FLAVORS: usize = 4;

/// `label` is where the workload names its queue.
pub fn describe(refused: &NoFlavor, label: Location) -> Description {
    let mut refusals: Vec<_> = refused.refusals.iter().collect();
    refusals.order_by_key(|(_, refusal)| distance(refusal));
    let Some(((flavor, nearest), others)) = refusals.split_first() else {
        let reason = format!("ClusterQueue {} has no flavor for its resources", refused.queue);
        return Description::new(Rule::NoSuitableFlavor, reason, label, "it waits in this queue")
            .help("list a flavor in each of the ClusterQueue's resource groups");
    };
    let mut description = refusal(refused, *flavor, nearest, &label);
    for (flavor, other) in others.iter().take(MARKED_FLAVORS) {
        let other = refusal(refused, *flavor, other, &label);
        let location = other.related.first().map_or(other.location, |related| related.location.clone());
        description = description.related(location, format!("also, {}", other.reason));
    }
    match &refused.minimum {
        Some(minimum) => description.related(minimum.clone(), "even so few pods don't fit"),
        None => description,
    }
}

/// The flavor that suits the pods and comes nearest to holding them is the one that they were meant for.
fn distance(refusal: &FlavorRefusal) -> (u8, Quantity) {
    match refusal {
        FlavorRefusal::NoDomain { .. } => (0, Quantity::ZERO),
        FlavorRefusal::Quota { needed, most, .. } if *most > Quantity::ZERO => (1, *needed - *most),
        FlavorRefusal::NoLevel { .. } | FlavorRefusal::SliceAbove { .. } | FlavorRefusal::Taint { .. } => {
            (2, Quantity::ZERO)
        }
        _ => (3, Quantity::ZERO),
    }
}

fn refusal(refused: &NoFlavor, name: Sym, refusal: &FlavorRefusal, label: &Location) -> Description {
    let (workload, flavor) = (&*refused.workload, format!("flavor {name} of ClusterQueue {}", refused.queue));
    let unsuitable = |reason: String, location: Location, text: &str| {
        Description::new(Rule::NoSuitableFlavor, reason, location, text)
    };
    match refusal {
        FlavorRefusal::Quota { resource, needed, most, quota } => {
            over_quota(refused, &flavor, *resource, (*needed, *most), quota)
        }
        FlavorRefusal::Taint { taint, location } => {
            let tolerations = workload.pod_spec().get("tolerations").if_set();
            let place = tolerations.map_or_else(|| label.clone(), |list| list.key_location());
            let reason = format!("it does not tolerate the taint {taint} of {flavor}");
            unsuitable(reason, place, &format!("no toleration for {}", taint.key))
                .related(location.clone(), "the flavor's taint")
                .help(format!("add to tolerations: {{key: {}, operator: Exists, effect: {}}}", taint.key, taint.effect))
        }
        FlavorRefusal::Label { key, value, location } => {
            let place = places::node_label(workload, *key).unwrap_or_else(|| label.clone());
            unsuitable(format!("it rules out {key}={value}, the label of {flavor}"), place, "no flavor suits this")
                .related(location.clone(), "the flavor's label")
                .help(format!("ask for {value}, or remove this and let Kueue choose the nodes"))
        }
        FlavorRefusal::NoTopology { asked, location } => {
            unsuitable(format!("{flavor} has no topology"), asked.clone(), "this needs a flavor with a topology")
                .related(location.clone(), "this has no topologyName")
                .help("give the flavor a topologyName, or remove the annotation")
        }
        FlavorRefusal::OnlyTopology { location } => {
            let reason = format!("{flavor} takes only pods that ask for a topology");
            unsuitable(reason, label.clone(), "its pods ask for none")
                .related(location.clone(), "the flavor's topology")
                .help("annotate the pod template with `kueue.x-k8s.io/podset-unconstrained-topology: \"true\"`")
        }
        FlavorRefusal::NoLevel { level, asked, levels, location } => {
            let help = match suggest::nearest(level, levels.iter().map(Sym::as_str)) {
                Some(similar) => format!("did you mean {similar}?"),
                None => format!("name {}", words::one_of(levels)),
            };
            unsuitable(format!("the topology of {flavor} has no level {level}"), asked.clone(), "no such level")
                .related(location.clone(), "the topology's levels")
                .help(help)
        }
        FlavorRefusal::SliceAbove { level, asked, location } => {
            let reason = format!("in {flavor}, {level} is wider than the level that holds its slices");
            unsuitable(reason, asked.clone(), "a slice cannot be wider than the whole")
                .related(location.clone(), "the topology's levels, from the widest down")
                .help("swap the two levels")
        }
        FlavorRefusal::NoDomain { level, needed, most, asked, location } => {
            let (pods, domain) = (words::count(needed, "pod"), level.map(terms::domain_noun));
            let reason = match &domain {
                _ if *most >= u64::from(*needed) => format!("the topology of {flavor} has no room for {pods} more"),
                Some(domain) => format!("it needs {pods} in one {domain}, and none in {flavor} holds more than {most}"),
                None => format!("it needs {pods} at once, and the nodes of {flavor} hold {most}"),
            };
            let help = match domain {
                _ if *most == 0 => {
                    "check that nodes have the flavor's labels and a label for each level, that the pod \
                    template or the flavor tolerates their taints, and that one pod fits on them"
                }
                Some(_) => "run fewer pods, require a wider level, or use podset-preferred-topology",
                None => "run fewer pods, or add nodes",
            };
            let place = asked.clone().unwrap_or_else(|| label.clone());
            Description::new(Rule::NoTopologyDomain, reason, place, "Kueue finds no room for this")
                .related(location.clone(), "the flavor's topology")
                .help(help)
        }
    }
}

fn over_quota(
    refused: &NoFlavor,
    flavor: &str,
    resource: Sym,
    (needed, most): (Quantity, Quantity),
    quota: &kueue::FlavorQuota,
) -> Description {
    let (workload, amount) = (&*refused.workload, |amount| terms::amount(resource, amount));
    let with_borrowing = if most > quota.nominal { " with all that it can borrow" } else { "" };
    let has = format!("{flavor} has {}{with_borrowing}", amount(most));
    let (reason, pods) = match refused.replicas {
        Some(_) => (format!("one more would make {}, and {has}", amount(needed)), workload.replicas),
        None => (format!("it needs {} at once, and {has}", amount(needed)), refused.pods),
    };
    let (location, label) = match resource.as_str() {
        "pods" => (workload.count_or_name(), words::count(pods, "pod")),
        _ if pods == 1 => (places::request(workload, resource), "this counts against the quota".to_owned()),
        _ => (places::request(workload, resource), format!("for each of {pods} pods")),
    };
    let mut description = Description::new(Rule::QueueQuotaExceeded, reason, location, label)
        .related(quota.location.clone(), "the queue's own quota");
    if let Some((limit, location)) = &quota.borrowing_limit
        && quota.nominal + *limit == most
    {
        description = description.related(location.clone(), "the most that it may borrow");
    }
    if let Some(count) = workload.count_field().if_set()
        && pods > 1
        && refused.minimum.is_none()
        && resource != "pods"
    {
        description = description.related(count.location(), format!("{} wanted", words::count(pods, "pod")));
    }
    description.help(match refused.replicas {
        Some((admitted, _)) => format!("lower replicas to {admitted}, or raise the quota"),
        None => format!("ask for at most {} in all, or raise the quota by {}", amount(most), amount(needed - most)),
    })
}
