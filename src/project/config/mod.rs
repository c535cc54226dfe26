//! Reads `.kschedlint.yaml`.

mod capacity;
mod operators;
pub mod read;
pub mod suppressions;

use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use rustc_hash::FxHashMap;

use crate::analysis::Severity;
use crate::analysis::capacity::{CapacityBudget, ConfiguredPrices};
use crate::diagnostics::Rule;
use crate::kube::operators::OperatorEntry;

use crate::project::host::FileView;
use crate::project::render::ValuesSource;
use crate::project::workspace::Workspace;
use crate::project::{paths, repository};
use crate::syntax::placeholder::Variables;
use crate::syntax::yaml::{self, Field};
use crate::syntax::{Error, Location, limits};

pub const FILE_NAMES: [&str; 2] = [".kschedlint.yaml", ".kschedlint.yml"];
const SHARED_KEYS: [&str; 5] = ["cluster", "complete", "namespace", "variables", "policies"];
const TOP_KEYS: [&str; 11] = [
    "targets",
    "include",
    "exclude",
    "rules",
    "suppress",
    "operators",
    "destinations",
    "sources",
    "renderTimeout",
    "prices",
    "budget",
];
const TARGET_KEYS: [&str; 6] = ["name", "paths", "values", "set", "environment", "release"];
const SUPPRESS_KEYS: [&str; 5] = ["rule", "workload", "path", "target", "reason"];

/// The settings that can be given at the top level, for one target, or on the command line.
#[derive(Clone, Debug, Default)]
pub struct TargetSettings {
    pub inventories: Vec<PathBuf>,
    pub complete: Option<bool>,
    pub namespace: Option<String>,
    /// That of helmfile.
    pub environment: Option<String>,
    pub variables: Variables,
    pub policies: Vec<PathBuf>,
}

impl TargetSettings {
    /// These settings, with the gaps filled from weaker ones.
    pub fn over(&self, weaker: &Self) -> Self {
        Self {
            inventories: if self.inventories.is_empty() { &weaker.inventories } else { &self.inventories }.clone(),
            complete: self.complete.or(weaker.complete),
            namespace: self.namespace.clone().or_else(|| weaker.namespace.clone()),
            environment: self.environment.clone().or_else(|| weaker.environment.clone()),
            variables: weaker.variables.clone().into_iter().chain(self.variables.clone()).collect(),
            policies: [weaker.policies.as_slice(), &self.policies].concat(),
        }
    }

    pub fn namespace(&self) -> &str {
        self.namespace.as_deref().unwrap_or("default")
    }
}

#[derive(Clone, Debug)]
pub struct ConfiguredTarget {
    pub name: String,
    pub paths: Vec<PathBuf>,
    pub values: Vec<ValuesSource>,
    pub release: Option<String>,
    pub settings: TargetSettings,
    /// The first key that applies only to a chart.
    pub chart_key: Option<Location>,
    pub environment_key: Option<Location>,
}

/// A cluster that a deploy tool sends objects to from another cluster, as the configuration names it.
#[derive(Clone, Debug, Default)]
pub struct Destination {
    pub name: String,
    pub server: String,
    pub labels: Vec<(String, String)>,
    pub annotations: Vec<(String, String)>,
    pub inventories: Vec<PathBuf>,
}

/// Globs of paths relative to the configuration's folder. A glob that matches a folder matches everything in it.
#[derive(Clone, Debug, Default)]
pub struct PathGlobs {
    folder: PathBuf,
    set: GlobSet,
}

impl PathGlobs {
    pub fn is_empty(&self) -> bool {
        self.set.is_empty()
    }

    pub fn matches(&self, path: &Path) -> bool {
        !self.is_empty()
            && Path::new(&paths::relative(&self.folder, path)).ancestors().any(|path| self.set.is_match(path))
    }
}

#[derive(Clone, Debug)]
pub struct ConfiguredSuppression {
    pub rules: Vec<Rule>,
    pub workloads: GlobSet,
    pub paths: PathGlobs,
    pub targets: GlobSet,
    pub location: Location,
}

#[derive(Clone, Debug, Default)]
pub struct Config {
    /// `None` if there is no such file.
    pub path: Option<PathBuf>,
    pub settings: TargetSettings,
    pub targets: Vec<ConfiguredTarget>,
    pub destinations: Vec<Destination>,
    include: PathGlobs,
    pub exclude: PathGlobs,
    /// `None` turns the rule off.
    pub severities: FxHashMap<Rule, Option<Severity>>,
    pub suppressions: Vec<ConfiguredSuppression>,
    pub operators: Vec<OperatorEntry>,
    /// URLs, and the folders that stand in for them.
    pub sources: Vec<(String, PathBuf)>,
    pub render_seconds: Option<u64>,
    pub prices: ConfiguredPrices,
    pub budgets: Vec<CapacityBudget>,
}

