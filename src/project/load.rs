//! Loads everything that a request names into a project that can be checked.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::config::Config;
use super::provenance::Provenance;
use super::remote::Remotes;
use super::render::SourceFailure;
use super::request::Request;
use super::session::Session;
use super::targets::assemble::{self, AssembledTarget, TargetParts};
use super::targets::gather::{LoadedTargets, gather};
use super::targets::plan::TargetKind;
use super::targets::policies::PolicyFiles;
use super::targets::shared::SharedObjects;
use super::targets::source::{LoadedSource, LoadedTarget};
use super::targets::{definitions, select, workload_refs};
use super::workspace::Workspace;
use super::{coverage, setup};
use crate::analysis::cause::InputProblem;
use crate::analysis::{Cause, Issue, Target, Unknown};
use crate::diagnostics::{Coverage, Finding, InputPaths, Secrets};
use crate::kube::Controller;
use crate::syntax::{Error, SourceFile};

pub struct Project {
    pub targets: Vec<Target>,
    /// For each target.
    pub(super) parts: Vec<TargetParts>,
    /// Kept only for an editor: every target as it was read, with or without workloads.
    pub(super) loaded: Vec<LoadedTarget>,
    /// Those that belong to no target.
    pub(super) findings: Vec<Finding>,
    pub(super) coverage: Coverage,
    pub(super) config: Config,
    pub(super) remotes: Arc<Remotes>,
    pub(super) provenance: Provenance,
    pub(super) secrets: Arc<Secrets>,
    pub(super) inputs: InputPaths,
    /// Every text that may hold a suppression.
    pub(super) files: Vec<Arc<SourceFile>>,
    /// The paths below which every rule can run in every target, so that an unused suppression can be reported.
    pub(super) fully_checked: HashSet<PathBuf>,
    /// For each target: unlike another, it has no workload to report on, so a report names it only for a finding.
    pub(super) is_podless: Vec<bool>,
    /// Its reports keep what a picture is drawn from.
    pub(super) draws: bool,
    /// Set if no target has a workload. It ends a check that finds no error.
    pub nothing_to_check: Option<Error>,
}

impl Project {
    /// For the commands that are about pods. It has no target without any.
    pub fn load(session: &Session, request: &Request) -> Result<Self, Error> {
        let mut project = Self::load_every_target(session, request)?;
        if let Some(error) = project.nothing_to_check.take() {
            return Err(error);
        }
        let all = project.targets.into_iter().zip(project.parts).zip(project.is_podless);
        (project.targets, project.parts) = all.filter(|(_, is_podless)| !is_podless).map(|(it, _)| it).unzip();
        project.is_podless = vec![false; project.targets.len()];
        Ok(project)
    }

    pub fn load_every_target(session: &Session, request: &Request) -> Result<Self, Error> {
        match Self::load_what_renders(session, request)? {
            (_, Some(error)) => Err(error),
            (project, None) => Ok(project),
        }
    }

    /// If a named chart or overlay does not render, the error comes with the rest, so that it hides no finding.
    pub fn load_what_renders(session: &Session, request: &Request) -> Result<(Self, Option<Error>), Error> {
        let (workspace, config) = setup::open(session, request)?;
        let hide = |error| workspace.secrets.hide_in_error(error);
        let (mut project, failure) = Self::load_from(request, &workspace, config).map_err(hide)?;
        project.nothing_to_check = project.nothing_to_check.map(hide);
        Ok((project, failure.map(hide)))
    }

    fn load_from(request: &Request, workspace: &Workspace, config: Config) -> Result<(Self, Option<Error>), Error> {
        let mut loaded = gather(request, workspace, &config)?;
        let mut provenance = Provenance::default();
        let sources = loaded.targets.iter().flat_map(|target| &target.sources);
        sources.filter_map(LoadedSource::rendered).for_each(|rendering| provenance.add(rendering));
        select::by_name(&mut loaded.targets, request, &config)?;
        let failure = add_render_failures(&mut loaded);
        let assembled = assemble_all(&loaded, workspace, &config)?;
        let files = all_files(&loaded.targets, workspace);
        let mut coverage = coverage::of(workspace, &loaded, &assembled, &files);

        let mut checked: Vec<_> = loaded.targets.iter().zip(assembled).collect();
        let has_work = |one: &AssembledTarget| {
            one.target.workloads.len() > one.parts.unreported.len()
                || one.target.issues.iter().any(|issue| issue.subjects.is_empty())
        };
        let has_any_work = checked.iter().any(|(_, target)| has_work(target));
        let mut nothing_to_check = None;
        if has_any_work {
            checked.retain(|(_, one)| has_work(one) || !one.target.applied.is_empty());
        } else if let Some(error) = failure {
            return Err(error);
        } else if !request.allow_empty && !loaded.has_unread_local_source {
            nothing_to_check = Some(match loaded.failures.first() {
                Some(failure) => failure.to_error(),
                None => coverage::nothing_to_check(request, &coverage),
            });
        }
        let is_podless: Vec<bool> = checked.iter().map(|(_, one)| has_any_work && !has_work(one)).collect();
        let listed = checked.iter().zip(&is_podless).filter(|(_, is_podless)| !**is_podless);
        coverage::add_inventories(&mut coverage, listed.map(|(&(loaded, _), _)| loaded));
        let is_complete =
            loaded.failures.is_empty() && coverage.without_inventory.is_empty() && request.targets.is_empty();
        let (targets, parts) = checked.into_iter().map(|(_, one)| (one.target, one.parts)).unzip();
        let project = Self {
            targets,
            parts,
            findings: loaded.failures.iter().map(SourceFailure::finding).collect(),
            fully_checked: if is_complete { request.roots(workspace).into_iter().collect() } else { HashSet::new() },
            coverage,
            config,
            remotes: Arc::clone(&workspace.remotes),
            secrets: Arc::clone(&workspace.secrets),
            inputs: workspace.session.inputs.clone(),
            provenance,
            files,
            is_podless,
            draws: request.draws,
            nothing_to_check,
            loaded: if workspace.session.is_for_editor() { loaded.targets } else { Vec::new() },
        };
        project.tell_what_is_open();
        Ok((project, failure))
    }

