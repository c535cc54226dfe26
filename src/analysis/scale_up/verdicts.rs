//! From the simulations of the listed, the grown and the best cluster to one prediction. An issue stays proven only if
//! no scale-up could remove it.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::rounds::{ScaledUp, Shortfall};
use super::{explanation, growth, issues, warnings};
use crate::analysis::cause::Blocker;
use crate::analysis::{Cause, Issue, Outcome, Prediction, Severity, Verdict, When, judge};
use crate::kube::ObjectKey;
use crate::scheduler::scale_up::{ExistingNodes, LabelRequirements, NodeNeed, Pools, excess, shared_excess};

/// It says that something has no effect on these nodes, and nothing about room.
fn is_idle(issue: &Issue) -> bool {
    matches!(issue.cause, Cause::IdleDaemonSet(..) | Cause::UnmetPreference(_) | Cause::UnknownTopologyKey { .. })
}

/// A warning that more nodes might answer: about a workload's first pod, its autoscaler's maximum, or its next update.
pub fn is_about_more_pods(issue: &Issue) -> bool {
    match &issue.cause {
        Cause::Pending(_) => issue.context.when == When::ScaledUpFromZero,
        Cause::NextRolloutStuck { blocker, .. } => matches!(blocker, Blocker::Nodes(_)),
        Cause::AutoscalerLimit(limit) => matches!(limit.blocker, Blocker::Nodes(_)),
        _ => false,
    }
}

/// Drops the warning that a preference or a DaemonSet has no effect, if a new node or an unstated label would meet it.
pub fn drop_idle_warnings(prediction: &mut Prediction, pools: &Pools<'_>, existing: &ExistingNodes<'_>) {
    prediction.issues.retain(|issue| {
        let (pod, preferred) = match &issue.cause {
            Cause::IdleDaemonSet(workload, _) => (&workload.pod, None),
            Cause::UnmetPreference(preference) => (&preference.workload.pod, Some(preference.term)),
            _ => return true,
        };
        let mut wanted = LabelRequirements::new(pod);
        if let Some(index) = preferred {
            wanted.terms = vec![pod.node_affinity.preferred[index].term.clone()];
        }
        !pools.could_suit(pod, &wanted) && !wanted.terms.iter().any(|term| existing.relies_on_open_label(term))
    });
}

pub struct ScaleUpEvidence<'e> {
    shortfall: Shortfall<'e>,
    scaled: ScaledUp<'e>,
}

/// An error that more room could remove, unlike a rejection.
pub fn is_proof(issue: &Issue) -> bool {
    let judgement = judge(issue);
    judgement.is_error() && judgement.verdict != Verdict::Rejected
}

/// Each workload's proof, and whether all the subjects of that proof pass the test.
fn proofs(prediction: &Prediction, passes: impl Fn(ObjectKey) -> bool) -> FxHashMap<ObjectKey, (&Issue, bool)> {
    let mut proofs = FxHashMap::default();
    for issue in prediction.issues.iter().filter(|issue| is_proof(issue)) {
        let all_pass = issue.subjects.iter().all(|&id| passes(id));
        proofs.extend(issue.subjects.iter().map(|&id| (id, (issue, all_pass))));
    }
    proofs
}

impl<'e> ScaleUpEvidence<'e> {
    pub fn new(shortfall: Shortfall<'e>) -> Self {
        Self { scaled: shortfall.scale_up(), shortfall }
    }

    /// On the cluster as listed.
    fn first(&self) -> &Prediction {
        &self.shortfall.first.prediction
    }

    fn last(&self) -> &Prediction {
        self.scaled.last.as_ref().map_or(self.first(), |last| &last.prediction)
    }

    fn need(&self, id: ObjectKey) -> Option<&'e NodeNeed<'e>> {
        self.shortfall.needs.binary_search_by_key(&id, NodeNeed::id).ok().map(|index| &self.shortfall.needs[index])
    }

    fn is_short(&self, id: ObjectKey) -> bool {
        self.need(id).is_some_and(|need| need.is_short)
    }

    fn fits_after_scale_up(&self, need: &NodeNeed<'_>) -> bool {
        self.scaled.last.as_ref().is_some_and(|last| !last.falls_short(need.id()))
    }

    /// No new or recovered node could take it, or a pod that it must be near.
    fn is_beyond_help(&self, need: &NodeNeed<'_>) -> bool {
        let may_follow = !need.workload.pod.affinity.required.is_empty() || need.is_expendable();
        need.options.is_empty() && !need.is_uncertain() && !(may_follow && self.shortfall.best().is_some())
    }

