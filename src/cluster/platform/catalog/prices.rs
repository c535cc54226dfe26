//! The clouds' on-demand list prices. `data/build_prices.py` writes the tables, and explains their rows.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::cluster::instance_type::InstanceType;
use crate::cluster::platform::gpu_sharing::{self, NVIDIA_GPU};
use crate::cluster::price::Price;
use crate::kube::{Node, Quantity};

const ACCELERATOR: &str = "cloud.google.com/gke-accelerator";

/// It is read when it is first needed.
#[derive(Debug)]
pub struct PriceList {
    pub cloud: &'static str,
    text: &'static str,
    rows: OnceLock<FxHashMap<&'static str, f64>>,
}

impl PriceList {
    pub const fn new(cloud: &'static str, text: &'static str) -> Self {
        Self { cloud, text, rows: OnceLock::new() }
    }

    pub fn region(&self) -> &'static str {
        self.heading().0
    }

    pub fn date(&self) -> &'static str {
        self.heading().1
    }

    fn heading(&self) -> (&'static str, &'static str) {
        self.text.lines().next().and_then(|line| line.split_once('\t')).unwrap_or_default()
    }

    fn get(&self, name: &str) -> Option<f64> {
        let row = |line: &'static str| line.split_once('\t').and_then(|(name, it)| Some((name, it.parse().ok()?)));
        let rows = self.rows.get_or_init(|| self.text.lines().skip(1).filter_map(row).collect());
        rows.get(name.to_ascii_lowercase().as_str()).copied()
    }

    /// For the node's machine, which is of this type, and the GPUs that are attached to it.
    pub(super) fn of(&self, instance_type: &InstanceType, node: &Node) -> Option<Price> {
        let machine = self.get(&instance_type.name()?).or_else(|| self.of_custom_type(instance_type))?;
        let has_gpus = |amount: Option<Quantity>| amount.is_some_and(|amount| amount > Quantity::ZERO);
        let built_in =
            instance_type.allocatable.iter().chain([&instance_type.most]).any(|it| has_gpus(it.get(NVIDIA_GPU)));
        let model = node.labels.get(ACCELERATOR);
        if built_in || model.is_none() && !has_gpus(node.capacity(NVIDIA_GPU)) {
            return Some(Price::from_dollars(machine));
        }
        let cards = self.get(&format!("gpu:{}", model?))? * gpu_sharing::cards(node)? as f64;
        Some(Price::from_dollars(machine + cards))
    }

    /// Extended memory and shared cores have rates of their own, which no table has.
    fn of_custom_type(&self, instance_type: &InstanceType) -> Option<f64> {
        let (name, machine) = (instance_type.name()?, instance_type.machine?);
        let (family, size) = name.split_once("custom-")?;
        if size.contains(char::is_alphabetic) {
            return None;
        }
        let family = family.strip_suffix('-').unwrap_or("n1");
        let cpus = self.get(&format!("cpu:{family}"))? * machine.cpus as f64;
        Some(cpus + self.get(&format!("gibibyte:{family}"))? * machine.mebibytes as f64 / 1024.0)
    }
}
