//! Where a workload's manifest states what an issue is about.

use std::cmp::Reverse;

use crate::kube::{ContainerRole, HOSTNAME, HostPort, Pod, Quantity, REQUIRED, Sym, Workload};
use crate::syntax::Location;
use crate::syntax::order::Order;
use crate::syntax::yaml::Field;

/// The amounts that make up the pod's request for a resource. The largest comes first.
pub fn requests(workload: &Workload, resource: Sym) -> Vec<Field<'_>> {
    fn stated(resources: Field<'_>, resource: Sym) -> Option<Field<'_>> {
        ["requests", "limits"].into_iter().map(|list| resources.get(list).get(&resource)).find(|field| field.exists())
    }
    let spec = workload.pod_spec();
    let containers = Pod::container_fields(spec).map(|(container, _)| container.get("resources"));
    let mut fields: Vec<Field<'_>> = containers.filter_map(|resources| stated(resources, resource)).collect();
    if fields.is_empty() || spec.at("resources.requests").get(&resource).exists() {
        fields = Vec::from_iter(stated(spec.get("resources"), resource));
    }
    fields.order_by_key(|&field| Reverse(Quantity::read(field)));
    fields
}

/// Where the workload asks for most of the resource.
pub fn request(workload: &Workload, resource: Sym) -> Location {
    match requests(workload, resource).first() {
        Some(field) => field.location(),
        None => workload.pod_spec().get("containers").item(0).get("resources").key_location(),
    }
}

pub fn host_port(workload: &Workload, port: &HostPort) -> Location {
    let lasting = Pod::container_fields(workload.pod_spec()).filter(|(_, role)| *role != ContainerRole::Init);
    let mut ports = lasting.flat_map(|(container, _)| container.get("ports").items());
    match ports.find(|&field| HostPort::read(field, workload.pod.host_network) == Some(*port)) {
        Some(field) => field.get("hostPort").if_set().unwrap_or(field.get("containerPort")).location(),
        None => workload.object.name_location(),
    }
}

pub fn node_terms(workload: &Workload) -> Field<'_> {
    workload.pod_spec().at("affinity.nodeAffinity").get(REQUIRED).get("nodeSelectorTerms")
}

pub fn affinity_terms(workload: &Workload) -> Field<'_> {
    workload.pod_spec().at("affinity.podAffinity").get(REQUIRED)
}

pub fn anti_affinity_terms(workload: &Workload) -> Field<'_> {
    workload.pod_spec().at("affinity.podAntiAffinity").get(REQUIRED)
}

/// The required terms of both kinds.
pub fn pod_terms(workload: &Workload) -> impl Iterator<Item = Field<'_>> {
    affinity_terms(workload).items().chain(anti_affinity_terms(workload).items())
}

/// Where the pod asks for a node label.
pub fn node_label(workload: &Workload, key: Sym) -> Option<Location> {
    let spec = workload.pod_spec();
    let required = node_terms(workload).items().flat_map(|term| term.get("matchExpressions").items());
    let topologies = spec.get("topologySpreadConstraints").items().chain(pod_terms(workload));
    let mut keys = required.map(|item| item.get("key")).chain(topologies.map(|item| item.get("topologyKey")));
    let mut field = spec.get("nodeSelector").get(&key).if_set().or_else(|| keys.find(|field| field.text() == key));
    if key == HOSTNAME {
        field = field.or(spec.get("nodeName").if_set());
    }
    field.map(Field::location)
}
