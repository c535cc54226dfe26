//! The most that a gang can ever get: volcano-sh/volcano, pkg/scheduler/plugins/proportion/proportion.go.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::members::{Members, least, refusal};
use crate::analysis::cause::{AskedBy, GangLimit, GangProblem, ResourceExcess};
use crate::analysis::simulation::Scenario;
use crate::analysis::{GangUnknown, Issue, Unknown};
use crate::kube::{Gang, GangSource, GroupKind, Object, ObjectKey, Quantity, Resources, RunningPod, Sym, Workload};

/// Volcano's, by name.
pub type Queues<'a> = BTreeMap<Sym, &'a Object>;

pub struct Limits<'a> {
    queues: &'a Queues<'a>,
    /// What all nodes have, as far as that is known. `None` if it can grow.
    cluster: Option<Resources>,
    /// By queue, and then by gang: what running pods hold, with one of them.
    usage: BTreeMap<Sym, BTreeMap<Sym, (Resources, &'a RunningPod)>>,
}

impl<'a> Limits<'a> {
    pub fn new(scenario: &Scenario<'a>, queues: &'a Queues<'a>) -> Self {
        let inventory = scenario.inventory;
        let may_grow = inventory.pools.iter().any(|pool| pool.grows()) || !inventory.provisioners().is_empty();
        let is_exact = |(name, _): &(Sym, Quantity)| {
            !scenario.nodes.iter().any(|node| node.source.open_resources.contains(&name.as_str()))
                && !inventory.pools.iter().any(|pool| pool.has_estimates(&[*name]))
        };
        let total = scenario.nodes.iter().try_fold(Resources::default(), |mut total, node| {
            total.add(node.allocatable.as_ref()?);
            Some(total)
        });
        let exact = total.map(|total| total.iter().filter(is_exact).collect());
        Self { queues, cluster: if may_grow { None } else { exact }, usage: usage(scenario) }
    }

    /// A job needs its minimum at once, and a workload that never ends needs all its pods.
    pub fn excess(&self, gang: &Gang, members: &Members<'_>) -> Option<GangProblem> {
        let queue = gang.queue.as_ref().map(|(name, _)| *name);
        let of_pods = self.of_pods(queue, &members.workloads, &Resources::default());
        of_pods.or_else(|| self.of_min_resources(gang, queue)).map(GangProblem::OverLimit)
    }

    /// For a gang that fits into its queue, but not beside the pods that run there.
    pub fn wait(&self, gang: &Arc<Gang>, members: &Members<'_>) -> Option<Issue> {
        let (queue, _) = gang.queue.as_ref()?;
        let (mut used, mut holder) = (Resources::default(), None);
        for (_, (amounts, pod)) in self.usage.get(queue)?.iter().filter(|(name, _)| **name != gang.id.name) {
            used.add(amounts);
            holder = Some(pod.location.clone());
        }
        let excess = self.of_pods(Some(*queue), &members.workloads, &used)?;
        let issue = refusal(gang, members.ids(), GangProblem::OverLimit(excess));
        Some(issue.assuming(Unknown::Gang(GangUnknown::QueueUsage(holder?))))
    }

