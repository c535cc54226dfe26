//! The PodTopologyLabels plugin: a pod gets the zone and the region of its node as labels when it is bound.
//!
//! Only pod affinity can tell, so nothing is done unless a pod selects others by those labels.

use super::context::AdmissionContext;
use crate::kube::{Mutator, Pod, PodChange, PodPart, PossibleChange, REGION, Selector, Sym, Version, Workload, ZONE};
use crate::syntax::order::Order;

/// The gate PodTopologyLabelsAdmission is on by default from here on.
const FIRST_RELEASE: Version = Version(35);

pub fn admit(workloads: &mut [&mut Workload], context: &AdmissionContext<'_>) {
    if context.version.is_some_and(|version| version < FIRST_RELEASE) {
        return;
    }
    for key in [ZONE, REGION] {
        let reads_key = |selector: &Selector| selector.requirements.iter().any(|requirement| requirement.key == key);
        let selects_by_key =
            |pod: &Pod| pod.affinity.required.iter().any(|term| term.selector.as_ref().is_some_and(reads_key));
        if !workloads.iter().any(|workload| selects_by_key(&workload.pod)) {
            continue;
        }
        let mut some_vary = false;
        for workload in workloads.iter_mut() {
            match values(&workload.pod, key, context)[..] {
                [] => some_vary |= !context.pool_sources.is_empty(),
                [value] => workload.pod.labels.set(key, value),
                _ => some_vary = true,
            }
        }
        // The simulation gives a pod the same labels on every node, old or new.
        for workload in workloads.iter_mut().filter(|workload| some_vary && selects_by_key(&workload.pod)) {
            let (by, change) = (Mutator::TopologyLabels, PodChange::Any(PodPart::PodAffinity));
            workload.pod.possible_changes.push(PossibleChange { by, location: None, seen_in: None, change });
        }
    }
}

/// The label's values on the nodes that the pod selects.
fn values(pod: &Pod, key: &str, context: &AdmissionContext<'_>) -> Vec<Sym> {
    let mut values: Vec<Sym> =
        context.nodes.iter().filter(|node| pod.selects(node)).filter_map(|node| node.labels.get(key)).collect();
    values.order();
    values.dedup();
    values
}
