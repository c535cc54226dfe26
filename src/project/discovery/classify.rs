//! Sorts the files that were found into charts, overlays and plain manifests.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::state_files::{is_state_file, read_and_test};
use super::walk::{FileListing, FoundFile, walk};
use super::{dependencies, unrendered};
use crate::diagnostics::Skipped;
use crate::project::config::Config;
use crate::project::paths::{self, CHART, KUSTOMIZATIONS};
use crate::project::render::{Chart, Kustomization, Kustomizations, Package, ValuesSource};
use crate::project::workspace::Workspace;
use crate::project::{fingerprint, repository};
use crate::syntax::Error;
use crate::syntax::parallel::Parallel;

/// The folders of a chart that Helm reads.
const CHART_FOLDERS: [&str; 4] = ["charts", "ci", "crds", "templates"];

#[derive(Clone, Default)]
pub struct Discovered {
    pub files: Vec<FoundFile>,
    /// Each with whether the user named it, or one of its files. A failure to render a named package ends the run.
    pub packages: Vec<(Package, bool)>,
    /// The state files of helmfile.
    pub helmfiles: Vec<PathBuf>,
    /// Pairs of a chart's folder and a further values file in it, which the user did not name.
    pub unused_values: Vec<(PathBuf, PathBuf)>,
    /// What could not be read, and why.
    pub failures: Vec<(PathBuf, String)>,
    pub not_checked: Vec<Skipped>,
}

/// The charts and kustomizations that a folder is in.
#[derive(Default)]
struct FolderOwners {
    /// The folder itself has a Chart.yaml.
    is_chart: bool,
    /// The outermost chart that the whole folder is a part of.
    chart: Option<PathBuf>,
    /// The innermost folder of a package manager that it is in.
    dependencies: Option<PathBuf>,
    /// Those in the folder and above it, outermost first. Kustomize reads no file outside a kustomization's folder.
    kustomizations: Vec<Arc<Kustomization>>,
}

pub struct Discovery<'a> {
    workspace: &'a Workspace,
    config: &'a Config,
    kustomizations: Kustomizations,
    owners: HashMap<PathBuf, Rc<FolderOwners>>,
    /// By the root of their repository.
    tracked_but_ignored: HashMap<PathBuf, Vec<PathBuf>>,
}

impl<'a> Discovery<'a> {
    pub fn new(workspace: &'a Workspace, config: &'a Config) -> Self {
        Self {
            workspace,
            config,
            kustomizations: Kustomizations::default(),
            owners: HashMap::new(),
            tracked_but_ignored: HashMap::new(),
        }
    }

    /// `named` is false if the user gave no path, and the roots are the default.
    pub fn under(&mut self, roots: &[PathBuf], named: bool) -> Result<Discovered, Error> {
        let mut listing = self.list(roots)?;
        let helmfiles = self.take_helmfiles(&mut listing);
        let failures = listing.failures.into_iter().filter(|(path, _)| !self.config.exclude.matches(path)).collect();
        let mut discovered = Discovered { failures, helmfiles, ..Discovered::default() };
        let named_roots = if named { roots.iter().map(PathBuf::as_path).collect() } else { BTreeSet::new() };
        let mut charts: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
        let (mut overlays, mut others) = (Vec::new(), Vec::new());
        for found in listing.files.into_iter().filter(|found| self.config.includes(&found.path)) {
            let (Some(folder), false) = (found.path.parent(), paths::is_stdin(&found.path)) else {
                others.push((found, Rc::default()));
                continue;
            };
            let owners = self.owners(folder);
            let name = paths::file_name(&found.path);
            let is_values = name.contains("values") && (owners.is_chart || owners.chart.as_deref() == folder.parent());
            let chart = match &owners.chart {
                None if owners.is_chart && (name == CHART || is_values) => Some(folder.to_owned()),
                outer => outer.clone(),
            };
            if let Some(chart) = chart {
                let is_extra_values =
                    is_values && !folder.ends_with("templates") && !name.ends_with(".json") && name != "values.yaml";
                let named_values = charts.entry(chart.clone()).or_default();
                if is_extra_values && found.named {
                    named_values.push(found.path);
                } else if is_extra_values && (folder == chart || folder == chart.join("ci")) {
                    discovered.unused_values.push((chart, found.path));
                }
            } else if let Some(own) = owners.kustomizations.last()
                && own.folder == folder
                && KUSTOMIZATIONS.contains(&name)
            {
                overlays.push(Arc::clone(own));
            } else {
                others.push((found, owners));
            }
        }
        for (folder, values) in charts {
            self.add_chart(&folder, values, &named_roots, &mut discovered);
        }
        let needed = self.add_plain_files(others, &overlays, &mut discovered);
        self.add_overlays(&overlays, needed, &named_roots, &mut discovered);
        self.add_unrendered(&listing.unrendered, &overlays, &mut discovered);
        Ok(discovered)
    }

