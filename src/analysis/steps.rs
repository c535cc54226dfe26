//! The steps of a prediction, from the outermost in. Each may run the next one several times, on changed scenarios.

use super::simulation::Scenario;
use super::{Prediction, finished_jobs, gangs, possible_changes, queues, scale_up};

/// What becomes of the scenario's workloads. Each command predicts through this.
pub fn predict(scenario: &Scenario<'_>) -> Prediction {
    queues::predict(scenario, predict_on_nodes)
}

fn predict_on_nodes(scenario: &Scenario<'_>) -> Prediction {
    gangs::predict(scenario, predict_by_pod)
}

fn predict_by_pod(scenario: &Scenario<'_>) -> Prediction {
    let all_at_once = |scenario: &Scenario<'_>| possible_changes::predict(scenario, scale_up::predict);
    finished_jobs::qualify(scenario, all_at_once(scenario), all_at_once)
}
