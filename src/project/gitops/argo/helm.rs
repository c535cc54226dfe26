//! An Application's `helm` options.

use std::path::{Path, PathBuf};

use globset::GlobBuilder;

use super::source::{self, ApplicationSource};
use crate::project::gitops::deployer::version_in;
use crate::project::gitops::deployment::Delivery;
use crate::project::gitops::repositories::within;
use crate::project::render::{Chart, SetValue, ValuesSource};
use crate::syntax::order::Order;
use crate::syntax::yaml::Field;
use crate::syntax::{Location, Span, placeholder};

const FIELDS: [&str; 15] = [
    "apiVersions",
    "fileParameters",
    "ignoreMissingValueFiles",
    "kubeVersion",
    "namespace",
    "parameters",
    "passCredentials",
    "releaseName",
    "skipCrds",
    "skipSchemaValidation",
    "skipTests",
    "valueFiles",
    "values",
    "valuesObject",
    "version",
];

pub fn chart(source: &ApplicationSource<'_>, delivery: &mut Delivery) -> Result<Chart, String> {
    source.apply_only("helm", &FIELDS, delivery);
    let text = |path| source.at(path).name().map(|text| text.to_string());
    let written = ["helm.valuesObject", "helm.values", "helm"].iter().find_map(|path| source.at(path).if_set());
    let mut chart = Chart {
        release: text("helm.releaseName").or(Some(source.deployer.id.name.to_string())),
        namespace: text("helm.namespace"),
        kube_version: Some(version_in(source.at("helm.kubeVersion"))?).filter(|version| !version.is_empty()),
        api_versions: source.at("helm.apiVersions").items().map(|item| item.text().to_owned()).collect(),
        skips_schema_validation: source.at("helm.skipSchemaValidation").is_true(),
        configured_at: Some(written.map_or_else(|| delivery.location.clone(), Field::key_location)),
        ..Chart::at(&source.folder)
    };
    for file in source.at("helm.valueFiles").items() {
        let found = files(source, file.text())?;
        if found.is_empty() && !source.at("helm.ignoreMissingValueFiles").is_true() {
            return Err(source.deployer.broken_path("values file", file));
        }
        chart.values.extend(found.into_iter().map(ValuesSource::File));
    }
    let mut inline: Vec<_> = source.layers("helm.valuesObject").filter(|values| values.is_set()).collect();
    if inline.is_empty() {
        inline.push(source.at("helm.values"));
    }
    for values in inline {
        chart.values.extend(ValuesSource::under(values).ok_or("the values are not valid YAML")?);
    }
    // Helm applies every --set, then every --set-string, and then every --set-file.
    let mut parameters: Vec<_> = source.at("helm.parameters").items().map(|item| parameter(source, item)).collect();
    parameters.order_by_key(|parameter| parameter.is_string);
    for item in source.at("helm.fileParameters").items() {
        parameters.push(file_parameter(source, item, delivery)?);
    }
    chart.values.extend(parameters.into_iter().map(ValuesSource::Set));
    Ok(chart)
}

fn parameter(source: &ApplicationSource<'_>, item: Field<'_>) -> SetValue {
    let value = item.get("value");
    let text =
        if value.str().is_none() && value.is_set() { value.node().to_json().to_string() } else { value.text().into() };
    SetValue {
        path: item.get("name").text().to_owned(),
        value: source.with_environment(&text).replace("\\,", ","),
        is_string: item.get("forceString").is_true(),
        location: value.location(),
    }
}

fn file_parameter(
    source: &ApplicationSource<'_>,
    item: Field<'_>,
    delivery: &mut Delivery,
) -> Result<SetValue, String> {
    let path = item.get("path").text();
    let found = files(source, path)?;
    let file = found.first().and_then(|path| source.deployer.workspace().read_if_possible(path));
    let file = file.ok_or_else(|| source.deployer.broken_path("file", item.get("path")))?;
    delivery.covers.extend(found);
    Ok(SetValue {
        path: item.get("name").text().to_owned(),
        value: file.text().to_owned(),
        is_string: true,
        location: Location::new(&file, Span::new(0, file.text().lines().next().map_or(0, str::len))),
    })
}

/// The files that a path or a glob stands for. `$values/x` is in the repository of the source whose `ref` is `values`.
fn files(source: &ApplicationSource<'_>, written: &str) -> Result<Vec<PathBuf>, String> {
    let (first, rest) = written.split_once('/').unwrap_or_default();
    let mut others = source::sources(source.deployer.spec()).into_iter();
    let lender = others.find(|other| first.strip_prefix('$').is_some_and(|name| other.get("ref").text() == name));
    let path = source.with_environment(if lender.is_some() { rest } else { written });
    if path.contains("://") || placeholder::is_in(&path) {
        return Err(format!("the values file {written} is not in the repository"));
    }
    let steps: Vec<&str> = path.split('/').collect();
    let (plain, pattern) = steps.split_at(steps.iter().take_while(|step| !step.contains(['*', '?', '['])).count());
    let plain = plain.join("/");
    let (root, start) = match lender {
        Some(lender) => {
            let root = lent_root(source, lender, &plain).map_err(|why| format!("for {written}, {why}"))?;
            (root.clone(), root)
        }
        None => (source.root.clone(), source.folder.clone()),
    };
    let view = source.deployer.workspace().view();
    let Some(start) = within(view, &root, &start, &plain) else { return Ok(Vec::new()) };
    if pattern.is_empty() {
        return Ok(if view.is_file(&start) { vec![start] } else { Vec::new() });
    }
    let glob = GlobBuilder::new(&pattern.join("/")).literal_separator(true).build();
    let glob = glob.map_err(|_| format!("{written} is not a valid pattern"))?.compile_matcher();
    let is_match = |path: &Path| path.strip_prefix(&start).is_ok_and(|rest| glob.is_match(rest)) && view.is_file(path);
    let entries = source.deployer.workspace().walk_sources(&start).filter(|entry| !entry.is_link);
    Ok(entries.map(|entry| entry.path).filter(|path| is_match(path)).collect())
}

/// A file that is missing says nothing about which repository is meant, so one with the same URL is tried first.
fn lent_root(source: &ApplicationSource<'_>, lender: Field<'_>, path: &str) -> Result<PathBuf, String> {
    if lender.get("repoURL").text() == source.at("repoURL").text() && !source.at("chart").is_set() {
        return Ok(source.root.clone());
    }
    source::repository_root(source.deployer, lender, path)
}
