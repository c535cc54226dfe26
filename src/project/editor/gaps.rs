//! What was not checked in an open file. `check` says this in its summary, which an editor has no place for.

use std::path::Path;
use std::sync::Arc;

use super::folder_check::{FolderCheck, objects_in};
use crate::diagnostics::{Finding, Rule};
use crate::project::manifests::sniff;
use crate::project::paths;
use crate::project::targets::source::LoadedSource;
use crate::syntax::{SourceFile, Span, placeholder};

/// What Helm reads in a chart's folder. An overlay lists its files.
const CHART_PARTS: [&str; 4] = ["charts", "crds", "templates", "values.yaml"];

impl FolderCheck {
    /// Each with the reason. There is none if a finding in the file says so already.
    pub fn gaps_in(&self, file: &Arc<SourceFile>) -> Vec<(Span, String)> {
        let Some(path) = file.path() else { return Vec::new() };
        let first_line = line(file.text(), 1).unwrap_or_default();
        if let (None, Some(error)) = (&self.project, &self.error) {
            let is_cause = error.place.as_ref().is_some_and(|(place, _)| place.file.path() == Some(path));
            let is_source = sniff::looks_like_manifest(file.text()) || paths::file_name(path).contains("values");
            return if is_source && !is_cause { vec![(first_line, error.message.clone())] } else { Vec::new() };
        }
        let says_so = |finding: &Finding| {
            matches!(finding.rule, Rule::NotChecked | Rule::InvalidSyntax) && finding.location.file.path() == Some(path)
        };
        if self.report.coverage.not_checked.is_empty() || self.report.findings.iter().any(says_so) {
            return Vec::new();
        }
        let mut sources = self.project.iter().flat_map(|it| &it.loaded).flat_map(|target| &target.sources);
        let holds_it = |part: &Path| {
            path.strip_prefix(part).is_ok_and(|rest| part == path || CHART_PARTS.iter().any(|it| rest.starts_with(it)))
        };
        let is_made_of_it =
            |source: &&LoadedSource| source.is_reported && source.failure().is_some() && source.paths().any(holds_it);
        if let Some(failure) = sources.find(is_made_of_it).and_then(LoadedSource::failure) {
            let why = self.report.secrets.hide_in_text(&format!("{}: {}", failure.what, failure.why));
            return vec![(place_of_failure(file, path, &why).unwrap_or(first_line), why)];
        }

        let names: Vec<String> = path.ancestors().map(|it| paths::relative(self.folder(), it)).collect();
        let (objects, mut gaps) = (objects_in(file), Vec::new());
        for skipped in &self.report.coverage.not_checked {
            let named = objects.iter().filter(|object| skipped.has_object(&object.kind, &object.name()));
            gaps.extend(named.map(|object| (object.name_field().span(), skipped.why.clone())));
            if skipped.has_path(&names) {
                gaps.push((first_line, skipped.why.clone()));
            }
        }
        gaps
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
