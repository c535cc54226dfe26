//! Loads the project, fetches what it asks for, and repeats, because a fetched source can name further ones.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use super::chart::ChartRepositories;
use super::store::Store;
use super::{git, manifest, program};
use crate::project::config::Config;
use crate::project::remote::Remote;
use crate::project::remote::lock::{Lock, LockKey, LockedContent};
use crate::project::remote::url::UrlParts;
use crate::project::targets::gather::{LoadedTargets, gather};
use crate::project::workspace::io_reason;
use crate::project::{Request, Session, Workspace, setup};
use crate::syntax::parallel::Parallel;
use crate::syntax::{Error, limits};

/// Each helm holds a repository's whole index in memory.
const DOWNLOADS_AT_ONCE: usize = 4;

#[derive(Default)]
pub struct FetchOutcome {
    pub downloaded: usize,
    pub already_cached: usize,
    /// Entries of the lock that nothing needs any more.
    pub dropped: usize,
    /// The lock's name, if it changed.
    pub written: Option<String>,
    pub failures: Vec<Error>,
}

/// With `update`, versions are resolved again instead of being taken from the lock.
pub fn fetch(
    session: &Session,
    request: &Request,
    update: bool,
    progress: &(dyn Fn(&str) + Sync),
) -> Result<FetchOutcome, Error> {
    let request = Request { allow_empty: true, ..request.clone() };
    let (workspace, config) = setup::open(session, &request)?;
    let (host, old) = (session.host.as_ref(), &workspace.remotes.lock);
    let Some(cache) = &workspace.remotes.cache else {
        return Err(Error::new("there is no cache folder").help("set KSCHEDLINT_CACHE_DIR"));
    };
    let store = Store { host, folder: cache };
    let fetcher = Fetcher { store, charts: ChartRepositories::new(host), old, update, progress };
    let (mut lock, mut outcome) = (Lock::default(), FetchOutcome::default());
    let is_all_read = match fetcher.fetch_all(&request, &workspace, &config, &mut lock, &mut outcome) {
        // A source that did not render may need an entry. An update gives up every old version anyway.
        Ok(loaded) => outcome.failures.is_empty() && (update || is_fully_loaded(&loaded)),
        Err(error) if lock.entries.is_empty() && outcome.failures.is_empty() => return Err(error),
        Err(error) => {
            outcome.failures.push(error);
            false
        }
    };
    if is_all_read && covers_project(&request, &workspace) {
        outcome.dropped = old.entries.keys().filter(|key| !lock.entries.contains_key(key)).count();
    } else {
        lock.entries = old.entries.clone().into_iter().chain(lock.entries).collect();
    }
    if lock != *old {
        let (path, name) = (&workspace.remotes.lock_path, workspace.name(&workspace.remotes.lock_path));
        match host.replace(path, lock.to_text()?.as_bytes()) {
            Ok(()) => outcome.written = Some(name),
            Err(error) => outcome.failures.push(Error::new(format!("cannot write {name}: {}", io_reason(&error)))),
        }
    }
    Ok(outcome)
}

fn is_fully_loaded(loaded: &LoadedTargets) -> bool {
    let mut sources = loaded.targets.iter().flat_map(|target| &target.sources);
    loaded.failures.is_empty()
        && sources.all(|source| !matches!(source.rendering, Some(Err(_))) && source.manifest.problems.is_empty())
}

fn covers_project(request: &Request, workspace: &Workspace) -> bool {
    let holds_lock = |root: &Path| workspace.remotes.lock_path.starts_with(root);
    !request.no_config && request.targets.is_empty() && request.roots(workspace).iter().any(|root| holds_lock(root))
}

enum Obtained {
    Cached(LockedContent),
    Downloaded(LockedContent),
    Skipped,
}

struct Fetcher<'a> {
    store: Store<'a>,
    charts: ChartRepositories<'a>,
    old: &'a Lock,
    update: bool,
    progress: &'a (dyn Fn(&str) + Sync),
}

