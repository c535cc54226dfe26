//! Host ports.

use super::Reason;
use crate::kube::HostPort;
use crate::scheduler::counter::{Counter, CurrentCounts};
use crate::scheduler::ids::{CounterId, NodeId};
use crate::scheduler::plugins::Filter;
use crate::scheduler::prefilter_input::PreFilterInput;

#[derive(Hash)]
pub struct NodePorts {
    /// For each port, the pods that take it.
    pub counters: Vec<(HostPort, CounterId)>,
}

impl NodePorts {
    pub fn new(input: &mut PreFilterInput<'_, '_>) -> Self {
        let PreFilterInput { nodes, groups, pod, profile, .. } = *input;
        if !profile.has(Filter::NodePorts) {
            return Self { counters: Vec::new() };
        }
        let counters = pod.host_ports.iter().map(|port| {
            let same_number = groups.with_host_port(port.port);
            let takers = same_number
                .filter(|&group| groups[group].pod.host_ports.iter().any(|taken| taken.conflicts_with(port)));
            (*port, input.count(Counter::new(&nodes.by_name, takers)))
        });
        Self { counters: counters.collect() }
    }

    pub fn reasons<'a>(&'a self, tallies: CurrentCounts<'a>, node: NodeId) -> impl Iterator<Item = Reason> + 'a {
        self.counters
            .iter()
            .filter(move |(_, counter)| tallies.any_at(*counter, node))
            .map(|&(port, _)| Reason::Port(port))
    }
}
