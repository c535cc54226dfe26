//! Splits what a target deploys by the cluster that it goes to.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::follow::FollowedTarget;
use super::read::SourceReader;
use super::source::{LoadedSource, LoadedTarget};
use crate::analysis::Unknown;
use crate::project::gitops::Delivery;
use crate::syntax::Error;

/// One target for each cluster, of which the first is the cluster that the deploy tool runs in.
pub fn split(followed: FollowedTarget, reader: &mut SourceReader<'_>) -> Result<Vec<LoadedTarget>, Error> {
    let FollowedTarget { target: mut home, unread, .. } = followed;
    let mut others: BTreeMap<String, Vec<LoadedSource>> = BTreeMap::new();
    for source in std::mem::take(&mut home.sources) {
        match source.destination() {
            Some(name) => others.entry(name.clone()).or_default().push(source),
            None => home.sources.push(source),
        }
    }
    // If everything goes to one cluster, the inventory is most likely of that one.
    let is_only = others.len() == 1 && !home.has_pods() && unread.iter().all(|(it, _)| it.destination.is_some());
    let mut targets = Vec::new();
    for (name, sources) in others {
        let mut target = LoadedTarget { sources, ..home.without_sources() };
        let configured =
            reader.config.destinations.iter().find(|known| known.name == name && !known.inventories.is_empty());
        if let Some(configured) = configured {
            target.settings.inventories.clone_from(&configured.inventories);
            target.inventory = reader.inventories.of(&target.settings, &reader.workspace.base)?;
        } else if !is_only {
            target.inventory = None;
        } else if !home.states_inventory {
            target.unknowns.push(Unknown::Destination(name.as_str().into()));
        }
        if is_only {
            target.sources.splice(..0, std::mem::take(&mut home.sources));
        } else {
            target.name = if home.name == "default" { name.clone() } else { format!("{}: {name}", home.name) };
        }
        add_unread(&mut target, &unread, Some(&name));
        targets.push(target);
    }
    add_unread(&mut home, &unread, None);

    targets.insert(0, home);
    Ok(targets)
}

/// A source that was not read may supply what the others lack.
fn add_unread(target: &mut LoadedTarget, unread: &[(Arc<Delivery>, Option<String>)], destination: Option<&String>) {
    let failed = target.sources.iter().filter(|source| matches!(source.rendering, Some(Err(_))));
    let all = unread.iter().map(|(delivery, _)| delivery).chain(failed.filter_map(|source| source.delivery.as_ref()));
    for delivery in all.filter(|delivery| delivery.destination.as_ref() == destination) {
        let source = delivery.by.short().into();
        let namespace = if delivery.may_deploy_anywhere { None } else { delivery.namespace };
        target.unknowns.push(Unknown::UnreadSource { source, location: delivery.location.clone(), namespace });
        target.created_namespaces.extend(delivery.created_namespace.clone());
    }
    for (remote, location) in target.sources.iter().filter_map(LoadedSource::rendered).flat_map(|it| &it.missing) {
        let source = remote.to_string().into();
        target.unknowns.push(Unknown::UnreadSource { source, location: location.clone(), namespace: None });
    }
}
