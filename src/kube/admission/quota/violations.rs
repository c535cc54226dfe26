//! Finds the consumers that exceed a quota, alone or together.

use rustc_hash::FxHashSet;

use super::consumer::{ChargedFor, Consumer};
use super::ledger::{Account, Ledger};
use super::measure::{CLAIM, DEVICE_CLAIM, Measure};
use crate::kube::violation::{
    Impact, QuotaContention, QuotaEntry, QuotaExcess, QuotaShare, QuotaShortfall, QuotaUnit, Side, UnstatedFact,
    Violation, ViolationReason,
};
use crate::kube::{DeviceClaim, ObjectKey, Quantity, VolumeSource};
use crate::syntax::Location;
use crate::syntax::order::Order;

pub fn find(ledger: &Ledger<'_>) -> Vec<Violation> {
    let alone: Vec<u32> = (0..ledger.consumers.len()).map(|at| ledger.pods_alone(at)).collect();
    let mut violations: Vec<Violation> = (0..alone.len()).filter_map(|at| shortfall(ledger, at, alone[at])).collect();

    // A group is skipped if all its members have been reported, so the most certain ones go first.
    let mut groups: Vec<_> =
        ledger.accounts.iter().filter_map(|account| Contenders::on(account, ledger, &alone)).collect();
    groups.order_by_key(|group| group.excess);
    let mut reported = FxHashSet::default();
    for group in groups {
        if group.members.iter().any(|(at, _)| !reported.contains(at)) {
            reported.extend(group.members.iter().map(|&(at, _)| at));
            violations.extend(group.violation(ledger));
        }
    }
    violations
}

/// A violation if the consumer does not fit even when no other adds anything.
fn shortfall(ledger: &Ledger<'_>, at: usize, fitting: u32) -> Option<Violation> {
    let consumer = &ledger.consumers[at];
    let pods = consumer.desired().max(1);
    if fitting >= pods {
        return None;
    }
    let (_, account, charge) = ledger
        .charges_of(at)
        .min_by_key(|(_, account, charge)| (charge.pods_within(account.free()), charge.of != ChargedFor::Object))?;
    let (id, measure) = (consumer.id(), account.hard.measure);
    let (impact, is_idle) = match charge.of {
        _ if matches!(consumer, Consumer::Object { .. }) => (Impact::ClaimsRefused, false),
        ChargedFor::Object if id.kind == measure.kind() => (Impact::ObjectRefused, false),
        ChargedFor::Pods if id.kind == "Pod" => (Impact::ObjectRefused, false),
        _ if consumer.desired() == 0 => (Impact::PodsRefused, true),
        ChargedFor::PodsClaims => (Impact::ClaimsRefused, false),
        ChargedFor::Object | ChargedFor::Pods => (Impact::PodsRefused, false),
    };
    let per_pod = if charge.of == ChargedFor::Object { None } else { Some(charge.each) };
    let count = if fitting > 0 && per_pod.is_some() { count_location(consumer) } else { None };
    let mut additions = Vec::new();
    if let (Consumer::Workload(pods), Measure::Amount(Side::Request, resource)) = (consumer, measure) {
        additions.clone_from(&pods.demand.workload.pod.additions);
        additions.retain(|addition| addition.key == resource);
    }
    let reason = ViolationReason::QuotaExceeded(QuotaShortfall {
        entry: entry(account),
        unit: match measure {
            Measure::Pods => QuotaUnit::Pods,
            Measure::Amount(..) | Measure::Storage(_) => QuotaUnit::Amount,
            _ => QuotaUnit::Objects,
        },
        consumer: id,
        pods,
        fitting,
        per_pod,
        added: charge.total(pods),
        already_used: charge.already_used,
        is_at_count: count.is_some(),
        additions,
    });
    let place = count.unwrap_or_else(|| consumer.amount_location(measure));
    Some(Violation { is_idle, ..Violation::new(affected_workloads(consumer, ledger), reason, place, impact) })
}

fn entry(account: &Account<'_>) -> QuotaEntry {
    QuotaEntry {
        quota: account.quota.name,
        scopes: account.quota.scopes.iter().map(|scope| scope.key).collect(),
        resource: account.hard.name,
        hard: account.hard.amount,
        used: account.used,
        ends_with_pod: account.hard.measure.kind() == "Pod" && account.hard.name != "count/pods",
        location: account.hard.field.location(),
    }
}

