//! The clouds' instance types, and what a node of each offers. NOTICE credits the sources of the tables.

mod allocatable;
pub(super) mod azure_vm;
mod definition;
pub(super) mod ec2;
pub(super) mod gce;
mod prices;
mod table;

pub use self::definition::{Catalog, NodeClassKind, WellKnownLabel};
pub use self::prices::PriceList;
use crate::cluster::instance_type::{ARCH, INSTANCE_TYPE, InstanceType, type_of};
use crate::cluster::node_settings::NodeSettings;
use crate::cluster::price::Price;
use crate::kube::{Labels, Node, NodeSource, Quantity, Resources, Sym};
use crate::syntax::Span;
use crate::syntax::order::Order;

static CATALOGS: [&Catalog; 3] = [&ec2::CATALOG, &gce::CATALOG, &azure_vm::CATALOG];

fn catalog_of(name: &str) -> Option<&'static Catalog> {
    CATALOGS.into_iter().find(|catalog| (catalog.is_own_name)(name))
}

/// The catalog whose names have the form of this type's. Failing that, all of them.
fn catalogs_about(instance_type: &InstanceType) -> Vec<&'static Catalog> {
    catalog_of(&instance_type.name().unwrap_or_default()).map_or(CATALOGS.to_vec(), |own| vec![own])
}

pub fn node_class_kinds() -> impl Iterator<Item = &'static NodeClassKind> {
    CATALOGS.iter().flat_map(|catalog| catalog.node_classes)
}

/// A type with its cloud's default settings. One that no catalog lists has its name, and unknown resources.
pub fn instance_type(name: Sym) -> InstanceType {
    let find = |catalog: &Catalog| catalog.table.get(&name).cloned().or_else(|| (catalog.custom_type)(&name));
    let mut found = catalog_of(&name).and_then(find).unwrap_or(InstanceType::unlisted(INSTANCE_TYPE.into(), name));
    estimate(&mut found, &NodeSettings::default());
    found
}

/// What the node costs on demand, with the table that says so.
pub fn list_price(node: &Node) -> Option<(Price, &'static PriceList)> {
    let name = type_of(node)?;
    let catalog = catalog_of(&name)?;
    let price = match catalog.table.get(&name) {
        Some(listed) => catalog.prices.of(listed, node),
        None => catalog.prices.of(&(catalog.custom_type)(&name)?, node),
    };
    Some((price?, catalog.prices))
}

/// Sets the range of what a node of this type offers with these settings.
pub fn estimate(instance_type: &mut InstanceType, settings: &NodeSettings) {
    if let Some(machine) = instance_type.machine
        && let Some(catalog) = catalog_of(&instance_type.name().unwrap_or_default())
    {
        let overheads = (catalog.overheads)(instance_type, machine, settings);
        allocatable::set_range(instance_type, machine, settings, overheads);
    }
}

/// Records in `source` what the instance types named at `span` state about a pool's nodes, and what they leave open.
pub fn record_instance_types(instance_types: &[InstanceType], span: Span, source: &mut NodeSource) {
    for instance_type in instance_types {
        let resources = instance_type.allocatable.iter().flat_map(Resources::iter);
        record(&mut source.labels, instance_type.labels.iter().map(|(key, _)| key), span);
        record(&mut source.resources, resources.map(|(name, _)| name), span);
        if instance_type.allocatable.is_none() {
            source.open_labels.extend([ARCH, "beta.kubernetes.io/arch"]);
        }
        for catalog in catalogs_about(instance_type) {
            source.open_labels.extend(catalog.added_labels);
            if instance_type.allocatable.is_none() {
                source.open_labels.extend(catalog.instance_labels);
            }
        }
    }
    source.open_labels.order();
    source.open_labels.dedup();
}

fn record(places: &mut Vec<(Sym, Span)>, names: impl Iterator<Item = Sym>, span: Span) {
    for name in names {
        if places.iter().all(|(known, _)| *known != name) {
            places.push((name, span));
        }
    }
}

pub fn is_accelerator(resource: &str) -> bool {
    resource.ends_with("/gpu") || CATALOGS.iter().any(|catalog| catalog.accelerators.contains(&resource))
}

/// Whether only a machine with the right hardware has the resource.
pub fn is_hardware(resource: &str) -> bool {
    is_accelerator(resource) || CATALOGS.iter().any(|catalog| catalog.table.has_device(resource))
}

