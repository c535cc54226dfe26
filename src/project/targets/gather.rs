//! Loads the sources of all the targets of a request, including those that Flux and Argo CD deploy.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::covered::CoveredPaths;
use super::focus::Focus;
use super::follow::{FollowedTarget, follow};
use super::plan::{self, TargetKind, TargetPlan, TargetPlans};
use super::read::SourceReader;
use super::roots::RootSearch;
use super::source::{LoadedSource, LoadedTarget};
use super::{alternatives, destinations, helmfiles, rivals};
use crate::diagnostics::{Skipped, SkippedItem};
use crate::project::config::Config;
use crate::project::discovery::FileContent;
use crate::project::gitops::KnownObjects;
use crate::project::host::FileKind;
use crate::project::render::SourceFailure;
use crate::project::{Request, Workspace, fingerprint};
use crate::syntax::Error;
use crate::syntax::order::Order;
use crate::syntax::parallel::Parallel;

#[derive(Default)]
pub struct LoadedTargets {
    pub targets: Vec<LoadedTarget>,
    /// All the plain files that were found, before they were split among targets.
    pub plain_files: Vec<LoadedSource>,
    /// Values files that no target uses, by their chart's folder.
    pub unused_values: Vec<(PathBuf, PathBuf)>,
    /// Files and folders that could not be read or found.
    pub failures: Vec<SourceFailure>,
    pub not_checked: Vec<Skipped>,
    pub other_files: usize,
    /// A chart or a folder of this repository is named as not checked, because its deployer could not be followed.
    pub has_unread_local_source: bool,
}

pub fn gather(request: &Request, workspace: &Workspace, config: &Config) -> Result<LoadedTargets, Error> {
    let TargetPlans { mut plans, unassigned, not_checked, unconfigured } = plan::make(request, workspace, config)?;
    let mut packages = plans.iter().flat_map(|plan| &plan.sources.packages);
    let has_values = !request.values.is_empty() || !request.set.is_empty();
    if has_values && !request.allow_empty && !packages.any(|(package, _)| package.is_chart()) {
        return Err(Error::new("--values and --set are for charts, and the checked paths hold none")
            .help("--var NAME=VALUE fills in a placeholder such as ${NAME}"));
    }
    let mut reader = SourceReader::new(workspace, config);
    reader.prepare(&mut plans)?;
    let focus = if has_values { None } else { Focus::on(&unconfigured, &plans, workspace, config) };
    // A mistake elsewhere in the repository must not stop the check of these paths.
    let around = focus.and_then(|focus| clusters_around(focus, request, &reader, &plans).ok());
    let ((mut loaded, covered), mut failures) = (around.unwrap_or_default(), BTreeSet::new());
    loaded.not_checked.extend(not_checked);
    for TargetPlan { sources, .. } in &mut plans {
        // A pipe that is found in a folder may also be named, and is then read.
        failures.extend(sources.failures.drain(..).filter(|(path, _)| !reader.contents.contains_key(path)));
        loaded.not_checked.append(&mut sources.not_checked);
        loaded.unused_values.append(&mut sources.unused_values);
    }
    let covered = loaded.load(plans, covered, &mut reader)?;
    make_names_unique(&mut loaded.targets);

    let mut skipped: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    let mut skip = |path: &Path, why| skipped.entry(why).or_default().push(fingerprint::path_item(workspace, path));
    for (path, content) in &reader.contents {
        match content {
            FileContent::Manifest(_) => {}
            FileContent::Other => loaded.other_files += usize::from(Some(path) != config.path.as_ref()),
            FileContent::Unfinished(_) if covered.contains(path) => {}
            FileContent::Unfinished(why) => skip(path, why),
            FileContent::Unreadable(why) => _ = failures.insert((path.clone(), why.clone())),
        }
    }
    loaded.unused_values.retain(|(chart, _)| !covered.contains(chart) && request.values.is_empty());
    for (_, path) in &loaded.unused_values {
        skip(path, "no target uses these values; `kschedlint init` writes one for each file");
    }
    for path in unassigned.iter().filter(|path| !covered.contains(path)) {
        skip(path, "outside the configured targets");
    }
    loaded.not_checked.append(&mut reader.inventories.skipped);
    loaded.not_checked.extend(skipped.into_iter().map(|(why, items)| Skipped::new(None, items, why)));
    loaded.failures.extend(failures.iter().map(|(path, why)| unreadable(workspace, path, why)));
    Ok(loaded)
}

/// The clusters that deploy the paths in focus from roots outside them. `own` are the plans for those paths.
fn clusters_around(
    focus: Focus,
    request: &Request,
    outer: &SourceReader<'_>,
    own: &[TargetPlan],
) -> Result<(LoadedTargets, CoveredPaths), Error> {
    let (workspace, config) = (outer.workspace, outer.config);
    let mut plans =
        plan::make(&Request { paths: vec![focus.top.clone()], ..request.clone() }, workspace, config)?.plans;
    let mut loaded = LoadedTargets::default();
    for TargetPlan { sources, .. } in &mut plans {
        // A helmfile among the paths is checked in full.
        sources.helmfiles.retain(|path| !own.iter().any(|plan| plan.sources.helmfiles.contains(path)));
        sources.packages.retain(|(package, _)| focus.may_be_reached_from(package, workspace));
        loaded.unused_values.append(&mut sources.unused_values);
    }
    let mut reader = SourceReader::new(workspace, config);
    reader.prepare(&mut plans)?;
    if plans.iter().all(|plan| plan.inventory.is_none()) {
        let nearest = own.iter().find_map(|plan| plan.inventory.as_ref());
        for plan in &mut plans {
            plan.inventory = nearest.cloned();
            plan.settings.inventories = nearest.map(|loaded| loaded.key.paths.clone()).unwrap_or_default();
        }
    }
    reader.focus = Some(focus);
    let covered = loaded.load(plans, CoveredPaths::default(), &mut reader)?;
    let LoadedTargets { mut targets, failures, not_checked, has_unread_local_source, .. } = loaded;
    targets.retain(|target| target.sources.iter().any(|source| source.is_reported));
    Ok((LoadedTargets { targets, failures, not_checked, has_unread_local_source, ..LoadedTargets::default() }, covered))
}

