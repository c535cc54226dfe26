//! What `explain` prints. docs/explain.md describes it.

mod bars;
mod new_nodes;
mod node_groups;
mod page;
pub(super) mod sentences;

use owo_colors::Style;
use serde_json::Value as Json;

use self::node_groups::{left_out, title};
pub use self::page::Layout;
use self::page::{ExplainPage, MAX_ROWS, TableRow};
use super::summary::Summary;
use super::{human, json};
use crate::analysis::{Outcome, Verdict};
use crate::diagnostics::explain::{
    Explained, ExplainedGang, ExplainedPod, ExplainedQueue, Explanation, FilterResults, Headroom, Remedy, Scores,
    amount, concerns,
};
use crate::syntax::words::{all_of, count, one_of};

/// These filters get a column even if every node passes them.
const USUAL_FILTERS: [&str; 3] = ["TaintToleration", "NodeAffinity", "NodeResourcesFit"];

pub fn json(explained: &Explained) -> String {
    let mut document = serde_json::json!(json::document(&explained.report));
    let hide = explained.report.secrets.filter_beside(&explained.report.findings);
    for (index, explanation) in explained.explanations.iter().enumerate() {
        let shown = &mut document["workloads"][index]["explanation"];
        *shown = serde_json::json!(explanation);
        change_strings(shown, &hide);
    }
    json::pretty(&document)
}

fn change_strings(value: &mut Json, change: &impl Fn(&str) -> String) {
    match value {
        Json::String(text) => *text = change(text),
        Json::Array(items) => items.iter_mut().for_each(|item| change_strings(item, change)),
        Json::Object(fields) => fields.values_mut().for_each(|field| change_strings(field, change)),
        _ => {}
    }
}

pub fn human(explained: &Explained, layout: Layout) -> String {
    let (report, mut page) = (&explained.report, ExplainPage { layout, text: String::new() });
    for (outcome, explanation) in report.workloads.iter().zip(&explained.explanations) {
        if !page.text.is_empty() {
            page.push("");
        }
        headline(&mut page, outcome, explanation.is_some());
        match explanation {
            Some(explanation) => sections(&mut page, outcome, explanation),
            None if outcome.verdict == Verdict::Rejected => page.paragraph(0, "Its pods never reach the scheduler."),
            None if outcome.verdict == Verdict::Schedulable => {
                page.paragraph(0, "Its pods don't use the listed nodes: each gets a node of its own.")
            }
            None => page.paragraph(0, "Its pods could not be simulated, for the reason below."),
        }
        for finding in report.findings.iter().filter(|finding| concerns(finding, outcome)) {
            page.text.extend(["\n", &human::finding(finding, report, layout.colour)]);
        }
    }
    for gap in Summary::of(report).gaps {
        page.push("");
        for line in gap.lines() {
            page.styled(0, line, Style::new().yellow());
        }
    }
    report.secrets.filter_beside(&report.findings)(&page.text)
}

fn headline(page: &mut ExplainPage, outcome: &Outcome, is_simulated: bool) {
    let style = match outcome.verdict {
        Verdict::Schedulable => Style::new().green(),
        Verdict::Unknown | Verdict::AtRisk => Style::new().yellow(),
        Verdict::Unschedulable | Verdict::Rejected => Style::new().red(),
    };
    let target = if outcome.target == "default" { String::new() } else { format!(" in target {}", outcome.target) };
    let placed = format!(", {} of {} placed", outcome.placed(), count(outcome.desired, "pod"));
    let placed = if is_simulated { &placed } else { "" };
    page.styled(0, &format!("{}{target}: {}{placed}", outcome.id, outcome.verdict.as_str()), style.bold());
}

fn sections(page: &mut ExplainPage, outcome: &Outcome, explanation: &Explanation) {
    let requests = explanation.requests.iter().map(|(name, &number)| format!("{} {name}", amount(name, number)));
    let requests = if explanation.requests.is_empty() { "no resources".to_owned() } else { all_of(requests) };
    page.paragraph(0, &format!("Each pod requests {requests}."));
    if let Some(queue) = &explanation.queue {
        page.paragraph(0, &admission(queue));
    }
    if let Some(ExplainedGang { name, scheduler, minimum, pods, queue }) = &explanation.gang {
        let queue = queue.map(|queue| format!(", in Queue {queue}")).unwrap_or_default();
        page.paragraph(0, &format!("It belongs to the gang {name}{queue}."));
        page.paragraph(0, &format!("{scheduler} starts {minimum} of its {} together, or none.", count(pods, "pod")));
    }
    if !explanation.new_nodes.is_empty() {
        new_nodes::section(page, &explanation.new_nodes);
    }
    filters(page, explanation);
    scores(page, &explanation.scores);
    placement(page, outcome, explanation);
    if !explanation.resources.is_empty() {
        page.heading(if explanation.pod.waits() {
            "Resources, while the pod waits"
        } else {
            "Resources, with all pods placed"
        });
        bars::draw(page, &explanation.resources);
    }
    if let Some(headroom) = &explanation.more_replicas
        && !explanation.pod.waits()
    {
        more_replicas(page, headroom, explanation);
    }
    if let Some(remedy) = &explanation.smallest_change {
        smallest_change(page, remedy);
    }
}

fn admission(queue: &ExplainedQueue) -> String {
    let local = format!("It waits in LocalQueue {}", queue.local_queue);
    let Some(cluster) = queue.cluster_queue else { return format!("{local}, whose flavors are not known.") };
    let pods = if queue.pods_admitted < queue.pods_asked {
        format!("{} of its {} pods", queue.pods_admitted, queue.pods_asked)
    } else {
        "it".to_owned()
    };
    let flavors = match queue.flavors.as_slice() {
        [] => "no flavor".to_owned(),
        [flavor] => format!("flavor {flavor}"),
        flavors => format!("flavors {}", all_of(flavors)),
    };
    format!("{local}. ClusterQueue {cluster} admits {pods} with {flavors}.")
}

