//! What the fuzzers in fuzz/ assert of any text. Each function is one target, and panics on a fault.

mod assertions;
mod deployers;
mod lists;
mod project;
mod terraform;

use std::sync::Arc;

pub use deployers::{generators, lock, substitution};
pub use project::{check, fix};
pub use terraform::terraform;

use self::assertions::{assert_inside, assert_shown, assert_spans_inside};
use crate::kube::{Labels, NodeTerm, Object, Quantity, Selector, Taint, Unpacked, Version, Workload, validation};
use crate::syntax::SourceFile;
use crate::syntax::yaml::agreement;
use crate::syntax::yaml::{self, Field, YamlNode};

fn file(text: &str) -> Arc<SourceFile> {
    SourceFile::new("input.yaml", None, text.to_owned())
}

/// Both YAML readers agree, and every span lies in the text.
pub fn tree(text: &str) {
    fn walk(text: &str, node: &YamlNode) {
        assert_inside(text, node.span);
        for item in node.items() {
            walk(text, item);
        }
        for entry in node.entries() {
            assert_inside(text, entry.key_span);
            walk(text, &entry.value);
        }
    }
    agreement::fast_reader_agrees(text);
    for document in yaml::parse(text) {
        match document {
            Ok(node) => walk(text, &node),
            Err(error) => assert_inside(text, error.span),
        }
    }
}

/// Reading in pieces gives what reading whole gives.
pub fn stream(text: &str) {
    for piece in [24, 61, 150] {
        lists::stream_agrees(text, piece);
    }
}

/// Validation points inside the file, on the oldest and the newest cluster.
pub fn schema(text: &str) {
    let file = file(text);
    for unpacked in yaml::parse(text).into_iter().flatten().flat_map(|document| Object::unpack(&file, document)) {
        let Unpacked::Object(object) = unpacked else { continue };
        let Some(workload) = Workload::read(&Arc::new(object), "default".into()) else { continue };
        for version in [None, Version::parse("1.20")] {
            for violation in validation::validate(&mut workload.clone(), version, &crate::kube::ObjectStore::default())
            {
                assert_spans_inside(&crate::diagnostics::describe(&violation.into()));
            }
        }
    }
}

/// A quantity reads back from its own spelling, and no arithmetic on it overflows.
pub fn quantity(text: &str) {
    let Some(amount) = Quantity::parse(text) else { return };
    assert_eq!(Quantity::parse(&amount.to_string()), Some(amount));
    assert_eq!(amount.units().signum(), amount.millis().signum());
    assert!(amount.rounded_to_millis().nanos().unsigned_abs() >= amount.nanos().unsigned_abs());
    let grown = amount.times(i64::MAX) + amount - amount.times(i64::MIN);
    assert_eq!(grown.units().signum(), amount.units().signum());
}

/// A selector and a node term with the same expressions agree, and a taint reads back.
pub fn selector(text: &str) {
    if let Some(taint) = Taint::parse(text) {
        assert_eq!(Taint::parse(&taint.to_string()), Some(taint));
    }
    let file = file(text);
    for document in yaml::parse(text).into_iter().flatten() {
        let root = Field::root(&file, &document);
        let (labels, term) = (Labels::read(root.get("labels")), NodeTerm::read(root));
        let Some(selector) = Selector::read(root) else { continue };
        if term.fields.is_empty() && !term.is_empty() {
            let exact = labels.contains_all(&Labels::read(root.get("matchLabels")));
            assert_eq!(selector.matches(&labels), exact && term.matches("node".into(), &labels));
        }
    }
}

/// An inventory in any format gives nodes, or an error, with places in the file.
pub fn inventory(text: &str) {
    match crate::cluster::read(&[file(text)], false) {
        Err(error) => assert_shown(&error),
        Ok(inventory) => {
            for source in inventory.nodes.iter().map(|node| &node.source) {
                let named = source.labels.iter().chain(&source.resources).map(|&(_, span)| span);
                let spans = named.chain(source.taints.iter().map(|&(_, span)| span)).chain(source.cordon);
                for span in spans.chain([source.name]) {
                    assert_inside(source.file.text(), span);
                }
            }
            for pod in &inventory.pods {
                assert_inside(text, pod.location.span);
            }
        }
    }
}

#[test]
#[allow(clippy::disallowed_methods, clippy::disallowed_macros)]
fn every_target_passes_its_seeds() {
    type Target = fn(&str);
    let targets: [(&str, Target); _] = [
        ("check", check),
        ("fix", fix),
        ("generators", generators),
        ("inventory", inventory),
        ("lock", lock),
        ("quantity", quantity),
        ("schema", schema),
        ("selector", selector),
        ("stream", stream),
        ("substitution", substitution),
        ("terraform", terraform),
        ("tree", tree),
    ];
    for (name, target) in targets {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/seeds").join(name);
        for seed in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            println!("{}", seed.display());
            target(&std::fs::read_to_string(seed).unwrap());
        }
    }
}