impl Fetcher<'_> {
    /// `lock` starts empty, so that no copy is read before its digest is verified. Returns the last load.
    fn fetch_all(
        &self,
        request: &Request,
        workspace: &Workspace,
        config: &Config,
        lock: &mut Lock,
        outcome: &mut FetchOutcome,
    ) -> Result<LoadedTargets, Error> {
        let threads = rayon::ThreadPoolBuilder::new().num_threads(DOWNLOADS_AT_ONCE).build();
        let threads = threads.map_err(|error| Error::new(format!("cannot start a thread: {error}")))?;
        let (mut workspace, mut tried) = (workspace.clone(), BTreeSet::new());
        for _ in 0..=limits::REMOTE_DEPTH {
            workspace.remotes = Arc::new(workspace.remotes.with_lock(lock.clone()));
            let loaded = gather(request, &workspace, config)?;
            let requested = workspace.remotes.requested().into_iter().map(|remote| (LockKey::of(&remote), remote));
            let new: BTreeMap<_, _> = requested.filter(|(key, _)| !tried.contains(key)).collect();
            tried.extend(new.keys().cloned());
            if tried.len() > limits::REMOTES {
                return Err(Error::new(format!("there are more remote sources than the limit of {}", limits::REMOTES)));
            }
            let results: Vec<_> = threads.install(|| new.iter().par_map(|(key, remote)| self.obtain(key, remote)));
            let known = lock.entries.len();
            for ((key, remote), result) in new.into_iter().zip(results) {
                match result {
                    Ok(Obtained::Cached(content)) => {
                        outcome.already_cached += 1;
                        lock.entries.insert(key, content);
                    }
                    Ok(Obtained::Downloaded(content)) => {
                        outcome.downloaded += 1;
                        lock.entries.insert(key, content);
                    }
                    Ok(Obtained::Skipped) => {}
                    Err(error) => {
                        let why = program::without_logins(&error.message, &remote);
                        outcome
                            .failures
                            .push(Error { message: format!("cannot fetch {}: {why}", label(&remote)), ..error });
                    }
                }
            }
            if lock.entries.len() == known {
                return Ok(loaded);
            }
        }
        Err(Error::new(format!("remote sources name each other beyond the limit of {} levels", limits::REMOTE_DEPTH)))
    }

    fn obtain(&self, key: &LockKey, remote: &Remote) -> Result<Obtained, Error> {
        if matches!(remote, Remote::Git { url, .. } if UrlParts::of(url).has_scheme(&["oci"])) {
            let advice = "map it to a folder under `sources` in .kschedlint.yaml";
            (self.progress)(&format!("Skipped {remote}: helm fetches only OCI artifacts that are charts; {advice}"));
            return Ok(Obtained::Skipped);
        }
        let locked = if self.update { None } else { self.old.entries.get(key) };
        if let Some(locked) = locked
            && self.store.verify(key, locked)?
        {
            return Ok(Obtained::Cached(locked.clone()));
        }
        (self.progress)(&format!("Fetching {}", label(remote)));
        let (staging, pinned) = (self.store.stage()?, locked.map(|locked| locked.resolved.as_str()));
        let resolved = match remote {
            Remote::Chart { repository, name, version } => {
                self.charts.pull(remote, repository, name, pinned.unwrap_or(version), &staging)?
            }
            Remote::Git { url, revision } => git::check_out(remote, url, pinned.unwrap_or(revision), &staging)?,
            Remote::File { url } => manifest::download(remote, url, &staging).map(|()| String::new())?,
        };
        let digest = self.store.digest(staging.root())?;
        let content = LockedContent { resolved: pinned.map_or(resolved, str::to_owned), digest };
        if let Some(locked) = locked
            && locked.digest != content.digest
        {
            let why = format!("its digest is {}, but kschedlint.lock has {}", content.digest, locked.digest);
            return Err(Error::new(why).help("if you trust the new content, run `kschedlint fetch --update`"));
        }
        self.store.keep(&staging, key, &content)?;
        if let Some(old) = self.old.entries.get(key).filter(|old| **old != content) {
            let change = if old.resolved == content.resolved {
                "the same version has other content".to_owned()
            } else {
                format!("{} to {}", old.resolved, content.resolved)
            };
            (self.progress)(&format!("Updated {}: {change}", label(remote)));
        }
        Ok(Obtained::Downloaded(content))
    }
}

fn label(remote: &Remote) -> String {
    format!("{remote} {}", remote.version()).trim_end().to_owned()
}
