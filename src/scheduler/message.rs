//! The first sentence of the FailedScheduling event, exactly as the scheduler writes it.

use std::collections::BTreeMap;

use super::amounts::PODS;
use super::filters::{NodeAffinityFilter, Reason};
use super::ids::NodeId;
use super::plugins::Filter;
use super::view::View;
use crate::syntax::order::Order;

impl View<'_, '_> {
    /// What the scheduler says of a slot that no node takes. `None` if it never sees the pod.
    pub fn message(self, slot: u32) -> Option<String> {
        let (nodes, pod_set) = (self.snapshot.nodes, self.prefilter.pod_set);
        if pod_set.pod.node_name.is_some() {
            return None;
        }
        if nodes.count() == 0 {
            return Some("no nodes available to schedule pods".to_owned());
        }
        let named = match pod_set.slots.pin(slot) {
            _ if !self.prefilter.profile.has(Filter::NodeAffinity) => None,
            Some(node) => Some([nodes.all[node].name].into()),
            None => NodeAffinityFilter::named_nodes(&pod_set.pod),
        };

        let reasons = if named.as_ref().is_some_and(|named| named.is_empty()) {
            vec!["pod affinity terms conflict".to_owned()]
        } else if let Some(refusal) = self.prefilter(slot) {
            refusal.reasons()
        } else {
            let mut counts: BTreeMap<Vec<Reason>, usize> = BTreeMap::new();
            let (filters, mut reasons, mut passed_over) = (self.active_filters(), Vec::new(), 0);
            for (index, node) in nodes.all.iter_enumerated() {
                if named.as_ref().is_some_and(|named| !named.contains(&node.name)) {
                    passed_over += 1;
                    continue;
                }
                self.set_first_reasons(&filters, slot, index, &mut reasons);
                if let Some(count) = counts.get_mut(&reasons) {
                    *count += 1;
                } else {
                    counts.insert(reasons.clone(), 1);
                }
            }
            self.histogram(counts, passed_over)
        };
        if reasons.is_empty() {
            return None;
        }
        Some(format!("0/{} nodes are available: {}.", nodes.count(), reasons.join(", ")))
    }

    pub(super) fn first_reasons(self, slot: u32, node: NodeId) -> Vec<Reason> {
        let mut reasons = Vec::new();
        self.set_first_reasons(&self.prefilter.profile.filters, slot, node, &mut reasons);
        reasons
    }

    /// The scheduler stops at the first filter that fails. Only NodeResourcesFit gives several reasons.
    fn set_first_reasons(&self, filters: &[Filter], slot: u32, node: NodeId, reasons: &mut Vec<Reason>) {
        reasons.clear();
        for &filter in filters {
            self.add_reasons(filter, slot, node, reasons);
            if !reasons.is_empty() {
                break;
            }
        }
        if !matches!(reasons.first(), Some(Reason::Insufficient(_))) {
            reasons.truncate(1);
        }
    }

    /// `passed_over` nodes are not looked at, because the pod's node affinity names others.
    fn histogram(self, counts: BTreeMap<Vec<Reason>, usize>, passed_over: usize) -> Vec<String> {
        let mut by_text: BTreeMap<String, usize> = BTreeMap::new();
        if passed_over > 0 {
            by_text.insert("node(s) didn't satisfy plugin(s) [NodeAffinity]".to_owned(), passed_over);
        }
        for (reasons, nodes) in counts {
            for text in reasons.iter().flat_map(|reason| self.wording(reason)) {
                *by_text.entry(text).or_default() += nodes;
            }
        }
        let mut parts: Vec<String> = by_text.into_iter().map(|(text, nodes)| format!("{nodes} {text}")).collect();
        parts.order();
        parts
    }

    /// The scheduler's own words for a reason.
    pub fn wording(self, reason: &Reason) -> Vec<String> {
        let text = match reason {
            Reason::Cordoned => "node(s) were unschedulable",
            Reason::OtherNodeNamed => "node(s) didn't match the requested node name",
            Reason::Taint(_) => "node(s) had untolerated taint(s)",
            Reason::NodeAffinity => "node(s) didn't match Pod's node affinity/selector",
            Reason::AddedAffinity => "node(s) didn't match scheduler-enforced node affinity",
            Reason::Port(_) => "node(s) didn't have free ports for the requested pod ports",
            Reason::Insufficient(PODS) => "Too many pods",
            Reason::Insufficient(column) => &format!("Insufficient {}", self.snapshot.columns.names[*column]),
            Reason::Skew(_) => "node(s) didn't match pod topology spread constraints",
            Reason::SpreadLabelMissing(_) => {
                "node(s) didn't match pod topology spread constraints (missing required label)"
            }
            Reason::PodAffinity(_) => "node(s) didn't match pod affinity rules",
            Reason::PodAntiAffinity(_) => "node(s) didn't match pod anti-affinity rules",
            Reason::Repelled(_) => "node(s) didn't satisfy existing pods anti-affinity rules",
            Reason::Storage(refusal) => return refusal.reasons(),
        };
        vec![text.to_owned()]
    }
}
