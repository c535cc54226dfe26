//! The part of a cluster that a named path goes into, when the cluster's root lies elsewhere in the repository.
//!
//! Only the way from the root to that part is rendered. The rest of the cluster counts as not read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::mentioned_paths;
use super::plan::TargetPlan;
use super::source::{LoadedSource, LoadedTarget};
use crate::kube::{Object, Sym};
use crate::project::config::Config;
use crate::project::discovery::{is_state_file, walk};
use crate::project::gitops::{self, Delivery, DeployedContent, DeployerRank, Deployment};
use crate::project::manifests::Manifest;
use crate::project::render::Package;
use crate::project::workspace::Workspace;
use crate::project::{paths, repository};
use crate::syntax::parallel::Parallel;

pub struct Focus {
    /// The top of the repository.
    pub top: PathBuf,
    paths: Vec<PathBuf>,
    /// The kind and name of each object that the files declare or patch.
    objects: BTreeSet<(Sym, Sym)>,
    /// Deployers up to this rank may lead to the paths. Only a chart is deployed by a leaf.
    rank: DeployerRank,
}

impl Focus {
    /// `None` if nothing outside the paths seems to deploy them. `plans` are those of the paths alone.
    pub fn on(paths: &[PathBuf], plans: &[TargetPlan], workspace: &Workspace, config: &Config) -> Option<Self> {
        let first = paths.first().filter(|path| !paths::is_stdin(path))?;
        let top = repository::root_of(workspace.view(), first).or(config.path.as_deref().and_then(Path::parent))?;
        if paths.iter().any(|path| !path.starts_with(top) || path == top) {
            return None;
        }
        let mut packages = plans.iter().flat_map(|plan| &plan.sources.packages);
        let rank =
            if packages.any(|(package, _)| package.is_chart()) { DeployerRank::Leaf } else { DeployerRank::Parent };
        let listing = walk(workspace, &[top.to_owned()]).ok()?;
        let files = listing.files.into_iter().map(|found| found.path);
        let (inside, outside): (Vec<_>, Vec<_>) = files
            .filter(|file| config.includes(file))
            .partition(|file| paths.iter().any(|path| file.starts_with(path)));
        let deployers = |files: &[PathBuf], rank| -> Vec<String> {
            let deploys = |head: &String| gitops::rank_in_text(head).is_some_and(|own| own <= rank);
            files.iter().par_filter_map(|file| Some(workspace.head(file)).filter(deploys))
        };
        let others = deployers(&outside, rank);
        let mentioned: BTreeSet<_> = others.iter().flat_map(|text| mentioned_paths::in_text(text)).collect();
        let is_mentioned = paths.iter().any(|path| mentioned_paths::covering(path).any(|run| mentioned.contains(&run)));
        let has_helmfile = || {
            plans.iter().all(|plan| plan.sources.helmfiles.is_empty())
                && outside.iter().chain(&listing.unrendered).any(|file| is_state_file(file, workspace))
        };
        if (others.is_empty() && !has_helmfile())
            || (!is_mentioned && !deployers(&inside, DeployerRank::Parent).is_empty())
        {
            return None;
        }
        let manifests = inside.iter().filter_map(|file| workspace.parse_if_possible(file));
        let objects = manifests.flat_map(|manifest| manifest.objects.clone()).map(|it| (it.kind, it.name())).collect();
        Some(Self { top: top.to_owned(), paths: paths.to_vec(), objects, rank })
    }

    fn holds(&self, path: &Path) -> bool {
        self.paths.iter().any(|named| path.starts_with(named))
    }

    pub fn may_be_reached_from(&self, package: &Package, workspace: &Workspace) -> bool {
        package
            .texts(workspace)
            .iter()
            .any(|file| gitops::rank_in_text(file.text()).is_some_and(|rank| rank <= self.rank))
    }

    /// Whether one of the paths goes into a deployment of `target`. `read` are the paths of its source.
    pub fn touches(&self, deployment: &Deployment, read: &[PathBuf], target: &LoadedTarget) -> bool {
        let Delivery { covers, inputs, .. } = &deployment.delivery;
        let is_reported = |object: &Arc<Object>| {
            let reported = target.sources.iter().filter(|source| source.is_reported);
            object.file.path().is_some_and(|path| self.holds(path))
                || reported.flat_map(LoadedSource::objects).any(|other| Arc::ptr_eq(other, object))
        };
        // A chart may have many values files, and is made of only those that it is given.
        let is_in_every_release =
            |named: &PathBuf| !paths::file_name(named).contains("values") || named.ends_with("values.yaml");
        let chart = match &deployment.content {
            DeployedContent::Package(Package::Chart(chart)) => Some(&chart.folder),
            _ => None,
        };
        read.iter().chain(covers).chain(&inputs.files).any(|path| self.holds(path))
            || inputs.objects.iter().any(is_reported)
            || chart.is_some_and(|chart| {
                self.paths.iter().any(|named| named.starts_with(chart) && is_in_every_release(named))
            })
    }

    /// Splits a source that the paths go into: what they declare or patch is reported, and the rest only simulated.
    pub fn narrow(&self, mut source: LoadedSource) -> Vec<LoadedSource> {
        if source.rendering.is_none() {
            source.is_reported = self.holds(&source.path);
            return vec![source];
        }
        // An overlay may add a prefix or a suffix to a name.
        let is_named = |object: &Arc<Object>| {
            let mut same_kind =
                self.objects.range((object.kind, Sym::default())..).take_while(|(kind, _)| *kind == object.kind);
            same_kind.any(|(_, name)| !name.is_empty() && object.name().contains(name.as_str()))
        };
        let (named, others): (Vec<_>, Vec<_>) = source.manifest.objects.iter().cloned().partition(is_named);
        if named.is_empty() || self.holds(&source.path) {
            return vec![source];
        }
        let rest = Arc::new(Manifest { objects: others, ..Manifest::default() });
        let rest = LoadedSource { manifest: rest, is_reported: false, ..source.clone() };
        source.manifest = Arc::new(Manifest { objects: named, ..Manifest::clone(&source.manifest) });
        vec![source, rest]
    }
}

/// Whether it is an overlay of ConfigMaps or Secrets, which the deployers on the way may read.
pub fn holds_only_settings(package: &Package, workspace: &Workspace) -> bool {
    let texts = if package.is_chart() { Vec::new() } else { package.texts(workspace) };
    let has = |marks: &[&str]| texts.iter().any(|file| marks.iter().any(|mark| file.text().contains(mark)));
    has(&["kind: ConfigMap", "kind: Secret", "configMapGenerator", "secretGenerator"])
        && !has(&["containers:", "HelmRelease"])
}
