//! Where the pods go in one order of events, with no proof and no diagnosis. That is much less work.

use std::collections::BTreeMap;

use super::pod_sets::PodSets;
use super::scenario::Scenario;
use super::{deployed, fargate};
use crate::kube::{Sym, Version, Workload};
use crate::scheduler::{GroupId, Lifetime, Nodes, PodSetId, Profiles, Run, Snapshot, TieBreaker, hardest_first};

pub struct Placement<'a> {
    /// For each running pod: whether it is still on its node.
    pub stays: Vec<bool>,
    /// The running pods that new ones evict, by their index.
    pub preempted: Vec<usize>,
    /// The workloads that the scheduler knows.
    pub workloads: Vec<PlacedWorkload<'a>>,
}

pub struct PlacedWorkload<'a> {
    pub workload: &'a Workload,
    pub desired: u32,
    /// Its running pods that stay, by their index in `Scenario::running`.
    pub kept: Vec<usize>,
    /// Its other pods, by node.
    pub new: BTreeMap<Sym, u32>,
}

impl PlacedWorkload<'_> {
    pub fn missing(&self) -> u32 {
        self.desired.saturating_sub(self.kept.len() as u32 + self.new.values().sum::<u32>())
    }
}

impl<'a> Scenario<'a> {
    /// The indexes of each workload's running pods.
    pub fn owned_pods(&self) -> Vec<Vec<usize>> {
        deployed::owned(self)
    }

    /// The state once every update has finished.
    pub fn place(&self) -> Placement<'a> {
        let (nodes, profiles) = (Nodes::new(self.nodes), Profiles::read(self.store));
        let has_scheduler =
            |workload: &Workload| profiles.of(&workload.pod).is_some() && fargate::selector(self, workload).is_none();
        let PodSets { workloads, mut pod_sets, .. } = PodSets::new(self, &nodes, &has_scheduler);
        // The spare pod sets come last.
        pod_sets.truncate(workloads.len());
        let version = self.inventory.version.unwrap_or(Version::NEWEST);
        let snapshot = Snapshot::new(&nodes, self.running, &pod_sets.raw, self.store, &profiles, version);
        let replaced = workloads.iter().flat_map(|it| it.deployed.leaving());
        let mut run = Run::new(&snapshot, self.without(&snapshot, replaced));

        let lasting = pod_sets.indices().filter(|&id| pod_sets[id].lifetime == Lifetime::Lasting);
        let moves = run.settle(&hardest_first(&snapshot, lasting.collect()), &mut TieBreaker::new(0));
        let running = |group| if let GroupId::Running(pod) = group { Some(pod.index()) } else { None };
        let preempted =
            moves.iter().flat_map(|step| &step.victims).filter_map(|victim| running(victim.group)).collect();
        let is_there = |index| run.state.bindings(&snapshot, GroupId::running(index)).next().is_some();
        let stays: Vec<bool> = (0..self.running.len()).map(is_there).collect();
        let mut place = |id: PodSetId| {
            let mut new = BTreeMap::new();
            run.trial(|run| {
                if pod_sets[id].lifetime == Lifetime::Brief {
                    run.fill(id, &mut TieBreaker::new(0), &mut Vec::new());
                }
                for binding in run.state.bindings(&snapshot, id) {
                    *new.entry(nodes.all[binding.node].name).or_default() += 1;
                }
            });
            let kept = workloads[id].deployed.kept.iter().copied().filter(|&index| stays[index]).collect();
            PlacedWorkload { workload: workloads[id].workload, desired: workloads[id].desired, kept, new }
        };
        Placement { workloads: workloads.indices().map(&mut place).collect(), stays, preempted }
    }
}
