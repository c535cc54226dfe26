//! What a picture of a cluster shows: its nodes, what fills them, and why a workload's pod can't go to each.
//!
//! The pods are where the report says. `DrawnState` puts them there in a state of the scheduler, so that the
//! filters judge each node as it is drawn.

mod drawn_state;
mod panel;
mod refusals;
mod workloads;

use ustr::UstrSet;

pub use panel::{DrawnNode, Panel};
pub use refusals::Refusals;
pub use workloads::{DrawnWorkload, Standing};

use self::drawn_state::DrawnState;
use self::workloads::DrawnWorkloads;
use crate::analysis::{NodeMark, SceneChange};
use crate::kube::ObjectKey;
use crate::syntax::parallel;

pub struct Picture {
    /// The worst off first, then those that `is_named` accepts, then those that change. Each is known by its index.
    pub workloads: Vec<DrawnWorkload>,
    pub before: Option<Panel>,
    pub after: Panel,
    /// For the first workloads, as many as the limit on work allows.
    pub refusals: Vec<Option<Refusals>>,
}

impl Picture {
    /// `is_named` tells whether a finding is about the workload. `most_tests` limits how often a pod is tried on a
    /// node.
    pub fn new(change: &SceneChange, is_named: impl Fn(ObjectKey) -> bool, most_tests: usize) -> Self {
        let workloads = DrawnWorkloads::new(change, is_named);
        let (mut before, (mut after, refusals)) = parallel::join(
            || {
                let scene = change.before.as_deref()?;
                Some(scene.simulate(|simulation| Panel::new(scene, &DrawnState::new(scene, simulation), &workloads)))
            },
            || {
                change.after.simulate(|simulation| {
                    let drawn = DrawnState::new(&change.after, simulation);
                    (Panel::new(&change.after, &drawn, &workloads), refusals::all(&drawn, &workloads.all, most_tests))
                })
            },
        );
        if let Some(before) = &mut before {
            mark_new_nodes(before, &mut after);
        }
        Self { workloads: workloads.all, before, after, refusals }
    }
}

/// Beside an earlier state, a node is new if that state lacks it.
fn mark_new_nodes(before: &mut Panel, after: &mut Panel) {
    let known: UstrSet = before.nodes.iter().map(|node| node.name).collect();
    for node in before.nodes.iter_mut().filter(|node| node.mark == NodeMark::New) {
        node.mark = NodeMark::Grown;
    }
    for node in &mut after.nodes {
        node.mark = match (node.mark, known.contains(&node.name)) {
            (NodeMark::New, true) => NodeMark::Grown,
            (NodeMark::Listed, false) => NodeMark::New,
            (mark, _) => mark,
        };
    }
}
