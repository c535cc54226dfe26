//! The questions about one target: the stated change, alone or with the loss of each domain.

use super::baseline::Baseline;
use super::change::{ChangedNodes, Question};
use super::compare;
use super::disruption::Disruption;
use super::index::BaselineIndex;
use super::working_copy::WorkingCopy;
use crate::analysis::simulation::Scenario;
use crate::analysis::{Admitted, Prediction};
use crate::kube::Requirement;
use crate::syntax::parallel::Parallel;

pub struct Questions<'s> {
    pub baseline: &'s Baseline,
    pub index: &'s BaselineIndex,
    pub nodes: &'s ChangedNodes,
    pub scenario: Scenario<'s>,
    /// The target on the cluster of `--to`.
    pub moved: Option<&'s Admitted<'s>>,
}

impl Questions<'_> {
    /// What becomes worse by the stated change.
    pub fn stated(&self) -> Prediction {
        self.worse(&mut self.copy(), None)
    }

    /// What becomes worse if each domain is lost too.
    pub fn each<'d>(&self, domains: &'d [Requirement]) -> Vec<(&'d Requirement, Prediction)> {
        let ask = |cluster: &mut WorkingCopy, domain| (domain, self.worse(cluster, Some(domain)));
        domains.iter().par_map_init(|| self.copy(), ask)
    }

    pub fn copy(&self) -> WorkingCopy {
        WorkingCopy::new(self.scenario.inventory, self.nodes, &self.baseline.pods)
    }

    fn worse(&self, cluster: &mut WorkingCopy, domain: Option<&Requirement>) -> Prediction {
        compare::only_worse(self.baseline, self.index, self.play(cluster, &self.nodes.losing(domain)))
    }

    pub fn play(&self, cluster: &mut WorkingCopy, question: &Question) -> Prediction {
        let Self { baseline, index, scenario, .. } = *self;
        let after = cluster
            .without_lost_nodes(question, |cluster| Disruption { baseline, index, question, scenario, cluster }.play());
        if let Some(moved) = self.moved { moved.conclude(after) } else { after }
    }
}
