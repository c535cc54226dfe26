//! Jobs that each need all their pods, and that nothing starts whole. Each may take a share and wait for the rest.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::analysis::cause::{Competition, Competitor};
use crate::analysis::{Cause, Issue, Unknown};
use crate::kube::Quantity;
use crate::scheduler::{Shortage, quantity};

/// Deadlocked jobs never end, so a warning replaces the issue that assumed that one would.
pub fn mark(issues: &mut [Issue]) {
    for issue in issues {
        if let (Cause::Competition(competition), [Unknown::JobEnd(None)]) = (&issue.cause, issue.certainty.unknowns())
            && can_deadlock(competition)
        {
            let cause = Cause::Deadlock(Arc::clone(competition));
            *issue = Issue { context: issue.context.clone(), ..Issue::proven(issue.subjects.clone(), cause) }
                .in_some_order();
        }
    }
}

/// Whether the room can run out while every job still lacks a pod.
fn can_deadlock(competition: &Competition) -> bool {
    let mut jobs: BTreeMap<_, Vec<&Competitor>> = BTreeMap::new();
    for member in &competition.members {
        let workload = &member.workload;
        let is_guarded = workload.gang.is_some() || workload.pod.queue.is_some();
        match workload.gang_key() {
            Some(key) if !is_guarded => jobs.entry(key).or_default().push(member),
            // Any other job ends, and gives its room back.
            _ if workload.controller.finishes() => return false,
            _ => {}
        }
    }
    let holders = jobs.values().filter(|parts| parts.iter().map(|part| u64::from(part.pods)).sum::<u64>() > 1);
    if holders.count() < 2 {
        return false;
    }
    match competition.shortage {
        Shortage::Amount { column, wanted, free } => {
            let lacking = || jobs.values().filter_map(|parts| parts.iter().map(|part| part.request).min());
            let excess = quantity(column, (wanted - free).try_into().unwrap_or(i64::MAX));
            lacking().sum::<Quantity>() < excess + lacking().min().unwrap_or_default()
        }
        Shortage::Places { wanted, free, .. }
        | Shortage::Port { wanted, free, .. }
        | Shortage::Domains { wanted, free, .. } => wanted - free >= jobs.len() as u64,
        Shortage::ExclusiveDomains { .. } | Shortage::Storage(_) | Shortage::Arrangement => false,
    }
}