    /// With the ignored files that Git tracks, and without dependencies, unless a root is among them.
    fn list(&mut self, roots: &[PathBuf]) -> Result<FileListing, Error> {
        let workspace = self.workspace;
        let (view, mut listing) = (workspace.view(), walk(workspace, roots)?);
        for root in roots.iter().filter(|root| view.is_folder(root)) {
            if let Some(top) = repository::root_of(view, root) {
                let ask = || workspace.session.tracked_but_ignored(top).to_vec();
                listing.add_ignored(view, root, self.tracked_but_ignored.entry(top.to_owned()).or_insert_with(ask));
            }
        }
        let mut is_own = |path: &Path| match path.parent() {
            Some(folder) if !paths::is_stdin(path) => self
                .owners(folder)
                .dependencies
                .as_ref()
                .is_none_or(|theirs| roots.iter().any(|root| root.starts_with(theirs) && path.starts_with(root))),
            _ => true,
        };
        listing.files.retain(|found| is_own(&found.path));
        listing.unrendered.retain(|path| is_own(path));
        listing.failures.retain(|(path, _)| is_own(path));
        Ok(listing)
    }

    fn take_helmfiles(&mut self, listing: &mut FileListing) -> Vec<PathBuf> {
        let workspace = self.workspace;
        let state =
            |found: &mut FoundFile| if read_and_test(found, workspace) { Some(found.path.clone()) } else { None };
        let mut states = BTreeSet::from_iter(listing.files.iter_mut().par_filter_map(state));
        states.extend(listing.unrendered.iter().cloned().par_filter(|path| is_state_file(path, workspace)));
        states.retain(|path| {
            self.config.includes(path) && path.parent().is_some_and(|folder| self.owners(folder).chart.is_none())
        });
        listing.files.retain(|found| !states.contains(&found.path));
        listing.unrendered.retain(|path| !states.contains(path));
        states.into_iter().collect()
    }

    /// Names those that may define pods, unless Helm or Kustomize reads them.
    fn add_unrendered(&mut self, files: &[PathBuf], overlays: &[Arc<Kustomization>], discovered: &mut Discovered) {
        if files.is_empty() {
            return;
        }
        let members = overlays.iter().flat_map(|overlay| overlay.with_descendants());
        let mut read: HashSet<&PathBuf> = members.flat_map(|member| &member.files).collect();
        read.extend(discovered.files.iter().filter(|found| found.named).map(|found| &found.path));
        for path in files.iter().filter(|path| !read.contains(path)) {
            if self.config.includes(path) && path.parent().is_some_and(|folder| self.owners(folder).chart.is_none()) {
                discovered.not_checked.extend(unrendered::skipped(self.workspace, path));
            }
        }
    }

    fn owners(&mut self, folder: &Path) -> Rc<FolderOwners> {
        if let Some(known) = self.owners.get(folder) {
            return Rc::clone(known);
        }
        let view = self.workspace.view();
        let mut owners = FolderOwners { is_chart: view.is_file(&folder.join(CHART)), ..FolderOwners::default() };
        if let Some(parent) = repository::folder_above(view, folder) {
            let above = self.owners(parent);
            owners.kustomizations.clone_from(&above.kustomizations);
            owners.chart.clone_from(&above.chart);
            owners.dependencies.clone_from(&above.dependencies);
            if owners.chart.is_none() && above.is_chart && CHART_FOLDERS.contains(&paths::file_name(folder)) {
                owners.chart = Some(parent.to_owned());
            }
        }
        if dependencies::holds_dependencies(view, folder) {
            owners.dependencies = Some(folder.to_owned());
        }
        owners.kustomizations.extend(self.kustomizations.at(self.workspace, folder));
        let owners = Rc::new(owners);
        self.owners.insert(folder.to_owned(), Rc::clone(&owners));
        owners
    }

    /// Adds the chart once for each values file that the user named, or else once with its defaults.
    fn add_chart(&self, folder: &Path, values: Vec<PathBuf>, named_roots: &BTreeSet<&Path>, found: &mut Discovered) {
        let chart = Chart::at(folder);
        if chart.metadata_field(self.workspace, "type").as_deref() == Some("library") {
            return;
        }
        let named = named_roots.range(folder..).next().is_some_and(|root| root.starts_with(folder));
        if values.is_empty() {
            found.packages.push((chart.clone().into(), named));
        }
        for path in values {
            let chart = Chart { values: vec![ValuesSource::File(path)], ..chart.clone() };
            found.packages.push((chart.into(), named));
        }
    }

