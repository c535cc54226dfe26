//! What was not checked in an open file. `check` says this in its summary, which an editor has no place for.

use std::path::Path;
use std::sync::Arc;

use super::folder_check::{FolderCheck, objects_in};
use crate::diagnostics::{Finding, Rule};
use crate::kube::Controller;
use crate::project::manifests::sniff;
use crate::project::paths;
use crate::project::targets::source::{LoadedSource, LoadedTarget};
use crate::syntax::{SourceFile, Span, placeholder};

/// What Helm reads in a chart's folder. An overlay lists its files.
const CHART_PARTS: [&str; 4] = ["charts", "crds", "templates", "values.yaml"];

const NOT_READ: &str = "no target reads this file. It may be excluded, ignored by Git, or outside the checked paths";
const NO_INVENTORY: &str = "its pods are not placed, because there is no inventory. Run `kschedlint snapshot --output \
    cluster.yaml`, or name one in .kschedlint.yaml";

impl FolderCheck {
    /// The places that were not checked, each with the reason. It is empty if a finding in the file says so already.
    pub fn gaps_in(&self, file: &Arc<SourceFile>) -> Vec<(Span, String)> {
        let Some(path) = file.path() else { return Vec::new() };
        let first_line = line(file.text(), 1).unwrap_or_default();
        if let Some(error) = self.error() {
            let is_cause = error.place.as_ref().is_some_and(|(place, _)| place.file.path() == Some(path));
            let is_source = sniff::looks_like_manifest(file.text()) || paths::file_name(path).contains("values");
            return if is_source && !is_cause { vec![(first_line, error.message.clone())] } else { Vec::new() };
        }
        let says_so = |finding: &Finding| {
            matches!(finding.rule, Rule::NotChecked | Rule::InvalidSyntax) && finding.location.file.path() == Some(path)
        };
        let names: Vec<String> = path.ancestors().map(|it| paths::relative(self.folder(), it)).collect();
        let is_inventory = self.report.coverage.inventories.iter().any(|it| it.files.contains(&names[0]));
        if is_inventory || self.report.findings.iter().any(says_so) {
            return Vec::new();
        }
        let readers = self.readers_of(path);
        if let Some(failure) = readers.iter().find_map(|(_, source)| source.failure()) {
            let why = self.report.secrets.hide_in_text(&format!("{}: {}", failure.what, failure.why));
            return vec![(place_of_failure(file, path, &why).unwrap_or(first_line), why)];
        }

        let (objects, mut gaps) = (objects_in(file), Vec::new());
        for skipped in &self.report.coverage.not_checked {
            let named = objects.iter().filter(|object| skipped.has_object(&object.kind, &object.name()));
            gaps.extend(named.map(|object| (object.name_field().span(), skipped.why.clone())));
            if skipped.has_path(&names) {
                gaps.push((first_line, skipped.why.clone()));
            }
        }
        let why = match &readers[..] {
            [] if gaps.is_empty() => NOT_READ,
            [_, ..] if readers.iter().all(|(target, _)| target.inventory.is_none()) => NO_INVENTORY,
            _ => return gaps,
        };
        let workloads = objects.iter().filter(|object| Controller::of(object).is_some());
        gaps.extend(workloads.map(|object| (object.name_field().span(), why.to_owned())));
        gaps
    }

    /// The reported sources that the file is a part of, perhaps through a link.
    fn readers_of(&self, path: &Path) -> Vec<(&LoadedTarget, &LoadedSource)> {
        let holding = |holds: &dyn Fn(&Path) -> bool| -> Vec<_> {
            let targets = self.project.iter().flat_map(|project| &project.loaded);
            let sources = targets.flat_map(|target| target.sources.iter().map(move |source| (target, source)));
            sources.filter(|(_, source)| source.is_reported && source.paths().any(holds)).collect()
        };
        let text = path.as_os_str().as_encoded_bytes();
        let found = holding(&|part| {
            let is_inside = |rest: &Path| part == path || CHART_PARTS.iter().any(|it| rest.starts_with(it));
            // Comparing the bytes first is much quicker.
            text.starts_with(part.as_os_str().as_encoded_bytes()) && path.strip_prefix(part).is_ok_and(is_inside)
        });
        let id = |path: &Path| self.session.view.metadata(path).ok()?.id;
        match id(path) {
            Some(own) if found.is_empty() => holding(&|part| id(part) == Some(own)),
            _ => found,
        }
    }
}

/// The line of a template that Helm's error names, or a syntax error in any other file.
fn place_of_failure(file: &SourceFile, path: &Path, why: &str) -> Option<Span> {
    if let Some((_, after)) = why.split_once(&format!("/{}:", paths::file_name(path))) {
        let number: usize = after.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()?;
        return line(file.text(), number.min(file.text().lines().count()));
    }
    if file.text().contains("{{") {
        return None;
    }
    Some(placeholder::parse_yaml(file.text()).into_iter().find_map(Result::err)?.span)
}

/// Lines count from 1.
fn line(text: &str, number: usize) -> Option<Span> {
    let start: usize = text.split_inclusive('\n').take(number.checked_sub(1)?).map(str::len).sum();
    Some(Span::new(start, start + text[start..].lines().next()?.len()))
}