fn filters(page: &mut ExplainPage, explanation: &Explanation) {
    page.heading(match explanation.pod {
        ExplainedPod::First => "Filters, for the first new pod",
        ExplainedPod::Next => "Filters, for one more pod",
        ExplainedPod::Each => "Filters, for each node's pod",
        ExplainedPod::Pending => "Filters, for the pod that stays Pending",
        ExplainedPod::Unlucky => "Filters, for a pod that stays Pending if pods are scheduled in another order",
        ExplainedPod::Update => "Filters, for the new pod that blocks the rolling update",
    });
    let fails =
        |group: &FilterResults, filter: &str| group.objections.iter().any(|objection| objection.filter == filter);
    let (columns, passed): (Vec<String>, Vec<String>) = explanation.filters.iter().cloned().partition(|filter| {
        USUAL_FILTERS.contains(&filter.as_str()) || explanation.nodes.iter().any(|group| fails(group, filter))
    });
    let row = |group: &FilterResults| {
        let cell = |filter: &String| {
            if fails(group, filter) {
                ("✗".to_owned(), Style::new().red().bold())
            } else if group.wanted {
                ("✓".to_owned(), Style::new().green())
            } else {
                ("-".to_owned(), Style::new().dimmed())
            }
        };
        let mut notes = Vec::new();
        if !group.wanted {
            notes.push("the DaemonSet does not run a pod here".to_owned());
        }
        notes.extend(group.objections.iter().map(|objection| objection.detail.clone()));
        TableRow { name: title(&group.nodes), cells: columns.iter().map(cell).collect(), notes }
    };
    let (shown, rest) = page.cut(&explanation.nodes, MAX_ROWS);
    if shown.is_empty() {
        page.paragraph(2, "The inventory lists no nodes.");
    } else {
        page.table(&columns, &shown.iter().map(row).collect::<Vec<_>>());
        left_out(page, rest.iter().map(|group| &group.nodes));
        if !passed.is_empty() {
            page.styled(
                2,
                &format!("No node fails any of the {}.", count(passed.len(), "other filter")),
                Style::new().dimmed(),
            );
        }
    }
    if explanation.pools_grow && explanation.new_nodes.is_empty() {
        page.paragraph(2, "Only existing nodes are shown. A pool may add more.");
    }
    if let Some(message) = &explanation.scheduler_message {
        page.paragraph(2, &format!("The scheduler would say: {message}"));
    }
}

fn scores(page: &mut ExplainPage, scores: &Scores) {
    let Some(best) = scores.nodes.first() else { return };
    page.heading("Scores (each from 0 to 100, then weighted; the highest total wins)");
    let weighted = scores.plugins.iter().map(|plugin| format!("{} ×{}", plugin.name, plugin.weight));
    let headers: Vec<String> = std::iter::once("total".to_owned()).chain(weighted).collect();
    let (shown, rest) = page.cut(&scores.nodes, MAX_ROWS);
    let rows = shown.iter().map(|group| {
        let style = if group.total == best.total { Style::new().green().bold() } else { Style::new().bold() };
        let each = group.scores.iter().map(|score| (format!("{score:>3}"), Style::new()));
        let cells = std::iter::once((format!("{:>3}", group.total), style)).chain(each).collect();
        TableRow { name: title(&group.nodes), cells, notes: Vec::new() }
    });
    page.table(&headers, &rows.collect::<Vec<_>>());
    left_out(page, rest.iter().map(|group| &group.nodes));
    if let Some(sampled) = scores.sampled {
        page.paragraph(
            2,
            &format!("The scheduler scores only the first {sampled} nodes that fit, so it may miss the best."),
        );
    }
}

fn placement(page: &mut ExplainPage, outcome: &Outcome, explanation: &Explanation) {
    page.heading("One possible placement of the pods");
    for line in sentences::placed_pods(outcome, explanation, page.layout.all) {
        page.paragraph(2, &line);
    }
    match outcome.desired.saturating_sub(outcome.placed()) {
        0 if outcome.desired == 0 => page.paragraph(2, "The workload currently asks for no pods."),
        0 => {}
        missing => page.styled(2, &format!("{} without a node", count(missing, "pod")), Style::new().red()),
    }
    if !explanation.evicts.is_empty() {
        page.styled(
            2,
            &format!("To make room, the scheduler evicts {}.", all_of(&explanation.evicts)),
            Style::new().yellow(),
        );
    }
}

fn more_replicas(page: &mut ExplainPage, headroom: &Headroom, explanation: &Explanation) {
    page.heading("Room for more replicas");
    page.paragraph(2, &sentences::room(headroom, explanation));
    if let Some(message) = &headroom.scheduler_message
        && headroom.count > 0
    {
        page.paragraph(2, &format!("For one more than that, the scheduler would say: {message}"));
    }
}

fn smallest_change(page: &mut ExplainPage, remedy: &Remedy) {
    page.heading(&match remedy.nodes.names.as_slice() {
        [] => "The smallest change that lets the pod be scheduled".to_owned(),
        names @ ([_] | [_, _]) => format!("The smallest change that lets the pod run on {}", one_of(names)),
        _ => format!("The smallest change that lets the pod run on one of {}", title(&remedy.nodes)),
    });
    for (step, number) in remedy.steps.iter().zip(1..) {
        page.paragraph(2, &format!("{number}. {}", step.obstacle));
        for line in step.change.iter().flat_map(|change| change.lines()) {
            page.styled(5, &format!("→ {line}"), Style::new().cyan());
        }
    }
}
