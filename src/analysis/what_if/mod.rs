//! What a change to the cluster would make worse.

mod baseline;
mod budgets;
mod change;
mod compare;
mod disruption;
mod evictions;
mod index;
mod live_workloads;
mod questions;
mod scenes;
mod selector;
mod working_copy;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use change::Changes;
pub use live_workloads::live_workloads;

use self::baseline::Baseline;
use self::index::BaselineIndex;
use self::questions::Questions;
use crate::analysis::{Admitted, Prediction, SceneChange, Target};
use crate::cluster;
use crate::kube::{Autoscalers, ObjectKey};
use crate::syntax::Error;
use crate::syntax::parallel::Parallel;

#[derive(Default)]
pub struct WhatIfResult {
    /// For each target.
    pub predictions: Vec<Prediction>,
    /// Workloads that were left out, because they are rejected or can't be simulated even before the change.
    pub left_out: Vec<ObjectKey>,
    /// Some inventory gives only the names and the requests of its pods.
    pub has_partial_pods: bool,
    pub scenes: Vec<SceneChange>,
    /// How many values of `--each` have no scene.
    pub domains_left_out: usize,
}

/// The result has scenes only if `draws` is set.
pub fn predict(targets: &[Target], changes: &Changes, draws: bool) -> Result<WhatIfResult, Error> {
    let mut result = WhatIfResult::default();
    // The `--scale` arguments that have named no workload yet, each with the one that it may mean.
    let mut unmatched: BTreeMap<&str, Option<String>> =
        changes.scale.iter().map(|text| (text.as_str(), None)).collect();
    let mut has_autoscaler = false;
    for target in targets {
        let admitted = Admitted::new(target);
        let Some(mut scenario) = admitted.scenario() else {
            return Err(Error::new(format!("target {} has no inventory to change", target.name))
                .help("name one with --cluster; `kschedlint snapshot` writes one"));
        };
        let mut scene = None;
        let mut baseline = Baseline::new(&scenario, |predicted| {
            let checked = admitted.conclude(predicted);
            if draws {
                scene = admitted.scene(&checked);
            }
            checked
        });
        let before = scene.map(|scene| Arc::new(scenes::before(scene, &baseline)));
        result.has_partial_pods |= scenario.inventory.pods_are_partial;

        let moved = changes.to.as_ref().map(|to| {
            let planned = target.inventory.as_ref().and_then(|now| cluster::after_plan(now, to));
            Target { inventory: Some(planned.map_or_else(|| Arc::clone(to), Arc::new)), ..target.clone() }
        });
        let moved = moved.as_ref().map(Admitted::new);
        match moved.as_ref().and_then(Admitted::scenario) {
            Some(there) => {
                baseline.move_to(&there);
                scenario = there;
            }
            None => {
                result.left_out.extend(scenario.unsimulated.iter().chain(scenario.rejected).map(|workload| workload.id))
            }
        }
        for text in baseline.scale(changes, scenario.store)? {
            unmatched.remove(text);
        }
        for (text, meant) in unmatched.iter_mut().filter(|(_, meant)| meant.is_none()) {
            *meant = baseline.similar(text);
        }
        let autoscalers = Autoscalers::read(scenario.store);
        let simulated = baseline.workloads.iter().map(|running| &running.workload);
        let mut all = simulated.chain(scenario.workloads).chain(scenario.unsimulated).chain(scenario.rejected);
        has_autoscaler |= all.any(|workload| autoscalers.of(workload).is_some());

        let (nodes, domains) = changes.apply(scenario.nodes, &scenario.inventory.pools)?;
        scenario.budget = scenario.budget.share(domains.len());
        let index = &BaselineIndex::new(&baseline);
        let questions = Questions { baseline: &baseline, index, nodes: &nodes, scenario, moved: moved.as_ref() };
        let each = questions.each(&domains);
        if let Some(before) = &before {
            let drawn = scenes::worst_domains(&each);
            result.domains_left_out += domains.len() - drawn.len();
            let drawn = if drawn.is_empty() { vec![None] } else { drawn.into_iter().map(Some).collect() };
            result
                .scenes
                .extend(drawn.into_iter().par_map(|domain| scenes::draw(&questions, &target.name, before, domain)));
        }
        result.predictions.push(if each.is_empty() { questions.stated() } else { compare::worst_of(each) });
    }
    if let Some((text, meant)) = unmatched.pop_first() {
        let help = meant.map(|meant| format!("did you mean {meant}?"));
        return Err(Error { help, ..Error::new(format!("--scale {text} names no workload")) });
    }
    if changes.peak && !has_autoscaler {
        return Err(Error::new("no workload has an autoscaler, so there is no peak")
            .help("add the HorizontalPodAutoscalers to the manifests or the inventory"));
    }
    Ok(result)
}
