//! Findings as diagnostics, and which of them the editor has already.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::client::Client;
use super::documents::{OpenDocument, range_in, uri_of};
use crate::analysis::Severity;
use crate::diagnostics::{Finding, Report, Rule};
use crate::project::editor::Checks;
use crate::project::host::FileView;
use crate::report::editor::{MAX_RELATED, error_message, finding_message, gap_message, one_line};
use crate::syntax::{FileOrigin, Location, Span};

#[derive(Default)]
pub struct Publisher {
    /// By URI. Only files that have diagnostics are listed.
    shown: BTreeMap<String, Vec<Value>>,
    /// The files that were opened, edited or closed since the last publication. They are published even if unchanged.
    pub edited: BTreeSet<String>,
    warnings: BTreeSet<String>,
}

/// Turns places into the editor's URIs and ranges.
pub struct EditorPlaces<'a> {
    documents: &'a [OpenDocument],
    view: &'a dyn FileView,
    known: FxHashMap<PathBuf, Option<&'a OpenDocument>>,
}

impl<'a> EditorPlaces<'a> {
    pub fn new(documents: &'a [OpenDocument], view: &'a dyn FileView) -> Self {
        Self { documents, view, known: FxHashMap::default() }
    }

    pub fn document(&mut self, path: &Path) -> Option<&'a OpenDocument> {
        *self.known.entry(path.to_owned()).or_insert_with(|| {
            let real = self.view.canonicalize(path).ok();
            let is_it = |it: &&OpenDocument| it.path == path || real.as_ref() == Some(&it.real_path);
            self.documents.iter().find(is_it).map(|document| document.latest_among(self.documents))
        })
    }

    /// Rendered text is in no file, so the start of its template or kustomization stands for it.
    fn of(&mut self, location: &Location) -> Option<(String, Value)> {
        let (path, span) = match location.file.origin() {
            FileOrigin::Disk(path) => (path, location.span),
            FileOrigin::Rendered { path, .. } => (path, Span::default()),
            FileOrigin::Stream => return None,
        };
        Some(match self.document(path) {
            Some(document) => (document.uri.clone(), document.range(span)),
            None => (uri_of(path)?, range_in(&location.file, span, false)),
        })
    }

    /// With the URI of its file.
    pub fn diagnostic(&mut self, finding: &Finding, report: &Report) -> Option<(String, Value)> {
        let (uri, range) = self.of(&finding.location)?;
        let mut diagnostic = diagnostic(range, finding.severity, finding.rule, finding_message(finding, report));
        let mut related = Vec::new();
        for place in finding.related.iter().take(MAX_RELATED) {
            let Some((uri, range)) = self.of(&place.location) else { continue };
            related.push(json!({"location": {"uri": uri, "range": range}, "message": one_line(&place.message)}));
        }
        diagnostic["relatedInformation"] = related.into();
        Some((uri, diagnostic))
    }
}

fn diagnostic(range: Value, severity: Severity, rule: Rule, message: String) -> Value {
    let severity = match severity {
        Severity::Error => 1,
        Severity::Warning => 2,
        Severity::Note => 3,
    };
    json!({"range": range, "severity": severity, "code": rule.id(), "source": "kschedlint", "message": message})
}

impl Publisher {
    /// The checks must be of the documents as they are now.
    pub fn publish(&mut self, checks: &Checks, documents: &[OpenDocument], view: &dyn FileView, client: &Client) {
        let (all, warnings) = collect(checks, documents, view);
        let edited = std::mem::take(&mut self.edited);
        let differs = |uri: &&String| self.shown.get(*uri) != all.get(*uri) && !edited.contains(*uri);
        let changed: BTreeSet<&String> = self.shown.keys().chain(all.keys()).filter(differs).collect();
        // The edited files come last. An editor that has their answer then has those of all the others.
        for uri in changed.into_iter().chain(&edited) {
            let mut params = json!({"uri": uri, "diagnostics": all.get(uri).map_or(&[][..], Vec::as_slice)});
            if let Some(document) = documents.iter().find(|document| document.uri == *uri) {
                params["version"] = document.version.clone();
            }
            client.notify("textDocument/publishDiagnostics", params);
        }
        self.shown = all;
        warnings.difference(&self.warnings).for_each(|warning| client.warn(warning));
        self.warnings = warnings;
    }
}

/// The diagnostics by URI, and what belongs to no file.
fn collect(
    checks: &Checks,
    documents: &[OpenDocument],
    view: &dyn FileView,
) -> (BTreeMap<String, Vec<Value>>, BTreeSet<String>) {
    let (mut places, mut warnings) = (EditorPlaces::new(documents, view), BTreeSet::new());
    let mut all: BTreeMap<String, Vec<Value>> = BTreeMap::new();
    for check in &checks.folders {
        let mut found = Vec::new();
        for finding in &check.report.findings {
            match places.diagnostic(finding, &check.report) {
                Some(diagnostic) => found.push(diagnostic),
                None => _ = warnings.insert(one_line(&finding.message)),
            }
        }
        if let Some(error) = check.error() {
            match error.place.as_ref().and_then(|(location, _)| places.of(location)) {
                Some((uri, range)) => {
                    found.push((uri, diagnostic(range, Severity::Error, Rule::NotChecked, error_message(error))));
                }
                None => _ = warnings.insert(error_message(error)),
            }
        }
        for document in documents.iter().filter(|document| check.covers(&document.path)) {
            let gaps = match document.latest_among(documents) {
                latest if latest.uri == document.uri => check.gaps_in(&document.file),
                latest => vec![(Span::default(), format!("this file is also open as {}", latest.uri))],
            };
            for (span, why) in gaps {
                let (range, message) = (document.range(span), gap_message(&why));
                found.push((document.uri.clone(), diagnostic(range, Severity::Note, Rule::NotChecked, message)));
            }
        }
        // One folder may lie inside another. What both report is shown once.
        let mut own: BTreeMap<String, Vec<Value>> = BTreeMap::new();
        found.into_iter().for_each(|(uri, diagnostic)| own.entry(uri).or_default().push(diagnostic));
        for (uri, mut diagnostics) in own {
            let earlier = all.entry(uri).or_default();
            let is_same = |one: &Value, other: &Value| one["range"] == other["range"] && one["code"] == other["code"];
            diagnostics.retain(|new| !earlier.iter().any(|old| is_same(old, new)));
            earlier.append(&mut diagnostics);
        }
    }
    (all, warnings)
}
