//! The quotas' limits on pods, in the detail that a rolling update needs.

use super::consumer::Consumer;
use super::ledger::{Account, Ledger};
use super::measure::pod_amounts;
use crate::kube::{Quantity, Sym, Workload};
use crate::syntax::Location;

/// An entry of a quota's `hard` that pods count against.
pub struct PodLimit {
    /// The quota's name.
    pub quota: Sym,
    pub resource: Sym,
    pub location: Location,
    /// What is free without any pod of the workloads.
    pub free: Quantity,
}

/// What one workload's pods count against one limit.
#[derive(Clone)]
pub struct PodCharge {
    /// The limit's index.
    pub limit: usize,
    /// For one new pod.
    pub each: Quantity,
    /// For all its pods, unless they exit.
    pub total: Quantity,
    /// For one pod of the workload as it was before the change.
    pub previous: Quantity,
    /// For each of `QuotaDemand::replaced`.
    pub replaced: Vec<Quantity>,
}

/// Adds the ledger's limits to `limits`, and returns the charges of each workload, in the order of the demands.
pub fn add(ledger: &Ledger<'_>, previous: &[Workload], limits: &mut Vec<PodLimit>) -> Vec<Vec<PodCharge>> {
    let workloads = ledger.consumers.iter().take_while(|it| matches!(it, Consumer::Workload(_))).count();
    let mut charges = vec![Vec::new(); workloads];
    for account in ledger.accounts.iter().filter(|account| account.hard.measure.kind() == "Pod") {
        let own = account.charges.iter().take(workloads).flatten();
        let free = own.fold(account.free(), |free, charge| free + charge.already_used);
        for (at, charges) in charges.iter_mut().enumerate() {
            charges.extend(pod_charge(ledger, previous, account, at, limits.len()));
        }
        let (quota, resource, location) = (account.quota.name, account.hard.name, account.hard.field.location());
        limits.push(PodLimit { quota, resource, location, free });
    }
    charges
}

fn pod_charge(
    ledger: &Ledger<'_>,
    previous: &[Workload],
    account: &Account<'_>,
    at: usize,
    limit: usize,
) -> Option<PodCharge> {
    let Consumer::Workload(pods) = &ledger.consumers[at] else { return None };
    let demand = pods.demand;
    let usage = |pod, spec| {
        let is_covered = account.quota.covers_pod(pod, spec);
        if is_covered { account.hard.measure.of_pod(&pod_amounts(pod)) } else { Quantity::ZERO }
    };
    let mut replaced = Vec::new();
    for equal in demand.replaced.chunk_by(|one, next| one.pod == next.pod) {
        replaced.resize(replaced.len() + equal.len(), usage(&equal[0].pod, None));
    }
    let each = account.charges[at].map_or(Quantity::ZERO, |charge| charge.each);
    let total = if demand.workload.transient { Quantity::ZERO } else { each.times(demand.desired.into()) };
    let previous = Workload::find(previous, demand.workload.id);
    let previous = previous.map_or(Quantity::ZERO, |it| usage(&it.pod, Some(it.pod_spec())));
    Some(PodCharge { limit, each, total, previous, replaced })
}
