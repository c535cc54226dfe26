//! Finds the shape of the nodes that a pool could add for certain selectors.

use std::sync::Arc;

use super::label_choice::LabelRequirements;
use super::node_shape::NodeShape;
use super::pools::Pools;
use crate::kube::{NodeTerm, Operator, Requirement};
use crate::scheduler::ids::{IdSet, PoolId};
use crate::syntax::order::Order;

impl Pools<'_> {
    /// `None` if the pool is not known to have a node that meets all the requirements.
    pub(super) fn shape(&self, pool: PoolId, mut requirements: Vec<Requirement>) -> Option<Arc<NodeShape>> {
        requirements.order();
        requirements.dedup();
        self.shapes.get((pool, requirements), |(_, requirements)| self.new_shape(pool, requirements).map(Arc::new))
    }

    fn new_shape(&self, pool: PoolId, requirements: &[Requirement]) -> Option<NodeShape> {
        let term = NodeTerm { expressions: requirements.to_vec(), ..NodeTerm::default() };
        let choice = self.choose(pool, &LabelRequirements::default(), &term).ok()?;
        if choice.assumed.is_some() {
            return None;
        }
        let (rank, mut instance_types) = (&self.sizes(pool).rank, choice.instance_types);
        instance_types.retain(|&id| rank[id].is_some());
        instance_types.sort_unstable_by_key(|&id| rank[id]);
        let labels = self.not_lost(pool, self.instance_type(pool, *instance_types.first()?), &choice.labels);
        Some(NodeShape {
            pool,
            requirements: term.expressions,
            templates: self.templates(pool, labels.first()?),
            labels,
            allowed: IdSet::new(rank.len(), instance_types.iter().copied()),
            instance_types,
        })
    }

    /// The nodes that have both shapes.
    pub(super) fn narrow(&self, shape: &Arc<NodeShape>, other: &NodeShape) -> Option<Arc<NodeShape>> {
        let (own, added) = (&shape.requirements, &other.requirements);
        if shape.pool != other.pool || own.iter().any(|one| added.iter().any(|two| exclude_each_other(one, two))) {
            None
        } else if added.iter().all(|requirement| own.contains(requirement)) {
            Some(Arc::clone(shape))
        } else {
            self.shape(shape.pool, [own.as_slice(), added].concat())
        }
    }
}

/// The common conflict, which is quick to see.
fn exclude_each_other(one: &Requirement, other: &Requirement) -> bool {
    one.key == other.key && one.operator == Operator::In && !one.values.iter().any(|&it| other.accepts(Some(it)))
}
