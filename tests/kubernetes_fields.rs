//! Makes data/kubernetes-fields.txt, by recording what k8s-openapi's types ask a deserializer for.
//!
//! The program reads that table, so that users need not compile k8s-openapi.

#![allow(clippy::disallowed_methods)]

use std::any::type_name;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use k8s_openapi::Resource;
use k8s_openapi::api::{
    admissionregistration::v1 as admission, apps::v1 as apps, autoscaling, batch::v1 as batch,
    certificates::v1 as certificates, coordination::v1 as coordination, core::v1 as core, discovery::v1 as discovery,
    flowcontrol::v1 as flowcontrol, networking::v1 as networking, node::v1 as node, policy::v1 as policy,
    rbac::v1 as rbac, resource::v1 as devices, scheduling::v1 as scheduling, storage::v1 as storage,
};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1 as extensions;
use k8s_openapi::kube_aggregator::pkg::apis::apiregistration::v1 as registration;
use serde::de::value::{Error, StrDeserializer};
use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, Expected, MapAccess, SeqAccess, Visitor};

const HEADING: &str =
    "# The fields of Kubernetes' built-in kinds, from k8s-openapi. tests/kubernetes_fields.rs makes this file.\n";

#[test]
fn the_table_matches_k8s_openapi() {
    let made = table().to_text();
    if !made.lines().eq(include_str!("../data/kubernetes-fields.txt").lines()) {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("kubernetes-fields.txt");
        fs::write(&path, made).unwrap();
        panic!("the table is out of date: copy {} to data/", path.display());
    }
}

/// The commonest kinds come first, because the program searches them in order.
fn table() -> Table {
    let mut table = Table::default();
    table.add_kind::<apps::Deployment>();
    table.add_kind::<core::Service>();
    table.add_kind::<core::ConfigMap>();
    table.add_kind::<core::Pod>();
    table.add_kind::<admission::MutatingAdmissionPolicy>();
    table.add_kind::<admission::MutatingAdmissionPolicyBinding>();
    table.add_kind::<admission::MutatingWebhookConfiguration>();
    table.add_kind::<admission::ValidatingAdmissionPolicy>();
    table.add_kind::<admission::ValidatingAdmissionPolicyBinding>();
    table.add_kind::<admission::ValidatingWebhookConfiguration>();
    table.add_kind::<apps::ControllerRevision>();
    table.add_kind::<apps::DaemonSet>();
    table.add_kind::<apps::ReplicaSet>();
    table.add_kind::<apps::StatefulSet>();
    table.add_kind::<autoscaling::v1::HorizontalPodAutoscaler>();
    table.add_kind::<autoscaling::v2::HorizontalPodAutoscaler>();
    table.add_kind::<batch::CronJob>();
    table.add_kind::<batch::Job>();
    table.add_kind::<certificates::CertificateSigningRequest>();
    table.add_kind::<certificates::ClusterTrustBundle>();
    table.add_kind::<coordination::Lease>();
    table.add_kind::<core::Endpoints>();
    table.add_kind::<core::Event>();
    table.add_kind::<core::LimitRange>();
    table.add_kind::<core::Namespace>();
    table.add_kind::<core::Node>();
    table.add_kind::<core::PersistentVolume>();
    table.add_kind::<core::PersistentVolumeClaim>();
    table.add_kind::<core::PodTemplate>();
    table.add_kind::<core::ReplicationController>();
    table.add_kind::<core::ResourceQuota>();
    table.add_kind::<core::Secret>();
    table.add_kind::<core::ServiceAccount>();
    table.add_kind::<devices::DeviceClass>();
    table.add_kind::<devices::DeviceTaintRule>();
    table.add_kind::<devices::ResourceClaim>();
    table.add_kind::<devices::ResourceClaimTemplate>();
    table.add_kind::<devices::ResourceSlice>();
    table.add_kind::<discovery::EndpointSlice>();
    table.add_kind::<extensions::CustomResourceDefinition>();
    table.add_kind::<flowcontrol::FlowSchema>();
    table.add_kind::<flowcontrol::PriorityLevelConfiguration>();
    table.add_kind::<networking::IPAddress>();
    table.add_kind::<networking::Ingress>();
    table.add_kind::<networking::IngressClass>();
    table.add_kind::<networking::NetworkPolicy>();
    table.add_kind::<networking::ServiceCIDR>();
    table.add_kind::<node::RuntimeClass>();
    table.add_kind::<policy::PodDisruptionBudget>();
    table.add_kind::<rbac::ClusterRole>();
    table.add_kind::<rbac::ClusterRoleBinding>();
    table.add_kind::<rbac::Role>();
    table.add_kind::<rbac::RoleBinding>();
    table.add_kind::<registration::APIService>();
    table.add_kind::<scheduling::PriorityClass>();
    table.add_kind::<storage::CSIDriver>();
    table.add_kind::<storage::CSINode>();
    table.add_kind::<storage::CSIStorageCapacity>();
    table.add_kind::<storage::StorageClass>();
    table.add_kind::<storage::VolumeAttachment>();
    table.add_kind::<storage::VolumeAttributesClass>();
    table
}