/// What Karpenter counts against a NodePool's limits: the node's capacity where a catalog has it, else its allocatable.
pub fn capacity_of(labels: &Labels, allocatable: Option<&Resources>) -> Resources {
    let name = labels.get(INSTANCE_TYPE).unwrap_or_default();
    let mut capacity = allocatable.cloned().unwrap_or_default();
    if let Some(machine) = catalog_of(&name).and_then(|catalog| catalog.table.get(&name)?.machine) {
        let memory = (machine.mebibytes << 20) - allocatable::hidden_by_karpenters_estimate(machine.mebibytes);
        capacity.set("cpu".into(), Quantity::from_units(machine.cpus));
        capacity.set("memory".into(), Quantity::from_units(memory));
    }
    capacity
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_read_and_belongs_to_its_catalog() {
        for catalog in CATALOGS {
            assert_eq!(catalog.table.all().count(), catalog.table.rows());
            for name in catalog.table.all().map(|listed| listed.name().unwrap()) {
                assert!(instance_type(name).machine.is_some_and(|machine| machine.cpus > 0), "{name}");
            }
        }
    }

    /// The figures are those of Karpenter's reference of instance types.
    #[test]
    fn karpenters_own_estimates_are_reproduced() {
        let settings = NodeSettings { is_karpenters: true, ..NodeSettings::default() };
        for (name, expected) in [
            ("a1.medium", ["940m", "1392Mi", "8"]),
            ("c5.large", ["1930m", "3114Mi", "29"]),
            ("c4.8xlarge", ["35840m", "53903Mi", "234"]),
            ("p5.48xlarge", ["191450m", "1938410Mi", "100"]),
        ] {
            let mut listed = instance_type(name.into());
            estimate(&mut listed, &settings);
            let has = ["cpu", "memory", "pods"].map(|it| listed.allocatable.as_ref()?.get(it));
            assert_eq!(has, expected.map(Quantity::parse), "{name}");
        }
    }

    /// The figures are from the output of `kubectl describe node` in public repositories and issues.
    /// Where that names no type, one of the same size stands in.
    #[test]
    fn what_real_nodes_report_is_within_the_range() {
        // A type, its version, its pod limit if that was set, its disk in GiB, and its CPU, memory and ephemeral storage.
        for (name, version, max_pods, disk, real) in [
            ("t3.medium", 34, None, 20, ["1930m", "3371436Ki", "18181869946"]),
            ("t3.large", 34, Some(17), 80, ["1930m", "7265164Ki", "76224326324"]),
            ("m6i.large", 34, Some(110), 20, ["1930m", "7291828Ki", "18242267924"]),
            ("m8g.large", 34, None, 20, ["1930m", "7257988Ki", "18182813665"]),
            ("m5.2xlarge", 34, None, 80, ["7910m", "31546540Ki", "76163928346"]),
            ("g4dn.2xlarge", 34, None, 20, ["7910m", "31785232Ki", "18181869946"]),
            ("n1-standard-1", 11, None, 100, ["940m", "2702216Ki", "47093746742"]),
            ("e2-small", 34, None, 100, ["940m", "1397472Ki", "47060071478"]),
            ("Standard_B2s", 24, Some(100), 256, ["1900m", "2209260Ki", "239585490957"]),
            ("Standard_D8s_v3", 28, Some(110), 128, ["7820m", "28362636Ki", "119703055367"]),
            ("Standard_D8s_v3", 34, Some(110), 128, ["7820m", "30453516Ki", "119703055367"]),
            ("Standard_E4s_v3", 34, Some(250), 128, ["3860m", "27591416Ki", "119703055367"]),
        ] {
            let disk = Some(Quantity::from_units(disk << 30));
            let version = Some(crate::kube::Version(version));
            let mut listed = instance_type(name.into());
            estimate(&mut listed, &NodeSettings { max_pods, disk, version, ..NodeSettings::default() });
            for (resource, real) in ["cpu", "memory", "ephemeral-storage"].into_iter().zip(real) {
                let range = listed.allocatable.as_ref().unwrap().get(resource)..=listed.most.get(resource);
                assert!(range.contains(&Quantity::parse(real)), "{name}: {real} of {resource} is not in {range:?}");
            }
        }
    }
}
