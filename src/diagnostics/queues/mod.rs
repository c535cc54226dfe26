//! Why Kueue does not admit a workload, in words.

mod flavors;
mod unknowns;

pub use unknowns::{assuming, undecided};

use super::{Description, Rule, places, terms};
use crate::analysis::cause::{NotAdmitted, QueueProblem, QuotaHeld};
use crate::analysis::{Certainty, Issue, When};
use crate::kube::Quantity;
use crate::kube::kueue::TopologyMistake;
use crate::syntax::{Location, words};

/// The most holders of a quota that are marked beside a finding.
const MARKED_HOLDERS: usize = 4;

pub fn describe(found: &NotAdmitted, issue: &Issue) -> Description {
    let is_proven = matches!(issue.certainty, Certainty::Proven);
    let predicate = match &found.problem {
        _ if issue.context.when == When::ScaledUpFromZero => "makes no pods now, and could not be admitted".to_owned(),
        QueueProblem::InvalidMinimum { .. } | QueueProblem::InvalidTopology(..) => {
            "would be refused by Kueue's webhook".to_owned()
        }
        QueueProblem::QuotaHeld(held) if !held.is_about_jobs => "cannot all be admitted".to_owned(),
        QueueProblem::NoFlavor(refused) if refused.replicas.is_some() => {
            let (admitted, wanted) = refused.replicas.unwrap_or_default();
            format!("can have only {admitted} of {wanted} replicas admitted")
        }
        _ if is_proven => "cannot be admitted".to_owned(),
        _ => "may never be admitted".to_owned(),
    };
    problem(&found.problem, found.label.clone()).lead(terms::workloads(&issue.subjects), predicate)
}

/// `label` is where the workload names its queue.
fn problem(problem: &QueueProblem, label: Location) -> Description {
    const WAITS: &str = "it waits in this queue";
    match problem {
        QueueProblem::Missing { kind, name, location, similar, fix } => {
            let reason = format!("{kind} {name} does not exist");
            let description = match *kind {
                "LocalQueue" => Description::new(Rule::MissingQueue, reason, label, "its namespace has no such queue"),
                "WorkloadPriorityClass" => {
                    Description::new(Rule::MissingQueue, reason, location.clone(), "no such class")
                }
                _ => Description::new(Rule::MissingQueue, reason, label, WAITS)
                    .related(location.clone(), format!("the queue admits nothing without this {kind}")),
            };
            description.fix(fix.clone()).help(match similar {
                Some(similar) => format!("did you mean {similar}?"),
                None => format!("create {kind} {name}, or name one that exists"),
            })
        }
        QueueProblem::Stopped { kind, name, policy } => {
            Description::new(Rule::QueueClosed, format!("{kind} {name} is stopped"), label, WAITS)
                .related(policy.clone(), "this stops all admission")
                .help("set stopPolicy to None, or use another queue")
        }
        QueueProblem::NamespaceNotSelected { queue, namespace, selector, location } => {
            let reason = format!("ClusterQueue {queue} does not take namespace {namespace}");
            let (fact, help) = match selector {
                Some(selector) => (
                    format!("this selects {selector}"),
                    format!("label namespace {namespace} so that it matches {selector}, or use another queue"),
                ),
                None => (
                    "with no namespaceSelector, it takes no namespace".to_owned(),
                    "add `namespaceSelector: {}` to the ClusterQueue, which takes all".to_owned(),
                ),
            };
            Description::new(Rule::QueueClosed, reason, label, WAITS).related(location.clone(), fact).help(help)
        }
        QueueProblem::Uncovered { queue, workload, resources, covered } => {
            let reason = format!("ClusterQueue {queue} does not cover {}", words::one_of(resources));
            let location = places::request(workload, resources[0]);
            Description::new(Rule::UncoveredResource, reason, location, "the queue has no quota for this")
                .related(covered.clone(), "what the queue covers")
                .help(format!("give the ClusterQueue a quota for {}", words::all_of(resources)))
        }
        QueueProblem::NoFlavor(refused) => flavors::describe(refused, label),
        QueueProblem::InvalidMinimum { pods, location } => {
            let reason = format!("job-min-parallelism must be above 0 and below its {}", words::count(pods, "pod"));
            let help = match pods {
                0 | 1 => "remove the annotation".to_owned(),
                _ => format!("write a number from 1 to {}, or remove the annotation", pods - 1),
            };
            Description::new(Rule::InvalidValue, reason, location.clone(), "not in that range").help(help)
        }
        QueueProblem::InvalidTopology(mistake, location) => invalid_topology(*mistake, location.clone()),
        QueueProblem::IncompleteGroup { name, found, total, location } => {
            let reason = format!("pod group {name} has {found} of its {total} pods");
            Description::new(Rule::IncompletePodGroup, reason, location.clone(), "Kueue waits for so many")
                .help(format!("add the other pods, or set the count to {found} on each"))
        }
        QueueProblem::QuotaHeld(held) => quota_held(held, label),
    }
}

fn invalid_topology(mistake: TopologyMistake, location: Location) -> Description {
    let (reason, label, help) = match mistake {
        TopologyMistake::SeveralModes => (
            "a pod set is either required, preferred or unconstrained".to_owned(),
            "the second of these annotations",
            "keep only one",
        ),
        TopologyMistake::NoSliceSize => {
            ("its slices have no size".to_owned(), "this needs a size", "add kueue.x-k8s.io/podset-slice-size")
        }
        TopologyMistake::SliceSize { pods } => (
            format!("the size of a slice must be from 1 to its {}", words::count(pods, "pod")),
            "not in that range",
            "write the number of pods that must share a domain, in quotes",
        ),
    };
    Description::new(Rule::InvalidValue, reason, location, label).help(help)
}

fn quota_held(held: &QuotaHeld, label: Location) -> Description {
    let ((scope, name), amount) = (held.scope, |amount| terms::amount(held.resource, amount));
    let total = amount(held.holders.iter().map(|&(_, amount)| amount).sum::<Quantity>());
    let mut marks = held.holders.iter().take(MARKED_HOLDERS).map(|(workload, taken)| {
        (places::request(workload, held.resource), format!("{} keeps {}", workload.id.short(), amount(*taken)))
    });
    let most = amount(held.most);
    let first = if held.is_about_jobs { None } else { marks.next() };
    let description = match first {
        Some((location, text)) => {
            let reason = format!("they never end and need {total}, and {scope} {name} has at most {most}");
            Description::new(Rule::QueueQuotaExceeded, reason, location, text)
        }
        None => {
            let reason = format!("workloads that never end can keep {total}, and {scope} {name} has at most {most}");
            Description::new(Rule::QueueQuotaExceeded, reason, label, "too little is left if they are admitted first")
        }
    };
    marks
        .fold(description, |description, (location, text)| description.related(location, text))
        .related(held.quota.clone(), "the quota")
        .help("raise the quota, or move a workload to another queue")
}
