//! Why each filter rejects each node.

use serde::Serialize;

use super::node_group::{NodeGroup, grouped};
use super::usage::amount;
use crate::analysis::simulation::SimulatedWorkload;
use crate::diagnostics::terms::domain_noun;
use crate::kube::{Node, NodeTerm, Pod, PodTerm, Requirement};
use crate::scheduler::{Filter, GroupId, NodeId, PODS, Reason, Slots, View};
use crate::syntax::order::Order;
use crate::syntax::words;

#[derive(Serialize)]
pub struct FilterResults {
    #[serde(flatten)]
    pub nodes: NodeGroup,
    pub fits: bool,
    /// False for nodes that a DaemonSet makes no pod for.
    pub wanted: bool,
    pub objections: Vec<Objection>,
}

#[derive(Serialize)]
pub struct Objection {
    pub filter: String,
    /// In the scheduler's words.
    pub reason: String,
    pub detail: String,
}

/// Every node: those that fit first, then those with the fewest objections.
pub fn by_node(view: View<'_, '_>, slot: u32, simulated: &SimulatedWorkload<'_>) -> Vec<FilterResults> {
    let (snapshot, pod_set) = (view.snapshot, view.prefilter.pod_set);
    let mut served = snapshot.nodes.none();
    let own = simulated.deployed.kept.iter().map(|&index| GroupId::running(index)).chain([view.pod_set.into()]);
    served.extend(own.flat_map(|group| view.state.bindings(snapshot, group)).map(|binding| binding.node));
    let keyed = snapshot.nodes.all.iter_enumerated().map(|(node, host)| {
        let (wanted, mut reasons) = match &pod_set.slots {
            Slots::Pinned(_) if served.contains(node) => (true, Vec::new()),
            Slots::Pinned(nodes) => match nodes.binary_search(&node) {
                Ok(slot) => (true, reasons(view, slot as u32, node)),
                Err(_) => (false, reasons(view, 0, node)),
            },
            _ => (true, reasons(view, slot, node)),
        };
        // A DaemonSet's controller looks at no more than these.
        reasons.retain(|(filter, _)| {
            wanted || matches!(filter, Filter::NodeName | Filter::TaintToleration | Filter::NodeAffinity)
        });
        let lacks = reasons.iter().any(|(_, reason)| *reason == Reason::NodeAffinity);
        let labels = if lacks { Some(unmet_labels(view, host)) } else { None };
        ((host.pool, wanted, reasons, labels), node)
    });
    let verdicts = grouped(keyed).into_iter().map(|((_, wanted, reasons, labels), nodes)| {
        let objection = |(filter, reason): (Filter, Reason)| Objection {
            filter: filter.name(),
            reason: view.wording(&reason).join(", "),
            detail: match (&reason, &labels) {
                (Reason::NodeAffinity, Some(labels)) => labels.clone(),
                _ => detail(view, &reason, &nodes),
            },
        };
        let objections: Vec<Objection> = reasons.into_iter().map(objection).collect();
        FilterResults {
            nodes: NodeGroup::new(snapshot, &nodes),
            fits: wanted && objections.is_empty(),
            wanted,
            objections,
        }
    });
    let mut verdicts: Vec<FilterResults> = verdicts.collect();
    verdicts.order_by_key(|group| (!group.wanted, group.objections.len()));
    verdicts
}

fn reasons(view: View<'_, '_>, slot: u32, node: NodeId) -> Vec<(Filter, Reason)> {
    let of = |&filter: &Filter| view.reasons(filter, slot, node).into_iter().map(move |reason| (filter, reason));
    view.prefilter.profile.filters.iter().flat_map(of).collect()
}

