//! Gives each pod set a flavor for each group of resources: `assignFlavors` in
//! pkg/scheduler/flavorassigner/flavorassigner.go.
//!
//! Kueue takes the first flavor that fits, and starts at the next one when it tries again. So a workload is never
//! admitted only if no combination of flavors fits.

use rustc_hash::FxHashMap;

use super::batch::QueuedPods;
use super::domains::Domains;
use super::route::{ClusterQueue, Flavor};
use super::suitability;
use crate::analysis::cause::FlavorRefusal;
use crate::kube::kueue::{Cohorts, FlavorQuota, FlavorResource, Settings};
use crate::kube::{Quantity, Resources, Sym};
use crate::syntax::order::Order;

/// For one workload, in flavors tried.
const MOST_TRIES: u32 = 20_000;
/// Kueue allows far fewer pod sets times resource groups.
const MOST_CHOICES: usize = 512;

pub type Usage = FxHashMap<FlavorResource, Quantity>;

#[derive(Clone, Copy)]
pub struct Assigner<'q> {
    pub queue: &'q ClusterQueue<'q>,
    pub cohorts: &'q Cohorts,
    pub settings: &'q Settings,
    pub domains: Option<&'q Domains<'q>>,
    /// Every ClusterQueue and Cohort is listed.
    pub knows_cohorts: bool,
    /// What the inputs leave open turns out well.
    pub hopeful: bool,
}

/// Some pod sets need one flavor for some resources.
pub struct FlavorChoice<'q> {
    /// By their indexes.
    pub pod_sets: Vec<usize>,
    usage: Resources,
    /// The first pod set that is just like these. Such pod sets share the room in a topology.
    model: usize,
    options: Vec<FlavorOption<'q>>,
    /// The flavors that the pod sets got. Different replicas may get different ones.
    pub taken: Vec<&'q Flavor<'q>>,
    /// Those that they could get, if other workloads use up the first.
    pub possible: Vec<&'q Flavor<'q>>,
}

struct FlavorOption<'q> {
    flavor: &'q Flavor<'q>,
    /// The replicas that it can still take, whatever its quota.
    room: u64,
    /// Why it takes no more.
    refusal: Option<FlavorRefusal>,
}

pub struct Assignment<'q> {
    pub choices: Vec<FlavorChoice<'q>>,
    /// The replicas that are admitted.
    pub replicas: u32,
    /// With what they take.
    pub usage: Usage,
    /// Why no more are: a pod set's index, and what each flavor has against it.
    pub refusal: Option<(usize, Vec<(Sym, FlavorRefusal)>)>,
    /// The search was cut short, so the refusal is no proof.
    pub gave_up: bool,
}

