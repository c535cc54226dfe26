//! The host that the binary runs on.

mod private;
mod process;
mod replace;
mod walk;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use crate::cli::progress;
use crate::project::host::{
    FileKind, FileMetadata, FileReader, FileView, Host, Invocation, OutputStream, ProgramOutput, TemporaryFolder,
    WalkEntry, WalkMode,
};

pub struct SystemHost;

impl SystemHost {
    pub fn command_line() -> Vec<OsString> {
        env::args_os().collect()
    }
}

impl Host for SystemHost {
    fn working_directory(&self) -> io::Result<PathBuf> {
        env::current_dir()
    }

    fn cache_folder(&self) -> Option<PathBuf> {
        let folder = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let of_user = match env::consts::OS {
            "windows" => folder("LOCALAPPDATA"),
            "macos" => folder("HOME").map(|home| home.join("Library/Caches")),
            _ => folder("XDG_CACHE_HOME").or_else(|| Some(folder("HOME")?.join(".cache"))),
        };
        folder("KSCHEDLINT_CACHE_DIR").or_else(|| Some(of_user?.join("kschedlint")))
    }

    fn variables(&self) -> Vec<(OsString, OsString)> {
        env::vars_os().collect()
    }

    fn find_program(&self, name: &str) -> Option<PathBuf> {
        process::find_on_path(name).ok()
    }

    fn stdin(&self) -> Box<dyn Read + '_> {
        Box::new(io::stdin().lock())
    }

    fn print(&self, stream: OutputStream, text: &str) -> io::Result<()> {
        match stream {
            OutputStream::Stdout => {
                progress::stop();
                let mut stdout = io::stdout().lock();
                stdout.write_all(text.as_bytes())?;
                stdout.flush()
            }
            OutputStream::Stderr => {
                let mut result = Ok(());
                progress::around(|| result = io::stderr().write_all(text.as_bytes()));
                result
            }
        }
    }

    fn uses_colour(&self, stream: OutputStream) -> bool {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
        let is_terminal = match stream {
            OutputStream::Stdout => io::stdout().is_terminal(),
            OutputStream::Stderr => io::stderr().is_terminal(),
        };
        let is_forced = variable("CLICOLOR_FORCE").is_some_and(|value| value != "0");
        let can_show_colour = is_terminal && variable("TERM").is_none_or(|name| name != "dumb");
        variable("NO_COLOR").is_none() && (is_forced || can_show_colour)
    }

    fn columns(&self) -> Option<usize> {
        let stated = env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok()).filter(|&columns| columns > 0);
        stated.or_else(|| terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into()))
    }

    fn run(&self, program: &Invocation) -> io::Result<ProgramOutput> {
        process::run(program)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        fs::write(path, bytes)
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        replace::replace(path, bytes)
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    fn create_private_folder(&self, path: &Path) -> io::Result<()> {
        private::create_folder(path)
    }

    fn write_private(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        private::write(path, bytes)
    }

    fn touch(&self, path: &Path) -> io::Result<()> {
        fs::File::options().write(true).open(path)?.set_modified(SystemTime::now())
    }

    fn create_temporary_folder(&self) -> io::Result<TemporaryFolder> {
        Ok(Box::new(tempfile::Builder::new().prefix("kschedlint-").tempdir()?))
    }

    fn create_temporary_folder_in(&self, parent: &Path) -> io::Result<TemporaryFolder> {
        Ok(Box::new(tempfile::Builder::new().prefix(".kschedlint-").tempdir_in(parent)?))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn read_link(&self, path: &Path) -> Option<PathBuf> {
        fs::read_link(path).ok()
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        if fs::symlink_metadata(path)?.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }
    }
}

impl FileView for SystemHost {
    fn metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        let metadata = fs::metadata(path)?;
        Ok(FileMetadata {
            kind: metadata.file_type().into(),
            size: metadata.len(),
            is_public: is_public(&metadata),
            modified: metadata.modified().ok(),
            id: id(&metadata),
        })
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn FileReader>> {
        Ok(Box::new(fs::File::open(path)?))
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }

    fn walk<'a>(&'a self, root: &Path, mode: WalkMode) -> Box<dyn Iterator<Item = WalkEntry> + 'a> {
        let is_in_repository = crate::project::repository_root(self, root).is_some();
        Box::new(walk::walk(root, mode, is_in_repository))
    }

    fn path_for_programs(&self, folder: &Path) -> Option<PathBuf> {
        Some(folder.to_owned())
    }
}

impl From<fs::FileType> for FileKind {
    fn from(file_type: fs::FileType) -> Self {
        if file_type.is_file() {
            Self::File
        } else if file_type.is_dir() {
            Self::Folder
        } else {
            Self::Other
        }
    }
}

#[cfg(unix)]
fn is_public(metadata: &fs::Metadata) -> bool {
    use std::os::unix::fs::PermissionsExt;
    const STICKY_AND_WORLD_WRITABLE: u32 = 0o1002;
    metadata.permissions().mode() & STICKY_AND_WORLD_WRITABLE == STICKY_AND_WORLD_WRITABLE
}

#[cfg(not(unix))]
fn is_public(_: &fs::Metadata) -> bool {
    false
}

#[cfg(unix)]
fn id(metadata: &fs::Metadata) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    Some((metadata.dev(), metadata.ino()))
}

#[cfg(not(unix))]
fn id(_: &fs::Metadata) -> Option<(u64, u64)> {
    None
}
