//! Compares each cluster, and gathers the report.

use rustc_hash::FxHashMap;

use super::clusters::{self, Cluster};
use super::picture;
use crate::analysis::capacity::{self, ChangeReason, ClusterChange, ClusterChanges, ConfiguredPrices};
use crate::analysis::simulation::Scenario;
use crate::analysis::{Admitted, Cause, Target};
use crate::diagnostics::capacity::{CapacityReport, ClusterCapacity, Inputs, gather};
use crate::project::Project;
use crate::project::since::EarlierProject;
use crate::syntax::order::Order;
use crate::syntax::parallel::{self, Parallel};
use crate::syntax::{Error, Location, SourceFile};

/// Without `earlier`, the comparison is with the inventories as they are listed. The report has a picture only if
/// `draws` is set.
pub fn capacity(project: &Project, earlier: Option<&EarlierProject>, draws: bool) -> Result<CapacityReport, Error> {
    let old = earlier.and_then(|earlier| earlier.project.as_ref());
    let found = clusters::find(&project.targets, old.map_or(&[], |old| &old.targets));
    if found.is_empty() {
        return Err(Error::new("there is no inventory, so there is no cluster to report on")
            .help("name one with --cluster; `kschedlint snapshot -o cluster.yaml` writes one"));
    }
    let describe = |cluster: &Cluster<'_>| {
        let before = earlier.map(|_| cluster.before.merged(cluster.inventory));
        let (comparisons, listed_pending) =
            compare(project, cluster, before, true, |it, now| (it, listed_pending(now)))?;
        Some(ClusterCapacity {
            name: cluster.name.clone(),
            targets: cluster.now.targets.iter().map(|target| target.name.clone()).collect(),
            inventory: cluster.inventory.files.clone(),
            lists_pods: !cluster.inventory.pods.is_empty() || cluster.inventory.store.is_complete("Pod"),
            listed_pending,
            stated: comparisons.stated,
            peak: comparisons.peak,
        })
    };
    let mut clusters: Vec<ClusterCapacity> = found.iter().par_filter_map(describe);
    let mut all: Vec<&mut ClusterChange> =
        clusters.iter_mut().flat_map(|it| [&mut it.stated].into_iter().chain(&mut it.peak)).collect();
    trace(&mut all, project, earlier);

    let is_pool = |name: &&String| {
        found.iter().zip(&clusters).any(|(cluster, it)| it.has_pool_or_type(own_part(cluster, name).unwrap_or(name)))
    };
    let inputs = Inputs {
        coverage: &project.coverage,
        coverage_before: old.map(|old| &old.coverage),
        unparsed: unparsed(project),
        unused_prices: project.config.prices.keys().filter(|name| !is_pool(name)).cloned().collect(),
        notes: earlier.map(|earlier| earlier.notes.clone()).unwrap_or_default(),
        failure_before: earlier.and_then(|earlier| earlier.failure.clone()),
    };
    let mut report = gather(earlier.map(|earlier| earlier.revision.clone()), clusters, inputs);
    for secrets in [project].into_iter().chain(old).map(|project| &project.secrets) {
        report.hide(secrets);
    }
    if draws {
        report.picture = picture::draw(project, earlier, &found);
    }
    Ok(report)
}

/// `inspect` also sees the cluster with today's workloads.
pub(super) fn compare<T>(
    project: &Project,
    cluster: &Cluster<'_>,
    before: Option<Target>,
    with_peak: bool,
    inspect: impl FnOnce(ClusterChanges, &Scenario<'_>) -> T,
) -> Option<T> {
    let now = cluster.now.merged(cluster.inventory);
    let (before, now) = parallel::join(|| before.as_ref().map(Admitted::new), || Admitted::new(&now));
    let (before, now) = (before.as_ref().and_then(Admitted::scenario), now.scenario()?);
    let comparisons = capacity::compare(before.as_ref(), &now, &prices(project, cluster), with_peak);
    Some(inspect(comparisons, &now))
}

fn listed_pending(scenario: &Scenario<'_>) -> usize {
    let is_pending = |&index: &usize| scenario.running[index].node.is_none() && !scenario.running[index].terminating;
    match (0..scenario.running.len()).filter(is_pending).count() {
        0 => 0,
        all => all - scenario.owned_pods().into_iter().flatten().filter(is_pending).count(),
    }
}

/// A price for `CLUSTER/NAME` outranks one for `NAME`.
fn prices(project: &Project, cluster: &Cluster<'_>) -> ConfiguredPrices {
    let all = &project.config.prices;
    let own = all.iter().filter_map(|(name, &price)| Some((own_part(cluster, name)?.to_owned(), price)));
    all.clone().into_iter().chain(own).collect()
}

fn own_part<'n>(cluster: &Cluster<'_>, name: &'n str) -> Option<&'n str> {
    let (start, rest) = name.rsplit_once('/')?;
    if cluster.is_called(start) { Some(rest) } else { None }
}

/// The files with a document that could not be read, and may be a workload.
pub(super) fn unparsed(project: &Project) -> Vec<String> {
    let issues = project.targets.iter().flat_map(|target| &target.issues);
    let problems = issues.filter(|issue| issue.subjects.is_empty() && matches!(issue.cause, Cause::Input(_)));
    let mut files: Vec<String> =
        problems.map(|it| crate::diagnostics::describe(it).location.file.name().into()).collect();
    files.order();
    files.dedup();
    files
}

/// Moves each place to the line that a person edits. A removed workload's file gets Git's name for it.
fn trace(comparisons: &mut [&mut ClusterChange], project: &Project, earlier: Option<&EarlierProject>) {
    let (mut current, mut named, mut removed): (Vec<&mut Location>, Vec<_>, Vec<_>) = Default::default();
    for ClusterChange { workloads, waiting_after, .. } in comparisons.iter_mut().map(|it| &mut **it) {
        for change in workloads {
            let list = if change.reason == ChangeReason::Removed { &mut removed } else { &mut current };
            list.push(&mut change.location);
        }
        named.extend(waiting_after.iter_mut().map(|waiting| &mut waiting.location));
    }
    project.provenance.trace(current);
    project.provenance.trace_without_helm(named);
    let Some(EarlierProject { revision, project: Some(old), .. }) = earlier else { return };
    old.provenance.trace_without_helm(removed.iter_mut().map(|location| &mut **location).collect());
    let mut renamed = FxHashMap::default();
    for Location { file, .. } in removed {
        let copy = || SourceFile::new(format!("{revision}:{}", file.name()), None, file.text().to_owned());
        *file = renamed.entry(file.id()).or_insert_with(copy).clone();
    }
}