/// `replicas` or `parallelism`, if the manifest states it.
fn count_location(consumer: &Consumer<'_>) -> Option<Location> {
    let Consumer::Workload(pods) = consumer else { return None };
    Some(pods.demand.workload.count_field().if_set()?.location())
}

/// The consumer itself if it is a workload. For a new claim, the workloads that would wait for it.
fn affected_workloads(consumer: &Consumer<'_>, ledger: &Ledger<'_>) -> Vec<ObjectKey> {
    let claim = match consumer {
        Consumer::Workload(_) => return vec![consumer.id()],
        Consumer::Object { live: Some(_), .. } => return Vec::new(),
        Consumer::Object { id, live: None, .. } => id,
    };
    let mut users = Vec::new();
    for other in &ledger.consumers {
        let Consumer::Workload(pods) = other else { continue };
        let pod = &pods.demand.workload.pod;
        let uses = match claim.kind.as_str() {
            CLAIM => pod.volumes.iter().any(|volume| volume.source == VolumeSource::Claim(claim.name)),
            DEVICE_CLAIM => pod.device_claims.contains(&DeviceClaim::Shared(claim.name)),
            _ => false,
        };
        if uses && pods.demand.desired > 0 {
            users.push(other.id());
        }
    }
    users
}

/// Consumers that each fit an account alone, and may not all be admitted.
struct Contenders<'a> {
    account: &'a Account<'a>,
    /// Each consumer's index and what it adds, the largest first.
    members: Vec<(usize, Quantity)>,
    excess: QuotaExcess,
}

impl<'a> Contenders<'a> {
    fn on(account: &'a Account<'a>, ledger: &Ledger<'_>, alone: &[u32]) -> Option<Self> {
        let (mut members, mut transient) = (Vec::new(), Vec::new());
        let (mut total, mut oversized) = (Quantity::ZERO, Quantity::ZERO);
        let free_if_reported = account.hard.amount - account.used_at_most;
        for (at, charge) in account.charges.iter().enumerate() {
            let Some(charge) = charge else { continue };
            let consumer = &ledger.consumers[at];
            let added = charge.total(consumer.desired());
            let fits_alone = alone[at] >= consumer.desired().max(1);
            if consumer.is_transient() {
                if fits_alone && added > free_if_reported.max(Quantity::ZERO) {
                    transient.push((at, added));
                }
            } else if fits_alone && added > Quantity::ZERO {
                members.push((at, added));
                total = total + added;
            } else if !fits_alone && alone[at] > 0 {
                oversized = oversized + charge.total(alone[at]);
            }
        }
        let excess = if !members.is_empty() && total > account.free() {
            QuotaExcess::Together
        } else if !members.is_empty() && total + oversized > account.free() {
            QuotaExcess::BesideOversized
        } else {
            if total <= free_if_reported {
                members.clear();
            }
            members.extend(transient);
            QuotaExcess::BesideReported
        };
        members.order_by_key(|&(_, added)| std::cmp::Reverse(added));
        if members.is_empty() { None } else { Some(Self { account, members, excess }) }
    }

    fn violation(&self, ledger: &Ledger<'_>) -> Option<Violation> {
        let (hard, excess) = (self.account.hard, self.excess);
        let grows_with_pods = !matches!(hard.measure, Measure::Objects(kind) if !kind.is(CLAIM));
        let (mut shares, mut workloads) = (Vec::new(), Vec::new());
        for &(at, added) in &self.members {
            let consumer = &ledger.consumers[at];
            let count = if grows_with_pods && consumer.desired() > 1 { count_location(consumer) } else { None };
            let location = count.unwrap_or_else(|| consumer.amount_location(hard.measure));
            shares.push(QuotaShare { consumer: consumer.id(), added, location });
            workloads.extend(affected_workloads(consumer, ledger));
        }
        let (depends_on, reported) = match excess {
            QuotaExcess::Together => (Vec::new(), None),
            QuotaExcess::BesideOversized => (vec![UnstatedFact::Order], None),
            QuotaExcess::BesideReported => {
                (vec![UnstatedFact::QuotaUsage], hard.reported.map(|(_, field)| field.location()))
            }
        };
        let location = shares.first()?.location.clone();
        let (entry, charged_kind) = (entry(self.account), hard.measure.group_kind().kind.as_str());
        let reason = ViolationReason::QuotaContended(QuotaContention { entry, charged_kind, excess, shares, reported });
        Some(Violation { depends_on, ..Violation::new(workloads, reason, location, Impact::SomeRefused) })
    }
}
