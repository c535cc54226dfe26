//! An object that makes no pods, as a validating policy sees it.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::kept::{MAY_STAY, keep_live_fields};
use super::server_fields::{SERVER_SET, add_tracking_id, complete_metadata, unknown_status};
use crate::kube::admission::context::AdmissionContext;
use crate::kube::cel::{CelValue, Missing};
use crate::kube::custom::{self, Definition};
use crate::kube::{AppliedObject, Merge, NAMESPACE_NAME, Object, OldSource, Quantity, ResourceScope, defaults};

const RBAC: &str = "rbac.authorization.k8s.io";
/// Every default of these kinds is known. In any other, a field that is absent may get one.
const WITH_KNOWN_DEFAULTS: &str = "ClusterRole ClusterRoleBinding ConfigMap CSIStorageCapacity Endpoints EndpointSlice \
    HorizontalPodAutoscaler Ingress Lease Namespace NetworkPolicy PersistentVolumeClaim PodDisruptionBudget PodTemplate \
    PriorityClass ResourceQuota Role RoleBinding RuntimeClass Secret Service ServiceAccount StorageClass";
const WITH_STATUS: &str =
    "HorizontalPodAutoscaler Ingress Namespace PersistentVolumeClaim PodDisruptionBudget ResourceQuota Service";

pub fn other_object(
    applied: &AppliedObject,
    definition: Option<Definition<'_>>,
    scope: Option<ResourceScope>,
    is_update: bool,
    context: &AdmissionContext<'_>,
) -> CelValue {
    let (kind, is_built_in) =
        (applied.id.kind.as_str(), applied.id.group_kind().resource().is_some_and(|it| it.is_built_in()));
    let stored = definition.and_then(|definition| custom::stored_object(applied, definition));
    let knows_defaults = stored.is_some() || is_built_in && WITH_KNOWN_DEFAULTS.split(' ').any(|known| known == kind);
    let mut object = stored.unwrap_or_else(|| {
        let mut object = CelValue::read(applied.object.root(), true);
        object.hide_placeholders(&applied.object.unfilled_spans());
        object
    });
    if is_built_in {
        defaults::encode(&mut object);
        defaults::default_object(kind, &mut object);
        complete(kind, &mut object, context);
    }
    object.set("apiVersion", applied.object.api_version);
    object.set("kind", applied.object.kind);

    let mut metadata = object.get("metadata").clone();
    if !knows_defaults || applied.method.may_be_patch {
        open(&mut object, "a default that the API server may fill in");
    }
    defaults::encode(&mut metadata);
    complete_metadata(&mut metadata, applied.id.namespace);
    match scope {
        Some(ResourceScope::Namespaced) => {}
        Some(ResourceScope::Cluster) => metadata.remove("namespace"),
        None => metadata.set("namespace", CelValue::unknown("whether this kind has namespaces")),
    }
    if is_built_in || is_update {
        metadata.set("generation", CelValue::unknown(SERVER_SET));
    }
    if is_update {
        metadata.set("resourceVersion", CelValue::unknown(SERVER_SET));
    }
    if applied.method.merge == Merge::ClientSide {
        metadata
            .section("annotations")
            .set("kubectl.kubernetes.io/last-applied-configuration", CelValue::unknown(SERVER_SET));
    }
    if applied.method.adds_tracking_id {
        add_tracking_id(&mut metadata);
    }
    if applied.method.may_be_patch {
        open(&mut metadata, "the rest of the object that this patches");
    }
    object.set("metadata", metadata);
    if let Some(old) = context.store.old_state(applied.id) {
        keep_live_fields(&mut object, &applied.object, old, applied.method.merge, false);
        // What an inventory lists of a Namespace is taken to be whole.
        if old.source == OldSource::PartialDump && applied.method.merge != Merge::Replace && kind != "Namespace" {
            open(&mut object, MAY_STAY);
        }
    }
    object
}

/// Makes every field that is absent unknown.
fn open(value: &mut CelValue, what: &'static str) {
    *value = std::mem::replace(value, CelValue::NULL).with_missing(Missing::Unknown(what));
    value.children().into_iter().for_each(|child| open(child, what));
}

