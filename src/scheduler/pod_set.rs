//! What the scheduler is asked to place.

use std::ops::Range;
use std::sync::Arc;

use super::ids::NodeId;
use crate::kube::{Pod, Selector, Sym};

/// The pods of one template.
#[derive(Clone, Debug)]
pub struct PodSet {
    /// The workload's name, of which the names of its claims are made.
    pub name: Sym,
    pub pod: Arc<Pod>,
    pub slots: Slots,
    pub lifetime: Lifetime,
    /// Its controller's selector, by which the scheduler spreads pods that state no constraints.
    pub selector: Option<Selector>,
    /// The nodes that its pods try first, sorted, each with a number of pods. Empty unless pools have added nodes.
    pub nominated: Vec<(NodeId, u32)>,
    /// A pod that its rivals leave no room gets a new node, so no order of events is a risk to it.
    pub gets_new_nodes: bool,
}

/// The pods that are wanted. Each has a slot, a number from 0.
#[derive(Clone, Debug, Hash)]
pub enum Slots {
    Any(u32),
    /// A DaemonSet's: one for each of these nodes, which are sorted.
    Pinned(Vec<NodeId>),
    /// A StatefulSet's: one for each ordinal but the sorted ones that are `running`.
    Numbered {
        ordinals: Range<u32>,
        running: Vec<u32>,
        in_order: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifetime {
    Lasting,
    /// Its pods exit, so their requests don't count against other pod sets.
    Brief,
    /// It has no pods now. One is placed, to see whether it could run.
    Trial,
    /// It is left out of the solution, and is placed only for a later question, such as a rolling update.
    Spare,
}

impl Lifetime {
    pub fn runs(self) -> bool {
        matches!(self, Self::Lasting | Self::Brief)
    }
}

impl Slots {
    pub fn count(&self) -> u32 {
        match self {
            Self::Any(count) => *count,
            Self::Pinned(nodes) => nodes.len() as u32,
            Self::Numbered { ordinals, running, .. } => (ordinals.len() - running.len()) as u32,
        }
    }

    pub fn pin(&self, slot: u32) -> Option<NodeId> {
        match self {
            Self::Pinned(nodes) => nodes.get(slot as usize).copied(),
            Self::Any(_) | Self::Numbered { .. } => None,
        }
    }

    pub fn ordinal(&self, slot: u32) -> u32 {
        let Self::Numbered { ordinals, running, .. } = self else { return slot };
        let first = ordinals.start.saturating_add(slot);
        running.iter().fold(first, |ordinal, &taken| ordinal.saturating_add(u32::from(taken <= ordinal)))
    }
}