impl Config {
    /// The nearest configuration file, from `start` up to the repository's root.
    pub fn find(view: &dyn FileView, start: &Path) -> Option<PathBuf> {
        let folders = repository::folders_up(view, start);
        folders.flat_map(|folder| FILE_NAMES.map(|name| folder.join(name))).find(|path| view.is_file(path))
    }

    pub fn read(workspace: &Workspace, path: &Path) -> Result<Self, Error> {
        let file = workspace.read(path, limits::MANIFEST_BYTES)?;
        let broken = |error: yaml::ParseError| read::mistake(Location::new(&file, error.span), error.message);
        let documents = yaml::parse(file.text()).into_iter().collect::<Result<Vec<_>, _>>().map_err(broken)?;
        let config = match documents.as_slice() {
            [] => Self::default(),
            [tree] => {
                let folder = path.parent().unwrap_or(&workspace.base);
                ConfigReader { view: workspace.view(), folder }.config(Field::root(&file, tree))?
            }
            [_, second, ..] => {
                return Err(read::mistake(Field::root(&file, second).key_location(), "expected only one document"));
            }
        };
        Ok(Self { path: Some(path.to_owned()), ..config })
    }

    /// Whether `include` and `exclude` let the file through.
    pub fn includes(&self, path: &Path) -> bool {
        paths::is_stdin(path)
            || ((self.include.is_empty() || self.include.matches(path)) && !self.exclude.matches(path))
    }
}

struct ConfigReader<'a> {
    view: &'a dyn FileView,
    /// Where paths start.
    folder: &'a Path,
}

impl ConfigReader<'_> {
    fn config(&self, root: Field<'_>) -> Result<Config, Error> {
        read::keys(root, &[TOP_KEYS.as_slice(), &SHARED_KEYS].concat())?;
        let mut names = Vec::new();
        let targets = read::list(root.get("targets"), |entry| {
            let target = self.target(entry)?;
            if names.contains(&target.name) {
                return Err(read::mistake(entry.get("name").location(), "another target has this name"));
            }
            names.push(target.name.clone());
            Ok(target)
        })?;
        let rules = read::mapping(root.get("rules"))?.entries();
        let seconds = root.get("renderTimeout").if_set().map(|field| {
            let seconds = field.int().filter(|seconds| (1..=3600).contains(seconds));
            seconds.ok_or_else(|| read::mistake(field.location(), "expected a number of seconds from 1 to 3600"))
        });
        Ok(Config {
            path: None,
            settings: self.settings(root)?,
            targets,
            destinations: read::list(root.get("destinations"), |entry| self.destination(entry))?,
            include: self.path_globs(root.get("include"))?,
            exclude: self.path_globs(root.get("exclude"))?,
            severities: rules
                .map(|(id, level)| Ok((read::rule(id, level.key_location())?, severity(level)?)))
                .collect::<Result<_, Error>>()?,
            suppressions: read::list(root.get("suppress"), |entry| self.suppression(entry))?,
            operators: read::list(root.get("operators"), operators::read_entry)?,
            sources: read::mapping(root.get("sources"))?
                .entries()
                .map(|(url, folder)| Ok((url.to_owned(), self.path(folder)?)))
                .collect::<Result<_, Error>>()?,
            render_seconds: seconds.transpose()?.map(i64::unsigned_abs),
            prices: capacity::prices(root.get("prices"))?,
            budgets: capacity::budgets(root.get("budget"))?,
        })
    }

    fn settings(&self, field: Field<'_>) -> Result<TargetSettings, Error> {
        // These files need not exist, because --cluster may override them.
        let inventories = read::texts(field.get("cluster"))?;
        Ok(TargetSettings {
            inventories: inventories.iter().map(|path| paths::clean(&self.folder.join(path))).collect(),
            complete: read::flag(field.get("complete"))?,
            namespace: read::text(field.get("namespace"))?,
            environment: read::text(field.get("environment"))?,
            variables: read::scalars(field.get("variables"))?.into_iter().collect(),
            policies: self.paths(field.get("policies"))?,
        })
    }

    fn target(&self, entry: Field<'_>) -> Result<ConfiguredTarget, Error> {
        read::keys(entry, &[TARGET_KEYS.as_slice(), &SHARED_KEYS].concat())?;
        let name = read::required_text(entry, "name")?;
        let paths = self.paths(read::required(entry, "paths")?)?;
        if paths.is_empty() {
            return Err(read::mistake(entry.get("paths").location(), "a target needs at least one path"));
        }
        let set =
            read::mapping(entry.get("set"))?.if_set().map(|set| ValuesSource::inline(set.file(), set.node().clone()));
        let chart_key = ["values", "set", "release"].iter().find_map(|key| entry.get(key).if_set());
        Ok(ConfiguredTarget {
            name,
            paths,
            values: self.paths(entry.get("values"))?.into_iter().map(ValuesSource::File).chain(set).collect(),
            release: read::text(entry.get("release"))?,
            settings: self.settings(entry)?,
            chart_key: chart_key.map(Field::key_location),
            environment_key: entry.get("environment").if_set().map(Field::key_location),
        })
    }

    fn destination(&self, entry: Field<'_>) -> Result<Destination, Error> {
        read::keys(entry, &["name", "server", "labels", "annotations", "cluster"])?;
        Ok(Destination {
            name: read::required_text(entry, "name")?,
            server: read::text(entry.get("server"))?.unwrap_or_default(),
            labels: read::scalars(entry.get("labels"))?,
            annotations: read::scalars(entry.get("annotations"))?,
            inventories: self.paths(entry.get("cluster"))?,
        })
    }

    fn suppression(&self, entry: Field<'_>) -> Result<ConfiguredSuppression, Error> {
        read::keys(entry, &SUPPRESS_KEYS)?;
        read::required_text(entry, "reason")?;
        let rules = read::required(entry, "rule")?;
        Ok(ConfiguredSuppression {
            rules: read::several(rules, |id| read::rule(&read::string(id)?, id.location()))?,
            workloads: globs(entry.get("workload"), false)?,
            paths: self.path_globs(entry.get("path"))?,
            targets: globs(entry.get("target"), false)?,
            location: rules.location(),
        })
    }

    fn paths(&self, field: Field<'_>) -> Result<Vec<PathBuf>, Error> {
        read::several(field, |item| self.path(item))
    }

    fn path(&self, field: Field<'_>) -> Result<PathBuf, Error> {
        let path = paths::clean(&self.folder.join(read::string(field)?));
        if self.view.exists(&path) {
            return Ok(path);
        }
        let missing = read::mistake(field.location(), format!("there is no file or folder {}", field.text()));
        Err(missing.help("paths start at the configuration's folder"))
    }

    fn path_globs(&self, field: Field<'_>) -> Result<PathGlobs, Error> {
        Ok(PathGlobs { folder: self.folder.to_owned(), set: globs(field, true)? })
    }
}

