//! Gangs, their PodGroups and Volcano's queues.

use super::{Description, Rule, competition, places, terms};
use crate::analysis::GangUnknown;
use crate::analysis::cause::{AskedBy, Competition, GangLimit, GangProblem, GangRefusal, ResourceExcess};
use crate::kube::{Gang, ObjectKey, Workload};
use crate::syntax::order::Order;
use crate::syntax::words;

/// What is proven of the gang's minimum keeps all its pods waiting.
pub fn cannot_start(description: Description, gang: &Gang) -> Description {
    let help = description.help.iter().map(|help| format!("{help}\n")).collect::<String>();
    description
        .lead(gang.id.short(), format!("needs {} pods at once, and cannot start", gang.least))
        .related(
            gang.location.clone(),
            format!("{} places {} pods together, or none", gang.scheduler.name(), gang.least),
        )
        .help(format!("{help}if the job can run with fewer pods, lower the gang's minimum too"))
}

pub fn refusal(GangRefusal { gang, problem }: &GangRefusal, subjects: &[ObjectKey]) -> Description {
    let (queue, named_at) = gang.queue.clone().unwrap_or_else(|| (Default::default(), gang.location.clone()));
    let mut predicate = if gang.is_volcano_job() { "is refused by Volcano" } else { "cannot start" };
    let mut subject = if gang.is_volcano_job() { gang.id.short() } else { terms::workloads(subjects) };
    let description = match problem {
        GangProblem::TooFewPods { count } => {
            let reason = format!("the gang needs {} pods at once, and has only {}", gang.least, gang.pods);
            Description::new(Rule::IncompletePodGroup, reason, gang.location.clone(), "more than there are")
                .related(count.clone(), format!("{} in all", words::count(gang.pods, "pod")))
                .help(format!("lower the minimum to {}, or add pods", gang.pods))
        }
        GangProblem::NoPodGroup => {
            let reason = format!("there is no PodGroup {} in namespace {}", gang.id.name, gang.id.namespace);
            Description::new(Rule::IncompletePodGroup, reason, gang.location.clone(), "the pods wait for this")
                .help("create the PodGroup, or correct the name")
        }
        GangProblem::NoQueue { similar } => {
            let help = similar.map_or_else(|| "create the Queue".to_owned(), |it| format!("did you mean {it}?"));
            Description::new(Rule::MissingQueue, format!("there is no Queue {queue}"), named_at, "no such queue")
                .help(help)
        }
        GangProblem::ClosedQueue(state) => {
            Description::new(Rule::QueueClosed, format!("Queue {queue} is not open"), named_at, "this queue")
                .related(state.clone(), "it takes no new jobs")
                .help("open the queue, or use another")
        }
        GangProblem::OverLimit(found) => {
            predicate = "cannot start";
            excess(found, &queue, "it needs")
        }
        GangProblem::SharedLimit(found) => {
            (subject, predicate) = (terms::workloads(subjects), "cannot all be scheduled");
            excess(found, &queue, "they need")
        }
    };
    description.lead(subject, predicate)
}

fn excess(excess: &ResourceExcess, queue: &str, needs: &str) -> Description {
    let [wanted, allowed] = [excess.wanted, excess.allowed].map(|amount| terms::amount(excess.resource, amount));
    let location = match &excess.asked_by {
        AskedBy::MinResources(location) => location.clone(),
        AskedBy::Member(workload) => places::request(workload, excess.resource),
    };
    let describe = |rule, limit: String| {
        Description::new(rule, format!("{needs} {wanted} at once, and {limit}"), location, format!("{wanted} in all"))
    };
    match &excess.limit {
        GangLimit::Capability(at) => {
            describe(Rule::QueueQuotaExceeded, format!("Queue {queue} has room for {allowed}"))
                .related(at.clone(), "the queue's capability")
                .help("ask for less, or raise the capability")
        }
        GangLimit::Unreserved(at) => describe(Rule::QueueQuotaExceeded, format!("other queues leave {allowed}"))
            .related(at.clone(), "this is kept for another queue, even while it is idle")
            .help("ask for less, lower the guarantee, or add nodes"),
        GangLimit::Cluster => describe(Rule::InsufficientResources, format!("all nodes together have {allowed}"))
            .help("lower minResources, or add nodes"),
    }
}

pub fn deadlock(found: &Competition) -> Description {
    let mut jobs: Vec<ObjectKey> = found.members.iter().map(|member| member.workload.owner()).collect();
    jobs.order();
    jobs.dedup();
    Description { rule: Rule::GangDeadlock, ..competition::describe(found) }
        .lead(terms::workloads(&jobs), "may each start some pods, and wait for the rest for ever")
        .help("start them one after the other, or use a queue such as Kueue or a gang scheduler such as Volcano")
}

/// Says what an issue assumes.
pub fn assuming(description: Description, unknown: &GangUnknown) -> Description {
    match unknown {
        GangUnknown::Coscheduling => description
            .qualify("if its scheduler runs the Coscheduling plugin")
            .help("add the scheduler's KubeSchedulerConfiguration to the inventory"),
        GangUnknown::OtherMembers => {
            description.qualify("unless pods that the manifests don't show belong to the gang")
        }
        GangUnknown::QueueUsage(pod) => {
            description.qualify("until pods that run in it end").related(pod.clone(), "this uses some of the queue")
        }
        GangUnknown::Reclaim => description.qualify("unless Volcano is set to reclaim room from other queues"),
        _ => description,
    }
}

/// It has no subject or predicate yet.
pub fn undecided(workload: &Workload, unknown: &GangUnknown) -> Description {
    match unknown {
        GangUnknown::Unlisted(kind, name, location) => Description::new(
            Rule::UnknownQueue,
            format!("{kind} {name} is not listed"),
            location.clone(),
            "it may hold the pods back",
        )
        .help(format!("add the {kind} to the manifests, or take an inventory with `kschedlint snapshot`")),
        GangUnknown::Field(key, location) => {
            let reason = format!("kschedlint does not model `{key}`");
            Description::new(Rule::UnknownQueue, reason, location.clone(), "this may hold the pods back")
                .help("everything else was checked, so check this field yourself")
        }
        GangUnknown::SharedDevice(name) => {
            let reason = format!("a plugin of Volcano hands out {name}");
            Description::new(Rule::UnknownScheduler, reason, places::request(workload, *name), "this was not checked")
                .help("everything else was checked, so check the free devices yourself")
        }
        _ => {
            let reason = "it fits only if Volcano evicts pods, which by default it does not";
            Description::new(
                Rule::UnknownScheduler,
                reason,
                workload.pod_field_or_name("priorityClassName"),
                "needs preemption",
            )
            .help("add room for it, or check that Volcano's configuration has the action `preempt`")
        }
    }
}
