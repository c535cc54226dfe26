//! A workload's waiting pods, divided among the topology domains in which new nodes would help them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::need::NodeNeed;
use super::node_shape::NodeShape;
use super::options::ExpansionOption;
use super::pools::Pools;
use crate::kube::{HOSTNAME, Labels, Operator, Requirement, Sym};
use crate::scheduler::ids::PoolId;

/// Pods of one workload that may all go to the same new nodes.
#[derive(Clone)]
pub struct PodBatch<'n> {
    pub need: &'n NodeNeed<'n>,
    pub pods: u32,
    /// The nodes that would take them, each with the most of them that one may get.
    pub(super) shapes: Vec<(Arc<NodeShape>, u32)>,
}

/// The pods for which nodes are wanted, and where the workload's other pods are.
pub struct PodsToPack<'w> {
    pub pods: u32,
    pub per_node: u32,
    /// The labels of each node that has pods of the workload, with their number.
    pub now: Vec<(&'w Labels, u32)>,
    /// The same in the best case. It is empty if any domain would do.
    pub at_best: Vec<(&'w Labels, u32)>,
    /// For a spread over hosts: the fewest that a node has, of those that count. `None` if there is no such node.
    pub least_on_a_host: Option<u32>,
}

/// One workload's options and pods in one topology domain.
#[derive(Default)]
struct DomainShare<'n> {
    options: Vec<&'n ExpansionOption>,
    now: u32,
    at_best: u32,
    new: u32,
}

pub(super) type Domain = Vec<Option<Sym>>;

pub(super) fn domain_of(labels: &Labels, keys: &BTreeSet<Sym>) -> Domain {
    keys.iter().map(|&key| labels.get(key)).collect()
}

impl ExpansionOption {
    pub(super) fn domain(&self, pools: &Pools<'_>, keys: &BTreeSet<Sym>) -> Domain {
        match self.instance_types.last() {
            Some(&(largest, _)) if !keys.is_empty() => {
                let node = pools.template(self.pool, pools.instance_type(self.pool, largest), &self.labels);
                domain_of(&node.labels, keys)
            }
            _ => Domain::new(),
        }
    }
}

impl<'n> PodBatch<'n> {
    /// The pods go to the domains in which the best case has more of them than there are now, the emptiest first.
    pub fn all(pools: &Pools<'_>, need: &'n NodeNeed<'n>, to_pack: &PodsToPack<'_>) -> Vec<Self> {
        let keys = need.labels.domain_keys();
        let mut shares: BTreeMap<Domain, DomainShare<'_>> = BTreeMap::new();
        for option in &need.options {
            shares.entry(option.domain(pools, &keys)).or_default().options.push(option);
        }
        for &(labels, count) in &to_pack.now {
            shares.entry(domain_of(labels, &keys)).and_modify(|share| share.now += count);
        }
        for &(labels, count) in &to_pack.at_best {
            shares.entry(domain_of(labels, &keys)).and_modify(|share| share.at_best += count);
        }
        for _ in 0..to_pack.pods {
            let fullness =
                |it: &&mut DomainShare<'_>| (it.now + it.new >= it.at_best, it.at_best == 0, it.now + it.new);
            let Some(emptiest) = shares.values_mut().min_by_key(fullness) else { break };
            emptiest.new += 1;
        }
        let mut batches = Vec::new();
        for (domain, share) in shares.iter().filter(|(_, share)| share.new > 0) {
            let mut shapes: Vec<(Arc<NodeShape>, u32)> = Vec::new();
            for option in &share.options {
                if let Some(shape) = pools.shape(option.pool, requirements(need, option, domain))
                    && !shapes.iter().any(|(known, _)| Arc::ptr_eq(known, &shape))
                {
                    shapes.push((shape, most_per_node(pools, option.pool, need, to_pack)));
                }
            }
            batches.push(Self { need, pods: share.new, shapes });
        }
        batches
    }

    pub(super) fn pools(&self) -> BTreeSet<PoolId> {
        self.shapes.iter().map(|(shape, _)| shape.pool).collect()
    }
}

/// What the pods ask of a node of this option, and that it is in the domain.
fn requirements(need: &NodeNeed<'_>, option: &ExpansionOption, domain: &Domain) -> Vec<Requirement> {
    let mut requirements = need.labels.terms[option.term].expressions.clone();
    for (key, &value) in need.labels.domain_keys().into_iter().zip(domain) {
        match value {
            Some(value) if option.labels.iter().any(|(_, chosen)| chosen == value) => {
                requirements.push(Requirement::equal(key, value));
            }
            // The instance type decides it.
            _ if need.labels.needed_keys.contains(&key) => {
                requirements.push(Requirement { key, operator: Operator::Exists, values: Vec::new() });
            }
            _ => {}
        }
    }
    requirements
}

fn most_per_node(pools: &Pools<'_>, pool: PoolId, need: &NodeNeed<'_>, to_pack: &PodsToPack<'_>) -> u32 {
    let least = if pools.all[pool].autoscaler().counts_next_node_as_domain { Some(0) } else { to_pack.least_on_a_host };
    let by_host = need.workload.pod.spread.iter().filter(|it| it.hard && it.topology_key == HOSTNAME);
    let by_skew = by_host.filter_map(|spread| Some(least?.saturating_add(spread.max_skew as u32)));
    by_skew.fold(to_pack.per_node.min(need.counts.per_node), u32::min)
}
