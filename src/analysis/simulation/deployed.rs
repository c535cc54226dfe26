//! What applying a manifest does to the pods of it that already run.

use rustc_hash::FxHashMap;

use super::{Scenario, revision};
use crate::kube::{Controller, Operated, RunningPod, Selector, Workload};
use crate::scheduler::{Nodes, Slots};
use crate::syntax::order::Order;

/// One workload's running pods, by their index in `Scenario::running`.
#[derive(Clone, Debug, Default)]
pub struct Deployed {
    /// They stay, and count among its replicas.
    pub kept: Vec<usize>,
    /// An update replaces them, one after the other.
    pub outdated: Vec<usize>,
    /// They are deleted at once, or have no node.
    pub dropped: Vec<usize>,
    /// A scale-down deletes them at once. It could as well delete some of `kept` in their place.
    pub surplus: Vec<usize>,
    /// Some of `kept` are of another template, which the controller does not replace by itself.
    pub held_back: bool,
}

/// The indexes of each workload's running pods.
pub fn owned(scenario: &Scenario<'_>) -> Vec<Vec<usize>> {
    let ids = scenario.workloads.iter().enumerate().map(|(index, workload)| (workload.id, index));
    let by_id: FxHashMap<_, usize> = ids.collect();
    // An operator's pods have owners of other names, and a controller that owns pods directly adopts those that have none.
    let mut adopting: Vec<(usize, Selector)> = Vec::new();
    for (index, workload) in scenario.workloads.iter().enumerate() {
        let adopts =
            !matches!(workload.controller, Controller::Pod | Controller::Deployment) && !workload.controller.finishes();
        if (adopts || workload.made_by_operator)
            && let Some(selector) = workload.selector().or_else(|| Selector::read(workload.spec().get("selector")))
            && !selector.is_empty()
        {
            adopting.push((index, selector));
        }
    }

    let mut owned = vec![Vec::new(); scenario.workloads.len()];
    let candidates = if scenario.inventory.pods_are_partial {
        (0..scenario.running.len()).collect()
    } else {
        scenario.running.candidates(by_id.keys().copied(), adopting.iter().map(|(_, selector)| selector))
    };
    for index in candidates {
        let pod = &scenario.running[index];
        let mut owner = pod.owners().find_map(|owner| by_id.get(&owner).copied());
        if owner.is_none() && scenario.inventory.pods_are_partial {
            owner = scenario.workloads.iter().position(|workload| may_have_named(workload, pod));
        }
        let adopts = |(at, selector): &&(usize, Selector)| {
            may_adopt(&scenario.workloads[*at], pod) && selector.matches(&pod.pod.labels)
        };
        if let Some(owner) = owner.or_else(|| Some(adopting.iter().find(adopts)?.0)) {
            owned[owner].push(index);
        }
    }
    owned
}

impl Deployed {
    /// `slots` are those of all its pods.
    pub fn new(
        scenario: &Scenario<'_>,
        nodes: &Nodes<'_>,
        workload: &Workload,
        owned: &[usize],
        slots: &Slots,
    ) -> Self {
        let mut deployed = Self::default();
        if owned.is_empty() {
            return deployed;
        }
        let pods: Vec<&RunningPod> = owned.iter().map(|&index| &scenario.running[index]).collect();
        let current = match workload.controller {
            _ if !scenario.applies => vec![true; pods.len()],
            _ if scenario.inventory.pods_are_partial || workload.made_by_operator || workload.transient => {
                vec![false; pods.len()]
            }
            _ => revision::current(workload, &pods, scenario.store, scenario.previous_of(workload)),
        };
        let rolls =
            matches!(workload.controller, Controller::Deployment | Controller::StatefulSet | Controller::DaemonSet)
                && !scenario.inventory.pods_are_partial
                && !workload.made_by_operator
                && slots.count() > 0;
        let mut staying = Vec::new();
        let mut taken = rustc_hash::FxHashSet::default();
        for ((&index, pod), current) in owned.iter().zip(pods).zip(current) {
            let node = if pod.terminating { None } else { pod.node.and_then(|name| nodes.named(name)) };
            let place = node.and_then(|node| match slots {
                Slots::Any(_) => Some(index),
                // A DaemonSet leaves its pod on a node that has since got a NoSchedule taint, but does not count it.
                Slots::Pinned(wanted) => wanted.binary_search(&node).ok(),
                Slots::Numbered { ordinals, .. } => {
                    pod.ordinal().filter(|ordinal| ordinals.contains(ordinal)).map(|ordinal| ordinal as usize)
                }
            });
            let stays = current || is_left_alone(scenario, workload, pod);
            match place {
                Some(place) if !taken.insert(place) => deployed.dropped.push(index),
                Some(_) if stays => staying.push((index, current)),
                Some(_) if rolls => deployed.outdated.push(index),
                _ => deployed.dropped.push(index),
            }
        }
        let count = slots.count() as usize;
        if staying.len() > count {
            // The order in which the inventory lists the pods must not matter.
            let pods = &scenario.running;
            staying.order_by_key(|&(index, _)| (pods[index].node.map(|node| node.as_str()), &pods[index].name));
            deployed.surplus = staying.drain(count..).map(|(index, _)| index).collect();
        }
        deployed.held_back = staying.iter().any(|&(_, current)| !current);
        deployed.kept = staying.into_iter().map(|(index, _)| index).collect();
        deployed
    }

