//! Splits a cluster in which two deployers yield the same workload, as those of two environments do.
//!
//! Each version is checked in a target of its own, beside the rest of the cluster.

use rustc_hash::FxHashMap;

use super::source::{LoadedSource, LoadedTarget};
use crate::kube::{Controller, Object, ObjectKey};

/// The workloads of some sources, each with its object and its deployer's fingerprint.
type Declared<'a> = FxHashMap<ObjectKey, (&'a Object, u64)>;

pub fn split(whole: LoadedTarget) -> Vec<LoadedTarget> {
    let mut layers: Vec<(Declared<'_>, Vec<&LoadedSource>)> = vec![Default::default()];
    for source in &whole.sources {
        let own = declared(source, &whole);
        let free = layers.iter().position(|(others, _)| !clash(&own, others));
        if free.is_none() {
            layers.push(Default::default());
        }
        let index = free.unwrap_or(layers.len() - 1);
        layers[index].0.extend(own);
        layers[index].1.push(source);
    }
    if layers.len() == 1 {
        return vec![whole];
    }
    let mut targets = Vec::new();
    for (index, (workloads, sources)) in layers.iter().enumerate() {
        let mut target =
            LoadedTarget { created_namespaces: whole.created_namespaces.clone(), ..whole.without_sources() };
        if index > 0 {
            target.name = sources[0].delivery.as_ref().map(|it| it.by.short()).unwrap_or_default();
            if whole.name != "default" {
                target.name = format!("{}: {}", whole.name, target.name);
            }
            let rest = layers[0].1.iter().filter(|source| !clash(&declared(source, &whole), workloads));
            target.sources.extend(rest.map(|&source| LoadedSource { is_reported: false, ..source.clone() }));
        }
        target.sources.extend(sources.iter().map(|&source| source.clone()));
        targets.push(target);
    }
    targets
}

fn declared<'a>(source: &'a LoadedSource, target: &LoadedTarget) -> Declared<'a> {
    let Some(delivery) = &source.delivery else { return Declared::default() };
    let namespace = source.namespace(&target.settings);
    let workloads = source.objects().filter(|it| Controller::of(it).is_some() && it.at("metadata.name").is_set());
    workloads.map(|object| (object.id(namespace), (&**object, delivery.fingerprint))).collect()
}

/// A file that two deployers apply as it is makes no clash.
fn clash(ours: &Declared<'_>, theirs: &Declared<'_>) -> bool {
    ours.iter().any(|(id, &(object, deployer))| {
        theirs.get(id).is_some_and(|&(other, by)| by != deployer && !std::ptr::eq(object, other))
    })
}
