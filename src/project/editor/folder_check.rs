//! The check of one of an editor's folders, and what it knows about a file.

use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::analysis::Outcome;
use crate::diagnostics::editor::ClusterFacts;
use crate::diagnostics::explain::{Explained, in_target};
use crate::diagnostics::{Finding, Report};
use crate::kube::Object;
use crate::project::manifests;
use crate::project::targets::source::{LoadedSource, LoadedTarget};
use crate::project::{Project, Request, Session, fix};
use crate::syntax::{Error, FileOrigin, SourceFile, Span};

/// A file may go to hundreds of targets, and each answer about one takes work.
const MOST_TARGETS: usize = 4;

pub struct FolderCheck {
    pub(super) session: Session,
    request: Request,
    pub(super) project: Result<Project, Error>,
    /// As `check` prints it. It is empty if the project could not be loaded.
    pub report: Report,
}

impl FolderCheck {
    pub fn new(session: Session, request: Request) -> Self {
        let request = Request { allow_empty: true, ..request };
        let check = || {
            // A named chart or overlay that does not render has a finding too, so its error is not needed.
            let (mut project, _) = Project::load_what_renders(&session, &request)?;
            let mut report = project.check_within_budgets();
            if !report.secrets.is_empty() {
                report = report.without_secrets().into_owned();
            }
            Ok((project, report))
        };
        // A panic must not end the server: the next keystroke may well get past it.
        let fault = |_| Err(Error::new("kschedlint has failed on this input").help("please report it as a bug"));
        let (project, report) = match panic::catch_unwind(AssertUnwindSafe(check)).unwrap_or_else(fault) {
            Ok((project, report)) => (Ok(project), report),
            Err(error) => (Err(error), Report::default()),
        };
        Self { session, request, project, report }
    }

    /// Why nothing could be checked.
    pub fn error(&self) -> Option<&Error> {
        self.project.as_ref().err()
    }

    pub fn folder(&self) -> &Path {
        &self.request.base
    }

    /// Whether the file lies in the folder. A check of one lone file covers only that file.
    pub fn covers(&self, path: &Path) -> bool {
        let is_other_file = |named: &PathBuf| named.is_absolute() && named != path && self.session.view.is_file(named);
        path.starts_with(self.folder()) && !matches!(&self.request.paths[..], [only] if is_other_file(only))
    }

    /// The targets that read the file. For a file that is new or broken, those that read the nearest files.
    fn targets_near(&self, path: &Path) -> Vec<&LoadedTarget> {
        let shared = |other: &Path| path.components().zip(other.components()).take_while(|(a, b)| a == b).count();
        let nearness = |target: &LoadedTarget| {
            let inventories = target.inventory.iter().flat_map(|it| &it.key.paths).map(|path| path.as_path());
            target.sources.iter().flat_map(LoadedSource::paths).chain(inventories).map(shared).max()
        };
        let all: Vec<_> = self.project.iter().flat_map(|it| &it.loaded).map(|it| (nearness(it), it)).collect();
        let nearest = all.iter().map(|(nearness, _)| *nearness).max();
        all.into_iter().filter(|(nearness, _)| Some(*nearness) == nearest).map(|(_, target)| target).collect()
    }

    /// The clusters that the file goes to, each once, and how many more there are.
    pub fn clusters_of(&self, path: &Path) -> (Vec<ClusterFacts>, usize) {
        let mut targets: Vec<&LoadedTarget> = Vec::new();
        for target in self.targets_near(path) {
            if target.inventory.is_some() && targets.iter().all(|known| known.inventory != target.inventory) {
                targets.push(target);
            }
        }
        let facts = |loaded: &&LoadedTarget| {
            let assembled = self.project.iter().flat_map(|it| &it.targets).find(|it| it.name == loaded.name);
            let objects = assembled.map_or(&[][..], |target| &target.objects);
            Some(ClusterFacts::new(&loaded.inventory.as_ref()?.inventory, objects, loaded.settings.namespace().into()))
        };
        (targets.iter().take(MOST_TARGETS).filter_map(facts).collect(), targets.len().saturating_sub(MOST_TARGETS))
    }

    /// The workloads that are written at the offset, or that a template renders, and how many more there are.
    pub fn explain_at(&self, file: &Arc<SourceFile>, offset: usize) -> Option<(Explained, usize)> {
        let (project, path) = (self.project.as_ref().ok()?, file.path()?);
        let object = objects_in(file).into_iter().find(|it| it.tree.span.contains(Span::new(offset, offset)));
        let is_here = |outcome: &&Outcome| match outcome.location.file.origin() {
            FileOrigin::Disk(own) => {
                own == path && object.as_ref().is_some_and(|object| object.tree.span.contains(outcome.location.span))
            }
            FileOrigin::Rendered { path: own, .. } => {
                own == path && object.as_ref().is_none_or(|object| object.kind == outcome.id.kind)
            }
            FileOrigin::Stream => false,
        };
        let mut outcomes: Vec<&Outcome> = self.report.workloads.iter().filter(is_here).collect();
        // A workload's name is traced to one file, but a base and each of its patches have it.
        if let Some(object) = object.as_ref().filter(|_| outcomes.is_empty()) {
            let reads_file = |it: &&LoadedTarget| it.sources.iter().flat_map(LoadedSource::paths).any(|it| it == path);
            for target in project.loaded.iter().filter(reads_file) {
                let may_be_patched = |outcome: &&Outcome| {
                    (&outcome.target, outcome.id.kind) == (&target.name, object.kind)
                        && outcome.id.name.contains(object.name().as_str())
                };
                // An overlay may add a prefix or a suffix to the name, and may set another namespace.
                let namespace = object.at("metadata.namespace").name();
                let distance = |outcome: &&Outcome| (outcome.id.name.len(), namespace != Some(outcome.id.namespace));
                outcomes.extend(self.report.workloads.iter().filter(may_be_patched).min_by_key(distance));
            }
        }
        if outcomes.is_empty() {
            return None;
        }
        let more = outcomes.len().saturating_sub(MOST_TARGETS);
        let workloads: Vec<Outcome> = outcomes.into_iter().take(MOST_TARGETS).cloned().collect();
        let explain = |outcome: &Outcome| {
            let target = project.targets.iter().find(|target| target.name == outcome.target)?;
            in_target(target, &[outcome.id]).1.remove(&outcome.id)
        };
        let explanations = workloads.iter().map(explain).collect();
        let Report { targets, findings, coverage, secrets, .. } = &self.report;
        let (targets, findings, coverage) = (targets.clone(), findings.clone(), coverage.clone());
        let report = Report { targets, workloads, findings, coverage, secrets: secrets.clone(), ..Report::default() };
        Some((Explained { report, explanations }, more))
    }

    /// The file's text after `check --fix`, if that would change it.
    pub fn fixed_text(&self, path: &Path) -> Option<String> {
        let has_fix = |it: &Finding| it.location.file.path() == Some(path) && it.fix.as_ref().is_some_and(|it| it.safe);
        if !self.report.findings.iter().any(has_fix) {
            return None;
        }
        Some(fix::plan(&self.session, &self.request, false).ok()?.changes.remove(path)?.text)
    }
}

pub(super) fn objects_in(file: &Arc<SourceFile>) -> Vec<Arc<Object>> {
    manifests::parse(std::slice::from_ref(file)).map(|manifest| manifest.objects).unwrap_or_default()
}