    /// Workloads that never end, and that ask more of one queue than it has.
    pub fn shared_excesses(&self, admitted: &[&Members<'_>]) -> Vec<Issue> {
        let mut by_queue: BTreeMap<Sym, (&Arc<Gang>, Vec<&Workload>)> = BTreeMap::new();
        for members in admitted {
            let Some((gang, (queue, _))) = members.gang.and_then(|gang| Some((gang, gang.queue.as_ref()?))) else {
                continue;
            };
            let lasting = members.workloads.iter().filter(|it| !it.controller.finishes() && !it.transient);
            by_queue.entry(*queue).or_insert((gang, Vec::new())).1.extend(lasting);
        }
        let issue = |(queue, (gang, workloads)): (Sym, (&Arc<Gang>, Vec<&Workload>))| {
            let excess = self.of_pods(Some(queue), &workloads, &Resources::default())?;
            let asking = workloads.iter().filter(|it| it.pod.requests().get(&excess.resource).is_some());
            Some(refusal(gang, asking.map(|it| it.id), GangProblem::SharedLimit(excess.clone())))
        };
        by_queue.into_iter().filter_map(issue).collect()
    }

    fn of_pods(&self, queue: Option<Sym>, workloads: &[&Workload], used: &Resources) -> Option<ResourceExcess> {
        let asked = |workload: &Workload| -> Resources {
            let pods = if workload.controller.finishes() { least(workload) } else { workload.replicas };
            workload.pod.requests().iter().map(|(name, amount)| (name, amount.times(pods.into()))).collect()
        };
        let mut total = Resources::default();
        workloads.iter().for_each(|workload| total.add(&asked(workload)));
        total.iter().find_map(|(resource, wanted)| {
            let (allowed, limit) = self.of_queue(queue?, resource)?;
            let allowed = (allowed - used.get(&resource).unwrap_or_default()).max(Quantity::ZERO);
            if wanted <= allowed {
                return None;
            }
            let largest = workloads.iter().max_by_key(|workload| asked(workload).get(&resource))?;
            let asked_by = AskedBy::Member(Arc::new(Workload::clone(largest)));
            Some(ResourceExcess { resource, wanted, asked_by, allowed, limit })
        })
    }

    fn of_min_resources(&self, gang: &Gang, queue: Option<Sym>) -> Option<ResourceExcess> {
        let GangSource::PodGroup(group) = &gang.source else { return None };
        let stated = group.at("spec.minResources");
        Resources::read(stated).iter().find_map(|(resource, wanted)| {
            let of_cluster = self.cluster.as_ref().and_then(|it| Some((it.get(&resource)?, GangLimit::Cluster)));
            let mut limits = queue.and_then(|queue| self.of_queue(queue, resource)).into_iter().chain(of_cluster);
            let (allowed, limit) = limits.find(|(allowed, _)| wanted > *allowed)?;
            let asked_by = AskedBy::MinResources(stated.get(&resource).location());
            Some(ResourceExcess { resource, wanted, asked_by, allowed, limit })
        })
    }

    /// The lower of its capability and of what other queues' guarantees leave.
    fn of_queue(&self, name: Sym, resource: Sym) -> Option<(Quantity, GangLimit)> {
        let stated = self.queues.get(&name).map(|queue| queue.at("spec.capability").get(&resource));
        let mut capability = stated.and_then(|it| Some((Quantity::read(it)?, GangLimit::Capability(it.location()))));
        // A capability of no CPU or no memory is no limit.
        capability.take_if(|(amount, _)| *amount <= Quantity::ZERO && matches!(resource.as_str(), "cpu" | "memory"));
        capability.into_iter().chain(self.unreserved(name, resource)).min_by_key(|(amount, _)| *amount)
    }

    fn unreserved(&self, name: Sym, resource: Sym) -> Option<(Quantity, GangLimit)> {
        let (mut left, mut own, mut place) = (self.cluster.as_ref()?.get(&resource)?, Quantity::ZERO, None);
        for (&other, queue) in self.queues {
            let guarantee = queue.at("spec.guarantee.resource").get(&resource);
            let Some(amount) = Quantity::read(guarantee) else { continue };
            // In a hierarchy, a parent's guarantee holds those of its children.
            if other == "root" || !matches!(queue.at("spec.parent").text(), "" | "root") {
                continue;
            }
            left = left - amount;
            if other == name {
                own = amount;
            } else {
                place = Some(guarantee.location());
            }
        }
        let is_nested = self.queues.get(&name).is_some_and(|it| !matches!(it.at("spec.parent").text(), "" | "root"));
        if is_nested { None } else { Some((left.max(Quantity::ZERO) + own, GangLimit::Unreserved(place?))) }
    }
}

fn usage<'a>(scenario: &Scenario<'a>) -> BTreeMap<Sym, BTreeMap<Sym, (Resources, &'a RunningPod)>> {
    let mut usage: BTreeMap<Sym, BTreeMap<Sym, (Resources, &RunningPod)>> = BTreeMap::new();
    let kind = GroupKind { group: "scheduling.volcano.sh".into(), kind: "PodGroup".into() };
    for pod in scenario.running.all.iter().filter(|pod| pod.node.is_some() && !pod.terminating) {
        let Some(name) = pod.pod_group else { continue };
        let Some(group) = scenario.store.find(ObjectKey::new(kind, pod.pod.namespace, name)) else { continue };
        if pod.owners().any(|id| scenario.workload(id).is_some()) {
            continue;
        }
        let queue = group.at("spec.queue").name().unwrap_or_else(|| "default".into());
        // The PodGroup of an operator's job has a longer name than the job.
        let gang = pod.owner.filter(|owner| owner.kind.resource().is_none()).map_or(name, |owner| owner.name);
        usage.entry(queue).or_default().entry(gang).or_insert((Resources::default(), pod)).0.add(&pod.pod.requests());
    }
    usage
}
