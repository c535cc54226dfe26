//! A scheduler's plugins and their arguments, by default or from a KubeSchedulerConfiguration.

use std::collections::BTreeMap;

use super::plugins::{Filter, Score};
use crate::kube::{GangScheduler, HOSTNAME, Labels, NodeAffinity, ObjectStore, Pod, Spread, Sym, ZONE};
use crate::syntax::Location;
use crate::syntax::yaml::Field;

/// How NodeResourcesFit scores a node's use of one resource.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum ScoringStrategy {
    LeastAllocated,
    MostAllocated,
    /// Points of utilization and score, both from 0 to 100.
    Ratio(Vec<(i64, i64)>),
}

#[derive(Clone, Debug)]
pub struct Profile {
    /// In the order in which they run.
    pub filters: Vec<Filter>,
    pub scores: Vec<(Score, i64)>,
    pub preempts: bool,
    /// Enabled plugins that are not Kubernetes' own, with their places.
    pub foreign: Vec<(Sym, Location)>,
    pub percentage_of_nodes: i64,
    pub strategy: ScoringStrategy,
    pub scored_resources: Vec<(Sym, i64)>,
    pub balanced_resources: Vec<Sym>,
    pub ignored_resources: Vec<Sym>,
    pub ignored_groups: Vec<Sym>,
    pub added_affinity: NodeAffinity,
    pub added_affinity_location: Option<Location>,
    pub default_spread: Vec<Spread>,
    pub system_spread: bool,
    pub hard_affinity_weight: i64,
    pub ignores_others_preferences: bool,
}

impl Default for Profile {
    fn default() -> Self {
        let soft = |key: &str, max_skew| Spread {
            max_skew,
            topology_key: key.into(),
            hard: false,
            selector: None,
            min_domains: 1,
            honours_affinity: true,
            honours_taints: false,
        };
        Self {
            filters: Filter::ALL.to_vec(),
            scores: Score::DEFAULTS.to_vec(),
            preempts: true,
            foreign: Vec::new(),
            percentage_of_nodes: 0,
            strategy: ScoringStrategy::LeastAllocated,
            scored_resources: vec![("cpu".into(), 1), ("memory".into(), 1)],
            balanced_resources: vec!["cpu".into(), "memory".into()],
            ignored_resources: Vec::new(),
            ignored_groups: Vec::new(),
            added_affinity: NodeAffinity::default(),
            added_affinity_location: None,
            default_spread: vec![soft(HOSTNAME, 3), soft(ZONE, 5)],
            system_spread: true,
            hard_affinity_weight: 1,
            ignores_others_preferences: false,
        }
    }
}

pub struct Profiles {
    by_name: BTreeMap<Sym, Profile>,
    /// What a kubelet checks of a pod that names its node.
    kubelet: Profile,
}

impl Profiles {
    pub fn read(store: &ObjectStore) -> Self {
        let mut by_name = BTreeMap::new();
        for (_, configuration) in store.all("KubeSchedulerConfiguration") {
            let profiles = configuration.at("profiles");
            for index in 0..profiles.items().len().max(1) {
                let field = profiles.item(index);
                let name = field.get("schedulerName").name().unwrap_or_else(|| Pod::DEFAULT_SCHEDULER.into());
                by_name.insert(name, Profile::read(field, configuration.root()));
            }
        }
        // A configuration without this profile is most likely that of a second scheduler.
        by_name.entry(Pod::DEFAULT_SCHEDULER.into()).or_default();
        // Volcano's plugin `predicates` runs kube-scheduler's filters. Another of its plugins hands out its own resources.
        by_name.entry(GangScheduler::VOLCANO.into()).or_insert_with(|| Profile {
            ignored_groups: vec!["volcano.sh".into()],
            default_spread: Vec::new(),
            ..Profile::default()
        });
        let filters = Filter::OF_KUBELET.to_vec();
        let kubelet = Profile { filters, scores: Vec::new(), default_spread: Vec::new(), ..Profile::default() };
        Self { by_name, kubelet }
    }

    /// `None` if no known scheduler takes the pod.
    pub fn of(&self, pod: &Pod) -> Option<&Profile> {
        if pod.node_name.is_some() { Some(&self.kubelet) } else { self.by_name.get(&pod.scheduler_name) }
    }

