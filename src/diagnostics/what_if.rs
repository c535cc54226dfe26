//! What the summary of `what-if` says: the change, and what it left out.

use crate::analysis::what_if::{Changes, WhatIfResult};
use crate::kube::ObjectKey;
use crate::syntax::order::Order;
use crate::syntax::words;

pub fn change(changes: &Changes) -> String {
    let mut parts = Vec::new();
    parts.extend(changes.to.iter().map(|inventory| format!("move to {}", inventory.files.join(", "))));
    parts.extend(changes.drain.iter().map(|nodes| format!("drain {nodes}")));
    parts.extend(changes.lose.iter().map(|nodes| format!("lose {nodes}")));
    parts.extend(changes.each.iter().map(|label| format!("lose each {label}")));
    parts.extend(changes.taint.iter().map(|(nodes, taint)| format!("taint {nodes} {taint}")));
    parts.extend(changes.label.iter().map(|(nodes, label)| format!("label {nodes} {label}")));
    parts.extend(changes.scale.iter().map(|count| format!("scale {count}")));
    if changes.peak {
        parts.push("scale to every autoscaler's maximum".to_owned());
    }
    parts.join(", ")
}

pub fn notes(result: &WhatIfResult) -> Vec<String> {
    let mut notes = Vec::new();
    if !result.left_out.is_empty() {
        let mut names: Vec<String> = result.left_out.iter().map(ObjectKey::short).collect();
        names.order();
        names.dedup();
        notes.push(format!("Left out of the simulation: {}. `kschedlint check` says why.", words::all_of(names)));
    }
    if result.has_partial_pods {
        notes.push(
            "For pods with no manifest, only the requests were checked, and their controllers were guessed: \
             `kubectl describe nodes` shows no more."
                .to_owned(),
        );
    }
    notes
}
