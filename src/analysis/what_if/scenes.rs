//! The cluster before and after a change, for a picture.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use ustr::{UstrMap, UstrSet};

use super::baseline::{Baseline, RunningWorkload};
use super::change::{NodeChange, Question};
use super::evictions::Evictions;
use super::questions::Questions;
use crate::analysis::simulation::Scenario;
use crate::analysis::{NodeMark, Outcome, Prediction, Scene, SceneCase, SceneChange, Verdict};
use crate::cluster::Inventory;
use crate::kube::{ObjectKey, Requirement, Sym, Workload};
use crate::syntax::order::Order;

/// The most values of `--each` that are drawn.
const MOST_DOMAINS: usize = 6;

/// Adds the workloads that only the inventory has to the scene of `check`.
pub fn before(mut scene: Scene, baseline: &Baseline) -> Scene {
    let live = baseline.workloads.iter().filter(|running| scene.outcome(running.workload.id).is_none());
    let live: Vec<Outcome> = live.map(|running| live_outcome(baseline, running)).collect();
    scene.outcomes.extend(live);
    scene.outcomes.order_by_key(|outcome| outcome.id);
    scene
}

fn live_outcome(baseline: &Baseline, running: &RunningWorkload) -> Outcome {
    let mut outcome = Outcome::unplaced(&running.workload, Verdict::Schedulable);
    for node in running.pods.iter().filter_map(|&pod| baseline.pods[pod].node) {
        *outcome.nodes.entry(node).or_default() += 1;
    }
    outcome.desired = outcome.desired.max(outcome.placed());
    outcome
}

/// Those whose loss does the most harm. Each prediction has only what became worse.
pub fn worst_domains<'d>(predictions: &[(&'d Requirement, Prediction)]) -> Vec<&'d Requirement> {
    let mut ranked: Vec<_> = predictions.iter().collect();
    ranked.order_by_cached_key(|(_, Prediction { outcomes, .. })| {
        let pending: u64 = outcomes.iter().map(|outcome| u64::from(outcome.pending())).sum();
        Reverse((outcomes.iter().map(|outcome| outcome.verdict).max(), pending))
    });
    ranked.into_iter().take(MOST_DOMAINS).map(|(domain, _)| *domain).collect()
}

pub fn draw(questions: &Questions<'_>, target: &str, before: &Arc<Scene>, domain: Option<&Requirement>) -> SceneChange {
    let question = questions.nodes.losing(domain);
    let after = after(questions, &question, &questions.play(&mut questions.copy(), &question), before);
    let case = domain.map_or(SceneCase::Stated, |domain| SceneCase::Without(domain.key, domain.values[0]));
    SceneChange { case, ..SceneChange::of_target(target, Some(Arc::clone(before)), after) }
}

/// `played` has only the workloads that the change touches. The others stay as they are in `before`.
fn after(questions: &Questions<'_>, question: &Question, played: &Prediction, before: &Scene) -> Scene {
    let Questions { baseline, index, nodes: changed, scenario, .. } = *questions;
    let mut pods = baseline.pods.clone();
    for pod in Evictions::new(baseline, index, question).all() {
        pods[pod].node = None;
    }
    let marks: UstrMap<NodeMark> =
        question.changes.iter().filter_map(|(_, name, change)| Some((*name, mark(change)?))).collect();
    let all = changed.nodes.iter().map(|(node, _)| node.clone());
    let (lost, nodes) = all.partition(|node| marks.get(&node.name) == Some(&NodeMark::Lost));
    let inventory = Arc::new(Inventory { nodes, pods, ..scenario.inventory.without_nodes_and_pods() });
    let workloads: Vec<Workload> = baseline.workloads.iter().map(|running| running.workload.clone()).collect();
    let scenario = Scenario { workloads: &workloads, previous: &[], applies: false, ..scenario };

    let mut scene = Scene::new(inventory, &scenario, played);
    (scene.lost, scene.marks) = (lost, marks);
    let untouched = before.outcomes.iter().filter(|outcome| played.outcome(outcome.id).is_none());
    let mut untouched: Vec<Outcome> = untouched.cloned().collect();
    keep_added_nodes(&mut scene, before, &mut untouched);
    scene.outcomes.extend(untouched);
    scene.outcomes.order_by_key(|outcome| outcome.id);
    scene
}

fn mark(change: &NodeChange) -> Option<NodeMark> {
    let marks =
        [(change.lost, NodeMark::Lost), (change.drained, NodeMark::Drained), (change.altered, NodeMark::Altered)];
    marks.into_iter().find(|(holds, _)| *holds).map(|(_, mark)| mark)
}

/// The nodes that were added for the untouched workloads are still needed, although the change did not add them.
fn keep_added_nodes(scene: &mut Scene, before: &Scene, untouched: &mut [Outcome]) {
    let ids: FxHashSet<ObjectKey> = untouched.iter().map(|outcome| outcome.id).collect();
    let taken: UstrSet = scene.added.iter().map(|added| added.node.name).collect();
    let mut names: UstrMap<Sym> = UstrMap::default();
    for added in &before.added {
        if added.pods.iter().any(|pods| !pods.is_daemon && ids.contains(&pods.workload)) {
            let (mut added, name) = (added.clone(), added.node.name);
            if taken.contains(&name) {
                added.node.name = format!("{name}-earlier").into();
            }
            names.insert(name, added.node.name);
            scene.marks.insert(added.node.name, NodeMark::Grown);
            scene.added.push(added);
        }
    }
    for outcome in untouched {
        outcome.nodes = outcome.nodes.iter().map(|(node, &pods)| (*names.get(node).unwrap_or(node), pods)).collect();
    }
}