    pub fn all(&self) -> impl Iterator<Item = usize> {
        self.kept.iter().copied().chain(self.leaving())
    }

    /// Those that are gone once the manifest has taken effect.
    pub fn leaving(&self) -> impl Iterator<Item = usize> {
        self.sure_to_leave().chain(self.surplus.iter().copied())
    }

    /// Those that go whichever pods a scale-down deletes.
    pub fn sure_to_leave(&self) -> impl Iterator<Item = usize> {
        self.outdated.iter().chain(&self.dropped).copied()
    }
}

/// The controller does not replace the pod when the template changes.
fn is_left_alone(scenario: &Scenario<'_>, workload: &Workload, pod: &RunningPod) -> bool {
    let strategy = workload.spec().get("updateStrategy");
    let below_partition = || {
        pod.ordinal()
            .zip(strategy.at("rollingUpdate.partition").int())
            .is_some_and(|(ordinal, partition)| i64::from(ordinal) < partition)
    };
    match workload.controller {
        _ if workload.made_by_operator || scenario.inventory.pods_are_partial => false,
        Controller::ReplicaSet | Controller::ReplicationController => true,
        Controller::Deployment => workload.spec().get("paused").is_true(),
        Controller::DaemonSet => strategy.get("type").text() == "OnDelete",
        Controller::StatefulSet => strategy.get("type").text() == "OnDelete" || below_partition(),
        Controller::Pod | Controller::Job | Controller::CronJob => false,
    }
}

/// For a pod of which only the name is known. Controllers add five random characters to at most 58 of their own.
fn may_have_named(workload: &Workload, pod: &RunningPod) -> bool {
    let stem = pod.name.get(..pod.name.len().saturating_sub(5)).unwrap_or_default();
    let rest = stem.strip_prefix(workload.id.name.as_str());
    match workload.controller {
        _ if workload.id.namespace != pod.pod.namespace => false,
        Controller::Pod | Controller::StatefulSet => false,
        _ if stem.len() == 58 => workload.id.name.starts_with(stem) || rest.is_some_and(|rest| rest.starts_with('-')),
        Controller::Deployment | Controller::CronJob => false,
        _ => rest == Some("-"),
    }
}

fn may_adopt(workload: &Workload, pod: &RunningPod) -> bool {
    // A StatefulSet adopts only pods that are named like its own.
    let has_own_name = || pod.ordinal().is_some_and(|ordinal| pod.name == format!("{}-{ordinal}", workload.id.name));
    let is_adoptable = || pod.owner.is_none() && (workload.controller != Controller::StatefulSet || has_own_name());
    let is_operators = |operated: &Operated| {
        operated
            .owner_prefix
            .is_none_or(|prefix| pod.owner.is_some_and(|owner| owner.name.starts_with(prefix.as_str())))
    };
    workload.id.namespace == pod.pod.namespace && workload.operated.as_deref().map_or_else(is_adoptable, is_operators)
}
