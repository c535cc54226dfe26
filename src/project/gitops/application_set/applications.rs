//! Makes an Application of the template and each set of parameters.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::budget::{GeneratorBudget, check_count};
use super::generators::{Generators, kind_of};
use super::git::GitGenerator;
use super::inputs::{GeneratorInputs, only_fields};
use super::templates::TemplateFiller;
use crate::kube::Object;
use crate::project::gitops::traced::Traced;
use crate::syntax::order::Order;

/// Those after `templatePatch` say only when and how the controller updates its Applications.
const FIELDS: [&str; 10] = [
    "generators",
    "goTemplate",
    "goTemplateOptions",
    "template",
    "templatePatch",
    "applyNestedSelectors",
    "ignoreApplicationDifferences",
    "preservedFields",
    "strategy",
    "syncPolicy",
];

#[derive(Default)]
pub struct GeneratedApplications {
    pub applications: Vec<Arc<Object>>,
    /// Why some were not generated.
    pub skipped: Vec<String>,
    /// Files that generators read.
    pub files: Vec<PathBuf>,
}

pub fn generate(set: &Object, inputs: &GeneratorInputs<'_>) -> GeneratedApplications {
    let spec = Traced::of(set.at("spec"));
    if let Err(why) = only_fields(&spec, &FIELDS) {
        return GeneratedApplications { skipped: vec![why], ..GeneratedApplications::default() };
    }
    let filler = TemplateFiller {
        context: inputs.context,
        is_go: spec.is_true("goTemplate"),
        is_strict: spec.items_of("goTemplateOptions").iter().any(|option| option.text() == "missingkey=error"),
        budget: GeneratorBudget::default(),
    };
    let mut generators = Generators { inputs, filler: &filler, git: GitGenerator::default(), skipped: Vec::new() };
    let (mut applications, mut names) = (Vec::new(), HashSet::new());
    for generator in spec.items_of("generators") {
        let filled = generators.parameters(generator, None, 0).and_then(|sets| {
            check_count(applications.len() + sets.len())?;
            fill(&spec, generator, &sets, &filler)
        });
        for filled in filled.unwrap_or_else(|why| vec![Err(why)]) {
            match filled.and_then(|filled| application(set, &filled)) {
                Ok(object) if names.insert(object.name()) => applications.push(Arc::new(object)),
                Ok(object) => generators.skipped.push(format!("two of its Applications are named {}", object.name())),
                Err(why) => generators.skipped.push(why),
            }
        }
    }
    let (mut skipped, mut files) = (generators.skipped, generators.git.files_read);
    skipped.order();
    skipped.dedup();
    files.order();
    files.dedup();
    GeneratedApplications { applications, skipped, files }
}

fn fill(
    spec: &Traced,
    generator: &Traced,
    sets: &[Traced],
    filler: &TemplateFiller<'_>,
) -> Result<Vec<Result<Traced, String>>, String> {
    let mut template = spec.get("template").ok_or("it has no `template`")?.clone();
    if let Some(own) = kind_of(generator)?.1.get("template") {
        override_template(&mut template, own);
    }
    only_fields(&template, &["metadata", "spec"])?;
    // Filled together, so that they take one run of Helm.
    let both = std::iter::once(template).chain(spec.get("templatePatch").cloned()).collect();
    let patched = |filled: Result<Traced, String>| match filled?.items() {
        [template, Traced::Text(patch)] => {
            let patch = patch.parse().map_err(|why| format!("`templatePatch` is not valid: {why}"))?;
            let mut template = template.clone();
            only_fields(&patch, &["metadata", "spec"])?;
            apply_patch(&mut template, &patch)?;
            Ok(template)
        }
        [template] => Ok(template.clone()),
        _ => Err("`templatePatch` is not a string".to_owned()),
    };
    Ok(filler.fill_all(&Traced::List(both, spec.location().clone()), sets)?.into_iter().map(patched).collect())
}

/// What a generator's own template leaves empty comes from the set's.
fn override_template(template: &mut Traced, own: &Traced) {
    for (key, value) in own.entries() {
        if [Json::Null, json!(""), json!(false), json!(0), json!([])].contains(&value.to_json()) {
            continue;
        }
        match template.remove(&key.text) {
            // To Argo CD, `valuesObject` is one opaque value.
            Some(mut base @ Traced::Map(..)) if matches!(value, Traced::Map(..)) && key.text != "valuesObject" => {
                override_template(&mut base, value);
                template.insert(key.clone(), base);
            }
            _ => template.insert(key.clone(), value.clone()),
        }
    }
}

/// A strategic merge patch. No list in an Application's spec has a merge key, so lists are replaced.
fn apply_patch(target: &mut Traced, patch: &Traced) -> Result<(), String> {
    for (key, value) in patch.entries() {
        if key.text.starts_with('$') {
            return Err(format!("kschedlint does not apply `{}` in `templatePatch`", key.text));
        }
        let old = target.remove(&key.text);
        if let Traced::Map(_, location) = value {
            let old = old.filter(|old| matches!(old, Traced::Map(..)));
            let mut merged = old.unwrap_or_else(|| Traced::empty(location));
            apply_patch(&mut merged, value)?;
            target.insert(key.clone(), merged);
        } else if !value.is_null() {
            target.insert(key.clone(), value.clone());
        }
    }
    Ok(())
}

fn application(set: &Object, filled: &Traced) -> Result<Object, String> {
    if filled.get("metadata").is_none_or(|metadata| metadata.text_of("name").is_empty()) {
        return Err("its template gives an Application no name".to_owned());
    }
    let header = json!({ "apiVersion": set.api_version.as_str(), "kind": "Application" });
    let mut whole = Traced::from_json(&header, &set.name_location());
    whole.merge(filled);
    if let Some(mut metadata) = whole.remove("metadata") {
        metadata.set("namespace", Traced::of(set.at("metadata.namespace")));
        whole.set("metadata", metadata);
    }
    let (file, tree) = whole.into_document()?;
    Ok(Object { file, tree, api_version: set.api_version, kind: "Application".into() })
}
