//! Custom resources whose operators make pods.

mod containers;
mod entry;
mod merge;
mod parts;
mod path;
mod prometheus;
mod references;
mod scope;
mod spark;
mod synthetic;
mod template;
mod train_job;
mod unlisted;

use std::sync::LazyLock;

pub use entry::OperatorEntry;
pub use references::References;
pub use unlisted::holds_pods;

use crate::kube::{Object, Sym, Workload};

static BUILT_IN: LazyLock<Vec<OperatorEntry>> = LazyLock::new(|| {
    let read = |text| {
        let mut table: serde_yaml::Value = serde_yaml::from_str(text).expect("the table is YAML");
        table.apply_merge().and_then(|()| serde_yaml::from_value::<Vec<_>>(table)).expect("the table is valid")
    };
    TABLES.into_iter().flat_map(read).collect()
});

pub const TABLES: [&str; 3] =
    [include_str!("table/batch.yaml"), include_str!("table/serving.yaml"), include_str!("table/stateful.yaml")];

/// The workloads that an operator would make, by the built-in table and with no other object known.
pub fn workloads_alone(object: &Object, namespace: Sym) -> Vec<Workload> {
    workloads(object, &[], &References::default(), namespace)
}

/// The workloads that an operator would make. Entries of the configuration replace built-in ones.
pub fn workloads(
    object: &Object,
    configured: &[OperatorEntry],
    references: &References<'_>,
    namespace: Sym,
) -> Vec<Workload> {
    if !may_be_operated(object) {
        return Vec::new();
    }
    let is_configured = configured.iter().any(|entry| entry.is_for(object));
    let table = if is_configured { configured } else { &BUILT_IN };
    let entries: Vec<&OperatorEntry> = table.iter().filter(|entry| entry.is_for(object)).collect();
    if entries.is_empty() {
        return Vec::new();
    }
    let mut completed = references.complete(object, namespace);
    if is_configured {
        completed.unknown = None;
    }
    parts::workloads(&entries, &completed, references, namespace)
}

pub fn may_be_operated(object: &Object) -> bool {
    entry::group_of(object).contains('.')
}

pub fn is_custom(object: &Object) -> bool {
    crate::kube::is_custom_group(object.group())
}
