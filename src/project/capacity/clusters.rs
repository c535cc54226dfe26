//! Which targets share a cluster, in each revision.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::environments::{self, Environment};
use crate::analysis::Target;
use crate::cluster::Inventory;
use crate::project::targets::delivered;

pub struct Cluster<'a> {
    pub name: String,
    /// Today's, or the earlier revision's if no target uses it any more.
    pub inventory: &'a Arc<Inventory>,
    pub now: TargetSet<'a>,
    pub before: TargetSet<'a>,
}

/// Targets that can be deployed together.
pub struct TargetSet<'a> {
    pub targets: Vec<&'a Target>,
}

/// The targets of one inventory.
struct Tenants<'a> {
    inventory: &'a Arc<Inventory>,
    now: Vec<&'a Target>,
    before: Vec<&'a Target>,
}

/// `old` are the targets of the earlier revision, if there is one.
pub fn find<'a>(new: &'a [Target], old: &'a [Target]) -> Vec<Cluster<'a>> {
    let all = by_inventory(new, old);
    let is_only = all.len() == 1;
    let mut clusters: Vec<Cluster<'_>> = all.into_iter().flat_map(|tenants| tenants.split(is_only)).collect();
    let mut names = FxHashSet::default();
    for cluster in &mut clusters {
        if !names.insert(cluster.name.clone()) {
            cluster.name = format!("{} ({})", cluster.name, cluster.inventory.name());
        }
    }
    clusters
}

fn by_inventory<'a>(new: &'a [Target], old: &'a [Target]) -> Vec<Tenants<'a>> {
    let files = |target: &'a Target| target.inventory.as_ref().map(|inventory| &inventory.files);
    let mut all: BTreeMap<&Vec<String>, Tenants<'_>> = BTreeMap::new();
    let tenants_of = |inventory| Tenants { inventory, now: Vec::new(), before: Vec::new() };
    for target in new {
        if let Some(inventory) = &target.inventory {
            all.entry(&inventory.files).or_insert_with(|| tenants_of(inventory)).now.push(target);
        }
    }
    let earlier: FxHashSet<_> = old.iter().filter_map(files).collect();
    let current: FxHashSet<_> = new.iter().filter_map(files).collect();
    // An inventory that is new, or has a new name, describes the cluster on which its targets were already.
    let renamed = new.iter().filter_map(|it| Some((it.name.as_str(), files(it).filter(|it| !earlier.contains(it))?)));
    let renamed: FxHashMap<&str, &Vec<String>> = renamed.collect();
    let only = if current.len() == 1 && earlier.len() <= 1 { current.iter().next().copied() } else { None };
    for target in old {
        let own = files(target).filter(|own| current.contains(own));
        let home =
            own.or_else(|| renamed.get(target.name.as_str()).copied()).or(only.filter(|it| !earlier.contains(it)));
        match (home.and_then(|home| all.get_mut(home)), &target.inventory) {
            (Some(tenants), _) => tenants.before.push(target),
            (None, Some(it)) => all.entry(&it.files).or_insert_with(|| tenants_of(it)).before.push(target),
            (None, None) => {}
        }
    }
    all.into_values().collect()
}

impl<'a> Tenants<'a> {
    fn split(self, is_only: bool) -> Vec<Cluster<'a>> {
        let cluster = |Environment { name, members }| {
            let name = match (name, members.as_slice()) {
                (Some(name), _) => name,
                (None, [only]) => only.name.to_owned(),
                _ if is_only => "default".to_owned(),
                _ => self.inventory.name(),
            };
            let now = TargetSet { targets: members.iter().filter_map(|it| it.now).collect() };
            let before = TargetSet { targets: members.iter().filter_map(|it| it.before).collect() };
            Cluster { name, inventory: self.inventory, now, before }
        };
        environments::find(&self.now, &self.before).into_iter().map(cluster).collect()
    }
}

impl TargetSet<'_> {
    /// All of them as one target, with only what bears on its pods. `inventory` serves if none has one.
    pub fn merged(&self, inventory: &Arc<Inventory>) -> Target {
        let own = self.targets.iter().find_map(|target| target.inventory.as_ref());
        let namespace = self.targets.first().map_or_else(|| "default".into(), |first| first.namespace);
        let workloads: BTreeMap<_, _> =
            self.targets.iter().flat_map(|it| &it.workloads).map(|it| (it.id, it)).collect();
        let mut all = Target {
            name: String::new(),
            namespace,
            inventory: Some(Arc::clone(own.unwrap_or(inventory))),
            workloads: workloads.into_values().cloned().collect(),
            objects: Vec::new(),
            applied: Vec::new(),
            applied_unknowns: FxHashMap::default(),
            previous_applied: Vec::new(),
            offered_definitions: self.targets.first().map(|it| Arc::clone(&it.offered_definitions)).unwrap_or_default(),
            unread_source: None,
            previous: Vec::new(),
            issues: Vec::new(),
            unknowns: Vec::new(),
            earlier_work: None,
        };
        for target in &self.targets {
            let objects = target.objects.iter().cloned();
            if target.namespace == namespace {
                all.objects.extend(objects);
            } else {
                all.objects.extend(objects.map(|object| delivered::in_namespace(object, target.namespace)));
            }
            all.issues.extend(target.issues.iter().cloned());
            all.unknowns.extend(target.unknowns.iter().cloned());
        }
        all
    }
}

impl Cluster<'_> {
    /// By its name in reports, that of a target on it, or that of its inventory.
    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || self.now.targets.iter().any(|it| it.name == name) || self.has_inventory_file(name)
    }

    pub fn has_inventory_file(&self, name: &str) -> bool {
        self.inventory.files.iter().any(|file| std::path::Path::new(file).ends_with(name.trim_start_matches("./")))
    }
}
