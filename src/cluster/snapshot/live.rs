//! A snapshot of a running cluster.

use rayon::prelude::*;
use serde_json::{Value, json};

use super::definitions::{self, WantedDefinitions};
use super::kinds::{KINDS, Kind};
use super::parameters::{self, ParameterKind};
use super::{Export, autoscaler, cut};
use crate::kube::Version;
use crate::syntax::Error;
use crate::syntax::order::Order;

/// Read-only requests to an API server.
pub trait ApiServer: Sync {
    fn get(&self, path: &str) -> Result<Reply<Value>, Error>;

    /// Lists a resource page by page. Only what `keep` makes of each item stays in memory.
    fn list(&self, path: &str, keep: impl Fn(Value) -> Option<Value>) -> Result<Reply<Vec<Value>>, Error>;
}

pub enum Reply<T> {
    Got(T),
    Forbidden,
    /// The server has no such kind, or not in this version.
    NotServed,
}

pub fn read(server: &impl ApiServer, wanted: &WantedDefinitions) -> Result<Export, Error> {
    let mut snapshot = Export::default();
    // Alone, so that a sign-in happens once.
    if let Reply::Got(about) = server.get("/version")?
        && let Some(version) = about["gitVersion"].as_str().and_then(Version::parse)
    {
        snapshot.header.insert("kubernetes".to_owned(), json!(version.to_string()));
    }
    let replies: Vec<_> = KINDS.par_iter().map(|kind| list(server, kind)).collect::<Result<_, _>>()?;
    let mut complete = Vec::new();
    for (kind, reply) in KINDS.iter().zip(replies) {
        match reply {
            Reply::Got(objects) => {
                complete.push(kind.name);
                snapshot.objects.extend(objects);
            }
            Reply::Forbidden => snapshot.forbidden.push(kind.name.to_owned()),
            Reply::NotServed => {}
        }
    }
    if !complete.contains(&"Node") {
        let nothing = Error::new("the cluster does not let you list its nodes, and an inventory needs them");
        return Err(nothing.help("ask for the right to list nodes and pods; docs/snapshot.md has the whole role"));
    }
    // Several projects have a kind PodGroup.
    complete.retain(|name| !snapshot.forbidden.iter().any(|forbidden| forbidden == name));
    complete.order();
    complete.dedup();
    snapshot.header.insert("complete".to_owned(), json!(complete));
    for path in autoscaler::status_paths(&snapshot.objects) {
        match server.get(&path)? {
            Reply::Got(object) => snapshot.objects.extend(autoscaler::status(&object)),
            Reply::Forbidden => snapshot.forbidden.push("the cluster autoscaler's status".to_owned()),
            Reply::NotServed => {}
        }
    }
    snapshot.forbidden.dedup();
    if wanted.groups.is_some() {
        match server
            .list(&format!("{}/customresourcedefinitions", root(definitions::API_VERSION)), |it| wanted.keep(it))?
        {
            Reply::Got(objects) => snapshot.objects.extend(objects),
            Reply::Forbidden => snapshot.forbidden.push(definitions::KIND.to_owned()),
            Reply::NotServed => {}
        }
    }
    for wanted in parameters::wanted(&snapshot.objects) {
        match list_parameters(server, &wanted)? {
            Reply::Got(objects) => snapshot.objects.extend(objects),
            Reply::Forbidden => snapshot.forbidden.push(wanted.kind),
            Reply::NotServed => {}
        }
    }
    Ok(snapshot)
}

fn root(api_version: &str) -> String {
    format!("/{}/{api_version}", if api_version.contains('/') { "apis" } else { "api" })
}

/// The items of a list of a built-in kind name neither.
fn with_type(mut item: Value, api_version: &str, kind: &str) -> Value {
    (item["apiVersion"], item["kind"]) = (json!(api_version), json!(kind));
    item
}

fn list(server: &impl ApiServer, kind: &Kind) -> Result<Reply<Vec<Value>>, Error> {
    for version in kind.versions {
        let api_version = kind.api_version(version);
        let keep = |item| cut::object(kind, with_type(item, &api_version, kind.name));
        match server.list(&format!("{}/{}", root(&api_version), kind.resource), keep)? {
            Reply::NotServed => {}
            // Access is checked before existence, so ask whether there is anything to miss.
            Reply::Forbidden if !is_served(server, &api_version, kind)? => {}
            reply => return Ok(reply),
        }
    }
    Ok(Reply::NotServed)
}

fn is_served(server: &impl ApiServer, api_version: &str, kind: &Kind) -> Result<bool, Error> {
    Ok(match server.get(&root(api_version))? {
        Reply::Got(served) => {
            served["resources"].as_array().is_none_or(|all| all.iter().any(|it| it["name"] == kind.resource))
        }
        Reply::Forbidden => true,
        Reply::NotServed => false,
    })
}

fn list_parameters(server: &impl ApiServer, wanted: &ParameterKind) -> Result<Reply<Vec<Value>>, Error> {
    let root = root(&wanted.api_version);
    let served = match server.get(&root)? {
        Reply::Got(served) => served,
        Reply::Forbidden => return Ok(Reply::Forbidden),
        Reply::NotServed => return Ok(Reply::NotServed),
    };
    let of_kind =
        served["resources"].as_array().into_iter().flatten().filter(|resource| resource["kind"] == wanted.kind);
    let Some(resource) = of_kind.filter_map(|resource| resource["name"].as_str()).find(|name| !name.contains('/'))
    else {
        return Ok(Reply::NotServed);
    };
    let keep = |item| Some(with_type(item, &wanted.api_version, &wanted.kind)).filter(|item| wanted.takes(item));
    server.list(&format!("{root}/{resource}"), |item| keep(item).map(cut::parameter))
}
