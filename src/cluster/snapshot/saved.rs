//! A snapshot of objects that were saved to files.

use std::sync::Arc;

use super::definitions::{self, WantedDefinitions};
use super::kinds::KINDS;
use super::{Export, autoscaler, cut, parameters};
use crate::cluster::autoscaling::STATUS_NAME;
use crate::kube::{Object, Unpacked};
use crate::syntax::order::Order;
use crate::syntax::yaml::{self, Field};
use crate::syntax::{Error, Location, SourceFile};

/// `complete` says that the files list every object of every kind that a snapshot keeps.
pub fn read(files: &[Arc<SourceFile>], complete: bool, wanted: &WantedDefinitions) -> Result<Export, Error> {
    let mut snapshot = Export::default();
    let mut others = Vec::new();
    for file in files {
        let broken = |span, label: String| Error::new("the dump is broken").at(Location::new(file, span), label);
        for document in yaml::parse(file.text()) {
            for unpacked in Object::unpack(file, document.map_err(|error| broken(error.span, error.message))?) {
                match unpacked {
                    Unpacked::Object(object) if object.is(definitions::KIND) => {
                        snapshot.objects.extend(wanted.keep(object.tree.to_json()))
                    }
                    Unpacked::Object(object) => add(&object, &mut snapshot, &mut others),
                    Unpacked::Other(tree) => {
                        if let Some(stray) = Field::root(file, &tree).if_set() {
                            return Err(broken(stray.key_span(), "this is not a Kubernetes object".to_owned()));
                        }
                    }
                }
            }
        }
    }
    let wanted = parameters::wanted(&snapshot.objects);
    others.retain(|object| wanted.iter().any(|wanted| wanted.takes(object)));
    snapshot.objects.extend(others.into_iter().map(cut::parameter));
    if snapshot.objects.is_empty() {
        return Err(Error::new("the dump holds no object that bears on scheduling"));
    }
    if complete {
        let mut kinds: Vec<&str> = KINDS.iter().map(|kind| kind.name).collect();
        kinds.order();
        kinds.dedup();
        // An earlier snapshot says itself what it has, and may lack kinds that were added since.
        snapshot.header.entry("complete").or_insert(kinds.into());
    }
    Ok(snapshot)
}

fn add(object: &Object, snapshot: &mut Export, others: &mut Vec<serde_json::Value>) {
    let mut json = object.tree.to_json();
    let Some(entries) = json.as_object_mut() else { return };
    entries.insert("apiVersion".to_owned(), object.api_version.as_str().into());
    entries.insert("kind".to_owned(), object.kind.as_str().into());
    match (object.group(), object.kind.as_str()) {
        ("", "ConfigMap") if object.name_field().text() == STATUS_NAME => {
            snapshot.objects.extend(autoscaler::status(&json))
        }
        ("kschedlint", "Inventory") if snapshot.header.is_empty() => snapshot.header = std::mem::take(entries),
        ("kschedlint", _) => snapshot.objects.push(json),
        (_, "KubeSchedulerConfiguration") => {
            entries.retain(|key, _| matches!(key.as_str(), "apiVersion" | "kind" | "profiles" | "extenders"));
            let extenders = entries.get_mut("extenders").and_then(|list| list.as_array_mut()).into_iter().flatten();
            extenders
                .filter_map(|extender| extender.as_object_mut())
                .for_each(|fields| fields.retain(|key, _| key != "tlsConfig"));
            snapshot.objects.push(json);
        }
        (group, name) => match KINDS.iter().find(|kind| (kind.group, kind.name) == (group, name)) {
            Some(kind) => snapshot.objects.extend(cut::object(kind, json)),
            None => others.push(json),
        },
    }
}
