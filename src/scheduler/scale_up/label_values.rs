//! The labels that a pool could give a new node to suit a pod.

use std::collections::BTreeSet;

use crate::cluster::{ARCH, CAPACITY_TYPE, OS, Pool};
use crate::kube::{HOSTNAME, Operator, Requirement, Sym, ZONE};

/// Made-up names for zones that no input names.
const UNNAMED_ZONES: [&str; 3] = ["first-zone", "second-zone", "third-zone"];

const UNNAMED_VALUE: &str = "any-value";

pub fn is_made_up(value: &str) -> bool {
    value == UNNAMED_VALUE || UNNAMED_ZONES.contains(&value)
}

/// What decides a new node's value of one label.
pub enum LabelSource {
    InstanceType,
    /// The pool takes any of these values, the likeliest first. `None` is to lack the label.
    Pool {
        values: Vec<Option<Sym>>,
        are_all: bool,
    },
    /// The inventory does not say.
    Unstated,
}

pub fn requirements_on(pool: &Pool, key: Sym) -> impl Iterator<Item = &Requirement> + Clone {
    pool.requirements().filter(move |requirement| requirement.key == key)
}

/// The labels that the pool chooses even if no pod asks.
pub fn always_chosen(pool: &Pool) -> BTreeSet<Sym> {
    if !pool.autoscaler().chooses_labels {
        return BTreeSet::new();
    }
    let required = pool.requirements().map(|requirement| requirement.key);
    required.chain([OS, CAPACITY_TYPE].map(Sym::from)).collect()
}

/// `asked` are the pod's requirements on the key, and `zones` all that the inputs name.
pub fn source_of(pool: &Pool, key: Sym, asked: &[&Requirement], zones: &[Sym]) -> LabelSource {
    let one_of = |values: Vec<Option<Sym>>| LabelSource::Pool { values, are_all: true };
    let has_named_types = pool.instance_types.iter().any(|it| it.name().is_some()) || pool.instance_types.is_empty();
    if let Some(value) = pool.labels.get(key) {
        return one_of(vec![Some(value)]);
    }
    if key == HOSTNAME {
        return one_of(vec![Some(pool.name)]);
    }
    if key == ZONE && !pool.zones.is_empty() {
        return one_of(pool.zones.iter().copied().map(Some).collect());
    }
    let rules = pool.autoscaler();
    if has_named_types && pool.class_kind().is_some_and(|kind| kind.decides_label(key))
        || !rules.chooses_labels && pool.instance_types.iter().any(|it| it.labels.get(key).is_some())
    {
        return LabelSource::InstanceType;
    }
    let of_provider = pool.class_kind().into_iter().flat_map(|kind| kind.well_known_labels);
    let mut all = of_provider.chain(rules.labels_of_every_node).chain(rules.labels_of_some_nodes);
    let well_known = all.find(|(name, _)| key == *name).copied();
    let stated = requirements_on(pool, key);
    if well_known.is_none() && stated.clone().next().is_none() {
        return match key.as_str() {
            _ if pool.source.leaves_open(key) => LabelSource::Unstated,
            OS | "beta.kubernetes.io/os" => one_of(vec![pool.labels.get(OS).or(Some("linux".into()))]),
            ARCH => one_of(vec![Some("amd64".into())]),
            "beta.kubernetes.io/arch" => one_of(vec![pool.labels.get(ARCH).or(Some("amd64".into()))]),
            key if rules.labels_after_launch.contains(&key) => LabelSource::Unstated,
            _ => one_of(vec![None]),
        };
    }
    let fixed = well_known.map_or(&[][..], |(_, values)| values);
    let is_listed =
        stated.clone().any(|requirement| matches!(requirement.operator, Operator::In | Operator::DoesNotExist));
    let mut values: Vec<Option<Sym>> = fixed.iter().map(|&value| Some(value.into())).collect();
    if fixed.is_empty() {
        values.extend(stated.clone().chain(asked.iter().copied()).flat_map(examples).map(Some));
        if key == ZONE {
            values.extend(zones.iter().copied().map(Some));
        }
    }
    if well_known.is_none() || rules.labels_of_every_node.iter().all(|(name, _)| key != *name) {
        values.insert(0, None);
    }
    let is_allowed = |value: &Option<Sym>| stated.clone().all(|requirement| requirement.accepts(*value));
    let is_suitable =
        |value: &Option<Sym>| value.is_some() && asked.iter().all(|requirement| requirement.accepts(*value));
    let mut seen = BTreeSet::new();
    values.retain(|value| is_allowed(value) && seen.insert(*value));
    if fixed.is_empty() && !is_listed && !values.iter().any(is_suitable) {
        let unnamed: &[&str] = if key == ZONE { &UNNAMED_ZONES } else { &[UNNAMED_VALUE] };
        values.extend(unnamed.iter().map(|&value| Some(value.into())).filter(is_allowed));
    }
    let is_narrowed = asked.iter().any(|requirement| requirement.operator == Operator::In);
    LabelSource::Pool { values, are_all: is_listed || is_narrowed || !fixed.is_empty() }
}

/// Values that meet the requirement, of those that it names or borders on.
fn examples(requirement: &Requirement) -> Vec<Sym> {
    let beside = |step: i64| {
        let bound = requirement.values.first().and_then(|bound| bound.parse::<i64>().ok());
        bound.map(|bound| bound.saturating_add(step).to_string().into()).into_iter().collect()
    };
    match requirement.operator {
        Operator::In => requirement.values.clone(),
        Operator::Gt => beside(1),
        Operator::Lt => beside(-1),
        _ => Vec::new(),
    }
}
