//! The accounts of one namespace's quotas.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::consumer::{Charge, ChargeContext, ChargedFor, Consumer, QuotaDemand};
use super::measure::{CLAIM, pod_amounts};
use super::scope::{HardLimit, Quota};
use crate::kube::admission::context::AdmissionContext;
use crate::kube::{GroupKind, Pod, Quantity, Requirements, RunningPod, Sym};
use crate::syntax::Location;
use crate::syntax::order::Order;

/// How many pods of a workload can exist at once beside all the others, and which quota limits that.
#[derive(Clone, Debug)]
pub struct QuotaRoom {
    /// The number once all of the replaced pods are gone.
    pub pods: u32,
    /// The quota's name.
    pub quota: Sym,
    pub resource: Sym,
    pub location: Location,
}

pub struct Ledger<'a> {
    /// The workloads come first, in the order of their demands.
    pub consumers: Vec<Consumer<'a>>,
    pub accounts: Vec<Account<'a>>,
    running: Vec<RunningGroup<'a>>,
}

/// The usage of one entry of a quota's `hard`.
pub struct Account<'a> {
    pub quota: &'a Quota<'a>,
    pub hard: &'a HardLimit<'a>,
    /// What stays in use whatever the manifests do, including each charge's `already_used`.
    pub used: Quantity,
    /// What stays in use if all of `status.used` belongs to objects that the manifests don't replace.
    pub used_at_most: Quantity,
    /// By consumer.
    pub charges: Vec<Option<Charge>>,
}

/// Running pods that are equal.
struct RunningGroup<'a> {
    pod: &'a Pod,
    amounts: Requirements,
    listed: i64,
    /// Those that are replaced or being deleted.
    leaving: i64,
}

impl Account<'_> {
    pub fn free(&self) -> Quantity {
        self.hard.amount - self.used
    }

    fn usage_of(&self, running: &RunningGroup<'_>) -> Quantity {
        let covered = self.quota.covers_pod(running.pod, None);
        if covered { self.hard.measure.of_pod(&running.amounts) } else { Quantity::ZERO }
    }
}

impl<'a> Ledger<'a> {
    pub fn new(
        namespace: Sym,
        quotas: &'a [Quota<'a>],
        demands: &[&'a QuotaDemand<'a>],
        pods: &[&'a RunningPod],
        context: &'a AdmissionContext<'a>,
    ) -> Self {
        let entries = quotas.iter().flat_map(|quota| quota.hard.iter().map(move |hard| (quota, hard)));
        let kinds: BTreeSet<GroupKind> = entries.clone().map(|(_, hard)| hard.measure.group_kind()).collect();
        let mut consumers: Vec<Consumer<'_>> = demands.iter().map(|demand| Consumer::workload(demand)).collect();
        for object in kinds.iter().flat_map(|&kind| context.store.of_kind_in(kind, namespace)) {
            let id = object.id(namespace);
            let live = context.store.live(id).map(|live| &**live);
            if context.store.is_manifest(id) {
                consumers.push(Consumer::Object { id, object, live });
            }
        }

        let mut ordinals: FxHashMap<_, Vec<i64>> = FxHashMap::default();
        for claim in context.store.in_namespace(CLAIM, namespace) {
            if let Some((prefix, ordinal)) = claim.name().as_str().rsplit_once('-') {
                ordinals.entry(prefix).or_default().extend(ordinal.parse::<i64>());
            }
        }
        let env = ChargeContext { context, namespace, default_class: context.store.default_storage_class(), ordinals };

        let replaced = demands.iter().flat_map(|demand| &demand.replaced);
        let replaced: FxHashSet<&str> = replaced.map(|pod| pod.name.as_str()).collect();
        let running = group_running(pods, |pod| pod.terminating || replaced.contains(pod.name.as_str()));
        let mut ledger = Self { consumers, accounts: Vec::new(), running };
        ledger.accounts = entries.map(|(quota, hard)| ledger.account(quota, hard, &env)).collect();
        ledger
    }

