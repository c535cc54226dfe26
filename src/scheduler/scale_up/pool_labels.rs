//! The labels that a pool's new nodes can have, whatever the pod. An editor shows them.

use std::collections::BTreeSet;

use super::label_values::{LabelSource, always_chosen, is_made_up, requirements_on, source_of};
use crate::cluster::{ARCH, OS, Pool, stable_label};
use crate::kube::{HOSTNAME, NodeTerm, Operator, Requirement, Sym, ZONE};

/// Whether a new node could meet the term, taking each key alone.
pub fn may_meet(pool: &Pool, term: &NodeTerm) -> bool {
    let may_have = |key: Sym| {
        let asked: Vec<&Requirement> = term.expressions.iter().filter(|it| stable_label(it.key) == key).collect();
        let is_suitable = |value: Option<Sym>| asked.iter().all(|requirement| requirement.accepts(value));
        values(pool, key, &asked).is_none_or(|values| values.into_iter().any(is_suitable))
    };
    !term.is_empty()
        && term.fields.iter().all(|field| field.operator != Operator::In)
        && term.expressions.iter().all(|requirement| may_have(stable_label(requirement.key)))
}

/// Each key with each of its known values.
pub fn offered_labels(pool: &Pool) -> Vec<(Sym, Sym)> {
    let of_types = pool.instance_types.iter().flat_map(|instance_type| instance_type.labels.iter());
    let mut keys = always_chosen(pool);
    keys.extend(of_types.chain(pool.labels.iter()).map(|(key, _)| key).chain([OS, ARCH, ZONE].map(Sym::from)));
    keys.remove(&HOSTNAME.into());
    let mut labels = Vec::new();
    for key in keys {
        let known: BTreeSet<Sym> = values(pool, key, &[]).into_iter().flatten().flatten().collect();
        labels.extend(known.into_iter().filter(|value| !is_made_up(value)).map(|value| (key, value)));
    }
    labels
}

/// `None` if the inventory does not say. A value of `None` is to lack the label.
fn values(pool: &Pool, key: Sym, asked: &[&Requirement]) -> Option<Vec<Option<Sym>>> {
    match source_of(pool, key, asked, &[]) {
        LabelSource::Pool { values, .. } => Some(values),
        LabelSource::InstanceType => {
            let of_types = pool.instance_types.iter().map(|instance_type| instance_type.labels.get(key));
            Some(of_types.filter(|&value| requirements_on(pool, key).all(|it| it.accepts(value))).collect())
        }
        LabelSource::Unstated => None,
    }
}
