//! The steps from predictions to a report, in order.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::{merge, target};
use crate::analysis::{Admitted, PodIndexes, PoolGrowth, Prediction, Scene, SceneChange, Target};
use crate::diagnostics::{Finding, Report, Rule};
use crate::kube::{Object, ObjectKey};
use crate::project::Project;
use crate::project::config::suppressions::Suppressions;
use crate::syntax::order::Order;
use crate::syntax::parallel::Parallel;
use crate::syntax::{FileOrigin, Location, lookalikes};

/// A finding that is traced to its source, with its target's index and the place where the check saw it.
struct TracedFinding {
    finding: Finding,
    target: Option<usize>,
    seen_at: Location,
}

impl Project {
    pub fn check(&self) -> Report {
        self.check_with(|_, _| ())
    }

    /// `compare` may note in each target's prediction what an earlier revision had too.
    pub fn check_with(&self, compare: impl Fn(&Target, &mut Prediction)) -> Report {
        let indexes = PodIndexes::new(&self.targets);
        let predict = |target| {
            let admitted = Admitted::sharing(target, &indexes);
            let prediction = admitted.predict();
            let scene = if self.draws { admitted.scene(&prediction) } else { None };
            (prediction, scene)
        };
        let (mut predictions, scenes): (Vec<_>, Vec<_>) = self.targets.iter().par_map(predict).into_iter().unzip();
        self.targets.iter().zip(&mut predictions).for_each(|(target, prediction)| compare(target, prediction));
        let mut report = self.build_report(predictions, true);
        let change =
            |(target, scene): (&Target, Option<Scene>)| Some(SceneChange::of_target(&target.name, None, scene?));
        self.add_scenes(&mut report, self.targets.iter().zip(scenes).filter_map(change).collect());
        report
    }

    /// For predictions, one for each target, that only some of the rules went into.
    pub fn report(&self, predictions: Vec<Prediction>) -> Report {
        self.build_report(predictions, false)
    }

    /// Only if `every_rule_ran` is a suppression that silenced nothing known to be unused.
    fn build_report(&self, predictions: Vec<Prediction>, every_rule_ran: bool) -> Report {
        let mut report = Report { coverage: self.coverage.clone(), secrets: self.secrets.clone(), ..Report::default() };
        report.inputs = self.inputs.clone();
        let mut found: Vec<_> = self.findings.iter().map(|finding| (finding.clone(), None)).collect();
        for (index, (target, mut prediction)) in self.targets.iter().zip(predictions).enumerate() {
            let growth = prediction.growth.drain(..);
            report.growth.extend(growth.map(|pool| PoolGrowth { target: target.name.clone(), ..pool }));
            let (mut outcomes, mut findings) = target::findings(target, prediction);
            let is_reported = |id: &ObjectKey| !self.parts[index].unreported.contains(id);
            outcomes.retain(|outcome| is_reported(&outcome.id));
            findings.retain(|finding| finding.subjects.is_empty() || finding.subjects.iter().any(is_reported));
            for finding in findings.iter_mut().filter(|finding| finding.rule == Rule::MissingNamespace) {
                if let Some(written) = finding.workload().and_then(|id| self.parts[index].namespaces.get(&id)) {
                    (finding.location, finding.fix) = (written.clone(), None);
                }
            }
            if !self.is_podless[index] || !findings.is_empty() {
                report.targets.push(target.name.clone());
            }
            report.workloads.extend(outcomes);
            found.extend(findings.into_iter().map(|finding| (finding, Some(index))));
        }
        self.provenance.trace_without_helm(report.workloads.iter_mut().map(|outcome| &mut outcome.location).collect());
        let traced = self.trace(found);

        let mut suppressions = self.suppressions(&traced);
        let (silenced, mut kept): (Vec<_>, Vec<_>) =
            traced.into_iter().partition(|traced| self.is_silenced(&mut suppressions, traced));
        kept.extend(self.about_suppressions(suppressions, every_rule_ran));
        report.coverage.suppressed = merge::across_targets(silenced.into_iter().map(|traced| traced.finding)).len();

        report.findings =
            merge::across_targets(kept.into_iter().filter_map(|traced| self.as_configured(traced.finding)));
        report.findings.iter_mut().for_each(note_rendered_text);
        for finding in &mut report.findings {
            self.mention_lookalike(finding);
            // An edit to a fetched copy would hide the problem, and change nothing that is deployed.
            if finding.location.file.path().is_some_and(|path| self.remotes.is_in_cache(path)) {
                finding.fix = None;
            }
        }
        report.findings.order_by(|one, other| order(one).cmp(&order(other)));
        report
    }