/// What the server and its mutating plugins add, beyond what `default_object` does.
fn complete(kind: &str, object: &mut CelValue, context: &AdmissionContext<'_>) {
    let unknown = || CelValue::unknown(SERVER_SET);
    if WITH_STATUS.split(' ').any(|known| known == kind) {
        object.section("spec");
        object.set("status", unknown_status());
    }
    for path in ["spec.ports.*", "spec.ingress|egress.*.ports.*", "subsets.*.ports.*", "ports.*"] {
        object.select(path).into_iter().for_each(|port| _ = port.fill("protocol", "TCP"));
    }
    match kind {
        "ClusterRole" | "Role" if object.get("rules").is_null() => object.set("rules", unknown()),
        "ClusterRoleBinding" | "RoleBinding" => {
            let subjects = object.select("subjects.*").into_iter();
            let of_rbac = subjects.filter(|subject| matches!(subject.get("kind").as_str(), Some("User" | "Group")));
            of_rbac.for_each(|subject| _ = subject.fill("apiGroup", RBAC));
        }
        "EndpointSlice" => {
            object.select("ports.*").into_iter().for_each(|port| _ = port.fill("name", ""));
            object.select("endpoints.*").into_iter().for_each(|endpoint| _ = endpoint.section("conditions"));
        }
        "HorizontalPodAutoscaler" => {
            let spec = object.section("spec");
            spec.fill("minReplicas", 1);
            spec.fill("metrics", unknown());
            spec.select("behavior").into_iter().for_each(|behavior| open(behavior, SERVER_SET));
        }
        "Ingress" => {
            let is_default = |class: &Object| {
                class.at("metadata.annotations").get("ingressclass.kubernetes.io/is-default-class").text() == "true"
            };
            let may_have_default = !context.store.is_complete("IngressClass")
                || context.store.all("IngressClass").any(|(_, class)| is_default(class) || !class.is_full_dump());
            if may_have_default
                && object.get("metadata").get("annotations").get("kubernetes.io/ingress.class").is_null()
            {
                object.section("spec").fill("ingressClassName", CelValue::unknown("the default IngressClass"));
            }
        }
        "Namespace" => {
            let name = object.get("metadata").get("name").clone();
            object.section("metadata").section("labels").set(NAMESPACE_NAME, name);
            object.section("spec").set("finalizers", unknown());
        }
        "NetworkPolicy" => {
            let spec = object.section("spec");
            let types = if spec.get("egress").is_null() { &["Ingress"][..] } else { &["Ingress", "Egress"] };
            spec.fill("policyTypes", types.iter().map(|&name| name.into()).collect::<Vec<_>>());
            spec.section("podSelector");
        }
        "PersistentVolumeClaim" => {
            object.section("metadata").set("finalizers", unknown());
            match context.store.default_storage_class() {
                Some(class) => _ = object.section("spec").fill("storageClassName", class),
                None if context.store.is_complete("StorageClass") => {}
                None => {
                    _ = object.section("spec").fill("storageClassName", CelValue::unknown("the default StorageClass"))
                }
            }
        }
        "PodTemplate" => defaults::default_template(object.section("template")),
        "ResourceQuota" => object.select("spec.hard.*").into_iter().for_each(respell),
        "Secret" => encode_string_data(object),
        "Service" => complete_service(object.section("spec")),
        _ => {}
    }
}

fn respell(amount: &mut CelValue) {
    let text = amount.as_str().map_or_else(|| amount.to_json().to_string(), str::to_owned);
    if let Some(quantity) = Quantity::parse(&text) {
        *amount = CelValue::from(quantity.canonical(&text)).at(amount.origin);
    }
}

fn encode_string_data(secret: &mut CelValue) {
    let plain = secret.get("stringData").clone();
    secret.remove("stringData");
    if plain.entries().is_empty() && plain.holds_unknown() {
        return secret.set("data", plain);
    }
    for (key, value) in plain.entries() {
        let encoded = value.as_str().map_or(value.clone(), |text| CelValue::from(BASE64_STANDARD.encode(text)));
        secret.section("data").set(key.as_str().unwrap_or_default(), encoded.at(value.origin));
    }
}

/// Addresses and node ports are allocated before policies run.
fn complete_service(spec: &mut CelValue) {
    let (unknown, kind) = (|| CelValue::unknown(SERVER_SET), spec.get("type").as_str().unwrap_or_default().to_owned());
    if spec.fill("sessionAffinity", "None").as_str() == Some("ClientIP") {
        spec.section("sessionAffinityConfig").section("clientIP").fill("timeoutSeconds", 10_800);
    }
    let is_exposed = matches!(kind.as_str(), "NodePort" | "LoadBalancer");
    let allocates =
        kind == "LoadBalancer" && spec.fill("allocateLoadBalancerNodePorts", true).is_true() || kind == "NodePort";
    for port in spec.select("ports.*") {
        port.fill("targetPort", port.get("port").clone());
        if allocates {
            port.fill("nodePort", unknown());
        }
    }
    if kind == "ExternalName" {
        return;
    }
    spec.fill("internalTrafficPolicy", "Cluster");
    for key in ["clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"] {
        spec.fill(key, unknown());
    }
    if is_exposed || !spec.get("externalIPs").is_null() {
        let is_local = spec.fill("externalTrafficPolicy", "Cluster").as_str() == Some("Local");
        if is_local && kind == "LoadBalancer" {
            spec.fill("healthCheckNodePort", unknown());
        }
    }
}
