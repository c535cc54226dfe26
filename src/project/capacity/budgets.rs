//! Applies the configuration's budgets to each cluster.

use std::sync::Arc;

use super::clusters::{self, Cluster};
use super::report::{compare, unparsed};
use crate::analysis::capacity::{BudgetCheck, BudgetResult, CapacityBudget};
use crate::analysis::{Issue, Target};
use crate::diagnostics::Report;
use crate::diagnostics::{Skipped, budget};
use crate::project::Project;
use crate::project::since::EarlierProject;
use crate::syntax::parallel::Parallel;

impl Project {
    /// The whole of `check`, for one revision.
    pub fn check_within_budgets(&mut self) -> Report {
        let about_budgets = self.apply_budgets(None);
        let mut report = self.check();
        report.notes.extend(about_budgets);
        report
    }

    /// Gives the targets an issue for each budget that is exceeded, so that `check` reports them. Returns lines for the
    /// summary.
    pub fn apply_budgets(&mut self, earlier: Option<&EarlierProject>) -> Vec<String> {
        if self.config.budgets.is_empty() {
            return Vec::new();
        }
        let old = earlier.and_then(|earlier| earlier.project.as_ref());
        let found = clusters::find(&self.targets, old.map_or(&[], |old| &old.targets));
        let of_cluster = |cluster| self.check_cluster(cluster, found.len() > 1, earlier);
        let results: Vec<Vec<Option<BudgetResult>>> = found.iter().par_map(of_cluster);

        let mut notes = Vec::new();
        for (index, own) in self.config.budgets.iter().enumerate() {
            let applied = || results.iter().filter_map(|results| results.get(index)?.as_ref());
            if applied().next().is_none() {
                notes.push(budget::not_applied(&own.location));
            } else if applied().any(|result| result.was_short_before) {
                notes.push(budget::short_before(&own.location));
            }
        }
        let mut issues = Vec::new();
        for (cluster, results) in found.iter().zip(results) {
            let own = results.into_iter().flatten().flat_map(|result| result.issues);
            issues.extend(own.filter_map(|issue| self.assign(cluster, issue)));
        }
        for (index, issue) in issues {
            self.targets[index].issues.push(issue);
        }
        notes
    }

    /// A result for each budget, or none at all if no budget is for this cluster.
    fn check_cluster(
        &self,
        cluster: &Cluster<'_>,
        has_others: bool,
        earlier: Option<&EarlierProject>,
    ) -> Vec<Option<BudgetResult>> {
        let is_own = |budget: &CapacityBudget| budget.cluster.as_ref().is_none_or(|name| cluster.is_called(name));
        let budgets = &self.config.budgets;
        if cluster.now.targets.is_empty() || !budgets.iter().any(is_own) {
            return Vec::new();
        }
        let old = earlier.and_then(|earlier| earlier.project.as_ref());
        let misses_before =
            earlier.is_some_and(|it| it.failure.is_some()) || old.is_some_and(|old| misses(old, Some(self)));
        let with_peak = budgets.iter().any(|budget| is_own(budget) && budget.is_peak);
        let check_all = |before: Option<Target>| -> Vec<Option<BudgetResult>> {
            let results = compare(self, cluster, before, with_peak, |changes, scenario| {
                let peak = changes.peak.as_ref().unwrap_or(&changes.stated);
                let check = |budget| BudgetCheck {
                    budget,
                    change: if budget.is_peak { peak } else { &changes.stated },
                    scenario,
                    cluster: if has_others { Some(&cluster.name) } else { None },
                    guessed_targets: self.guessed_targets(cluster, budget),
                    has_revision: earlier.is_some(),
                    misses_before,
                    misses_after: misses(self, old),
                };
                budgets.iter().map(|budget| if is_own(budget) { check(budget).run() } else { None }).collect()
            });
            results.unwrap_or_default()
        };
        let before = || cluster.before.merged(cluster.inventory);
        let mut results = check_all(earlier.map(|_| before()));
        // Terraform changes the cluster. Any other inventory may only catch up with it.
        let may_catch_up = earlier.is_some() && cluster.inventory.terraform.is_none();
        if may_catch_up && results.iter().flatten().any(BudgetResult::has_proof) {
            let by_manifests = check_all(Some(Target { inventory: Some(Arc::clone(cluster.inventory)), ..before() }));
            for (result, by_manifests) in results.iter_mut().flatten().zip(by_manifests.into_iter().flatten()) {
                result.doubt_unless_in(&by_manifests);
            }
        }
        results
    }

    /// The cluster's targets, if it is only a guess that they are deployed together.
    fn guessed_targets(&self, cluster: &Cluster<'_>, budget: &CapacityBudget) -> Vec<String> {
        let with_pods = cluster.now.targets.iter().filter(|target| !target.workloads.is_empty());
        let is_listed = |target: &&Target| self.config.targets.iter().any(|it| it.name == target.name);
        let names_inventory = budget.cluster.as_ref().is_some_and(|name| cluster.has_inventory_file(name));
        if names_inventory || with_pods.clone().count() < 2 || cluster.now.targets.iter().all(is_listed) {
            return Vec::new();
        }
        with_pods.map(|target| target.name.clone()).collect()
    }

    /// With the index of the target that reports on its workload. Failing that, it is about no workload.
    fn assign(&self, cluster: &Cluster<'_>, mut issue: Issue) -> Option<(usize, Issue)> {
        let is_member = |&index: &usize| cluster.now.targets.iter().any(|it| it.name == self.targets[index].name);
        let mut members = (0..self.targets.len()).filter(is_member);
        let reports = |&index: &usize| {
            let is_subject = |id| issue.subject() == Some(id) && !self.parts[index].unreported.contains(&id);
            self.targets[index].workloads.iter().any(|workload| is_subject(workload.id))
        };
        if let Some(index) = members.clone().find(reports) {
            return Some((index, issue));
        }
        issue.subjects.clear();
        Some((members.next()?, issue))
    }
}

/// Whether the project has a source that could not be read, and that `other` does not have with the same content.
fn misses(project: &Project, other: Option<&Project>) -> bool {
    let skipped = Skipped::changed(&project.coverage.not_checked, other.map_or(&[], |it| &it.coverage.not_checked));
    let unparsed_too = other.map(unparsed).unwrap_or_default();
    !skipped.is_empty() || unparsed(project).iter().any(|file| !unparsed_too.contains(file))
}