    /// Returns the kustomizations outside the checked paths that must be built, because one of the
    /// files, such as a patch, cannot be checked alone.
    fn add_plain_files(
        &self,
        files: Vec<(FoundFile, Rc<FolderOwners>)>,
        overlays: &[Arc<Kustomization>],
        discovered: &mut Discovered,
    ) -> Vec<Arc<Kustomization>> {
        let members = overlays.iter().flat_map(|overlay| overlay.with_descendants());
        let listed: HashSet<&PathBuf> = members.flat_map(|member| &member.files).collect();
        let mut needed = Vec::new();
        for (found, owners) in files.into_iter().filter(|(found, _)| !listed.contains(&found.path)) {
            if let Some(owner) = owners.kustomizations.iter().rfind(|owner| owner.files.contains(&found.path))
                && !self.can_be_checked_alone(&found.path, owner)
            {
                needed.push(Arc::clone(owner));
                continue;
            }
            let mut near = found.path.ancestors().skip(1).take(2);
            let is_beside_kustomization =
                owners.kustomizations.last().is_some_and(|last| near.any(|folder| last.folder == folder));
            let may_be_patch = is_beside_kustomization || (!found.named && self.is_called_patch(&found.path));
            discovered.files.push(FoundFile { may_be_patch, ..found });
        }
        needed
    }

    fn is_called_patch(&self, path: &Path) -> bool {
        if !path.to_string_lossy().to_ascii_lowercase().contains("patch") {
            return false;
        }
        let name = self.workspace.name(path).to_lowercase();
        name.split(|letter: char| !letter.is_alphabetic()).any(|word| matches!(word, "patch" | "patches"))
    }

    fn can_be_checked_alone(&self, path: &Path, owner: &Kustomization) -> bool {
        let manifest = || self.workspace.parse_if_possible(path);
        owner.resources().any(|resource| resource == path) && !manifest().is_some_and(|manifest| manifest.is_partial())
    }

    /// Adds the overlays that the user named, those that no other builds on, and those that use a `needed` one.
    fn add_overlays(
        &mut self,
        found: &[Arc<Kustomization>],
        mut needed: Vec<Arc<Kustomization>>,
        named_roots: &BTreeSet<&Path>,
        discovered: &mut Discovered,
    ) {
        let tops = top_level(found);
        let mut chosen: BTreeMap<PathBuf, (Arc<Kustomization>, bool)> = BTreeMap::new();
        let mut unused = Vec::new();
        for overlay in found {
            let named = named_roots.contains(overlay.folder.as_path())
                || overlay.file.path().is_some_and(|path| named_roots.contains(path));
            if !named && !tops.contains(&overlay.folder) {
                continue;
            }
            if !overlay.is_component() {
                chosen.insert(overlay.folder.clone(), (Arc::clone(overlay), named));
            } else if named {
                needed.push(Arc::clone(overlay));
            } else {
                unused.push(fingerprint::path_item(self.workspace, &overlay.folder));
            }
        }
        if let Some(first) = needed.first() {
            let all = self.all_overlays(&first.folder);
            let tops = top_level(&all);
            let is_needed = |member: &Kustomization| needed.iter().any(|one| one.folder == member.folder);
            for overlay in all.iter().filter(|overlay| tops.contains(&overlay.folder) && !overlay.is_component()) {
                if overlay.with_descendants().into_iter().any(is_needed) {
                    chosen.insert(overlay.folder.clone(), (Arc::clone(overlay), true));
                }
            }
        }
        discovered.packages.extend(chosen.into_values().map(|(overlay, named)| (Package::Overlay(overlay), named)));
        if !unused.is_empty() {
            let why = "used by no overlay that was checked";
            discovered.not_checked.push(Skipped::new(Some("Kustomize component"), unused, why));
        }
    }

    /// Every kustomization of the project that `folder` is in.
    fn all_overlays(&mut self, folder: &Path) -> Vec<Arc<Kustomization>> {
        let root = match repository::root_of(self.workspace.view(), folder) {
            Some(root) => root,
            None if folder.starts_with(&self.workspace.base) => &self.workspace.base,
            None => folder,
        };
        let mut overlays = Vec::new();
        for found in walk(self.workspace, &[root.to_owned()]).unwrap_or_default().files {
            if KUSTOMIZATIONS.contains(&paths::file_name(&found.path))
                && self.config.includes(&found.path)
                && let Some(folder) = found.path.parent()
            {
                overlays.extend(self.kustomizations.at(self.workspace, folder));
            }
        }
        overlays
    }
}

/// The folders of the kustomizations that no other builds on.
fn top_level(all: &[Arc<Kustomization>]) -> HashSet<&PathBuf> {
    let below = all.iter().filter(|one| !one.is_component()).flat_map(|one| one.with_descendants().into_iter().skip(1));
    let used: HashSet<_> = below.map(|member| &member.folder).collect();
    all.iter().map(|one| &one.folder).filter(|folder| !used.contains(folder)).collect()
}