    fn trace(&self, found: Vec<(Finding, Option<usize>)>) -> Vec<TracedFinding> {
        let untraced =
            |(finding, target): (Finding, _)| TracedFinding { seen_at: finding.location.clone(), finding, target };
        let mut all: Vec<TracedFinding> = found.into_iter().map(untraced).collect();
        let locations = all.iter_mut().flat_map(|TracedFinding { finding, .. }| {
            [&mut finding.location].into_iter().chain(finding.related.iter_mut().map(|related| &mut related.location))
        });
        self.provenance.trace(locations.collect());
        for TracedFinding { finding, .. } in &mut all {
            if let Some(mut values) = self.provenance.values_of_remote_chart(&finding.location) {
                self.provenance.trace(vec![&mut values]);
                finding.move_to(values, "the chart's values are set here");
            }
        }
        all
    }

    fn suppressions(&self, findings: &[TracedFinding]) -> Suppressions<'_> {
        let mut suppressions = Suppressions::new(&self.config.suppressions);
        for file in &self.files {
            suppressions.add_comments(file);
        }
        for (index, target) in self.targets.iter().enumerate() {
            let mut with_pods = FxHashSet::default();
            let name_of = |object: &Object| (object.file.id(), object.name_field().span());
            for workload in target.workloads.iter().par_filter(|it| Suppressions::is_on(&it.object)) {
                suppressions.add_annotation(index, workload.id, &workload.object);
                with_pods.insert(name_of(&workload.object));
            }
            // A custom resource's annotation is already added, with the pods that are made of it.
            for applied in target.applied.iter().par_filter(|it| Suppressions::is_on(&it.object)) {
                if applied.id.group_kind().resource().is_some() || !with_pods.contains(&name_of(&applied.object)) {
                    suppressions.add_annotation(index, applied.id, &applied.object);
                }
            }
        }
        for traced in findings.iter().filter(|traced| traced.finding.location != traced.seen_at) {
            suppressions.add_comments(&traced.finding.location.file);
        }
        suppressions
    }

    fn is_silenced(&self, suppressions: &mut Suppressions<'_>, traced: &TracedFinding) -> bool {
        let TracedFinding { finding, target, seen_at } = traced;
        let names = |index: usize| {
            let part = finding.workload().and_then(|id| self.parts[index].names.get(&id));
            let name = self.targets[index].name.as_str();
            [name, part.map_or(name, |part| part.as_str())]
        };
        let target = target.map(|index| (index, names(index)));
        let rendered_from = match seen_at.file.origin() {
            FileOrigin::Rendered { path, .. } => Some(path.as_path()),
            FileOrigin::Disk(_) | FileOrigin::Stream => None,
        };
        suppressions.silence(finding, target, &[seen_at, &finding.location], rendered_from)
    }

    /// The suppressions that are invalid or unused.
    fn about_suppressions(&self, mut suppressions: Suppressions<'_>, every_rule_ran: bool) -> Vec<TracedFinding> {
        let mut findings = suppressions.take_invalid();
        if every_rule_ran && !self.fully_checked.is_empty() {
            findings.extend(suppressions.unused());
        }
        let mut traced = self.trace(findings.into_iter().map(|finding| (finding, None)).collect());
        // A base or a configuration outside the checked paths may serve targets that were not checked.
        let is_covered = |path: &Path| path.ancestors().any(|folder| self.fully_checked.contains(folder));
        traced.retain(|TracedFinding { finding, .. }| {
            finding.rule != Rule::UnusedSuppression || finding.location.file.path().is_none_or(is_covered)
        });
        traced
    }

    /// Otherwise the marked text looks right. Nothing is told of a Secret's value.
    fn mention_lookalike(&self, finding: &mut Finding) {
        let (location, marked) = (&finding.location, finding.location.marked_line());
        if !marked.is_ascii()
            && self.secrets.hide_in_lines(&location.file, location.span.range().start, &marked) == marked
        {
            lookalikes::mention(&mut finding.message, &marked);
            lookalikes::mention(&mut finding.statement, &marked);
        }
    }

    /// With the severity that the configuration gives its rule. `None` if the rule is off.
    fn as_configured(&self, finding: Finding) -> Option<Finding> {
        match self.config.severities.get(&finding.rule) {
            Some(&configured) => Some(Finding { severity: configured?, ..finding }),
            None => Some(finding),
        }
    }
}

/// Says so, if the finding could not be traced and still shows a renderer's output.
fn note_rendered_text(finding: &mut Finding) {
    if finding.location.file.is_rendered() {
        let source = finding.location.file.source_name();
        let note =
            format!("this is the text rendered from {source}; the line that produced it could not be established");
        finding.help = Some(finding.help.take().map_or(note.clone(), |help| format!("{help}\n{note}")));
    }
}

fn order(finding: &Finding) -> impl Ord + '_ {
    let Finding { location, rule, message, targets, .. } = finding;
    (location.file.name(), location.span, rule, message, finding.workload(), targets)
}