/// As in .gitignore, a glob of paths that has no slash within it matches at any depth.
fn globs(field: Field<'_>, of_paths: bool) -> Result<GlobSet, Error> {
    let invalid = |field: Field<'_>, error: globset::Error| read::mistake(field.location(), error.kind().to_string());
    let mut set = GlobSetBuilder::new();
    read::several(field, |item| {
        let text = read::string(item)?;
        let glob = match text.trim_end_matches('/') {
            name if of_paths && !name.contains('/') => format!("**/{name}"),
            path => path.trim_start_matches("./").trim_start_matches('/').to_owned(),
        };
        set.add(GlobBuilder::new(&glob).literal_separator(of_paths).build().map_err(|error| invalid(item, error))?);
        Ok(())
    })?;
    set.build().map_err(|error| invalid(field, error))
}

fn severity(field: Field<'_>) -> Result<Option<Severity>, Error> {
    // YAML 1.1 reads an unquoted `off` as false.
    if field.bool() == Some(false) || field.text() == "off" {
        return Ok(None);
    }
    let typed = field.file().text().get(field.span().range()).unwrap_or_default();
    let unknown = || read::unknown(field.location(), "severity", typed, ["error", "warning", "note", "off"]);
    Severity::parse(field.text()).map(Some).ok_or_else(unknown)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_schema_has_the_keys_that_are_read() {
        let schema: serde_json::Value =
            serde_json::from_str(include_str!("../../../schema/kschedlint.schema.json")).unwrap();
        let expected = [
            ("", [TOP_KEYS.as_slice(), &SHARED_KEYS].concat()),
            ("/definitions/target", [TARGET_KEYS.as_slice(), &SHARED_KEYS].concat()),
            ("/definitions/suppression", SUPPRESS_KEYS.to_vec()),
            ("/definitions/budget", super::capacity::BUDGET_KEYS.to_vec()),
            ("/definitions/operator", super::operators::KEYS.to_vec()),
        ];
        for (pointer, keys) in expected {
            let properties = schema.pointer(&format!("{pointer}/properties")).unwrap().as_object().unwrap();
            assert_eq!(properties.keys().collect::<Vec<_>>(), keys, "{pointer}");
        }
    }
}