#[derive(Default)]
struct Table {
    kinds: Vec<String>,
    /// The `key:type` pairs of each struct, by its path in k8s-openapi.
    structs: BTreeMap<String, Vec<String>>,
}

impl Table {
    fn add_kind<T: Resource + DeserializeOwned>(&mut self) {
        let mut field_type = String::new();
        T::deserialize(Probe { table: self, field_type: &mut field_type }).expect(T::KIND);
        self.kinds.push(format!("kind {} {} {field_type}\n", T::API_VERSION, T::KIND));
    }

    fn to_text(&self) -> String {
        let structs = self.structs.iter().map(|(path, members)| format!("struct {path} {}", members.join(" ")));
        let structs: String = structs.map(|line| line.trim_end().to_owned() + "\n").collect();
        [HEADING, &self.kinds.concat(), &structs].concat()
    }
}

/// Such as `core.v1.PodSpec`. The name alone is not unique.
fn path_of<T>(name: &str) -> String {
    let mut modules = type_name::<T>().rsplit("::").skip(2);
    let (version, group) = (modules.next().unwrap(), modules.next().unwrap());
    format!("{group}.{version}.{name}")
}

/// A deserializer that supplies a dummy value of whatever type is asked for, and records that type.
struct Probe<'a> {
    table: &'a mut Table,
    field_type: &'a mut String,
}

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        *self.field_type = "int-or-string".into();
        visitor.visit_str("0")
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        *self.field_type = "bool".into();
        visitor.visit_bool(false)
    }

    fn deserialize_i32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        *self.field_type = "int32".into();
        visitor.visit_i32(0)
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        *self.field_type = "int64".into();
        visitor.visit_i64(0)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if (&visitor as &dyn Expected).to_string().contains("base64") {
            *self.field_type = "bytes".into();
            return visitor.visit_str("");
        }
        *self.field_type = "string".into();
        visitor.visit_str("2000-01-01T00:00:00Z")
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Error> {
        *self.field_type = match name {
            "Quantity" => "quantity".into(),
            "Time" | "MicroTime" => "time".into(),
            _ => "any".into(),
        };
        visitor.visit_newtype_struct(Probe { table: &mut Table::default(), field_type: &mut String::new() })
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let mut item = String::new();
        let value = visitor.visit_seq(OneItem(Some(Probe { table: self.table, field_type: &mut item })));
        *self.field_type = format!("[]{item}");
        value
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let mut entry = [("", String::new())];
        let value = visitor.visit_map(Entries::new(self.table, &mut entry));
        *self.field_type = format!("{{}}{}", entry[0].1);
        value
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        // A schema holds schemas, without end.
        if name == "JSONSchemaProps" {
            *self.field_type = "any".into();
            return visitor.visit_map(Entries::new(self.table, &mut []));
        }
        let mut members: Vec<_> = keys.iter().map(|&key| (key, "string".to_owned())).collect();
        let value = visitor.visit_map(Entries::new(self.table, &mut members));
        let members = members.iter().map(|(key, field_type)| format!("{key}:{field_type}"));
        *self.field_type = path_of::<V::Value>(name);
        self.table.structs.insert(self.field_type.clone(), members.collect());
        value
    }

    serde::forward_to_deserialize_any! {
        i8 i16 u8 u16 u32 u64 f32 f64 char bytes byte_buf unit unit_struct tuple tuple_struct enum identifier ignored_any
    }
}

struct OneItem<'a>(Option<Probe<'a>>);

impl<'de> SeqAccess<'de> for OneItem<'_> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Error> {
        self.0.take().map(|probe| seed.deserialize(probe)).transpose()
    }
}

struct Entries<'a> {
    table: &'a mut Table,
    rest: std::slice::IterMut<'a, (&'static str, String)>,
    current: Option<&'a mut String>,
}

impl<'a> Entries<'a> {
    fn new(table: &'a mut Table, members: &'a mut [(&'static str, String)]) -> Self {
        Self { table, rest: members.iter_mut(), current: None }
    }
}

impl<'de> MapAccess<'de> for Entries<'_> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Error> {
        // `apiVersion` and `kind` are strings in every type, and some types accept only their own values there.
        let Some((key, field_type)) = self.rest.find(|(key, _)| !matches!(*key, "apiVersion" | "kind")) else {
            return Ok(None);
        };
        self.current = Some(field_type);
        seed.deserialize(StrDeserializer::new(key)).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Error> {
        seed.deserialize(Probe { table: self.table, field_type: self.current.take().unwrap() })
    }
}
