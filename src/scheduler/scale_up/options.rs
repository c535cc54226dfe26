//! The new nodes that pools could add for a pod, or why they can't.

use std::sync::Arc;

use super::label_choice::{LabelChoice, LabelRequirements};
use super::node_filters::PreparedPod;
use super::pools::Pools;
use super::refusal::{NodeUnknown, PoolRefusal, Unstated};
use crate::cluster::ARCH;
use crate::kube::Labels;
use crate::scheduler::amounts::quantity;
use crate::scheduler::ids::{ColumnId, InstanceTypeId, NodeId, PoolId};

/// The cluster autoscaler's default `--expendable-pods-priority-cutoff`.
pub const PRIORITY_CUTOFF: i32 = -10;

/// Instance types, each with the most pods that it could hold. They are in the order of choice.
type FittingTypes = Vec<(InstanceTypeId, u32)>;

/// Nodes of one pool that would take the pod.
pub struct ExpansionOption {
    pub pool: PoolId,
    pub labels: Labels,
    pub instance_types: Arc<FittingTypes>,
    /// Which of the pod's terms they meet.
    pub term: usize,
}

impl ExpansionOption {
    pub fn most_per_node(&self) -> u32 {
        self.instance_types.iter().map(|&(_, pods)| pods).max().unwrap_or(1)
    }
}

/// Finds the expansion options for one pod.
pub struct OptionSearch<'s> {
    pub pools: &'s Pools<'s>,
    pub pod: &'s PreparedPod,
    /// The most of these pods that one node takes, whatever its size.
    pub per_node: u32,
}

#[derive(Default)]
pub struct FoundOptions {
    pub options: Vec<ExpansionOption>,
    /// For each pool that can't serve the pod.
    pub refusals: Vec<(PoolId, PoolRefusal)>,
    /// A pool might serve the pod in a way that no option shows.
    pub unknowns: Vec<NodeUnknown>,
}

