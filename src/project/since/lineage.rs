//! Which earlier target an object comes from, when targets are renamed, split or merged.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{PoolGrowth, Target};
use crate::kube::{AppliedObject, Object, ObjectKey, Workload};
use crate::syntax::order::Order;

pub struct Lineage<'a> {
    pub workloads: Versions<'a, Workload>,
    pub applied: Versions<'a, AppliedObject>,
}

/// The workloads, or the other objects, of both revisions.
pub struct Versions<'a, T> {
    /// The earlier versions of each, with their targets.
    earlier: FxHashMap<ObjectKey, Vec<(&'a str, &'a T)>>,
    current: FxHashSet<(&'a str, ObjectKey)>,
    identify: fn(&T) -> (ObjectKey, &Object),
}

impl<'a> Lineage<'a> {
    pub fn new(old: &'a [Target], new: &'a [Target]) -> Self {
        Self {
            workloads: Versions::new(old, new, |target| &target.workloads, |workload| (workload.id, &workload.object)),
            applied: Versions::new(old, new, |target| &target.applied, |applied| (applied.id, &applied.object)),
        }
    }

    /// Of the earlier growth `old`, that of the same pool: in the same target, or else in one that its pods come from.
    pub fn earlier_growth<'g>(&self, old: &'g [PoolGrowth], target: &str, now: &PoolGrowth) -> Option<&'g PoolGrowth> {
        let same_pool = || old.iter().filter(|then| then.pool == now.pool);
        let moved = |then: &&PoolGrowth| now.causes.iter().any(|it| self.comes_from(&then.target, target, it.workload));
        same_pool().find(|then| then.target == target).or_else(|| same_pool().find(moved))
    }

    /// Whether the object in the target `now` comes from the earlier target `then`.
    pub fn comes_from(&self, then: &str, now: &str, id: ObjectKey) -> bool {
        self.workloads.sources(now, id).iter().any(|&(name, _)| name == then)
            || self.applied.sources(now, id).iter().any(|&(name, _)| name == then)
    }
}

impl<'a, T: Clone> Versions<'a, T> {
    fn new(
        old: &'a [Target],
        new: &'a [Target],
        members: fn(&Target) -> &[T],
        identify: fn(&T) -> (ObjectKey, &Object),
    ) -> Self {
        let all = |targets: &'a [Target]| {
            targets.iter().flat_map(move |target| members(target).iter().map(|member| (target.name.as_str(), member)))
        };
        let mut earlier = FxHashMap::<_, Vec<_>>::default();
        for (target, member) in all(old) {
            earlier.entry(identify(member).0).or_default().push((target, member));
        }
        Self { earlier, current: all(new).map(|(target, member)| (target, identify(member).0)).collect(), identify }
    }

    /// The object in the target of the same name; failing that, in those that it has left.
    /// A copy in a further target has none: that is a new environment.
    pub fn sources(&self, target: &str, id: ObjectKey) -> Vec<(&'a str, &'a T)> {
        let all = self.earlier.get(&id).into_iter().flatten().copied();
        // Of two declarations in one target, the last counts.
        match all.clone().rfind(|&(name, _)| name == target) {
            Some(same) => vec![same],
            None => all.filter(|&(name, _)| !self.current.contains(&(name, id))).collect(),
        }
    }

    /// The earlier versions of a target's members. Of several, an unchanged one wins, and then the nearest name.
    pub fn previous(&self, target: &str, members: &[T]) -> Vec<T> {
        let content = |member: &T| {
            let entries = (self.identify)(member).1.root().entries().filter(|(key, _)| *key != "metadata");
            entries.map(|(_, value)| value.node().to_json()).collect::<Vec<_>>()
        };
        let earlier = |member: &T| {
            let mut sources = self.sources(target, (self.identify)(member).0);
            if sources.len() > 1 {
                let now = content(member);
                sources.order_by_cached_key(|(name, source)| {
                    (Reverse(content(source) == now), strsim::levenshtein(name, target))
                });
            }
            sources.first().map(|&(_, source)| source.clone())
        };
        members.iter().filter_map(earlier).collect()
    }
}