    fn account(&self, quota: &'a Quota<'a>, hard: &'a HardLimit<'a>, env: &ChargeContext<'_>) -> Account<'a> {
        let charges = self.consumers.iter().map(|consumer| consumer.charge(quota, hard.measure, env)).collect();
        let mut account = Account { quota, hard, used: Quantity::ZERO, used_at_most: Quantity::ZERO, charges };
        let (kind, context) = (hard.measure.kind(), env.context);
        let (mut listed, mut freed) = (Quantity::ZERO, Quantity::ZERO);
        let any_listed = if kind == "Pod" {
            // A partly known pod does not show which scopes it is in.
            if !context.pods_are_partial || quota.scopes.is_empty() {
                for running in &self.running {
                    let each = account.usage_of(running);
                    (listed, freed) = (listed + each.times(running.listed), freed + each.times(running.leaving));
                }
            }
            freed = account.charges.iter().flatten().fold(freed, |freed, charge| freed - charge.already_used);
            !context.pods_are_partial && !context.pods.is_empty()
        } else if let Some(live) = context.live_objects {
            for object in live.of_kind_in(hard.measure.group_kind(), env.namespace) {
                if quota.covers_object(kind, object.root()) {
                    listed = listed + hard.measure.of_object(object.root(), env.default_class);
                }
            }
            live.all_of(hard.measure.group_kind()).next().is_some()
        } else {
            false
        };
        // `status.used` may count the same objects that the manifests describe. It can be trusted
        // only if the inventory lists the objects of this kind.
        let is_attributed = any_listed || context.store.lists_all_of(hard.measure.group_kind());
        account.used_at_most = hard.reported.map_or(listed, |(reported, _)| reported.max(listed)) - freed;
        account.used = if is_attributed { account.used_at_most } else { listed - freed };
        account
    }

    /// The accounts that charge a consumer, each with its index and the charge.
    pub fn charges_of(&self, consumer: usize) -> impl Iterator<Item = (usize, &Account<'a>, Charge)> + Clone {
        let accounts = self.accounts.iter().enumerate();
        accounts.filter_map(move |(index, account)| Some((index, account, account.charges[consumer]?)))
    }

    /// How many of its pods could exist if no other consumer added anything.
    pub fn pods_alone(&self, consumer: usize) -> u32 {
        let bounds = self.charges_of(consumer).map(|(_, account, charge)| charge.pods_within(account.free()));
        bounds.min().unwrap_or(u32::MAX)
    }

    /// One for each workload, in the order of the demands.
    pub fn rooms(&self) -> Vec<Option<QuotaRoom>> {
        let mut order: Vec<usize> =
            (0..self.consumers.len()).filter(|&at| !self.consumers[at].is_transient()).collect();
        order.order_by_key(|&at| self.pods_alone(at) < self.consumers[at].desired());
        let mut free: Vec<Quantity> = self.accounts.iter().map(Account::free).collect();
        let mut granted = vec![None; self.consumers.len()];
        // A claim that is refused leaves its pod Pending, but does not stop the pod from being created.
        let bounds = |at| self.charges_of(at).filter(|(_, _, charge)| charge.of != ChargedFor::PodsClaims);
        for at in order {
            let within = bounds(at).map(|(index, _, charge)| charge.pods_within(free[index]));
            let pods = within.fold(self.consumers[at].desired(), u32::min);
            for (index, _, charge) in self.charges_of(at) {
                free[index] = free[index] - taken(charge, pods);
            }
            granted[at] = Some(pods);
        }

        let mut rooms = Vec::new();
        for at in (0..self.consumers.len()).filter(|&at| matches!(self.consumers[at], Consumer::Workload(_))) {
            let beside_others = bounds(at).map(|(index, account, charge)| match granted[at] {
                Some(own) => (account, charge, free[index] + taken(charge, own)),
                None => (account, charge, account.free()),
            });
            rooms.push(room(beside_others));
        }
        rooms
    }
}

/// `bounds` has what the other consumers leave free in each account.
fn room<'a>(bounds: impl Iterator<Item = (&'a Account<'a>, Charge, Quantity)>) -> Option<QuotaRoom> {
    let each = bounds.map(|(account, charge, free)| (account, charge.pods_within(free)));
    let (account, pods) = each.filter(|&(_, pods)| pods < u32::MAX).min_by_key(|&(_, pods)| pods)?;
    Some(QuotaRoom {
        pods,
        quota: account.quota.name,
        resource: account.hard.name,
        location: account.hard.field.location(),
    })
}

/// What a consumer uses with this many pods admitted. With none, its own object is assumed to be refused too.
fn taken(charge: Charge, pods: u32) -> Quantity {
    if pods == 0 { Quantity::ZERO } else { charge.total(pods) }
}

/// Replicas are listed next to each other, so each run of equal pods is measured once.
fn group_running<'a>(pods: &[&'a RunningPod], is_leaving: impl Fn(&RunningPod) -> bool) -> Vec<RunningGroup<'a>> {
    let mut groups = Vec::new();
    for run in pods.chunk_by(|one, next| one.pod == next.pod) {
        let pod = &*run[0].pod;
        let leaving = run.iter().filter(|running| is_leaving(running)).count() as i64;
        groups.push(RunningGroup { pod, amounts: pod_amounts(pod), listed: run.len() as i64, leaving });
    }
    groups
}
