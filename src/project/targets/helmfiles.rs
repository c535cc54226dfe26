//! Makes targets of helmfile's state files: one for each root and environment.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::follow::{FollowedTarget, follow};
use super::plan::{TargetKind, TargetPlan};
use super::read::SourceReader;
use super::source::LoadedSource;
use crate::project::gitops::{DEFAULT_ENVIRONMENT, Deployment, Helmfile, KnownObjects};
use crate::project::manifests::Manifest;
use crate::syntax::Error;
use crate::syntax::order::Order;

/// What the state files of one plan deploy.
#[derive(Default)]
struct PlannedReleases {
    by_environment: BTreeMap<String, Vec<Deployment>>,
    /// What they use, apart from the roots themselves.
    used: BTreeSet<PathBuf>,
}

impl PlannedReleases {
    fn read(plan: &TargetPlan, environment: Option<&str>, reader: &SourceReader<'_>) -> Self {
        let context = reader.context(&plan.settings, plan.inventory.as_ref());
        let roots = roots(
            &plan.sources.helmfiles,
            |path| {
                let mut helmfile = Helmfile::read(path, environment, &context);
                helmfile.files.remove(path);
                (helmfile.files.clone(), helmfile)
            },
            std::slice::from_ref,
        );
        let mut releases = Self::default();
        for (_, helmfile) in roots {
            releases.used.extend(helmfile.files);
            for (name, deployments) in helmfile.environments {
                releases.by_environment.entry(name).or_default().extend(deployments);
            }
        }
        releases
    }
}

/// Follows a configured target, with the releases of its state files.
pub fn follow_configured(plan: &TargetPlan, reader: &SourceReader<'_>) -> Result<FollowedTarget, Error> {
    let environment = plan.settings.environment.as_deref().unwrap_or(DEFAULT_ENVIRONMENT);
    let releases = PlannedReleases::read(plan, Some(environment), reader);
    follow_releases(plan, releases.by_environment.into_values().flatten().collect(), &releases.used, reader)
}

/// Follows the state files that were found, and that no other includes.
pub fn follow_found(plans: &[TargetPlan], reader: &SourceReader<'_>) -> Result<Vec<FollowedTarget>, Error> {
    let read = |plan: &TargetPlan| {
        let releases = PlannedReleases::read(plan, None, reader);
        (releases.used.clone(), releases)
    };
    let mut followed = Vec::new();
    for (plan, releases) in roots(plans, read, |plan| &plan.sources.helmfiles) {
        let is_only = releases.by_environment.len() == 1;
        for (environment, deployments) in releases.by_environment {
            let mut plan = TargetPlan { kind: TargetKind::Cluster, ..plan.clone() };
            if !is_only {
                plan.name = format!("{} ({environment})", plan.name);
            }
            plan.settings.environment = Some(environment).filter(|name| name != DEFAULT_ENVIRONMENT);
            followed.push(follow_releases(&plan, deployments, &releases.used, reader)?);
        }
    }
    Ok(followed)
}

fn follow_releases(
    plan: &TargetPlan,
    deployments: Vec<Deployment>,
    used: &BTreeSet<PathBuf>,
    reader: &SourceReader<'_>,
) -> Result<FollowedTarget, Error> {
    let mut plan = plan.clone();
    // A chart that no release of this environment installs is not deployed with its defaults either.
    plan.sources.packages.retain(|(package, _)| !used.contains(package.folder()));
    let mut target = reader.load(&plan)?;
    for path in plan.sources.helmfiles.iter().filter(|path| !used.contains(*path)) {
        let manifest =
            Manifest { files: Vec::from_iter(reader.workspace.read_if_possible(path)), ..Manifest::default() };
        let source = LoadedSource::new(path, false, Arc::new(manifest), plan.name.as_str().into());
        target.sources.push(LoadedSource { is_reported: reader.focus.is_none(), ..source });
    }
    let mut followed = follow(target, deployments, &KnownObjects::default(), reader)?;
    followed.covered.deployed.extend(used.iter().cloned());
    Ok(followed)
}

/// Those of `all` that no other includes, each with what `read` gives besides the paths that it uses. The outermost go
/// first, so that most included files need not be read alone. Of two that include each other, the first stays.
fn roots<'a, T, R>(
    all: &'a [T],
    read: impl Fn(&T) -> (BTreeSet<PathBuf>, R),
    paths_of: impl Fn(&'a T) -> &'a [PathBuf],
) -> Vec<(&'a T, R)> {
    let is_among = |one: &'a T, used: &BTreeSet<PathBuf>| paths_of(one).iter().all(|path| used.contains(path));
    let mut ordered: Vec<&T> = all.iter().collect();
    ordered.order_by_key(|one| paths_of(one).first().map(|path| path.iter().count()));
    let mut roots: Vec<(&T, BTreeSet<PathBuf>, R)> = Vec::new();
    for one in ordered {
        if !roots.iter().any(|(_, used, _)| is_among(one, used)) {
            let (used, result) = read(one);
            roots.retain(|(root, ..)| !is_among(root, &used));
            roots.push((one, used, result));
        }
    }
    roots.into_iter().map(|(root, _, result)| (root, result)).collect()
}