impl OptionSearch<'_> {
    pub fn run(&self, wanted: &LabelRequirements) -> FoundOptions {
        let mut found = FoundOptions::default();
        for (id, pool) in self.pools.all.iter_enumerated() {
            let (mut nearest, mut is_served) = (None, false);
            for (index, term) in wanted.terms.iter().enumerate() {
                match self.pools.choose(id, wanted, term).and_then(|choice| self.options(id, index, &choice)) {
                    Ok((options, unstated)) => {
                        is_served = true;
                        if let Some(unstated) = unstated {
                            let is_in_best_case = !options.is_empty() && matches!(unstated, Unstated::Resource(_));
                            let (of, location) = (format!("pool {}", pool.name), pool.source.name());
                            found.unknowns.push(NodeUnknown { unstated, of, location, is_in_best_case });
                        }
                        found.options.extend(options);
                    }
                    Err(refusal) => nearest = nearest.max(Some(refusal)),
                }
            }
            if !is_served {
                found.refusals.extend(nearest.map(|refusal| (id, refusal)));
            }
        }
        found.options.dedup_by(|one, other| {
            (one.pool, &one.labels, &one.instance_types) == (other.pool, &other.labels, &other.instance_types)
        });
        found
    }

    fn options(
        &self,
        id: PoolId,
        term: usize,
        choice: &LabelChoice,
    ) -> Result<(Vec<ExpansionOption>, Option<Unstated>), PoolRefusal> {
        let (pools, pod) = (self.pools, &self.pod.pod);
        let (pool, room) = (pools.all[id], &pools.room_in_limits[id]);
        let (mut fitting, unstated) = match (self.fitting_types(id, choice), choice.assumed) {
            (Err(_), Some(assumed)) if choice.instance_types.is_empty() => (Vec::new(), Some(assumed)),
            // The pool asks for instance types that are newer than the catalog.
            (Err(_), None) if pool.instance_types.is_empty() => (Vec::new(), Some(Unstated::Size)),
            (Ok(_), Some(assumed)) => (Vec::new(), Some(assumed)),
            (fitting, _) => fitting?,
        };
        if let Some(taint) = pools.untolerated(id, pod) {
            return Err(PoolRefusal::Taint(taint));
        }
        let charges = &pools.sizes(id).charges;
        let exceeded = |&(it, _): &(InstanceTypeId, u32)| room.exceeded_by(&charges[it]);
        let by_smallest = fitting.first().and_then(exceeded);
        fitting.retain(|it| exceeded(it).is_none());
        if let Some(limit) = by_smallest
            && fitting.is_empty()
        {
            return Err(PoolRefusal::Limit(limit));
        }
        if room.nodes == 0 {
            return Err(PoolRefusal::Full);
        }
        if pool.autoscaler().has_priority_cutoff && pod.priority < PRIORITY_CUTOFF && !pod.unknowns.priority {
            return Err(PoolRefusal::Expendable);
        }
        if unstated.is_none() {
            pools.check_min_values(id, || fitting.iter().map(|&(it, _)| it))?;
        }
        // What a node's driver publishes is known only once the node exists.
        if !pod.device_claims.is_empty() {
            return Ok((Vec::new(), Some(Unstated::Devices)));
        }
        let Some(&(smallest, _)) = fitting.first() else { return Ok((Vec::new(), unstated)) };
        let labels = pools.not_lost(id, pools.instance_type(id, smallest), &choice.labels);
        if labels.is_empty() {
            return Err(PoolRefusal::Lost);
        }
        let fitting = Arc::new(fitting);
        let option = |labels| ExpansionOption { pool: id, labels, instance_types: Arc::clone(&fitting), term };
        let options = labels.into_iter().map(option);
        Ok((options.collect(), choice.incomplete.map(Unstated::Domains).or(unstated)))
    }

    /// The instance types whose template nodes have room for the pod, and what is unknown of the others.
    fn fitting_types(&self, id: PoolId, choice: &LabelChoice) -> Result<(FittingTypes, Option<Unstated>), PoolRefusal> {
        let (pool, pod) = (self.pools.all[id], self.pod);
        let table = self.pools.templates(id, choice.labels.first().ok_or(PoolRefusal::Lost)?);
        let from_devices = self.pools.device_resources.iter().map(|name| name.as_str());
        let open: &Vec<&str> = &pool.source.open_resources.iter().copied().chain(from_devices).collect();
        let (columns, ranks) = (&table.columns, &self.pools.sizes(id).rank);
        let requested = pod.requests.amounts.iter().map(|&(column, _)| columns.names[column]);
        let open_request = requested.filter(|name| open.contains(&name.as_str())).min();
        let (mut fitting, mut unstated, mut nearest) = (Vec::new(), None, PoolRefusal::Label(ARCH.into()));
        for &candidate in &choice.instance_types {
            let (instance_type, node) = (self.pools.instance_type(id, candidate), NodeId::new(candidate.index()));
            let Some(rank) = ranks[candidate] else {
                let mut name = instance_type.name();
                if pool.autoscaler().chooses_labels {
                    name = name.or(instance_type.labels.iter().map(|(_, value)| value).next());
                }
                unstated = Some(name.map_or(Unstated::Size, Unstated::InstanceType));
                continue;
            };
            let room = table.room(pod, node, &[]);
            // The daemons are to blame only if an empty node would do.
            let fits_empty = |column: ColumnId| pod.requests.of(column) <= columns.capacity[column][node];
            if room == 0
                && let Some(column) =
                    table.insufficient(pod, node, open).min_by_key(|&it| (fits_empty(it), columns.names[it]))
            {
                let (name, allocatable) = (columns.names[column], quantity(column, columns.capacity[column][node]));
                let free = if fits_empty(column) { table.free(column, node) } else { allocatable };
                nearest = nearest.max(PoolRefusal::Resource { name, allocatable, free });
                continue;
            }
            let pods = room.min(self.per_node);
            if let Some(name) = open_request
                && pods < table.room(pod, node, open).min(self.per_node)
            {
                let is_served = self.pools.device_resources.contains(&name);
                unstated.get_or_insert(if is_served { Unstated::Devices } else { Unstated::Resource(name) });
            }
            if pods > 0 {
                fitting.push((rank, (candidate, pods)));
            }
        }
        if fitting.is_empty() && unstated.is_none() {
            return Err(nearest);
        }
        fitting.sort_unstable_by_key(|&(rank, _)| rank);
        Ok((fitting.into_iter().map(|(_, fitting)| fitting).collect(), unstated))
    }
}
