//! The ResourceQuota plugin.
//!
//! A `Consumer` is a workload or another object among the manifests. Each entry of a quota's `hard`
//! has an `Account`, which holds what is in use and what each consumer would be charged.

mod consumer;
mod ledger;
mod measure;
mod pod_limits;
mod required;
mod scope;
mod violations;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

pub use consumer::QuotaDemand;
pub use ledger::QuotaRoom;
pub use measure::claim_templates;
pub use pod_limits::{PodCharge, PodLimit};
pub use required::check_required_resources;
pub use scope::{Quota, is_best_effort};

use self::ledger::Ledger;
use super::context::AdmissionContext;
use crate::kube::custom::guessed_plural;
use crate::kube::violation::{UnstatedFact, Violation, ViolationReason};
use crate::kube::{Controller, ObjectKey, RunningPod, Sym, Workload, mutators};
use crate::syntax::order::Order;

pub struct QuotaAnswer {
    pub violations: Vec<Violation>,
    /// One for each demand. `None` if no quota limits it. Workloads that share a quota are served in order.
    pub room: Vec<Option<QuotaRoom>>,
    pub pod_limits: Vec<PodLimit>,
    /// For each demand.
    pub pod_charges: Vec<Vec<PodCharge>>,
}

pub fn charge_quotas(demands: &[QuotaDemand<'_>], context: &AdmissionContext<'_>) -> QuotaAnswer {
    charge_quotas_since(&[], demands, context)
}

/// `previous` are the workloads before the change, sorted by id.
pub fn charge_quotas_since(
    previous: &[Workload],
    demands: &[QuotaDemand<'_>],
    context: &AdmissionContext<'_>,
) -> QuotaAnswer {
    let mut answer = QuotaAnswer {
        violations: Vec::new(),
        room: vec![None; demands.len()],
        pod_limits: Vec::new(),
        pod_charges: vec![Vec::new(); demands.len()],
    };
    let mut governed: BTreeMap<Sym, Vec<usize>> =
        context.store.all("ResourceQuota").map(|(id, _)| (id.namespace, Vec::new())).collect();
    if governed.is_empty() {
        return answer;
    }
    for (index, demand) in demands.iter().enumerate() {
        governed.entry(demand.workload.id.namespace).and_modify(|members| members.push(index));
    }
    let mut running: FxHashMap<Sym, Vec<&RunningPod>> = governed.keys().map(|name| (*name, Vec::new())).collect();
    for pod in context.pods {
        running.entry(pod.pod.namespace).and_modify(|pods| pods.push(pod));
    }

    for (namespace, mut members) in governed {
        members.order_by_key(|&index| demands[index].workload.id);
        let quotas = Quota::read_all(namespace, context);
        let here: Vec<&QuotaDemand<'_>> = members.iter().map(|&index| &demands[index]).collect();
        let ledger = Ledger::new(namespace, &quotas, &here, &running[&namespace], context);
        answer.violations.extend(violations::find(&ledger).into_iter().map(|it| unless_mutated(it, context)));
        let charges = pod_limits::add(&ledger, previous, &mut answer.pod_limits);
        for ((index, room), charges) in members.into_iter().zip(ledger.rooms()).zip(charges) {
            answer.room[index] = room;
            answer.pod_charges[index] = charges;
        }
    }
    answer
}

/// Mutating policies are not applied to objects that make no pods, and may change what one is charged.
fn unless_mutated(violation: Violation, context: &AdmissionContext<'_>) -> Violation {
    let may_change = |id: &ObjectKey| {
        let plural = id.group_kind().resource().map_or_else(|| guessed_plural(&id.kind), |it| it.plural.to_owned());
        context.store.is_manifest(*id)
            && context.store.find(*id).is_some_and(|object| Controller::of(object).is_none())
            && mutators::find_policy(context.store, &id.group, &plural).is_some()
    };
    let is_open = match &violation.reason {
        ViolationReason::QuotaExceeded(shortfall) => may_change(&shortfall.consumer),
        ViolationReason::QuotaContended(contention) => contention.shares.iter().any(|it| may_change(&it.consumer)),
        _ => false,
    };
    if is_open { violation.depending_on(UnstatedFact::ObjectMutation) } else { violation }
}
