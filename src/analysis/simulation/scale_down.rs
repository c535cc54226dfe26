//! A controller that scales down may delete any of its pods, so an error must hold whichever go.
//!
//! If there are few choices, each is simulated. Otherwise two are, and a proof must also hold with as many pods gone
//! from every node as any choice takes from it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Scenario;
use super::deployed::Deployed;
use super::pod_sets::{PodSets, SimulatedWorkload};
use super::solved::Simulation;
use crate::analysis::{Cause, Issue, Prediction, Verdict, judge};
use crate::kube::ObjectKey;
use crate::scheduler::{GroupId, PodSetId, SearchBudget, Snapshot, State};

const MOST_CHOICES: usize = 16;
/// For all choices together, in nodes and pods.
const WORK_ON_CHOICES: usize = 40_000;

/// The pods of one workload that could go, and how many of them do.
struct ScaleDown {
    /// Equal pods on one node are in one group, since it does not matter which of them goes.
    groups: Vec<Vec<usize>>,
    surplus: usize,
}

/// `first` is the prediction if each workload's `Deployed::surplus` goes. `predict` makes one in which other pods do.
pub fn qualify(
    scenario: &Scenario<'_>,
    snapshot: &Snapshot<'_>,
    all: &PodSets<'_>,
    first: Prediction,
    predict: &dyn Fn(&[usize], SearchBudget) -> Prediction,
) -> Prediction {
    let mut scale_downs = Vec::new();
    for simulated in all.workloads.iter().filter(|simulated| !simulated.deployed.surplus.is_empty()) {
        scale_downs.push(ScaleDown::new(scenario, &simulated.deployed));
    }
    let new_pods: usize = all.workloads.indices().map(|pod_set| snapshot.wanted(pod_set) as usize).sum();
    if new_pods == 0 || !scale_downs.iter().any(ScaleDown::has_choice) {
        return first;
    }
    let size = scenario.nodes.len() + scenario.running.len() + new_pods;
    if let Some(choices) = every_choice(&scale_downs, (WORK_ON_CHOICES / size).clamp(2, MOST_CHOICES)) {
        let budget = scenario.budget.share(choices.len() - 1);
        let others = choices[1..].iter().map(|deleted| predict(deleted, budget).issues).collect();
        return merge(first, others, |_| true);
    }

    let opposite: Vec<usize> = scale_downs.iter().flat_map(ScaleDown::first_pods).collect();
    let opposite = predict(&opposite, scenario.budget).issues;
    if !first.issues.iter().any(is_scheduling_error) {
        return merge(first, vec![opposite], |_| false);
    }
    let most: Vec<usize> = scale_downs.iter().flat_map(ScaleDown::most_of_each_group).collect();
    let emptiest = predict(&most, scenario.budget).issues;
    let (errors, helped) = (ChoiceErrors::new(&emptiest), helped_by_staying(snapshot, all, &scale_downs));
    merge(first, vec![opposite], |issue| errors.imply(issue) && !issue.subjects.iter().any(|id| helped.contains(id)))
}

impl Simulation<'_, '_> {
    /// The state before any pod is placed, with as many pods gone from every node as any choice takes from it.
    pub fn emptiest_base(&self) -> State {
        let mut gone = Vec::new();
        for SimulatedWorkload { deployed, .. } in self.workloads.iter() {
            gone.extend(deployed.sure_to_leave());
            if !deployed.surplus.is_empty() {
                gone.extend(ScaleDown::new(self.scenario, deployed).most_of_each_group());
            }
        }
        self.scenario.without(self.facts.snapshot, gone.into_iter())
    }
}

impl ScaleDown {
    fn new(scenario: &Scenario<'_>, deployed: &Deployed) -> Self {
        let pods: Vec<usize> = deployed.kept.iter().chain(&deployed.surplus).copied().collect();
        let are_alike = |&one: &usize, &next: &usize| {
            let (one, next) = (&scenario.running[one], &scenario.running[next]);
            one.node == next.node && one.pod == next.pod
        };
        Self { groups: pods.chunk_by(are_alike).map(<[usize]>::to_vec).collect(), surplus: deployed.surplus.len() }
    }

    fn pods(&self) -> impl Iterator<Item = usize> {
        self.groups.iter().flatten().copied()
    }

    fn has_choice(&self) -> bool {
        self.groups.len() > 1 && self.surplus < self.pods().count()
    }

    fn first_pods(&self) -> impl Iterator<Item = usize> {
        self.pods().take(self.surplus)
    }

    fn most_of_each_group(&self) -> impl Iterator<Item = usize> {
        self.groups.iter().flat_map(|group| group.iter().take(self.surplus)).copied()
    }
}

