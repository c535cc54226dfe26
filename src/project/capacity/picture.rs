//! What the page of `capacity` draws: each cluster before and after, and the findings of `check`.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::clusters::Cluster;
use crate::analysis::{Admitted, SceneCase, SceneChange, Verdict, capacity};
use crate::diagnostics::{Report, Since};
use crate::project::Project;
use crate::project::since::EarlierProject;
use crate::syntax::parallel::Parallel;

pub fn draw(project: &Project, earlier: Option<&EarlierProject>, clusters: &[Cluster<'_>]) -> Report {
    let mut report = project.check();
    let mut changes: Vec<SceneChange> = clusters.iter().par_filter_map(|it| change(it, earlier.is_some()));
    for SceneChange { targets, after, .. } in &mut changes {
        // The report knows what the sources leave open, which a cluster's own prediction does not.
        let reported = report.workloads.iter().filter(|it| targets.contains(&it.target));
        let unknown: FxHashSet<_> = reported.filter(|it| it.verdict == Verdict::Unknown).map(|it| it.id).collect();
        let outcomes = &mut Arc::make_mut(after).outcomes;
        outcomes.iter_mut().filter(|it| unknown.contains(&it.id)).for_each(|it| it.verdict = Verdict::Unknown);
        project.provenance.trace_without_helm(outcomes.iter_mut().map(|it| &mut it.location).collect());
    }
    report.scenes.changes = changes;
    if let Some(EarlierProject { revision, project: old, .. }) = earlier {
        let (revision, old_secrets) = (revision.clone(), old.as_ref().map(|old| Arc::clone(&old.secrets)));
        report.since = Some(Since { revision, old: Default::default(), unchecked_changes: Vec::new() });
        report.scenes.old_secrets = old_secrets.unwrap_or_default();
    }
    report.without_secrets().into_owned()
}

fn change(cluster: &Cluster<'_>, has_revision: bool) -> Option<SceneChange> {
    let now = cluster.now.merged(cluster.inventory);
    let before = if has_revision { Some(cluster.before.merged(cluster.inventory)) } else { None };
    let (before, after) = capacity::scenes(before.as_ref().map(Admitted::new).as_ref(), &Admitted::new(&now))?;
    Some(SceneChange {
        name: cluster.name.clone(),
        targets: cluster.now.targets.iter().map(|target| target.name.clone()).collect(),
        case: SceneCase::Stated,
        before: Some(before.into()),
        after: after.into(),
    })
}
