//! What `what-if` does to running pods, in words.

use super::{Description, Rule};
use crate::analysis::Certainty;
use crate::analysis::cause::{BlockedDrain, BudgetProblem, DelayedEviction, LostPods};
use crate::syntax::words;

pub fn blocked(BlockedDrain { budget, location, problem }: &BlockedDrain, certainty: &Certainty) -> Description {
    let verb = if matches!(certainty, Certainty::Proven) { "would" } else { "may" };
    match *problem {
        BudgetProblem::Overlap { other, ref selector, pod } => {
            let label = "a pod with two budgets is never evicted";
            Description::new(Rule::DrainBlocked, format!("both select pod {pod}"), location.clone(), label)
                .lead(format!("{} and {}", budget.short(), other.short()), format!("{verb} block the drain forever"))
                .related(selector.clone(), "this selects it too")
                .help("keep one budget for these pods")
        }
        BudgetProblem::Exhausted { allowed, healthy, required, until_ready } => {
            let (reason, help) = if allowed == 0 {
                ("it allows no pod to be evicted".to_owned(), "let one pod be unavailable, or run more replicas")
            } else {
                (
                    format!("it allows {}, and their replacements can't be placed", words::count(allowed, "eviction")),
                    "make room for the evicted pods, or let more be unavailable",
                )
            };
            let label = match required {
                Some(required) => format!("{required} of {} must stay", words::count(healthy, "pod")),
                None => "its pods have no controller to count from".to_owned(),
            };
            let how_long = if until_ready { "until its other pods are ready" } else { "forever" };
            Description::new(Rule::DrainBlocked, reason, location.clone(), label)
                .lead(budget.short(), format!("{verb} block the drain {how_long}"))
                .help(help)
        }
    }
}

pub fn delayed_eviction(
    subject: String,
    DelayedEviction { pods, taint, seconds, location }: &DelayedEviction,
) -> Description {
    let predicate = format!("loses {} to {taint} after {}", words::count(pods, "pod"), words::count(seconds, "second"));
    Description::new(Rule::DelayedEviction, "", location.clone(), "it tolerates the taint only this long")
        .lead(subject, predicate)
        .help("to keep it there, tolerate the taint with no tolerationSeconds")
}

pub fn lost_pods(subject: String, lost: &LostPods) -> Description {
    let (subject, predicate, pronoun) = match lost.after_seconds {
        // The list of pods is kept out of the subject, so that targets that lose different pods don't share one
        // finding.
        _ if lost.names.len() > 1 => {
            (String::new(), format!("the pods {} are lost", words::all_of(&lost.names)), "them")
        }
        Some(seconds) => (subject, format!("is lost after {}", words::count(seconds, "second")), "it"),
        None => (subject, "is lost".to_owned(), "it"),
    };
    let reason = format!("no controller makes {pronoun} again");
    Description::new(Rule::PodLost, reason, lost.location.clone(), format!("this runs on {}", lost.node))
        .lead(subject, predicate)
        .help("run it under a Deployment, a StatefulSet or a Job")
}