    fn tell_what_is_open(&self) {
        let nodes = self.targets.iter().filter_map(|target| target.inventory.as_deref()).flat_map(|it| &it.nodes);
        let workloads = self.targets.iter().flat_map(|target| &target.workloads);
        let names = workloads.flat_map(|workload| [workload.id.name, workload.id.namespace]);
        let others = self.targets.iter().flat_map(|target| &target.objects).map(|object| object.name());
        self.secrets.add_open(&self.files, nodes, names.chain(others));
        self.secrets.trace_references(|references| self.provenance.trace_without_helm(references));
    }

    /// Some source could not be parsed or rendered, and may hold further workloads.
    pub fn has_unread_sources(&self) -> bool {
        let is_syntax_error = |issue: &Issue| matches!(&issue.cause, Cause::Input(problem) if matches!(**problem, InputProblem::Syntax { .. }));
        !self.coverage.not_checked.is_empty()
            || self.targets.iter().flat_map(|target| &target.issues).any(is_syntax_error)
    }
}

/// A chart or an overlay that the user named must render. For one that was only found, a failure is a finding.
fn add_render_failures(loaded: &mut LoadedTargets) -> Option<Error> {
    let mut error = None;
    for source in loaded.targets.iter().flat_map(|target| &target.sources).filter(|source| source.is_reported) {
        if let Some(Err(failure)) = &source.rendering {
            if source.named && failure.problems.is_empty() {
                error.get_or_insert_with(|| failure.to_error());
            }
            loaded.failures.push(SourceFailure::clone(failure));
        }
    }
    error
}

fn assemble_all(loaded: &LoadedTargets, workspace: &Workspace, config: &Config) -> Result<Vec<AssembledTarget>, Error> {
    let shared = SharedObjects::new(workspace, &loaded.plain_files);
    let has_unused_values = |source: &LoadedSource| loaded.unused_values.iter().any(|(chart, _)| *chart == source.path);
    let mut policies = PolicyFiles::default();
    let mut assembled = Vec::new();
    for target in &loaded.targets {
        let mut added = policies.read(workspace, &target.settings.policies)?;
        if target.kind == TargetKind::Package {
            // A quota that is named on the command line beside a chart can only be meant for the chart.
            let named = loaded.plain_files.iter().filter(|file| file.named).flat_map(|file| &file.manifest.objects);
            added.extend(named.filter(|object| Controller::of(object).is_none()).cloned());
        }
        let mut one =
            assemble::assemble(&workspace.session, target, &config.operators, &added, &shared.seen_by(target));
        if target.kind != TargetKind::Configured && target.sources.iter().any(has_unused_values) {
            one.target.unknowns.push(Unknown::ChartValues);
        }
        workload_refs::resolve(&mut one);
        assembled.push(one);
    }
    definitions::offer(&mut assembled, &loaded.targets, workspace);
    Ok(assembled)
}

/// The manifests, and the files that went into the rendered ones. Each name comes once.
fn all_files(targets: &[LoadedTarget], workspace: &Workspace) -> Vec<Arc<SourceFile>> {
    let sources = || targets.iter().flat_map(|target| &target.sources).filter(|source| source.is_reported);
    let manifests = sources().flat_map(|source| &source.manifest.files);
    let inputs = sources().filter_map(LoadedSource::rendered).flat_map(|rendering| &rendering.inputs);
    let mut seen = HashSet::new();
    manifests.chain(inputs).filter(|file| !workspace.is_remote(file) && seen.insert(file.name())).cloned().collect()
}
