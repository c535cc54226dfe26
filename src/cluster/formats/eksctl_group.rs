//! One node group of an eksctl ClusterConfig.
//!
//! The defaults are those of eksctl-io/eksctl, in pkg/apis/eksctl.io/v1alpha5 and pkg/cfn/builder.

use std::collections::BTreeSet;

use super::eksctl_bootstrap::Bootstrap;
use super::eksctl_selector;
use super::fields::{self, Stated, broken};
use crate::cluster::instance_type::{ARCH, EPHEMERAL_STORAGE, INSTANCE_TYPE, InstanceType, OS};
use crate::cluster::node_settings::{NodeSettings, PodNetwork};
use crate::cluster::platform::aws_network::PREFIX_DELEGATION;
use crate::cluster::platform::{self, aws};
use crate::cluster::pool::{Pool, PoolSize};
use crate::kube::{NodeSource, Object, REGION, Sym, Taint, ZONE};
use crate::syntax::yaml::{Field, Value};
use crate::syntax::{Error, Span};

const DEFAULT_NODES: u32 = 2;

pub fn pool(config: &Object, group: Field<'_>, managed: bool) -> Result<Pool, Error> {
    let name = fields::name(group, "name")?;
    let mut labels = labels(config, group, managed)?;
    let mut source = NodeSource {
        taints: taints(group.get("taints"))?,
        open_labels: aws::NODE_GROUP_OPEN_LABELS.to_vec(),
        open_resources: vec![EPHEMERAL_STORAGE],
        ..NodeSource::new(group.file(), group.get("name").span())
    };
    if managed {
        source.open_labels.push(aws::EKS_PREFIX);
    }
    source.open_resources.extend(aws::PLATFORM.catalog.iter().flat_map(|catalog| catalog.unlisted_resources));
    let on_demand = group.at("instancesDistribution.onDemandPercentageAboveBaseCapacity").int();
    let settings = NodeSettings {
        network: pod_network(config),
        has_unlisted_plugins: true,
        may_be_spot: on_demand.is_some_and(|percent| percent < 100),
        ..NodeSettings::default()
    };
    let settings = Bootstrap { settings, labels: &mut labels, source: &mut source }.read(group)?;
    source.labels = fields::spans(&labels);
    let (zones, span) = zones(config, group);
    if !zones.is_empty() {
        source.labels.push((ZONE.into(), span));
    }
    let instance_types = instance_types(group, &mut source)?;
    let pool = Pool::new(name, source, size(group, managed)?);
    Ok(Pool { labels: fields::values(&labels), instance_types, settings, zones, cloud_picks_zones: true, ..pool })
}

fn pod_network(config: &Object) -> PodNetwork {
    let plugin = config.at("addons").items().find(|addon| addon.get("name").text() == "vpc-cni");
    // The values are JSON or YAML in a string.
    let values = plugin.map_or("", |plugin| plugin.get("configurationValues").text());
    let setting = values.split_once(PREFIX_DELEGATION).map(|(_, rest)| rest.trim_start_matches(['"', '\'', ':', ' ']));
    let has_other_plugin = plugin.is_none() && config.at("addonsConfig.disableDefaultAddons").is_true();
    let is_ipv6 = config.at("kubernetesNetworkConfig.ipFamily").text().eq_ignore_ascii_case("IPv6");
    if has_other_plugin || is_ipv6 || setting.is_some_and(|value| !value.starts_with("false")) {
        PodNetwork::Prefixes
    } else {
        PodNetwork::Addresses
    }
}

fn labels(config: &Object, group: Field<'_>, managed: bool) -> Result<Stated<Sym>, Error> {
    let mut labels = fields::labels(group.get("labels"), fields::written)?;
    let mut add = |key: &str, value: &str, from: Field<'_>| {
        if !value.is_empty() {
            labels.push((key.into(), value.into(), from.span()));
        }
    };
    let (name, cluster, region) = (group.get("name"), config.at("metadata.name"), config.at("metadata.region"));
    add(aws::EKSCTL_GROUP_LABEL, name.text(), name);
    add(aws::EKSCTL_CLUSTER_LABEL, cluster.text(), cluster);
    add(REGION, region.text(), region);
    if managed {
        let spot = group.get("spot");
        add(aws::MANAGED_GROUP_LABEL, name.text(), name);
        let (capacity, from) =
            if spot.is_true() { ("SPOT", spot) } else { ("ON_DEMAND", spot.if_set().unwrap_or(name)) };
        if !group.get("instanceMarketOptions").is_set() {
            add(aws::CAPACITY_TYPE_LABEL, capacity, from);
        }
    }
    if group.get("amiFamily").text().to_lowercase().starts_with("windows") {
        add(OS, "windows", group.get("amiFamily"));
    }
    Ok(labels)
}

