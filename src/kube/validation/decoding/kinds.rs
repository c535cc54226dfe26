//! The type of each built-in kind, read from a table that tests/kubernetes_fields.rs makes from k8s-openapi.

use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use super::pointers;
use super::schema::{FieldType, StructField, StructType};
use crate::kube::validation::releases;

const TABLE: &str = include_str!("../../../../data/kubernetes-fields.txt");

struct KindType {
    api_version: &'static str,
    kind: &'static str,
    /// Such as `apps.v1.Deployment`.
    path: &'static str,
    read: OnceLock<FieldType>,
}

static KINDS: LazyLock<Vec<KindType>> = LazyLock::new(|| {
    let kind_type = |row: &'static str| {
        let mut words = row.split(' ');
        Some(KindType { api_version: words.next()?, kind: words.next()?, path: words.next()?, read: OnceLock::new() })
    };
    rows("kind ").filter_map(kind_type).collect()
});

/// The `key:type` pairs of each struct, by its path.
static STRUCTS: LazyLock<FxHashMap<&str, &str>> =
    LazyLock::new(|| rows("struct ").map(|row| row.split_once(' ').unwrap_or((row, ""))).collect());

/// `None` for a version whose types are not built in.
pub fn type_of(api_version: &str, kind: &str) -> Option<&'static FieldType> {
    let known = KINDS.iter().find(|known| known.kind == kind && known.api_version == api_version)?;
    Some(known.read.get_or_init(|| read_type(known.path)))
}

fn rows(prefix: &str) -> impl Iterator<Item = &'static str> {
    TABLE.lines().filter_map(move |line| line.strip_prefix(prefix))
}

fn read_type(text: &'static str) -> FieldType {
    if let Some(item) = text.strip_prefix("[]") {
        return FieldType::List(Box::new(read_type(item)));
    }
    if let Some(value) = text.strip_prefix("{}") {
        return FieldType::Map(Box::new(read_type(value)));
    }
    match text {
        "any" => FieldType::Any,
        "bool" => FieldType::Bool,
        "int32" => FieldType::Int32,
        "int64" => FieldType::Int64,
        "string" => FieldType::Str,
        "bytes" => FieldType::Bytes,
        "int-or-string" => FieldType::IntOrStr,
        "quantity" => FieldType::Quantity,
        "time" => FieldType::Time,
        path => FieldType::Struct(read_struct(path)),
    }
}

fn read_struct(path: &'static str) -> StructType {
    let name = path.rsplit_once('.').map_or(path, |(_, name)| name);
    let member = |(key, field_type)| StructField {
        key,
        field_type: read_type(field_type),
        history: releases::history(name, key),
        refuses_empty: pointers::refuses_empty(name, key),
    };
    StructType { name, members: STRUCTS[path].split(' ').filter_map(|pair| pair.split_once(':')).map(member).collect() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kube::ApiResource;

    fn at(kind: &str, path: &str) -> &'static FieldType {
        let step =
            |field_type: &'static FieldType, key| &field_type.as_struct().unwrap().member(key).unwrap().field_type;
        path.split('.').fold(type_of(ApiResource::named(kind).unwrap().api_version, kind).expect(kind), step)
    }

    #[test]
    fn every_row_can_be_read() {
        assert!(KINDS.iter().all(|known| read_type(known.path).as_struct().is_some_and(|it| it.name == known.kind)));
    }

    #[test]
    fn the_table_has_every_built_in_kind() {
        for resource in ApiResource::built_in().filter(|resource| resource.kind != "PodSecurityPolicy") {
            assert!(matches!(at(resource.kind, "metadata.creationTimestamp"), FieldType::Time), "{}", resource.kind);
        }
        assert!(matches!(at("Deployment", "spec.replicas"), FieldType::Int32));
        assert!(matches!(at("Pod", "spec.containers.livenessProbe.httpGet.port"), FieldType::IntOrStr));
        assert!(
            matches!(at("Pod", "spec.overhead"), FieldType::Map(amount) if matches!(**amount, FieldType::Quantity))
        );
        assert!(matches!(at("Secret", "data"), FieldType::Map(value) if matches!(**value, FieldType::Bytes)));
        assert!(matches!(at("CustomResourceDefinition", "spec.versions.schema.openAPIV3Schema"), FieldType::Any));
    }
}
