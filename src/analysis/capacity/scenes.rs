//! One cluster before and after a change, for a picture.

use std::sync::Arc;

use super::comparison::without_removed;
use crate::analysis::simulation::Scenario;
use crate::analysis::{Admitted, Prediction, Scene, steps};
use crate::cluster::Inventory;
use crate::scheduler::RunningPods;
use crate::syntax::parallel;

/// The two states whose figures `capacity` compares. `None` without an inventory.
pub fn scenes(before: Option<&Admitted<'_>>, after: &Admitted<'_>) -> Option<(Scene, Scene)> {
    let (earlier, now) = (before.and_then(Admitted::scenario), after.scenario()?);
    let pods = earlier.and_then(|earlier| without_removed(&earlier, &now)).unwrap_or_else(|| now.running.to_vec());
    let nodes = now.nodes.to_vec();
    let inventory = Arc::new(Inventory { nodes, pods, ..now.inventory.without_nodes_and_pods() });
    let now = Scenario { running: RunningPods::new(&inventory.pods), ..now };
    let as_listed = || Scene::new(Arc::clone(&inventory), &Scenario { workloads: &[], ..now }, &Prediction::default());
    Some(parallel::join(
        || before.and_then(|before| before.scene(&before.predict())).unwrap_or_else(as_listed),
        || Scene::new(Arc::clone(&inventory), &now, &after.conclude(steps::predict(&now))),
    ))
}