    /// The pod's profile, or else the one that checks no more than a kubelet does.
    pub fn or_kubelet(&self, pod: &Pod) -> &Profile {
        self.of(pod).unwrap_or(&self.kubelet)
    }

    pub fn names(&self) -> impl Iterator<Item = Sym> {
        self.by_name.keys().copied()
    }

    pub fn scored_resources(&self) -> impl Iterator<Item = Sym> {
        let fit = self.by_name.values().flat_map(|profile| &profile.scored_resources).map(|&(name, _)| name);
        fit.chain(self.by_name.values().flat_map(|profile| profile.balanced_resources.iter().copied()))
    }
}

/// The default plugins, in the order in which `multiPoint` lists them.
const BUILT_IN: [&str; 18] = [
    "SchedulingGates",
    "PrioritySort",
    "NodeUnschedulable",
    "NodeName",
    "TaintToleration",
    "NodeAffinity",
    "NodePorts",
    "NodeResourcesFit",
    "VolumeRestrictions",
    "NodeVolumeLimits",
    "VolumeBinding",
    "VolumeZone",
    "PodTopologySpread",
    "InterPodAffinity",
    "DynamicResources",
    "DefaultPreemption",
    "NodeResourcesBalancedAllocation",
    "ImageLocality",
];

/// Other known plugins. The analysis keeps to gangs.
const NOT_FILTERS: [&str; 3] = ["Coscheduling", "DefaultBinder", "GangScheduling"];

/// A plugin's name, and the weight that the configuration gives it.
type EnabledPlugin<'a> = (&'a str, Option<i64>);

fn enabled(point: Field<'_>) -> impl Iterator<Item = EnabledPlugin<'_>> + Clone {
    let weight = |plugin: Field<'_>| plugin.get("weight").int().unwrap_or(1).clamp(1, i32::MAX.into());
    point.get("enabled").items().map(move |plugin| (plugin.get("name").text(), Some(weight(plugin))))
}

fn disables(point: Field<'_>, name: &str) -> bool {
    point.get("disabled").items().any(|plugin| ["*", name].contains(&plugin.get("name").text()))
}

/// A default plugin that is listed again keeps its place, and takes the listed weight.
fn multi_point(point: Field<'_>) -> Vec<EnabledPlugin<'_>> {
    let kept = BUILT_IN.into_iter().filter(|name| !disables(point, name));
    let mut plugins: Vec<_> =
        kept.map(|name| enabled(point).find(|listed| listed.0 == name).unwrap_or((name, None))).collect();
    plugins.extend(enabled(point).filter(|(name, _)| !BUILT_IN.contains(name) || disables(point, name)));
    plugins
}

/// Those that override `multiPoint` come first, then the rest of `multiPoint`, then the point's own.
fn at_point<'a>(plugins: Field<'a>, point: &str) -> Vec<EnabledPlugin<'a>> {
    let point = plugins.get(point);
    let mut inherited = multi_point(plugins.get("multiPoint"));
    inherited.retain(|(name, _)| !disables(point, name));
    let (mut ordered, own): (Vec<_>, Vec<_>) =
        enabled(point).partition(|listed| inherited.iter().any(|known| known.0 == listed.0));
    inherited.retain(|known| enabled(point).all(|listed| listed.0 != known.0));
    ordered.extend(inherited.into_iter().chain(own));
    ordered
}