/// A list as in a Node, or the older mapping from a key to `VALUE:EFFECT`.
fn taints(field: Field<'_>) -> Result<Vec<(Taint, Span)>, Error> {
    if !matches!(field.value(), Value::Map(_)) {
        return fields::taints(field);
    }
    let taint = |(key, value): (&str, Field<'_>)| {
        let text = fields::string(value)?;
        let text = if text.contains(':') { format!("{key}={text}") } else { format!("{key}:{text}") };
        Ok((fields::taint_text(&text, value.location())?, value.key_span().to(value.span())))
    };
    field.entries().map(taint).collect()
}

/// Empty if the file doesn't name the zones.
fn zones(config: &Object, group: Field<'_>) -> (Vec<Sym>, Span) {
    let listed = |field: Field<'_>| (field.syms(), field.span());
    if let Some(own) = ["localZones", "availabilityZones"].map(|key| group.get(key)).into_iter().find(has_items) {
        return listed(own);
    }
    let (named, region) = (group.get("subnets"), config.at("metadata.region").text());
    let side = if group.get("privateNetworking").is_true() { "private" } else { "public" };
    let subnets = config.at("vpc.subnets").get(side);
    // A subnet that states no zone is named after it, or else only AWS knows the zone.
    let zone_of = |(key, subnet): (&str, Field<'_>)| match subnet.get("az").name() {
        None if !region.is_empty() && key.starts_with(region) => Some(Sym::from(key)),
        stated => stated,
    };
    let zone_of_named = |name: Field<'_>| {
        subnets.entries().find(|(key, it)| [*key, it.get("id").text()].contains(&name.text())).and_then(zone_of)
    };
    let (zones, field): (Option<BTreeSet<Sym>>, _) = if has_items(&named) {
        (named.items().map(zone_of_named).collect(), named)
    } else if subnets.is_set() {
        (subnets.entries().map(zone_of).collect(), subnets)
    } else {
        return listed(config.at("availabilityZones"));
    };
    (zones.into_iter().flatten().collect(), field.key_span())
}

fn has_items(list: &Field<'_>) -> bool {
    list.items().len() > 0
}

fn instance_types(group: Field<'_>, source: &mut NodeSource) -> Result<Vec<InstanceType>, Error> {
    let lists = ["instanceTypes", "instancesDistribution.instanceTypes", "instanceType"].map(|path| group.at(path));
    let named = lists.into_iter().find(|field| has_items(field) || field.name().is_some_and(|name| name != "mixed"));
    let selector = group.get("instanceSelector");
    let (types, span) = match named {
        Some(types) => (fields::instance_types(types)?, types.span()),
        None if selector.entries().len() > 0 => (eksctl_selector::matching_types(selector)?, selector.key_span()),
        None if group.get("launchTemplate").is_set() || group.get("outpostARN").is_set() => (Vec::new(), source.name),
        None => (vec![platform::instance_type(aws::DEFAULT_INSTANCE_TYPE.into())], source.name),
    };
    let mut types: Vec<_> = types.into_iter().map(InstanceType::without_karpenter_labels).collect();
    if !group.get("efaEnabled").is_true() {
        // eksctl then attaches no adapter, though a launch template may.
        types.iter_mut().for_each(|it| it.make_optional(aws::EFA));
    }
    // The type is chosen elsewhere.
    if types.is_empty() {
        source.open_labels.extend([INSTANCE_TYPE, "beta.kubernetes.io/", ARCH]);
        types.push(InstanceType::default());
    }
    platform::record_instance_types(&types, span, source);
    Ok(types)
}

fn size(group: Field<'_>, managed: bool) -> Result<PoolSize, Error> {
    let [min, desired, max] = ["minSize", "desiredCapacity", "maxSize"].map(|key| group.get(key));
    let (stated_min, stated_now, stated_max) =
        (fields::node_count(min)?, fields::node_count(desired)?, fields::node_count(max)?);
    let least = stated_min.or(stated_now).unwrap_or(DEFAULT_NODES.min(stated_max.unwrap_or(u32::MAX)));
    let now = stated_now.unwrap_or(least);
    // EKS takes no managed group whose maximum is zero.
    let most = stated_max.unwrap_or(now.max(managed.into()));
    if now < least {
        return Err(broken(desired.location(), format!("this is below the minimum of {least}")));
    }
    if most < now {
        return Err(broken(max.location(), format!("this is below the group's size of {now}")));
    }
    let bound = max.if_set().or(desired.if_set()).or(min.if_set()).unwrap_or(group.get("name"));
    Ok(PoolSize { min: least, now, max: most, span: bound.span() })
}
