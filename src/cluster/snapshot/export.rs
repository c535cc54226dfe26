//! The objects of a snapshot, and the file that they are written to.

use serde_json::{Map, Value, json};

use super::kinds;
use crate::cluster::API_VERSION;
use crate::syntax::order::Order;
use crate::syntax::yaml::write;

#[derive(Default)]
pub struct Export {
    /// The fields of the short form.
    pub(super) header: Map<String, Value>,
    pub(super) objects: Vec<Value>,
    /// Kinds that could not be listed.
    pub forbidden: Vec<String>,
}

pub fn name_of(object: &Value) -> &str {
    object["metadata"]["name"].as_str().unwrap_or_default()
}

impl Export {
    pub fn count(&self, kind: &str) -> usize {
        self.objects.iter().filter(|object| object["kind"] == kind).count()
    }

    pub fn into_yaml(self) -> String {
        let mut text = "# Written by `kschedlint snapshot`.\n".to_owned();
        if !self.forbidden.is_empty() {
            let kinds: String = self.forbidden.join(", ").replace(char::is_control, "");
            text += &format!("# Forbidden to list, and so unknown: {kinds}\n");
        }
        for (index, document) in self.into_documents().iter().enumerate() {
            text += if index == 0 { "" } else { "---\n" };
            write::document(document, &mut text);
        }
        text
    }

    pub fn into_json(self) -> String {
        format!("{:#}\n", json!({"apiVersion": "v1", "kind": "List", "items": self.into_documents()}))
    }

    fn into_documents(mut self) -> Vec<Value> {
        self.objects.order_by_cached_key(|object| {
            let kind = object["kind"].as_str().unwrap_or_default();
            let rank = kinds::KINDS.iter().position(|known| known.name == kind).unwrap_or(usize::MAX);
            let namespace = object["metadata"]["namespace"].as_str().unwrap_or_default();
            (rank, [kind, namespace, name_of(object)].map(str::to_owned))
        });
        let mut header: Map<_, _> = [("apiVersion", API_VERSION), ("kind", "Inventory")]
            .into_iter()
            .map(|(key, text)| (key.to_owned(), json!(text)))
            .collect();
        header.extend(self.header);
        std::iter::once(header.into()).chain(self.objects).collect()
    }
}
