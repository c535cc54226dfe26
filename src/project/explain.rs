//! `explain` for a whole project: from KIND/NAME to the workloads, in each target.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::analysis::{Outcome, Prediction};
use crate::diagnostics::explain::{Explained, concerns, in_target};
use crate::kube::{ObjectKey, Workload};
use crate::project::Project;
use crate::syntax::parallel::Parallel;
use crate::syntax::{Error, suggest, words};

/// Explains each workload that `name` matches. Those in `namespace` are preferred.
pub fn explain(project: &Project, name: &str, namespace: Option<&str>) -> Result<Explained, Error> {
    let ids = find(project, name, namespace)?;
    let (predictions, found): (Vec<Prediction>, Vec<_>) =
        project.targets.iter().par_map(|target| in_target(target, &ids)).into_iter().unzip();
    let mut found: FxHashMap<_, _> = project.targets.iter().map(|target| target.name.as_str()).zip(found).collect();

    let mut report = project.report(predictions);
    report.workloads.retain(|outcome| ids.contains(&outcome.id));
    report.findings.retain(|finding| report.workloads.iter().any(|outcome| concerns(finding, outcome)));
    report.targets.retain(|target| report.workloads.iter().any(|outcome| outcome.target == *target));
    report.coverage.without_inventory.retain(|target| report.targets.contains(target));
    let explanation = |outcome: &Outcome| found.get_mut(outcome.target.as_str())?.remove(&outcome.id);
    Ok(Explained { explanations: report.workloads.iter().map(explanation).collect(), report })
}

fn find(project: &Project, name: &str, namespace: Option<&str>) -> Result<Vec<ObjectKey>, Error> {
    let workloads = || project.targets.iter().flat_map(|target| &target.workloads);
    let all: BTreeSet<ObjectKey> = workloads().map(|workload| workload.id).collect();
    // The name of a custom resource, or of a part that is divided, stands for all that is made of it.
    let is_named = |workload: &&Workload| {
        let part = workload.operated.as_ref().map_or(workload.id, |operated| operated.part);
        [workload.id, part, workload.owner()].iter().any(|id| id.is_named(name))
    };
    let named: BTreeSet<ObjectKey> = workloads().filter(is_named).map(|workload| workload.id).collect();
    let (preferred, others): (Vec<ObjectKey>, Vec<ObjectKey>) =
        named.into_iter().partition(|id| namespace == Some(id.namespace.as_str()));
    [preferred, others].into_iter().find(|ids| !ids.is_empty()).ok_or_else(|| not_found(project, &all, name))
}

fn not_found(project: &Project, all: &BTreeSet<ObjectKey>, typed: &str) -> Error {
    let own_name = typed.rsplit('/').next().unwrap_or_default();
    let names = || all.iter().map(|id| id.name.as_str());
    let meant = if names().any(|name| name == own_name) { vec![own_name] } else { suggest::near(own_name, names()) };
    let spell = |id: &ObjectKey| if typed.matches('/').count() > 1 { id.to_string() } else { id.short() };
    let near: BTreeSet<String> = all.iter().filter(|id| meant.contains(&id.name.as_str())).map(spell).collect();
    let mut help = match (near.is_empty(), all.is_empty()) {
        (false, _) => format!("did you mean {}?", words::one_of(near)),
        (true, false) => format!("they have {}", words::all_of(all.iter().map(spell))),
        (true, true) => "they have no workload at all".to_owned(),
    };
    if project.has_unread_sources() {
        help.push_str("\nit may be in a source that could not be read; `kschedlint check` lists those");
    }
    let message = if typed.contains('/') {
        format!("the manifests have no workload `{typed}`")
    } else {
        format!("`{typed}` is not of the form KIND/NAME")
    };
    Error::new(message).help(help)
}
