//! Whether a change keeps within a budget. Exceeding it is proven only if the most favourable figures do so too.

use super::amounts::Resource;
use super::changes::{ChangeReason, WorkloadChange};
use super::comparison::{ClusterChange, PoolChange};
use super::headroom::{self, FreeShare};
use super::increase::{self, IncreaseRange};
use super::state::{NodeStatus, PoolState, WaitReason, Waiting};
use crate::analysis::cause::{BudgetMeasure, Contributor, OverBudget};
use crate::analysis::simulation::Scenario;
use crate::analysis::{BudgetUnknown, Cause, Issue, Unknown, judge};
use crate::cluster::Price;
use crate::kube::Sym;
use crate::syntax::Location;
use crate::syntax::order::Order;

const MOST_CONTRIBUTORS: usize = 4;

/// One entry of the configuration's `budget`. Each limit comes with its place.
#[derive(Clone, Debug)]
pub struct CapacityBudget {
    pub location: Location,
    pub cluster: Option<String>,
    pub pool: Option<Sym>,
    pub is_peak: bool,
    pub added_nodes: Option<(u32, Location)>,
    pub added_cost: Option<(Price, Location)>,
    /// In percent.
    pub headroom: Vec<(Resource, f64, Location)>,
}

/// One budget, on one cluster.
pub struct BudgetCheck<'a> {
    pub budget: &'a CapacityBudget,
    pub change: &'a ClusterChange,
    /// With today's workloads.
    pub scenario: &'a Scenario<'a>,
    /// `None` if the project has only one cluster.
    pub cluster: Option<&'a str>,
    /// Its targets, if it is only a guess that they are deployed together.
    pub guessed_targets: Vec<String>,
    pub has_revision: bool,
    /// A source that differs between the revisions could not be read in the earlier one, or cannot today.
    pub misses_before: bool,
    pub misses_after: bool,
}

#[derive(Default)]
pub struct BudgetResult {
    pub issues: Vec<Issue>,
    /// The headroom is below the limit, but no lower than in the earlier revision.
    pub was_short_before: bool,
}

impl BudgetResult {
    pub fn has_proof(&self) -> bool {
        self.issues.iter().any(|issue| judge(issue).is_error())
    }

    /// `by_manifests` is the result with today's inventory in both revisions.
    pub fn doubt_unless_in(&mut self, by_manifests: &Self) {
        let proven_measure = |issue: &Issue| match &issue.cause {
            Cause::OverBudget(over) if judge(issue).is_error() => Some(std::mem::discriminant(&over.measure)),
            _ => None,
        };
        for issue in &mut self.issues {
            let measure = proven_measure(issue);
            if measure.is_some() && by_manifests.issues.iter().all(|other| proven_measure(other) != measure) {
                *issue = issue.clone().assuming(Unknown::Budget(BudgetUnknown::InventoryEdit));
            }
        }
    }
}

