//! What a ClusterQueue can borrow when no other uses anything: `potentialAvailable` in
//! pkg/cache/scheduler/resource_node.go.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::quota::{FlavorQuota, FlavorResource, Quotas, cohort_field};
use crate::kube::{ObjectStore, Quantity, Sym};
use crate::syntax::order::Order;

/// A longer chain of parents is taken for a cycle.
const MOST_LEVELS: usize = 64;

#[derive(Default)]
struct Cohort {
    parent: Option<Sym>,
    quotas: Quotas,
    /// Its own quota, and what its members lend to it.
    subtree: FxHashMap<FlavorResource, Quantity>,
}

/// A cohort exists as soon as something names it.
pub struct Cohorts(FxHashMap<Sym, Cohort>);

impl Cohorts {
    pub fn read(store: &ObjectStore) -> Self {
        let mut cohorts = Self(FxHashMap::default());
        for (id, object) in store.all("Cohort") {
            let quotas = FlavorQuota::read_all(object);
            let subtree = quotas.iter().map(|(&key, quota)| (key, quota.nominal)).collect();
            cohorts.0.insert(id.name, Cohort { parent: cohort_field(object).1.name(), quotas, subtree });
        }
        for (_, queue) in store.all("ClusterQueue") {
            if let Some(name) = cohort_field(queue).1.name() {
                let quotas = FlavorQuota::read_all(queue);
                cohorts.lend(name, quotas.iter().map(|(&key, quota)| (key, quota.lent(quota.nominal))).collect());
            }
        }
        let mut deepest_first: Vec<Sym> = cohorts.0.keys().copied().collect();
        deepest_first.order_by_cached_key(|&name| Reverse(cohorts.ancestry(name).count()));
        for name in deepest_first {
            let cohort = &cohorts.0[&name];
            let Some(parent) = cohort.parent else { continue };
            let lent = |(key, &total): (&FlavorResource, &Quantity)| {
                (*key, cohort.quotas.get(key).map_or(total, |quota| quota.lent(total)))
            };
            let amounts = cohort.subtree.iter().map(lent).collect();
            cohorts.lend(parent, amounts);
        }
        cohorts
    }

    fn lend(&mut self, to: Sym, amounts: Vec<(FlavorResource, Quantity)>) {
        let subtree = &mut self.0.entry(to).or_default().subtree;
        for (key, amount) in amounts {
            subtree.entry(key).and_modify(|total| *total = *total + amount).or_insert(amount);
        }
    }

    /// The cohort, its parent, and so on.
    pub fn ancestry(&self, name: Sym) -> impl Iterator<Item = Sym> {
        std::iter::successors(Some(name), |name| self.0.get(name)?.parent).take(MOST_LEVELS + 1)
    }

    pub fn has_cycle(&self, name: Sym) -> bool {
        self.ancestry(name).count() > MOST_LEVELS
    }

    /// The most that a ClusterQueue of the cohort, whose own quota is `quota`, can ever use.
    pub fn most(&self, cohort: Sym, key: FlavorResource, quota: &FlavorQuota) -> Quantity {
        let ancestry: Vec<&Cohort> = self.ancestry(cohort).filter_map(|name| self.0.get(&name)).collect();
        let mut above = None;
        for cohort in ancestry.into_iter().rev() {
            let total = cohort.subtree.get(&key).copied().unwrap_or_default();
            above = Some(with_borrowing(total, cohort.quotas.get(&key), above));
        }
        with_borrowing(quota.nominal, Some(quota), above)
    }
}

/// `above` is the most that the parent can use, which includes what it is lent of `total`.
fn with_borrowing(total: Quantity, quota: Option<&FlavorQuota>, above: Option<Quantity>) -> Quantity {
    let Some(above) = above else { return total };
    let Some(quota) = quota else { return above };
    let most = total - quota.lent(total) + above;
    quota.borrowing_limit.as_ref().map_or(most, |&(limit, _)| most.min(total + limit))
}
