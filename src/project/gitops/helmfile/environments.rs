//! A root state file, and what it deploys in each of its environments.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::deployments::{delivery, deployment};
use super::engine::TemplateEngine;
use super::files::{folder_of, is_remote};
use super::program;
use super::release::{HelmfileRelease, default_context};
use super::state::{DEFAULT_ENVIRONMENT, HelmfileState, StateEnvironment, StateLoader};
use super::unknowns::{UnknownInput, note};
use super::values::{ValuesReader, is_lenient};
use crate::project::gitops::deployment::{DeployedContent, Deployment};
use crate::project::gitops::traced::Traced;
use crate::project::paths;
use crate::project::render::RenderContext;
use crate::syntax::order::Order;
use crate::syntax::{Location, limits};

/// Levels of helmfiles that include each other.
const DEEPEST: usize = 20;

#[derive(Default)]
pub struct Helmfile {
    /// What each environment deploys.
    pub environments: Vec<(String, Vec<Deployment>)>,
    /// The state files, values files and charts' folders that it uses.
    pub files: BTreeSet<PathBuf>,
}

impl Helmfile {
    /// With no `environment`, takes each that the file declares.
    pub fn read(path: &Path, environment: Option<&str>, context: &RenderContext) -> Self {
        if let Err(why) = program::check_version(context) {
            let name = environment.unwrap_or(DEFAULT_ENVIRONMENT).to_owned();
            return Self { environments: vec![(name, vec![not_checked(path, why, context)])], ..Self::default() };
        }
        let mut engine = TemplateEngine::new(path, context);
        let mut helmfile = Self::default();
        for _ in 0..limits::HELMFILE_ROUNDS {
            let start = context.workspace.first_line(path);
            let names = environment.map_or_else(|| declared(path, &start, &engine), |name| [name.to_owned()].into());
            helmfile = Self::default();
            for name in names {
                let mut walk = StateWalk { loader: StateLoader::new(&engine), found: Vec::new(), home: None };
                if !walk.visit(path, &StateEnvironment::new(&name, &start), &[], None, 0) {
                    walk.found.push((None, not_checked(path, format!("it has no environment `{name}`"), context)));
                }
                helmfile.files.append(&mut walk.loader.files_used);
                helmfile.environments.push((name, walk.into_deployments()));
            }
            if !engine.evaluate_pending() {
                break;
            }
        }
        helmfile
    }
}

fn declared(path: &Path, start: &Location, engine: &TemplateEngine<'_>) -> BTreeSet<String> {
    let mut loader = StateLoader::new(engine);
    // A file often fails in the default environment, after it has declared the ones that it is meant for.
    loader.load(path, &StateEnvironment::new(DEFAULT_ENVIRONMENT, start)).ok();
    if loader.declared.is_empty() { [DEFAULT_ENVIRONMENT.to_owned()].into() } else { loader.declared }
}

fn not_checked(path: &Path, why: String, context: &RenderContext) -> Deployment {
    let (location, name) = (context.workspace.first_line(path), context.workspace.name(path));
    let delivery = delivery("Helmfile", "", &name, &location, location.file.text());
    Deployment { delivery, content: DeployedContent::NotChecked(why) }
}

struct StateWalk<'a> {
    loader: StateLoader<'a>,
    /// Each with the kube context that it names.
    found: Vec<(Option<String>, Deployment)>,
    /// The root's default kube context.
    home: Option<String>,
}

impl StateWalk<'_> {
    /// Returns false if the file is skipped, because it does not have the environment.
    fn visit(
        &mut self,
        path: &Path,
        given: &StateEnvironment,
        selectors: &[Traced],
        unknown: Option<UnknownInput>,
        depth: usize,
    ) -> bool {
        let engine = self.loader.engine;
        let loaded = if depth < DEEPEST { self.loader.load(path, given) } else { Err("it includes itself".to_owned()) };
        let mut state = match loaded {
            Ok(Some(state)) => state,
            Ok(None) => return false,
            Err(why) => {
                self.found.push((None, not_checked(path, why, engine.context)));
                return true;
            }
        };
        note(&mut state.unknown, unknown);
        self.home.get_or_insert_with(|| default_context(&state).to_owned());
        for included in state.tree.items_of("helmfiles") {
            if let Err(why) = self.include(&state, included, selectors, depth) {
                self.found.push((None, not_checked(path, why, engine.context)));
            }
        }
        for written in state.tree.items_of("releases") {
            let mut release = HelmfileRelease::new(&state, written);
            let resolved = release.resolve(engine);
            if resolved.is_err() || (resolved == Ok(true) && release.is_selected(selectors)) {
                let deployment = deployment(&release, resolved.err(), engine, &mut self.loader.files_used);
                self.found.push((Some(release.kube_context().to_owned()), deployment));
            } else if !release.spelled("chart").is_empty() {
                // Its chart is not deployed with its default values either.
                self.loader.files_used.insert(paths::clean(&folder_of(path).join(release.spelled("chart"))));
            }
        }
        true
    }

    fn include(
        &mut self,
        state: &HelmfileState,
        included: &Traced,
        selectors: &[Traced],
        depth: usize,
    ) -> Result<(), String> {
        let (engine, folder) = (self.loader.engine, folder_of(&state.path));
        let pattern = included.get("path").unwrap_or(included).text();
        if is_remote(pattern) {
            return Err("it includes a remote helmfile".to_owned());
        }
        let mut given = StateEnvironment::new(&state.environment.name, included.location());
        let reader = ValuesReader { engine, folder, data: &given.template_data(), is_lenient: false };
        for values in reader.values(included.items_of("values"), &mut given.unknown)? {
            self.loader.files_used.extend(values.plain_file);
            given.add_values(values.tree);
        }
        let is_known = |key: &str| ["path", "selectors", "selectorsInherited", "values"].contains(&key);
        let other = included.entries().iter().find(|(key, _)| !is_known(&key.text));
        let unknown = state.unknown.clone().or(other.map(|(key, _)| UnknownInput::not_applied(key)));
        let selectors = included.get("selectors").map_or(selectors, Traced::items);
        let matches = engine.files.matching(folder, pattern);
        if matches.is_empty() && !is_lenient(state.tree.get("missingFileHandler")) {
            return Err(format!("it includes {pattern}, which is not in the repository"));
        }
        for path in matches {
            let mut files =
                [engine.files.matching(&path, "*.y*ml"), engine.files.matching(&path, "*.y*ml.gotmpl")].concat();
            if engine.files.is_file(&path) {
                files = vec![path];
            }
            files.order();
            for file in files {
                self.visit(&file, &given, selectors, unknown.clone(), depth + 1);
            }
        }
        Ok(())
    }

    /// A release goes to another cluster if it names another kube context than the root's, or than all the others.
    fn into_deployments(self) -> Vec<Deployment> {
        let contexts: BTreeSet<_> = self.found.iter().filter_map(|(context, _)| context.clone()).collect();
        let home = self.home.unwrap_or_default();
        let is_one_cluster = home.is_empty() && contexts.len() == 1;
        let place = |(context, mut deployment): (Option<String>, Deployment)| {
            if !is_one_cluster {
                deployment.delivery.destination = context.filter(|context| !context.is_empty() && *context != home);
            }
            deployment
        };
        self.found.into_iter().map(place).collect()
    }
}