impl LoadedTargets {
    /// What Flux or Argo CD deploys is checked only as it is deployed, and not also alone. Returns those paths.
    fn load(
        &mut self,
        mut plans: Vec<TargetPlan>,
        mut covered: CoveredPaths,
        reader: &mut SourceReader<'_>,
    ) -> Result<CoveredPaths, Error> {
        let mut packages: Vec<_> = plans.extract_if(.., |plan| plan.kind == TargetKind::Package).collect();
        let mut plain = Vec::new();
        for plan in plans.extract_if(.., |plan| plan.kind == TargetKind::PlainFiles) {
            plain.extend(reader.by_inventory(reader.load(&plan)?)?);
        }
        self.plain_files.extend(plain.iter().flat_map(|target| target.sources.iter().cloned()));

        let load_all = |plans: &[TargetPlan]| {
            plans.iter().par_try_map(|plan| follow(reader.load(plan)?, Vec::new(), &KnownObjects::default(), reader))
        };
        let found: Vec<_> = packages.extract_if(.., |plan| !plan.sources.helmfiles.is_empty()).collect();
        let mut followed = plans.iter().par_try_map(|plan| helmfiles::follow_configured(plan, reader))?;
        followed.extend(helmfiles::follow_found(&found, reader)?);
        followed.iter().for_each(|one| covered.extend(&one.covered));
        for (package, _) in packages.iter().flat_map(|plan| &plan.sources.packages) {
            covered.deployed.extend(package.inflated_charts(reader.workspace));
        }
        let values_files = &self.unused_values;
        let roots =
            RootSearch { reader, plain: &mut plain, packages: &mut packages, values_files, covered: &mut covered }
                .run()?;
        for root in roots {
            self.unused_values.retain(|(_, path)| !root.paths.contains(path));

            followed.push(root.followed);
        }
        packages
            .retain(|plan| !covered.supersedes(&plan.folder, plan.sources.packages.iter().any(|(_, named)| *named)));
        followed.extend(load_all(&packages)?);

        // Discovery names what it can't check alone, such as a component.
        for skipped in &mut self.not_checked {
            skipped.items.retain(|item| !covered.contains(&reader.workspace.resolve(Path::new(&item.name))));
        }
        for one in followed.extract_if(.., |one| one.target.kind == TargetKind::Configured) {
            self.add(one, reader)?;
        }
        for mut target in plain {
            target.sources.retain(|source| !covered.supersedes(&source.path, source.named));
            self.targets.extend(alternatives::split(target, reader.workspace));
        }
        followed.into_iter().try_for_each(|one| self.add(one, reader))?;
        Ok(covered)
    }

    fn add(&mut self, followed: FollowedTarget, reader: &mut SourceReader<'_>) -> Result<(), Error> {
        let (failures, skipped) = followed.not_checked(reader.workspace);
        self.failures.extend(failures);
        self.not_checked.extend(skipped);
        self.has_unread_local_source |= followed.unread.iter().any(|(it, why)| why.is_some() && !it.covers.is_empty());
        let reported = followed.target.sources.iter().filter(|source| source.is_reported);
        for (remote, _) in reported.filter_map(LoadedSource::rendered).flat_map(|it| &it.missing) {
            let item = SkippedItem { name: remote.to_string(), fingerprint: 0 };
            self.not_checked.push(Skipped::new(None, vec![item], "it is not fetched; run `kschedlint fetch`"));
        }
        self.targets.extend(destinations::split(followed, reader)?.into_iter().flat_map(rivals::split));
        Ok(())
    }
}

fn unreadable(workspace: &Workspace, path: &Path, why: &str) -> SourceFailure {
    let remedy = match workspace.view().metadata(path) {
        Ok(metadata) if metadata.kind == FileKind::Other => "replace it with a regular file",
        _ => "make it readable",
    };
    let help = format!("{remedy}, or list it under `exclude` in .kschedlint.yaml");
    SourceFailure::new(workspace.name(path), why, workspace.first_line(path), Some(&help))
}

fn make_names_unique(targets: &mut [LoadedTarget]) {
    let mut taken = HashSet::new();
    let mut targets: Vec<_> = targets.iter_mut().filter(|target| !target.sources.is_empty()).collect();
    // A target without pods is in no report, so it must not take a name away.
    targets.order_by_cached_key(|target| !target.has_pods());
    for target in targets {
        let numbered = (2..).map(|number| format!("{} #{number}", target.name));
        let name = std::iter::once(target.name.clone()).chain(numbered).find(|name| taken.insert(name.clone()));
        target.name = name.unwrap_or_default();
    }
}