/// What the node lacks of the pod's selector, and of the affinity term that it comes nearest to.
fn unmet_labels(view: View<'_, '_>, host: &Node) -> String {
    let describe = |wanted: &Requirement| {
        // A value that only this node has would keep it from being grouped.
        let topology = view.snapshot.nodes.topology(wanted.key);
        match host.labels.get(wanted.key) {
            None => format!("{wanted} (no such label here)"),
            Some(_) if topology.domains() > 2 && topology.is_per_node() => wanted.to_string(),
            Some(value) => format!("{wanted} (here: {value})"),
        }
    };
    let of_term = |term: &NodeTerm| -> Vec<String> {
        if term.is_empty() {
            return vec!["an empty term, which no node meets".to_owned()];
        }
        let labels = term.expressions.iter().filter(|wanted| !wanted.matches(&host.labels)).map(describe);
        let fields = term.fields.iter().filter(|wanted| !wanted.accepts(Some(host.name))).map(ToString::to_string);
        labels.chain(fields).collect()
    };
    let Pod { node_selector, node_affinity, .. } = &*view.prefilter.pod_set.pod;
    let selected = node_selector.iter().map(|(key, value)| Requirement::equal(key, value));
    let nearest = node_affinity.required.iter().flatten().map(of_term).min_by_key(Vec::len).unwrap_or_default();
    let unmet = selected.filter(|wanted| !wanted.matches(&host.labels)).map(|wanted| describe(&wanted));
    format!("the pod wants {}", words::all_of(unmet.chain(nearest)))
}

fn detail(view: View<'_, '_>, reason: &Reason, nodes: &[NodeId]) -> String {
    let (snapshot, prefilter, pod) = (view.snapshot, view.prefilter, &view.prefilter.pod_set.pod);
    let selected = |term: &PodTerm| match &term.selector {
        Some(selector) if !selector.is_empty() => format!("pod with {selector}"),
        Some(_) => "pod".to_owned(),
        None => "pod that a term without labelSelector matches".to_owned(),
    };
    let place = |key| match domain_noun(key).as_str() {
        "node" => "on the node".to_owned(),
        noun => format!("in the {noun}"),
    };
    match reason {
        Reason::Cordoned => "cordoned".to_owned(),
        Reason::OtherNodeNamed => format!("the pod names node {}", pod.node_name.unwrap_or_default()),
        Reason::Taint(taint) => format!("the pod does not tolerate {taint}"),
        Reason::Port(port) => format!("host port {}/{} is taken", port.port, port.protocol),
        Reason::Insufficient(PODS) => "no room for another pod".to_owned(),
        Reason::Insufficient(column) => {
            let name = snapshot.columns.names[*column];
            let each = nodes.iter().map(|&node| view.free(*column, node));
            let (least, most) = (each.clone().min().unwrap_or(0), each.max().unwrap_or(0));
            let asked = amount(&name, snapshot.groups[view.pod_set].requests.of(*column));
            format!(
                "{name}: {asked} asked for, {}{} free",
                if least < most { "at most " } else { "" },
                amount(&name, most)
            )
        }
        Reason::Skew(index) => {
            let spread = &prefilter.spread.constraints[*index].spread;
            format!("one more {} would exceed maxSkew {}", place(spread.topology_key), spread.max_skew)
        }
        Reason::SpreadLabelMissing(index) => {
            format!("no label {} to spread over", prefilter.spread.constraints[*index].spread.topology_key)
        }
        Reason::PodAffinity(index) => {
            let (term, counter) = (&pod.affinity.required[*index], prefilter.pod_affinity.required[*index]);
            if nodes.iter().all(|&node| view.tallies.at(counter, node).is_none()) {
                format!("no label {}, which is the affinity term's topologyKey", term.topology_key)
            } else if pod.affinity.required.len() > 1 {
                format!("no pod {} matches all its affinity terms", place(term.topology_key))
            } else {
                format!("no {} is {}", selected(term), place(term.topology_key))
            }
        }
        Reason::PodAntiAffinity(index) => {
            let term = &pod.anti_affinity.required[*index];
            format!("a {} is {}", selected(term), place(term.topology_key))
        }
        Reason::Repelled(key) => format!("the anti-affinity of a pod {} keeps it out", place(*key)),
        Reason::NodeAffinity | Reason::AddedAffinity | Reason::Storage(_) => view.wording(reason).join(", "),
    }
}
