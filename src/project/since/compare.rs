//! Which findings the earlier revision had too.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::lineage::Lineage;
use crate::analysis::Verdict;
use crate::diagnostics::{Finding, Report, Rule};
use crate::kube::ObjectKey;
use crate::kube::violation::ViolationIdentity;
use crate::syntax::Span;
use crate::syntax::order::Order;

/// Equal for the same mistake in two revisions, though lines move and the numbers of nodes change.
#[derive(PartialEq, Eq, Hash)]
struct MistakeKey {
    rule: Rule,
    workload: Option<ObjectKey>,
    identity: Option<ViolationIdentity>,
    field: String,
    text: String,
}

impl MistakeKey {
    fn of(finding: &Finding) -> Self {
        let field = finding.field_without_indexes();
        let (field, text) = match finding.identity {
            Some(identity) if identity.is_complete() => Default::default(),
            // Fewer pods that still don't fit are no new mistake. More pods are judged by their number.
            _ if field.ends_with(".replicas") || field.ends_with(".parallelism") => (field, String::new()),
            _ => (field, marked_text(finding)),
        };
        Self { rule: finding.rule, workload: finding.workload(), identity: finding.identity, field, text }
    }
}

/// The text under the span, whatever its quotes, indentation, order of lines and comments.
/// A finding about no workload may mark one character, so there the whole line counts.
fn marked_text(finding: &Finding) -> String {
    const LONGEST: usize = 4096;
    let span = finding.location.span.range();
    let span = Span::new(span.start, span.end.min(span.start + LONGEST));
    let excerpt = finding.location.file.excerpt(span, 0);
    let [start, end] = [span.start, span.end].map(|offset| (offset as usize).saturating_sub(excerpt.offset));
    let whole_line = finding.subjects.is_empty() && excerpt.text.len() < LONGEST;
    let bytes = excerpt.text.as_bytes();
    let text = String::from_utf8_lossy(if whole_line { bytes } else { bytes.get(start..end).unwrap_or_default() });
    let lines = text.lines().filter_map(|line| format!(" {line}").split(" #").next().map(str::to_owned));
    let is_layout = |letter: char| letter.is_whitespace() || "\"'{}[],:".contains(letter);
    let code = lines.collect::<Vec<_>>().join(" ");
    let mut words: Vec<&str> = code.split(is_layout).filter(|word| !["", "-"].contains(word)).collect();
    words.order();
    words.join(" ")
}

/// The earlier findings, each of one target at most.
struct Earlier<'a> {
    findings: Vec<Finding>,
    lineage: &'a Lineage<'a>,
    by_key: FxHashMap<MistakeKey, Vec<usize>>,
    /// Findings with several workloads, by each of them.
    groups: FxHashMap<(Rule, ObjectKey), Vec<usize>>,
    /// An earlier finding excuses one finding in each target, and not a second copy of the mistake.
    used: FxHashSet<(usize, String)>,
}

/// Takes out of `report` the findings that `old` has too, and returns them.
/// A finding that is new in some of its targets stays, with those alone.
pub fn remove_old(report: &mut Report, old: Vec<Finding>, lineage: &Lineage<'_>) -> Vec<Finding> {
    let mut earlier = Earlier::new(old.into_iter().flat_map(Finding::split).collect(), lineage);
    let outcomes = report.workloads.iter().map(|outcome| ((outcome.target.as_str(), outcome.id), outcome));
    let outcomes: FxHashMap<_, _> = outcomes.collect();
    // Where some pods fit and others don't, their number is the cause.
    let scaled_up = |finding: &Finding| {
        let target = target_of(finding);
        let members: Vec<_> = finding.subjects.iter().filter_map(|&id| outcomes.get(&(target, id))).collect();
        finding.verdict >= Verdict::AtRisk
            && members.iter().any(|member| member.placed() > 0)
            && members.iter().any(|member| {
                let before =
                    lineage.workloads.sources(target, member.id).iter().map(|(_, workload)| workload.replicas).max();
                before.is_some_and(|before| (1..member.desired).contains(&before))
            })
    };
    let findings = std::mem::take(&mut report.findings);
    let mut new_parts: Vec<Vec<Finding>> = findings.iter().cloned().map(Finding::split).collect();
    // Of two equal findings, the one in the file that had it before is the old one.
    for same_file in [true, false] {
        for parts in &mut new_parts {
            parts.retain(|part| match part.is_new {
                Some(is_new) => is_new,
                None => scaled_up(part) || !(earlier.take(part, same_file) || earlier.has_group(part)),
            });
        }
    }
    let mut removed = Vec::new();
    for (finding, parts) in findings.into_iter().zip(new_parts) {
        let mut parts = parts.into_iter();
        match parts.next() {
            None => removed.push(finding),
            Some(mut new) => {
                parts.for_each(|part| new.merge(part));
                report.findings.push(new);
            }
        }
    }
    removed
}

impl<'a> Earlier<'a> {
    fn new(findings: Vec<Finding>, lineage: &'a Lineage<'a>) -> Self {
        let (mut by_key, mut groups) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::<_, Vec<_>>::default());
        for (index, finding) in findings.iter().enumerate() {
            match members(finding) {
                Some(members) => {
                    members.iter().for_each(|&id| groups.entry((finding.rule, id)).or_default().push(index))
                }
                None => by_key.entry(MistakeKey::of(finding)).or_default().push(index),
            }
        }
        Self { findings, lineage, by_key, groups, used: FxHashSet::default() }
    }

    fn take(&mut self, finding: &Finding, same_file: bool) -> bool {
        let usage = |index| (index, target_of(finding).to_owned());
        let found = self.by_key.get(&MistakeKey::of(finding)).into_iter().flatten().copied().find(|&index| {
            let old = &self.findings[index];
            (!same_file || old.location.file.name() == finding.location.file.name())
                && self.precedes(old, finding)
                && finding.containers.is_subset(&old.containers)
                && !self.used.contains(&usage(index))
        });
        members(finding).is_none() && found.is_some_and(|index| self.used.insert(usage(index)))
    }

    /// Which member a group's finding marks depends on their order, so a group is known by its members.
    /// It is new once a workload joins it.
    fn has_group(&self, finding: &Finding) -> bool {
        let now: BTreeSet<ObjectKey> = finding.subjects.iter().copied().collect();
        let candidates = now.first().and_then(|&id| self.groups.get(&(finding.rule, id))).into_iter().flatten();
        let same = |old: &Finding| self.precedes(old, finding) && members(old).is_some_and(|of| now.is_subset(&of));
        candidates.copied().any(|index| same(&self.findings[index]))
    }

    /// Whether `old` was as grave, and in a target that the finding's own comes from.
    fn precedes(&self, old: &Finding, finding: &Finding) -> bool {
        let (then, now) = (target_of(old), target_of(finding));
        let moved = |id| self.lineage.comes_from(then, now, id);
        old.severity >= finding.severity && (then == now || finding.workload().is_none_or(moved))
    }
}

fn target_of(finding: &Finding) -> &str {
    finding.targets.first().map_or("", String::as_str)
}

/// The workloads of a finding that is about several.
fn members(finding: &Finding) -> Option<BTreeSet<ObjectKey>> {
    Some(finding.subjects.iter().copied().collect::<BTreeSet<_>>()).filter(|members| members.len() > 1)
}