impl Profile {
    fn read(field: Field<'_>, configuration: Field<'_>) -> Self {
        let plugins = field.get("plugins");
        let filter = |(name, _): EnabledPlugin<'_>| Filter::ALL.into_iter().find(|filter| filter.name() == name);
        let score = |(name, weight): EnabledPlugin<'_>| {
            let (score, default) = Score::DEFAULTS.into_iter().find(|(score, _)| score.name() == name)?;
            Some((score, weight.unwrap_or(default)))
        };
        let named =
            plugins.entries().flat_map(|(_, point)| point.get("enabled").items()).map(|plugin| plugin.get("name"));
        let foreign = named.filter(|name| !BUILT_IN.contains(&name.text()) && !NOT_FILTERS.contains(&name.text()));
        let extenders = configuration.get("extenders").items().map(|extender| extender.get("urlPrefix"));
        let percentage = |field: Field<'_>| field.get("percentageOfNodesToScore").int();
        let mut profile = Self {
            filters: at_point(plugins, "filter").into_iter().filter_map(filter).collect(),
            scores: at_point(plugins, "score").into_iter().filter_map(score).collect(),
            preempts: at_point(plugins, "postFilter").iter().any(|(name, _)| *name == "DefaultPreemption"),
            foreign: foreign.chain(extenders).map(|name| (name.sym(), name.location())).collect(),
            percentage_of_nodes: percentage(field).or(percentage(configuration)).unwrap_or(0).clamp(0, 100),
            ..Self::default()
        };
        let managed =
            configuration.get("extenders").items().flat_map(|extender| extender.get("managedResources").items());
        let left_to_extenders = managed.filter(|resource| resource.get("ignoredByScheduler").is_true());
        profile.ignored_resources = left_to_extenders.map(|resource| resource.get("name").sym()).collect();
        field.get("pluginConfig").items().for_each(|item| profile.configure(item.get("name").text(), item.get("args")));
        profile
    }

    fn configure(&mut self, plugin: &str, arguments: Field<'_>) {
        let weighted = |list: Field<'_>| -> Option<Vec<(Sym, i64)>> {
            let read = |item: Field<'_>| (item.get("name").sym(), item.get("weight").int().unwrap_or(1).clamp(1, 100));
            Some(list.items().map(read).collect()).filter(|list: &Vec<_>| !list.is_empty())
        };
        match plugin {
            "NodeResourcesFit" => {
                let strategy = arguments.get("scoringStrategy");
                let number = |point: Field<'_>, key, most| point.get(key).int().unwrap_or(0).clamp(0, most);
                let point = |point| (number(point, "utilization", 100), number(point, "score", 10) * 10);
                self.strategy = match strategy.get("type").text() {
                    "MostAllocated" => ScoringStrategy::MostAllocated,
                    "RequestedToCapacityRatio" => ScoringStrategy::Ratio(
                        strategy.at("requestedToCapacityRatio.shape").items().map(point).collect(),
                    ),
                    _ => ScoringStrategy::LeastAllocated,
                };
                if let Some(resources) = weighted(strategy.get("resources")) {
                    self.scored_resources = resources;
                }
                self.ignored_resources.extend(arguments.get("ignoredResources").syms());
                self.ignored_groups = arguments.get("ignoredResourceGroups").syms();
            }
            "NodeResourcesBalancedAllocation" => {
                if let Some(resources) = weighted(arguments.get("resources")) {
                    self.balanced_resources = resources.into_iter().map(|(name, _)| name).collect();
                }
            }
            "NodeAffinity" => {
                self.added_affinity = NodeAffinity::read(arguments.get("addedAffinity"));
                self.added_affinity_location = Some(arguments.get("addedAffinity").key_location());
            }
            "PodTopologySpread" if arguments.get("defaultingType").text() == "List" => {
                let constraints = arguments.get("defaultConstraints").items();
                self.default_spread = constraints.map(|item| Spread::read(item, &Labels::default())).collect();
                self.system_spread = false;
            }
            "InterPodAffinity" => {
                self.hard_affinity_weight = arguments.get("hardPodAffinityWeight").int().unwrap_or(1).clamp(0, 100);
                self.ignores_others_preferences = arguments.get("ignorePreferredTermsOfExistingPods").is_true();
            }
            _ => {}
        }
    }

    pub fn has(&self, filter: Filter) -> bool {
        self.filters.contains(&filter)
    }

    /// How many nodes must pass before the scheduler stops looking: `numFeasibleNodesToFind`.
    pub fn nodes_to_find(&self, nodes: usize) -> usize {
        let adaptive = 50_usize.saturating_sub(nodes / 125).max(5);
        let percentage = if self.percentage_of_nodes == 0 { adaptive } else { self.percentage_of_nodes as usize };
        (nodes * percentage / 100).max(100)
    }
}
