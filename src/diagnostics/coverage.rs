//! What was and wasn't checked.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use crate::kube::Version;
use crate::syntax::order::Order;
use crate::syntax::words::{all_of, count};

#[derive(Clone, Debug, Default)]
pub struct Coverage {
    /// Files that held Kubernetes objects.
    pub files: usize,
    /// Objects that make no pods.
    pub other_objects: usize,
    /// YAML and JSON files that hold no Kubernetes object.
    pub other_files: usize,
    /// What may make pods, and was not checked.
    pub not_checked: Vec<Skipped>,
    pub inventories: Vec<InventorySummary>,
    /// Targets that have none.
    pub without_inventory: Vec<String>,
    pub suppressed: usize,
    /// How many custom resources of each kind have no CustomResourceDefinition in the inputs.
    pub not_validated: BTreeMap<String, usize>,
}

impl Coverage {
    /// Such as "3 custom resources with no CRD (Certificate and Issuer)".
    pub fn without_definition(&self) -> Option<String> {
        let (number, kinds) = (self.not_validated.values().sum::<usize>(), all_of(self.not_validated.keys()));
        if number == 0 { None } else { Some(format!("{} with no CRD ({kinds})", count(number, "custom resource"))) }
    }
}

/// Things of one sort that were not checked, for one reason.
#[derive(Clone, Debug)]
pub struct Skipped {
    /// Such as "chart charts/web" or "3 objects of kind Workflow (a, b and c)". A long list is cut.
    pub what: String,
    pub why: String,
    /// Sorted by name.
    pub items: Vec<SkippedItem>,
    noun: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SkippedItem {
    pub name: String,
    /// A hash of the item's content.
    pub fingerprint: u64,
}

impl Skipped {
    /// `noun` is singular, such as "HelmRelease" or "object of kind Workflow".
    pub fn new(noun: Option<&str>, mut items: Vec<SkippedItem>, why: impl Into<String>) -> Self {
        items.order();
        items.dedup();
        let mut skipped = Self { what: String::new(), why: why.into(), items, noun: noun.map(str::to_owned) };
        let names = skipped.names();
        let what = match noun {
            Some(noun) => {
                let (head, rest) = noun.split_at(noun.find(" of ").unwrap_or(noun.len()));
                format!("{}{rest} ({})", count(names.len(), head), all_of(&names))
            }
            None => all_of(&names),
        };
        skipped.what = what;
        skipped
    }

    pub fn names(&self) -> BTreeSet<&str> {
        self.items.iter().map(|item| item.name.as_str()).collect()
    }

    /// Whether it lists the object of this kind and name.
    pub fn has_object(&self, kind: &str, name: &str) -> bool {
        self.noun.as_ref().is_some_and(|noun| noun.rsplit(' ').next() == Some(kind))
            && self.items.iter().any(|item| item.name == name)
    }

    /// Whether it lists a file or a folder with one of these names.
    pub fn has_path(&self, names: &[String]) -> bool {
        self.noun.is_none() && self.items.iter().any(|item| names.contains(&item.name))
    }

    /// One entry for each noun and reason, in the order in which they first come.
    pub fn merged(all: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let (mut merged, mut positions) = (Vec::<Self>::new(), HashMap::new());
        for skipped in all.into_iter().filter(|skipped| !skipped.items.is_empty()) {
            let position = *positions.entry((skipped.noun.clone(), skipped.why.clone())).or_insert(merged.len());
            match merged.get_mut(position) {
                Some(first) => first.items.extend(skipped.items),
                None => merged.push(skipped),
            }
        }
        merged.into_iter().map(|one| Self::new(one.noun.as_deref(), one.items, one.why)).collect()
    }

    /// A few lines for people, however many entries there are: one for each of the first reasons, and one for the rest.
    pub fn lines(all: &[Self]) -> Vec<String> {
        const MOST_LINES: usize = 8;
        let (mut reasons, mut positions) = (Vec::<Vec<&Self>>::new(), HashMap::new());
        for skipped in all {
            let position = *positions.entry(&skipped.why).or_insert(reasons.len());
            match reasons.get_mut(position) {
                Some(same) => same.push(skipped),
                None => reasons.push(vec![skipped]),
            }
        }
        let size = |same: &[&Self]| same.iter().map(|skipped| skipped.names().len()).sum::<usize>();
        let mut rest = Vec::new();
        if reasons.len() > MOST_LINES {
            reasons.order_by_key(|same| Reverse(size(same)));
            rest = reasons.split_off(MOST_LINES - 1);
        }
        let line = |same: &Vec<&Self>| format!("{}: {}", all_of(same.iter().map(|one| &one.what)), same[0].why);
        let mut lines: Vec<String> = reasons.iter().map(line).collect();
        if !rest.is_empty() {
            let names = all_of(rest.iter().flatten().flat_map(|skipped| skipped.names()));
            lines.push(format!("{names}, for {}: `--format json` lists them all", count(rest.len(), "other reason")));
        }
        lines
    }

    /// The part of `now` that `before` lacks, or has with other content.
    pub fn changed(now: &[Self], before: &[Self]) -> Vec<Self> {
        let known: HashSet<_> = before.iter().flat_map(|skipped| &skipped.items).collect();
        Self::merged(now.iter().map(|skipped| {
            let items = skipped.items.iter().filter(|item| !known.contains(item)).cloned().collect();
            Self { items, ..skipped.clone() }
        }))
    }
}

#[derive(Clone, Debug)]
pub struct InventorySummary {
    pub files: Vec<String>,
    pub nodes: usize,
    pub growing_pools: usize,
    pub pods: usize,
    pub version: Option<Version>,
    /// The name of the managed service, and whether the inventory states it.
    pub platform: Option<(&'static str, bool)>,
}