    /// The issue, for each of the `open` workloads that has one, that proves its failure however the pools grow.
    fn lasting_proofs(&self, open: &[&NodeNeed<'_>]) -> FxHashMap<ObjectKey, &Issue> {
        let is_beyond_help = |id| self.need(id).is_none_or(|need| self.is_beyond_help(need));
        let is_covered =
            |id| self.need(id).and_then(|need| need.unknown.as_ref()).is_none_or(|unknown| unknown.is_in_best_case);
        let at_best = LazyCell::new(|| match self.shortfall.best() {
            Some((best, case)) => proofs(&best.prediction, |id| is_covered(id) && case.is_exact_for(id)),
            None => FxHashMap::default(),
        });
        let (listed, mut lasting) = (proofs(self.first(), is_beyond_help), FxHashMap::default());
        for id in open.iter().map(|need| need.id()) {
            let Some(&(as_listed, none_is_helped)) = listed.get(&id) else { continue };
            // A workload that outranks it may have had new nodes to go to.
            let still_fails = self.last().outcome(id).is_some_and(|outcome| outcome.verdict >= Verdict::AtRisk);
            if none_is_helped && still_fails {
                lasting.insert(id, as_listed);
            } else if let Some(&(proof, true)) = at_best.get(&id) {
                lasting.insert(id, proof);
            }
        }
        lasting
    }

    pub fn conclude(&self) -> Prediction {
        let short = self.shortfall.needs.iter().filter(|need| need.is_short);
        let (fitting, open): (Vec<_>, Vec<_>) = short.partition(|need| self.fits_after_scale_up(need));
        let (proofs, growth) = (self.lasting_proofs(&open), growth::of_pools(&self.shortfall, &self.scaled));
        let mut found = warnings::after_scale_up(self.shortfall.pools, &self.scaled.estimator, &growth, &fitting);
        let past_limits = self.past_limits(&open);
        let mut answered: FxHashSet<ObjectKey> =
            past_limits.iter().flat_map(|issue| &issue.subjects).copied().collect();
        found.extend(past_limits);
        let (mut proven, mut unstated) = (Vec::new(), BTreeMap::new());
        for &need in &open {
            let best_suffices = || self.shortfall.fits_at_best(need);
            match (proofs.get(&need.id()), &need.unknown, need.unavailable_node) {
                _ if answered.contains(&need.id()) => {}
                (Some(&proof), ..) => proven.push(proof),
                (_, _, Some(node)) if best_suffices() => found.push(issues::node_unavailable(need, node)),
                (_, Some(unknown), _) if !unknown.is_in_best_case || best_suffices() => {
                    unstated.entry((unknown.unstated, &unknown.of)).or_insert_with(Vec::new).push(need);
                }
                _ if need.is_too_large() && !need.options.is_empty() => found.push(issues::too_many_nodes(need)),
                _ => continue,
            }
            answered.insert(need.id());
        }
        let undecided: FxHashSet<ObjectKey> = unstated.values().flatten().map(|need| need.id()).collect();
        found.extend(unstated.values().filter_map(|needs| issues::unstated(needs)));
        found.extend(self.explained(proven));

        let mut remaining = self.issues_after_scale_up(&answered);
        // A workload that still waits, and has no issue, is past what is simulated.
        let failures = remaining.iter().filter(|issue| judge(issue).verdict > Verdict::Schedulable);
        answered.extend(failures.flat_map(|issue| &issue.subjects));
        let unanswered = open.iter().copied().filter(|need| !answered.contains(&need.id()));
        found.extend(unanswered.map(issues::too_many_nodes));
        remaining.extend(self.issues_as_listed(&remaining));
        found.extend(self.without_answered_warnings(remaining));

        let mut outcomes: Vec<Outcome> = self.first().outcomes.iter().map(|it| self.outcome(it)).collect();
        for outcome in outcomes.iter_mut().filter(|outcome| undecided.contains(&outcome.id)) {
            outcome.scheduler_message = None;
        }
        Prediction::new(outcomes, found).with_growth(growth.into_values().collect())
    }

    /// Its pods are on spare nodes only if the expected ones don't hold as many.
    fn outcome(&self, as_listed: &Outcome) -> Outcome {
        let gains_nodes =
            |need: &NodeNeed<'_>| need.is_short && (self.fits_after_scale_up(need) || !self.is_beyond_help(need));
        let Some(last) = self.last().outcome(as_listed.id) else { return as_listed.clone() };
        if !self.need(as_listed.id).is_some_and(gains_nodes) {
            return as_listed.clone();
        }
        let expected = self.scaled.expected.as_ref().map_or(self.first(), |expected| &expected.prediction);
        match expected.outcome(as_listed.id) {
            Some(expected) if expected.pending() <= last.pending() => {
                Outcome { desired: expected.desired, nodes: expected.nodes.clone(), ..last.clone() }
            }
            _ => last.clone(),
        }
    }

    /// The errors that counting proves.
    fn past_limits(&self, open: &[&NodeNeed<'_>]) -> Vec<Issue> {
        let (mut found, mut fit_alone) = (Vec::new(), Vec::new());
        for &need in open {
            match excess(self.shortfall.pools, need) {
                Some(excess) => {
                    let desired = self.first().outcome(need.id()).map_or(0, |outcome| outcome.desired);
                    found.push(issues::past_limit(self.shortfall.pools, need, &excess, desired));
                }
                None => fit_alone.push(need),
            }
        }
        let shared =
            self.shortfall.pools.all.indices().filter_map(|pool| shared_excess(self.shortfall.pools, pool, &fit_alone));
        found.extend(shared.map(|excess| issues::past_shared_limit(self.shortfall.pools, &excess)));
        found
    }

    /// The proofs, each once, and the warnings of workloads that make no pods and could place none.
    fn explained(&self, mut proofs: Vec<&Issue>) -> Vec<Issue> {
        let mut seen = FxHashSet::default();
        proofs.retain(|proof| seen.insert((proof.key(), proof.subjects.len())));
        let (mut shared, mut own) = (Vec::new(), Vec::new());
        for issue in
            proofs.into_iter().chain(self.first().issues.iter().filter(|issue| self.could_never_place_a_pod(issue)))
        {
            match issue.subject().and_then(|id| self.need(id)) {
                Some(need) if issue.subjects.len() == 1 => own.push((need, issue)),
                _ => shared.push(issue.clone()),
            }
        }
        shared.extend(explanation::explain(self.shortfall.scenario, self.shortfall.pools, &own));
        shared
    }

    /// It is about a workload with no pods, whose first pod would get no node, old or new.
    fn could_never_place_a_pod(&self, issue: &Issue) -> bool {
        let need = issue.subject().and_then(|id| self.need(id));
        matches!(issue.cause, Cause::Pending(_))
            && issue.context.when == When::ScaledUpFromZero
            && need.is_some_and(|need| self.is_beyond_help(need))
    }

    /// The last simulation's issues about the workloads that fell short, but for those that are `answered`.
    fn issues_after_scale_up(&self, answered: &FxHashSet<ObjectKey>) -> Vec<Issue> {
        let mut found = Vec::new();
        for issue in &self.last().issues {
            if is_idle(issue) || !issue.subjects.iter().any(|&id| self.is_short(id)) {
                continue;
            }
            let (mut issue, judgement) = (issue.clone(), judge(issue));
            if judgement.severity != Severity::Note && judgement.verdict != Verdict::Rejected {
                issue.subjects.retain(|&id| self.is_short(id) && !answered.contains(&id));
            }
            let Some(first) = issue.subject() else { continue };
            found.push(match self.need(first) {
                Some(need) if is_proof(&issue) => issue.assuming(issues::other_scale_up(self.shortfall.pools, need)),
                _ => issue,
            });
        }
        found
    }

    /// The first simulation's issues about the other workloads, unless `after_scale_up` has them too.
    fn issues_as_listed(&self, after_scale_up: &[Issue]) -> Vec<Issue> {
        let keys = |issue: &Issue| issue.subjects.iter().map(|&id| issue.key_for(Some(id))).collect::<Vec<_>>();
        let covered: FxHashSet<_> = after_scale_up.iter().flat_map(keys).collect();
        let mut found = Vec::new();
        for issue in &self.first().issues {
            let is_news = |&id: &ObjectKey| !self.is_short(id) && !covered.contains(&issue.key_for(Some(id)));
            if is_idle(issue) || issue.subjects.is_empty() {
                found.push(issue.clone());
            } else if issue.subjects.iter().any(is_news) && !self.could_never_place_a_pod(issue) {
                // The first subject stays, because the finding points at it.
                let mut issue = issue.clone();
                let first = issue.subject();
                issue.subjects.retain(|&id| !self.is_short(id) || Some(id) == first);
                found.push(issue);
            }
        }
        found
    }

    /// A warning that more pods would not fit stands only if the best case has it too.
    fn without_answered_warnings(&self, found: Vec<Issue>) -> Vec<Issue> {
        let key = |issue: &Issue| (std::mem::discriminant(&issue.cause), issue.subject(), issue.context.when);
        let at_best = LazyCell::new(|| {
            let issues = self.shortfall.best().into_iter().flat_map(|(best, _)| &best.prediction.issues);
            issues.map(|issue| (key(issue), issue)).collect::<FxHashMap<_, _>>()
        });
        let estimator = &self.scaled.estimator;
        let vetted = |issue: Issue| {
            let need = match issue.subject().and_then(|id| self.need(id)) {
                Some(need) if is_about_more_pods(&issue) && !self.is_beyond_help(need) => need,
                _ => return Some(issue),
            };
            if need.workload.replicas == 0 && need.unknown.as_ref().is_some_and(|unknown| !unknown.is_in_best_case) {
                return None;
            }
            if need.needs_only_room()
                && estimator.can_serve(need, &estimator.pools_with_room(need.peak.saturating_add(1)))
            {
                return None;
            }
            match self.shortfall.best() {
                Some((_, case)) if case.is_exact_for(need.id()) => at_best.get(&key(&issue)).copied().cloned(),
                Some(_) => None,
                None => Some(issue),
            }
        };
        found.into_iter().filter_map(vetted).collect()
    }
}