/// The pods that go, for each choice. In the first, the last pods go. `None` if there are more than `most` choices.
fn every_choice(scale_downs: &[ScaleDown], most: usize) -> Option<Vec<Vec<usize>>> {
    let (open, settled): (Vec<&ScaleDown>, Vec<&ScaleDown>) = scale_downs.iter().partition(|it| it.has_choice());
    let mut choices: Vec<Vec<usize>> = vec![settled.into_iter().flat_map(ScaleDown::first_pods).collect()];
    for scale_down in open {
        let (complete, mut later) = (choices[0].len() + scale_down.surplus, scale_down.pods().count());
        for group in &scale_down.groups {
            later -= group.len();
            let mut longer = Vec::new();
            for choice in &choices {
                let missing = complete - choice.len();
                for count in missing.saturating_sub(later)..=missing.min(group.len()) {
                    if longer.len() == most {
                        return None;
                    }
                    longer.push([choice, &group[group.len() - count..]].concat());
                }
            }
            choices = longer;
        }
    }
    Some(choices)
}

/// The workloads for which fewer pods need not be better: one that stays may meet their affinity, even out their
/// spread, or make another pod preempt their old ones.
fn helped_by_staying(snapshot: &Snapshot<'_>, all: &PodSets<'_>, scale_downs: &[ScaleDown]) -> FxHashSet<ObjectKey> {
    let open = scale_downs.iter().filter(|scale_down| scale_down.has_choice());
    let candidates: FxHashSet<GroupId> = open.flat_map(ScaleDown::pods).map(GroupId::running).collect();
    let counts_candidate = |pod_set: PodSetId| {
        let counters = snapshot.prefilter(pod_set).helping_counters();
        counters.flat_map(|counter| &counter.groups).any(|(group, _)| candidates.contains(group))
    };
    let counting: FxHashSet<PodSetId> = all.workloads.indices().filter(|&it| counts_candidate(it)).collect();
    let may_preempt = all.workloads.indices().any(|it| snapshot.wanted(it) > 0 && snapshot.may_evict(it));
    let mut helped = FxHashSet::default();
    for (pod_set, simulated) in all.workloads.iter_enumerated() {
        let is_counting = || snapshot.with_helpers(pod_set).iter().any(|helper| counting.contains(helper));
        let has_nodes = !snapshot.prefilter(pod_set).eligible.is_clear();
        if has_nodes
            && (may_preempt && !simulated.deployed.outdated.is_empty() || !counting.is_empty() && is_counting())
        {
            helped.insert(simulated.workload.id);
        }
    }
    helped
}

/// An error stays one if every choice has it and it `holds_otherwise`. `others` add the workloads that only they stop.
fn merge(first: Prediction, others: Vec<Vec<Issue>>, holds_otherwise: impl Fn(&Issue) -> bool) -> Prediction {
    let errors: Vec<ChoiceErrors<'_>> =
        others.iter().chain([&first.issues]).map(|issues| ChoiceErrors::new(issues)).collect();
    let qualified = |issue: &Issue| {
        let is_proven = || errors.iter().all(|errors| errors.imply(issue)) && holds_otherwise(issue);
        if is_scheduling_error(issue) && !is_proven() { issue.clone().in_some_order() } else { issue.clone() }
    };
    let stops_pods =
        |issue: &&Issue| matches!(judge(issue).verdict, Verdict::AtRisk | Verdict::Unschedulable | Verdict::Rejected);
    let mut issues: Vec<Issue> = first.issues.iter().map(qualified).collect();
    let mut reported: FxHashSet<ObjectKey> =
        issues.iter().filter(stops_pods).flat_map(|issue| &issue.subjects).copied().collect();
    for issue in others.iter().flatten().filter(stops_pods) {
        if issue.subjects.iter().any(|id| !reported.contains(id)) {
            reported.extend(&issue.subjects);
            issues.push(qualified(issue));
        }
    }
    Prediction::new(first.outcomes, issues)
}

/// The subjects of one choice's errors, by the first of them.
struct ChoiceErrors<'i>(FxHashMap<ObjectKey, Vec<&'i [ObjectKey]>>);

impl<'i> ChoiceErrors<'i> {
    fn new(issues: &'i [Issue]) -> Self {
        let mut by_subject: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for issue in issues.iter().filter(|issue| is_scheduling_error(issue)) {
            if let Some(subject) = issue.subject() {
                by_subject.entry(subject).or_default().push(issue.subjects.as_slice());
            }
        }
        Self(by_subject)
    }

    /// Whether one of them also proves that the issue's workloads can't all run.
    fn imply(&self, issue: &Issue) -> bool {
        let subjects: FxHashSet<&ObjectKey> = issue.subjects.iter().collect();
        let mut related = issue.subjects.iter().filter_map(|id| self.0.get(id)).flatten();
        related.any(|others| others.iter().all(|id| subjects.contains(id)))
    }
}

/// What the API server refuses does not depend on the choice.
fn is_scheduling_error(issue: &Issue) -> bool {
    !matches!(issue.cause, Cause::Violation(_)) && judge(issue).is_error()
}