impl BudgetCheck<'_> {
    /// `None` if the cluster does not have the budget's pool.
    pub fn run(&self) -> Option<BudgetResult> {
        let pools: Vec<&PoolChange> = self.change.pools.iter().filter(|pool| self.covers(pool.name)).collect();
        if pools.is_empty() && self.budget.pool.is_some() {
            return None;
        }
        let mut result = BudgetResult::default();
        if let Some((limit, location)) = &self.budget.added_nodes {
            let increase = increase::of_nodes(&pools);
            let IncreaseRange { expected: added, least, most, .. } = increase;
            let (fewest, most) = (least.unwrap_or(added), most.unwrap_or(added));
            let measure = BudgetMeasure::Nodes { added, fewest, most, limit: *limit };
            let causes = self.causes_of_growth(&pools, |change| self.nodes_filled(change));
            result
                .issues
                .extend(self.over(increase, i64::from(*limit)).map(|it| self.issue(measure, location, causes, it)));
        }
        if let Some((limit, location)) = &self.budget.added_cost {
            let increase = increase::of_cost(&pools);
            let measure = BudgetMeasure::Cost { added: increase.expected, limit: *limit };
            let causes = self.causes_of_growth(&pools, |change| change.hourly.unwrap_or(self.nodes_filled(change)));
            result.issues.extend(self.over(increase, *limit).map(|it| self.issue(measure, location, causes, it)));
        }
        self.check_headroom(&pools, &mut result);
        Some(result)
    }

    fn covers(&self, pool: Sym) -> bool {
        self.budget.pool.is_none_or(|own| own == pool)
    }

    fn nodes_filled(&self, change: &WorkloadChange) -> f64 {
        change.nodes.iter().filter(|&(&pool, _)| self.covers(pool)).map(|(_, nodes)| nodes).sum()
    }

    /// `None` if the increase is sure to keep within the limit. Otherwise what exceeding it rests on, if anything.
    fn over<T: Ord>(&self, increase: IncreaseRange<T>, limit: T) -> Option<Option<BudgetUnknown>> {
        let ClusterChange { waiting_before, waiting_after, .. } = self.change;
        let misses_before = self.misses_before || has_more_uncounted(waiting_before, waiting_after);
        if increase.least.is_some_and(|least| least > limit) {
            return Some(if misses_before { Some(BudgetUnknown::EarlierPods) } else { None });
        }
        if increase.most.is_none_or(|most| most > limit) {
            return Some(Some(increase.doubt));
        }
        if self.misses_after() { Some(Some(BudgetUnknown::UncountedPods)) } else { None }
    }

    fn misses_after(&self) -> bool {
        self.misses_after || has_more_uncounted(&self.change.waiting_after, &self.change.waiting_before)
    }

    /// One issue at most, about the resource that is furthest from its limit.
    fn check_headroom(&self, pools: &[&PoolChange], result: &mut BudgetResult) {
        let mut found = Vec::new();
        for &(resource, limit, ref location) in &self.budget.headroom {
            let Some(FreeShare { before, after, at_best, doubt }) =
                headroom::of(pools, self.change, self.scenario, resource)
            else {
                continue;
            };
            let doubt = match after {
                None => Some(BudgetUnknown::NodeSize),
                Some(free) if free >= limit && self.misses_after() => Some(BudgetUnknown::UncountedPods),
                Some(free) if free >= limit => continue,
                Some(free) if self.has_revision && before.is_some_and(|before| before <= free) => {
                    result.was_short_before = true;
                    continue;
                }
                Some(_) if self.has_revision && self.misses_before => Some(BudgetUnknown::EarlierPods),
                Some(_) if at_best < limit => None,
                Some(_) => Some(doubt),
            };
            found.push((doubt, after.unwrap_or(limit) - limit, resource, after, limit, location));
        }
        found.order_by(|one, other| one.0.is_some().cmp(&other.0.is_some()).then(one.1.total_cmp(&other.1)));
        let Some((doubt, _, resource, free, limit, location)) = found.into_iter().next() else { return };
        let can_grow = pools.iter().any(|pool| pool.after.grows);
        let measure = BudgetMeasure::Headroom { resource: resource.as_str(), free, limit, can_grow };
        let asks_more = |change: &WorkloadChange| (change.after[resource] - change.before[resource]).max(1) as f64;
        let mut causes = self.workloads(asks_more);
        let shrunk =
            pools.iter().filter(|pool| causes.is_empty() || pool.after.reach[resource] < pool.before.reach[resource]);
        causes.extend(contributing_pools(shrunk.copied().collect(), -1));
        result.issues.push(self.issue(measure, location, causes, doubt));
    }

    /// The inventory comes first if it lists more of the new nodes than the autoscalers add.
    fn causes_of_growth(&self, pools: &[&PoolChange], weight: impl Fn(&WorkloadChange) -> f64) -> Vec<Contributor> {
        let count = |state: &PoolState, status| state.present().filter(|node| node.status == status).count() as i64;
        let more = |status| pools.iter().map(|it| count(&it.after, status) - count(&it.before, status)).sum::<i64>();
        let grown = |it: &&PoolChange| it.after.count > it.before.count || it.after.hourly > it.before.hourly;
        let pools = contributing_pools(pools.iter().copied().filter(grown).collect(), 1);
        match self.workloads(weight) {
            workloads if more(NodeStatus::Listed) > more(NodeStatus::Added).max(0) => [pools, workloads].concat(),
            workloads if workloads.is_empty() => pools,
            workloads => workloads,
        }
    }

    /// Those that were edited, and take more of the budget's pools. Failing that, those that could not be counted.
    fn workloads(&self, weight: impl Fn(&WorkloadChange) -> f64) -> Vec<Contributor> {
        let is_edited = |it: &&WorkloadChange| !matches!(it.reason, ChangeReason::Nodes | ChangeReason::Removed);
        let takes_more = |it: &&WorkloadChange| {
            // The same pods may need more nodes because they keep apart.
            let is_more = |nodes: f64| nodes > 0.0 || it.reason == ChangeReason::Placement && nodes > -0.001;
            it.nodes.iter().any(|(&pool, &nodes)| self.covers(pool) && is_more(nodes))
        };
        let mut grown: Vec<_> = self.change.workloads.iter().filter(is_edited).filter(takes_more).collect();
        grown.order_by(|one, other| weight(other).total_cmp(&weight(one)));
        let counted = grown.into_iter().map(|change| Contributor::Workload {
            id: change.id,
            pods: (change.before[Resource::Pods], change.after[Resource::Pods]),
            is_moved: change.reason == ChangeReason::Placement,
            location: change.location.clone(),
        });
        let uncounted =
            more_uncounted(&self.change.waiting_after, &self.change.waiting_before).map(|it| Contributor::Workload {
                id: it.workload,
                pods: (0, it.pods.into()),
                is_moved: false,
                location: it.location.clone(),
            });
        let counted: Vec<_> = counted.collect();
        if counted.is_empty() { uncounted.collect() } else { counted }
    }

    fn issue(
        &self,
        measure: BudgetMeasure,
        limit: &Location,
        mut contributors: Vec<Contributor>,
        doubt: Option<BudgetUnknown>,
    ) -> Issue {
        contributors.truncate(MOST_CONTRIBUTORS);
        let subject = match contributors.first() {
            Some(Contributor::Workload { id, .. }) => Some(*id),
            _ => None,
        };
        let over = OverBudget {
            measure,
            limit: limit.clone(),
            cluster: self.cluster.map(str::to_owned),
            pool: self.budget.pool,
            is_peak: self.budget.is_peak,
            has_revision: self.has_revision,
            contributors,
        };
        let issue = Issue::proven(subject, Cause::OverBudget(Box::new(over)));
        let guess = if self.guessed_targets.is_empty() {
            None
        } else {
            Some(BudgetUnknown::Together(self.guessed_targets.clone()))
        };
        doubt.or(guess).into_iter().map(Unknown::Budget).fold(issue, Issue::assuming)
    }
}