impl<'q> Assigner<'q> {
    /// Admits as many of `replicas` as fit beside `usage`.
    pub fn assign(&self, pod_sets: &[QueuedPods<'_>], replicas: u32, usage: Usage) -> Assignment<'q> {
        let choices = self.choices(pod_sets);
        let gave_up = choices.len() > MOST_CHOICES;
        let mut assignment = Assignment { choices, replicas: 0, usage, refusal: None, gave_up };
        let mut tries = MOST_TRIES;
        while assignment.replicas < replicas && !assignment.gave_up {
            let (mut picks, mut added) = (Vec::new(), Usage::default());
            if !self.search(&mut assignment, &mut picks, &mut added, &mut tries) {
                assignment.gave_up = tries == 0;
                break;
            }
            assignment.refusal = None;
            let wanted = replicas - assignment.replicas;
            self.repeat(&mut assignment, &picks, &added, wanted);
        }
        assignment
    }

    /// The most that the queue can ever use. `None` if a member of its cohort that is not listed may lend any amount.
    pub fn most(&self, key: FlavorResource, quota: &FlavorQuota) -> Option<Quantity> {
        match self.queue.cohort {
            None => Some(quota.nominal),
            Some(cohort) if self.knows_cohorts || !self.hopeful => Some(self.cohorts.most(cohort, key, quota)),
            Some(_) => quota.borrowing_limit.as_ref().map(|&(limit, _)| quota.nominal + limit),
        }
    }

    fn choices(&self, pod_sets: &[QueuedPods<'_>]) -> Vec<FlavorChoice<'q>> {
        let name = |index: usize| pod_sets[index].topology.as_ref().and_then(|request| request.group);
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for index in 0..pod_sets.len() {
            match groups.iter_mut().find(|group| name(index).is_some() && name(group[0]) == name(index)) {
                Some(group) => group.push(index),
                None => groups.push(vec![index]),
            }
        }
        let mut choices = Vec::new();
        for group in groups {
            let members: Vec<&QueuedPods<'_>> = group.iter().map(|&index| &pod_sets[index]).collect();
            let is_same = |other: &QueuedPods<'_>| members.len() == 1 && other.is_like(members[0]);
            let model = pod_sets.iter().position(is_same).unwrap_or(group[0]);
            let mut all = Resources::default();
            members.iter().for_each(|pods| all.add(&pods.usage(self.settings)));
            for resources in &self.queue.groups {
                let usage: Resources = all.iter().filter(|(name, _)| resources.covered.contains(name)).collect();
                if !usage.is_empty() {
                    let options = resources.flavors.iter().map(|flavor| self.option(flavor, &members, &usage));
                    choices.push(self.choice(group.clone(), model, options.collect(), usage));
                }
            }
        }
        choices
    }

    fn option(&self, flavor: &'q Flavor<'q>, members: &[&QueuedPods<'_>], usage: &Resources) -> FlavorOption<'q> {
        // A flavor that only counts pods need not have the topology that they ask for.
        let only_counts = usage.iter().all(|(name, _)| name == "pods");
        let limit = match members.iter().find_map(|pods| suitability::objection(self.queue, flavor, pods)) {
            Some(FlavorRefusal::NoTopology { .. }) if only_counts => None,
            Some(refusal) => Some((0, refusal)),
            None => self.domains.and_then(|it| suitability::topology_limit(it, flavor, members, self.hopeful)),
        };
        let (room, refusal) = limit.unzip();
        FlavorOption { flavor, room: room.unwrap_or(u64::MAX), refusal }
    }

    fn choice(
        &self,
        pod_sets: Vec<usize>,
        model: usize,
        mut options: Vec<FlavorOption<'q>>,
        usage: Resources,
    ) -> FlavorChoice<'q> {
        if self.queue.object.at("spec.flavorFungibility.whenCanBorrow").text() == "TryNextFlavor" {
            let nominal = |key| self.queue.quotas.get(&key).map(|quota| quota.nominal);
            options
                .order_by_key(|option| usage.iter().any(|(name, it)| Some(it) > nominal((option.flavor.name, name))));
        }
        let none = Usage::default();
        let fitting =
            options.iter().filter(|it| it.room > 0 && self.shortage(it.flavor, &usage, [&none, &none]).is_none());
        let possible = fitting.map(|option| option.flavor).collect();
        FlavorChoice { pod_sets, usage, model, options, taken: Vec::new(), possible }
    }

    /// Picks an option for each remaining choice of one replica. The first dead end is kept as the refusal.
    fn search(&self, found: &mut Assignment<'q>, picks: &mut Vec<usize>, added: &mut Usage, tries: &mut u32) -> bool {
        let Some(choice) = found.choices.get(picks.len()) else { return true };
        let (index, usage, mut refusals) = (picks.len(), choice.usage.clone(), Vec::new());
        // Without this, a pod set that fits nowhere would be tried with every choice of the others.
        let is_hopeless = |found: &Assignment<'_>| {
            found.refusal.is_some() && found.choices.iter().any(|choice| choice.possible.is_empty())
        };
        for pick in 0..choice.options.len() {
            if *tries == 0 || is_hopeless(found) {
                return false;
            }
            *tries -= 1;
            let FlavorOption { flavor, room, refusal: why } = &found.choices[index].options[pick];
            let is_twin = |(earlier, at): &(&FlavorChoice<'_>, &usize)| {
                earlier.model == found.choices[index].model && earlier.options[**at].flavor.name == flavor.name
            };
            let twins = found.choices.iter().zip(picks.iter()).filter(is_twin).count() as u64;
            let (flavor, shortage) = (*flavor, self.shortage(flavor, &usage, [&found.usage, added]));
            let refusal = match why {
                Some(FlavorRefusal::NoDomain { .. }) if shortage.is_some() => shortage,
                _ if *room <= twins => why.clone(),
                _ => shortage,
            };
            if let Some(refusal) = refusal {
                refusals.push((flavor.name, refusal));
                continue;
            }
            let mut more = added.clone();
            usage.iter().for_each(|(name, amount)| charge(&mut more, (flavor.name, name), amount));
            picks.push(pick);
            if self.search(found, picks, &mut more, tries) {
                *added = more;
                return true;
            }
            picks.pop();
        }
        let last = found.choices[index].pod_sets.last().copied().unwrap_or_default();
        found.refusal.get_or_insert((last, refusals));
        false
    }

    /// `fitsResourceQuota`. Of several resources, a device is named first.
    fn shortage(&self, flavor: &Flavor<'_>, usage: &Resources, used: [&Usage; 2]) -> Option<FlavorRefusal> {
        let short = |(resource, amount): (Sym, Quantity)| {
            let key = (flavor.name, resource);
            let quota = self.queue.quotas.get(&key)?;
            let needed = used.iter().filter_map(|used| used.get(&key)).fold(amount, |sum, &used| sum + used);
            let most = self.most(key, quota).filter(|&most| needed > most)?;
            Some((resource.contains('/'), FlavorRefusal::Quota { resource, needed, most, quota: quota.clone() }))
        };
        usage.iter().filter_map(short).max_by_key(|&(is_device, _)| is_device).map(|(_, refusal)| refusal)
    }

    /// Admits as many replicas with the same flavors as fit, up to `wanted`. `added` is what one takes.
    fn repeat(&self, found: &mut Assignment<'q>, picks: &[usize], added: &Usage, wanted: u32) {
        let in_quota = added.iter().filter(|(_, amount)| **amount > Quantity::ZERO).filter_map(|(key, amount)| {
            let left =
                self.most(*key, self.queue.quotas.get(key)?)? - found.usage.get(key).copied().unwrap_or_default();
            Some(left.nanos() / amount.nanos())
        });
        let in_topology = found.choices.iter().zip(picks).map(|(choice, &pick)| choice.options[pick].room.into());
        let count = in_quota.chain(in_topology).fold(i128::from(wanted), i128::min).max(1) as u32;
        for (&key, amount) in added {
            charge(&mut found.usage, key, amount.times(count.into()));
        }
        for (choice, &pick) in found.choices.iter_mut().zip(picks) {
            let FlavorOption { flavor, room, .. } = &mut choice.options[pick];
            *room -= u64::from(count);
            if !choice.taken.iter().any(|taken| taken.name == flavor.name) {
                choice.taken.push(flavor);
            }
        }
        found.replicas += count;
    }
}

fn charge(usage: &mut Usage, key: FlavorResource, amount: Quantity) {
    usage.entry(key).and_modify(|used| *used = *used + amount).or_insert(amount);
}
