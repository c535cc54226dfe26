//! How much of each quota the workloads use while their updates are under way.

use super::pod_sets::{PodSets, SimulatedWorkload};
use super::{Scenario, revision};
use crate::kube::Quantity;
use crate::kube::admission::{PodCharge, PodLimit};
use crate::scheduler::{ByPodSet, GroupId, Lifetime, PodSet, PodSetId, QuotaUse};

pub struct RolloutQuotas<'a> {
    pub limits: &'a [PodLimit],
    /// By limit: what is free as the updates begin, once all other workloads have their pods.
    pub free_at_first: Vec<Quantity>,
    /// By limit: what is free if every workload uses as little as it ever can. Only this may serve a proof.
    pub free_at_most: Vec<Quantity>,
    /// By workload. Empty for one that is not being updated.
    pub updates: ByPodSet<Vec<QuotaUse>>,
}

impl<'a> RolloutQuotas<'a> {
    pub fn new(scenario: &Scenario<'_>, all: &'a PodSets<'_>) -> Self {
        let PodSets { workloads, pod_sets, pod_limits: limits, pod_charges: charges, .. } = all;
        let mut free_at_first: Vec<Quantity> = limits.iter().map(|limit| limit.free).collect();
        let mut free_at_most = free_at_first.clone();
        let mut growth = vec![Quantity::ZERO; limits.len()];
        let take = |free: &mut [Quantity], charge: &PodCharge, amount| free[charge.limit] = free[charge.limit] - amount;
        for charge in charges.iter().skip(workloads.len()).flatten() {
            take(&mut free_at_first, charge, charge.total);
        }

        let mut updates = ByPodSet::new();
        for ((id, simulated), charges) in workloads.iter_enumerated().zip(charges) {
            let mut uses = Vec::new();
            let new = if pod_sets[id].lifetime == Lifetime::Lasting { pod_sets[id].slots.count() } else { 0 };
            let existing = if charges.is_empty() { 0 } else { new.min(unlisted_pods(scenario, simulated)) };
            for charge in charges {
                let (kept, at_last) = (kept_usage(simulated, charge), charge.each.times(new.into()));
                let (at_first, at_least) = match update_use(id, simulated, pod_sets, charge) {
                    Some(used) => {
                        let (at_first, at_least) = (used.at_first, used.at_least);
                        let grows_by = (at_last - at_first).max(Quantity::ZERO);
                        growth[charge.limit] = growth[charge.limit] + grows_by;
                        uses.push(QuotaUse { room: at_first + grows_by, ..used });
                        (at_first, at_least)
                    }
                    // An update may take the room before these pods are created.
                    None => (at_last, charge.each.times(existing.into())),
                };
                take(&mut free_at_first, charge, kept + at_first);
                take(&mut free_at_most, charge, kept + at_least);
            }
            updates.push(uses);
        }
        for used in updates.iter_mut().flatten() {
            used.room = used.room + free_at_first[used.limit] - growth[used.limit];
        }
        Self { limits, free_at_first, free_at_most, updates }
    }
}

/// `None` if the workload has no old pods. `room` is left for the caller.
fn update_use(
    id: PodSetId,
    simulated: &SimulatedWorkload<'_>,
    pod_sets: &ByPodSet<PodSet>,
    charge: &PodCharge,
) -> Option<QuotaUse> {
    let (kept, outdated) = (simulated.deployed.kept.len(), &simulated.deployed.outdated);
    let (mut charges, old, at_first): (Vec<(GroupId, Quantity)>, u32, Quantity) = match simulated.earlier {
        Some(earlier) => {
            let old = pod_sets[earlier].slots.count();
            (vec![(earlier.into(), charge.previous)], old, charge.previous.times(old.into()))
        }
        None if outdated.is_empty() => return None,
        None => {
            let amounts = &charge.replaced[kept..kept + outdated.len()];
            let groups = outdated.iter().map(|&index| GroupId::running(index));
            (groups.zip(amounts.iter().copied()).collect(), outdated.len() as u32, amounts.iter().copied().sum())
        }
    };
    charges.push((id.into(), charge.each));
    let smallest = charges.iter().map(|&(_, each)| each).min()?;
    let unavailable = simulated.workload.pace(simulated.desired).map_or(old, |pace| pace.unavailable);
    let fewest = old.min(simulated.desired.saturating_sub(kept as u32)).saturating_sub(unavailable);
    let at_least = smallest.times(fewest.into());
    Some(QuotaUse { limit: charge.limit, each: charge.each, charges, at_first, at_least, room: Quantity::ZERO })
}

/// In a scale-down, the pods that stay may be the smallest.
fn kept_usage(simulated: &SimulatedWorkload<'_>, charge: &PodCharge) -> Quantity {
    let kept = simulated.deployed.kept.len();
    match charge.replaced.iter().min() {
        Some(smallest) if !simulated.deployed.surplus.is_empty() => smallest.times(kept as i64),
        _ => charge.replaced[..kept].iter().copied().sum(),
    }
}

/// The pods that the inventory does not list, and that exist since the previous revision had the same template.
fn unlisted_pods(scenario: &Scenario<'_>, simulated: &SimulatedWorkload<'_>) -> u32 {
    match scenario.previous_of(simulated.workload) {
        Some(previous) if !simulated.is_listed(scenario) && !revision::is_edited(simulated.workload, previous) => {
            previous.replicas
        }
        _ => 0,
    }
}