/// Sorted by the nodes that they gain, or with a negative `sign` by those that they lose.
fn contributing_pools(mut pools: Vec<&PoolChange>, sign: i64) -> Vec<Contributor> {
    pools.order_by_key(|pool| sign * (i64::from(pool.before.count) - i64::from(pool.after.count)));
    let contributor = |pool: &PoolChange| {
        let is_resized = !pool.after.grows && pool.before.count != pool.after.count;
        let location = if is_resized { &pool.after.location } else { &pool.after.name_location }.clone()?;
        Some(Contributor::Pool { name: pool.name, nodes: (pool.before.count, pool.after.count), location })
    };
    pools.into_iter().filter_map(contributor).collect()
}

/// Those of `these` whose pods may run and are in no figure, unless `others` has as many of them. Both are sorted.
fn more_uncounted<'w>(these: &'w [Waiting], others: &'w [Waiting]) -> impl Iterator<Item = &'w Waiting> {
    let may_run = |it: &&Waiting| !matches!(it.reason, WaitReason::Pending | WaitReason::Rejected);
    these.iter().filter(may_run).filter(|own| {
        let same = others.binary_search_by_key(&(own.reason, own.workload), |it| (it.reason, it.workload));
        !same.is_ok_and(|index| others[index].pods >= own.pods)
    })
}

fn has_more_uncounted(these: &[Waiting], others: &[Waiting]) -> bool {
    more_uncounted(these, others).next().is_some()
}
