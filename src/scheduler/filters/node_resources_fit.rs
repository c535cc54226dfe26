//! Requests against what a node has left.

use super::Reason;
use crate::kube::{Node, is_extended};
use crate::scheduler::amounts::{Columns, PodRequests, Requested, UNSTATED, left};
use crate::scheduler::ids::{ColumnId, NodeId};
use crate::scheduler::plugins::Filter;
use crate::scheduler::profile::Profile;

#[derive(Hash)]
pub struct NodeResourcesFit {
    /// Without those that the profile ignores.
    pub amounts: Vec<(ColumnId, i64)>,
}

impl NodeResourcesFit {
    pub fn new(profile: &Profile, columns: &Columns, requests: &PodRequests) -> Self {
        let checked = |&(column, _): &(ColumnId, i64)| {
            let name = columns.names[column];
            let group = name.split('/').next().unwrap_or_default();
            let ignored = profile.ignored_resources.contains(&name)
                || profile.ignored_groups.iter().any(|ignored| *ignored == group);
            profile.has(Filter::NodeResourcesFit) && !(ignored && is_extended(&name))
        };
        Self { amounts: requests.amounts.iter().copied().filter(checked).collect() }
    }

    /// A kubelet ignores an extended resource that its node does not list: `removeMissingExtendedResources`.
    pub fn ignore_missing(&mut self, columns: &Columns, node: &Node) {
        let is_missing =
            |name| is_extended(name) && node.allocatable.as_ref().is_some_and(|has| has.get(name).is_none());
        self.amounts.retain(|&(column, _)| !is_missing(columns.names[column].as_str()));
    }

    pub fn reasons<'a>(
        &'a self,
        columns: &'a Columns,
        usage: &'a Requested,
        node: NodeId,
    ) -> impl Iterator<Item = Reason> + 'a {
        let short = self.amounts.iter().filter(move |&&(column, amount)| amount > columns.free(usage, column, node));
        short.map(|&(column, _)| Reason::Insufficient(column))
    }

    #[inline]
    pub fn passes(&self, columns: &Columns, usage: &Requested, node: NodeId) -> bool {
        self.amounts.iter().all(|&(column, amount)| amount <= columns.free(usage, column, node))
    }

    /// The same as `passes`, for many nodes.
    pub fn test<'a>(&self, columns: &'a Columns, usage: &'a Requested) -> impl Fn(NodeId) -> bool + use<'a> {
        let each = self.amounts.iter().map(|&(at, amount)| (&columns.capacity[at][..], &usage.used[at][..], amount));
        let each: Vec<_> = each.collect();
        move |node| each.iter().all(|&(capacity, used, amount)| amount <= left(capacity[node], used[node]))
    }

    /// How many more of the pods the node has resources for.
    pub fn room(&self, columns: &Columns, usage: &Requested, node: NodeId) -> u64 {
        let mut room = u64::from(u32::MAX);
        for &(column, amount) in &self.amounts {
            match columns.free(usage, column, node) {
                free if free < amount => return 0,
                UNSTATED => {}
                free => room = room.min((free / amount) as u64),
            }
        }
        room
    }
}
