//! Chooses the fixes to make, and checks the project again after each pass.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::apply::{self, FixCandidate, FixKey, FixedFile};
use crate::analysis::Verdict;
use crate::diagnostics::Counts;
use crate::diagnostics::{Report, Rule, Secrets};
use crate::kube::ObjectKey;
use crate::project::edited_files::EditedFiles;
use crate::project::{Project, Request, Session};
use crate::syntax::Error;
use crate::syntax::order::Order;

/// One fix can uncover the next, as when a misspelt field also has a wrong value.
const MOST_PASSES: usize = 40;

#[derive(Default)]
pub struct FixPlan {
    pub changes: BTreeMap<PathBuf, FixedFile>,
    /// Fixes that `--unsafe-fixes` would make.
    pub unsafe_left: usize,
    /// Fixes that were tried and taken back, since the result was no better.
    pub withdrawn: usize,
    pub secrets: Arc<Secrets>,
}

/// Works out the fixes, and checks the result of each pass before it keeps it. Writes nothing.
pub fn plan(session: &Session, request: &Request, allow_unsafe: bool) -> Result<FixPlan, Error> {
    let mut project = Project::load_every_target(session, request)?;
    let report = project.check();
    if let Some(error) = project.nothing_to_check.take()
        && Counts::of(&report.findings).errors == 0
    {
        return Err(error);
    }
    let mut planner = FixPlanner { session, request, report, changes: BTreeMap::new(), withdrawn: Vec::new() };
    for _ in 0..MOST_PASSES {
        // A fix that would have to be shown with a Secret's value is not made.
        let findings = planner.report.without_secrets().into_owned().findings;
        let wanted =
            findings.iter().filter_map(FixCandidate::of).filter(|candidate| allow_unsafe || candidate.fix.safe);
        let batch = apply::compatible(wanted.filter(|candidate| !planner.withdrawn.contains(&candidate.key())));
        if batch.is_empty() {
            break;
        }
        planner.attempt(&batch);
    }
    let left = planner.report.findings.iter().filter_map(FixCandidate::of);
    let unsafe_left = left.filter(|candidate| !allow_unsafe && !candidate.fix.safe).count();
    planner.changes.retain(|_, change| change.text != change.original.text());
    Ok(FixPlan {
        changes: planner.changes,
        unsafe_left,
        withdrawn: planner.withdrawn.len(),
        secrets: planner.report.secrets,
    })
}

struct FixPlanner<'a> {
    session: &'a Session,
    request: &'a Request,
    /// Of the project with `changes` made.
    report: Report,
    changes: BTreeMap<PathBuf, FixedFile>,
    withdrawn: Vec<FixKey>,
}

impl FixPlanner<'_> {
    /// Keeps the batch if its result is sound, or else the first part of it that is. Returns
    /// whether it kept any: the spans of the rest are then stale, and the next pass finds them anew.
    fn attempt(&mut self, batch: &[FixCandidate<'_>]) -> bool {
        let edited = apply::all(batch);
        let texts = self.changes.iter().chain(&edited).map(|(path, file)| (path.clone(), file.text.as_bytes().into()));
        let view = EditedFiles::new(Arc::clone(&self.session.view), texts.collect());
        let session = self.session.with_view(Arc::new(view));
        if let Ok(report) = Project::load_every_target(&session, self.request).map(|project| project.check())
            && is_no_worse(&report, &self.report)
        {
            self.report = report;
            for (path, mut change) in edited {
                if let Some(earlier) = self.changes.remove(&path) {
                    change.original = earlier.original;
                    change.fixes.splice(..0, earlier.fixes);
                }
                self.changes.insert(path, change);
            }
            return true;
        }
        if let [only] = batch {
            self.withdrawn.push(only.key());
            return false;
        }
        let (first, second) = batch.split_at(batch.len() / 2);
        self.attempt(first) || self.attempt(second)
    }
}

/// No document has become unreadable, no workload is lost, and none is newly refused.
///
/// A workload may turn out not to fit once it, or a rival, is no longer refused: that is no harm
/// done by the fix.
fn is_no_worse(after: &Report, before: &Report) -> bool {
    let broken = |report: &Report| report.findings.iter().filter(|finding| finding.rule == Rule::InvalidSyntax).count();
    let admitted = |report: &'_ Report| -> Vec<(String, ObjectKey)> {
        let admitted = report.workloads.iter().filter(|outcome| outcome.verdict != Verdict::Rejected);
        let mut admitted: Vec<_> = admitted.map(|outcome| (outcome.target.clone(), outcome.id)).collect();
        admitted.order();
        admitted
    };
    let still = admitted(after);
    broken(after) <= broken(before)
        && after.workloads.len() >= before.workloads.len()
        && admitted(before).iter().all(|workload| still.binary_search(workload).is_ok())
}
