//! What the script needs to mark a chosen workload, as JSON. `readWorkload` in assets/common.js names the fields.
//!
//! What is said of each node is written in runs: a value, how many nodes in a row have it, and so on.

use rustc_hash::FxHashMap;
use serde_json::{Value as Json, json};
use ustr::UstrMap;

use super::cluster::{ClusterDrawing, PanelLayout};
use super::wording::PageText;
use crate::diagnostics::explain::{FilterResults, amount};
use crate::diagnostics::picture::{Refusals, Standing};
use crate::kube::{Quantity, Resources, Sym};
use crate::report::paths::RepositoryPaths;
use crate::syntax::order::Order;
use crate::syntax::words::all_of;

pub struct ScriptData {
    /// It has no `<`, so it can't end the element that holds it.
    pub json: String,
    /// How many of the picture's workloads can be chosen.
    pub workloads: usize,
    /// How many of them are explained, if they were simulated.
    pub explained: usize,
}

impl ScriptData {
    /// `findings` has, by `PageText::key`, the indexes of the findings about each workload.
    pub fn new(
        drawing: &ClusterDrawing<'_>,
        findings: &FxHashMap<String, Vec<usize>>,
        text: &PageText<'_>,
        paths: &mut RepositoryPaths,
        bytes: usize,
    ) -> Self {
        let picture = drawing.picture;
        let names = |layout: &PanelLayout<'_>| {
            layout.order().map(|node| text.name(&layout.panel.nodes[node].name)).collect::<Vec<_>>()
        };
        let names = encode(&json!(drawing.layouts.iter().map(names).collect::<Vec<_>>()));
        let positions: Vec<Vec<usize>> = drawing.layouts.iter().map(positions).collect();
        let mut room = bytes.saturating_sub(names.len());

        // A quarter of the room is kept for the objections.
        let (mut workloads, kept) = (Vec::new(), room / 4);
        for (index, workload) in picture.workloads.iter().enumerate() {
            let standing = |it: Standing| json!([it.verdict as u8, it.placed, it.desired]);
            let layouts = drawing.layouts.iter().zip(&positions);
            let pods = layouts.map(|(layout, positions)| pod_runs(&layout.panel.placements[index], positions));
            let key = text.key(workload.id);
            let row = encode(&json!([
                key,
                workload.location.as_ref().map(|location| text.place(location, paths)),
                workload.before.map(standing),
                workload.after.map(standing),
                picture.after.requests[index].as_ref().map(|requests| text.line(&listed(requests))),
                pods.collect::<Vec<_>>(),
                findings.get(&key).map_or(&[][..], Vec::as_slice),
                workload.scheduler_message.as_ref().map_or(String::new(), |message| text.line(message)),
                u8::from(picture.after.brief.contains(&index)),
            ]));
            if row.len() + kept >= room {
                break;
            }
            room -= row.len() + 1;
            workloads.push(row);
        }

        let mut answers = Answers::new(drawing, positions.last().map_or(&[], Vec::as_slice), text);
        let (mut refusals, mut answered) = (Vec::new(), 0);
        for of_workload in picture.refusals.iter().take(workloads.len()) {
            let row = encode(&of_workload.as_ref().map_or(Json::Null, |refusals| answers.of(refusals)));
            let size = row.len() + answers.all[answered..].iter().map(|answer| answer.len() + 1).sum::<usize>();
            if size >= room {
                break;
            }
            (room, answered) = (room - size - 1, answers.all.len());
            refusals.push(row);
        }
        let json = format!(
            r#"{{"names":{names},"workloads":[{}],"answers":[{}],"refusals":[{}]}}"#,
            workloads.join(","),
            answers.all[..answered].join(","),
            refusals.join(",")
        );
        Self { json, workloads: workloads.len(), explained: refusals.len() }
    }
}

fn encode(value: &Json) -> String {
    value.to_string().replace('<', "\\u003c")
}

/// For each of the panel's nodes: its place on the page.
fn positions(layout: &PanelLayout<'_>) -> Vec<usize> {
    let mut positions = vec![0; layout.panel.nodes.len()];
    for (position, node) in layout.order().enumerate() {
        positions[node] = position;
    }
    positions
}

/// The nodes after the last run have no pod.
fn pod_runs(placement: &[(usize, u32)], positions: &[usize]) -> Vec<usize> {
    let mut pods: Vec<(usize, usize)> =
        placement.iter().map(|&(node, pods)| (positions[node], pods as usize)).collect();
    pods.order();
    let (mut runs, mut next) = (Vec::new(), 0);
    for (position, pods) in pods {
        extend_runs(&mut runs, 0, position - next);
        extend_runs(&mut runs, pods, 1);
        next = position + 1;
    }
    runs
}

fn extend_runs(runs: &mut Vec<usize>, value: usize, nodes: usize) {
    match runs.as_mut_slice() {
        _ if nodes == 0 => {}
        [.., last, length] if *last == value => *length += nodes,
        _ => runs.extend([value, nodes]),
    }
}

fn listed(requests: &Resources) -> String {
    let one = |(name, quantity): (Sym, Quantity)| {
        format!("{} {name}", amount(&name, if name == "cpu" { quantity.millis() } else { quantity.units() }))
    };
    if requests.is_empty() { "no resources".to_owned() } else { all_of(requests.iter().map(one)) }
}

/// What nodes answer when asked to take a pod: each is a list of objections, and is written once.
struct Answers<'a> {
    /// As JSON. The first is that of a lost node.
    all: Vec<String>,
    indexes: FxHashMap<Vec<String>, usize>,
    positions: UstrMap<usize>,
    nodes: usize,
    text: &'a PageText<'a>,
}

impl<'a> Answers<'a> {
    fn new(drawing: &ClusterDrawing<'_>, positions: &[usize], text: &'a PageText<'a>) -> Self {
        let nodes = &drawing.picture.after.nodes;
        Self {
            all: vec![encode(&json!(["the node is lost"]))],
            indexes: FxHashMap::default(),
            // A lost node comes last, and must not hide a new one of the same name.
            positions: nodes.iter().zip(positions).rev().map(|(node, &position)| (node.name, position)).collect(),
            nodes: nodes.len(),
            text,
        }
    }

    fn of(&mut self, refusals: &Refusals) -> Json {
        let mut by_position = vec![0; self.nodes];
        for results in &refusals.nodes {
            let index = self.index(results);
            for position in results.nodes.names.iter().filter_map(|&name| self.positions.get(&Sym::from(name))) {
                by_position[*position] = index;
            }
        }
        let mut runs = Vec::new();
        by_position.into_iter().for_each(|index| extend_runs(&mut runs, index, 1));
        json!([runs, u8::from(refusals.is_other_moment)])
    }

    fn index(&mut self, results: &FilterResults) -> usize {
        let mut objections: Vec<String> = results.objections.iter().map(|it| it.detail.clone()).collect();
        if !results.wanted && objections.is_empty() {
            objections.push("its controller makes no pod for this node".to_owned());
        }
        *self.indexes.entry(objections).or_insert_with_key(|objections| {
            self.all.push(encode(&objections.iter().map(|objection| self.text.line(objection)).collect()));
            self.all.len() - 1
        })
    }
}
