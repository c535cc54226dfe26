//! Keeps texts between runs, each in a file of its own. docs/cache.md describes it for users.
//!
//! A rendering may hold a Secret's values. So each entry is encrypted with a key that is derived from its inputs, and
//! only someone who has those can read it. The same check that authenticates it finds any damage.
//!
//! Nothing here is an error. What can't be read is a miss, and what can't be written is left out.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use chacha20poly1305::aead::Aead;
use chacha20poly1305::{ChaCha20Poly1305, KeyInit};
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::input_hash::InputHash;
use crate::project::host::{FileKind, Host, WalkMode};
use crate::project::paths;
use crate::syntax::limits;
use crate::syntax::order::Order;

/// Another layout must take another name.
const FOLDER: &str = "renderings-v1";
const SIZE_VARIABLE: &str = "KSCHEDLINT_CACHE_MIB";
const NONCE_BYTES: usize = 12;
/// What the smallest file takes on disk.
const BLOCK_BYTES: u64 = 4096;
const UNUSED_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);

pub struct DiskCache {
    host: Arc<dyn Host>,
    pub folder: PathBuf,
    limit: u64,
    is_private: OnceLock<bool>,
    /// The bytes that may be written before the folder is measured again.
    room: Mutex<u64>,
}

impl DiskCache {
    /// This touches no file, so a run that renders nothing leaves nothing behind.
    pub fn new(host: &Arc<dyn Host>) -> Option<Self> {
        let stated = host.variables().into_iter().find(|(name, _)| name == SIZE_VARIABLE);
        let mebibytes = stated.and_then(|(_, value)| value.to_str()?.trim().parse::<u64>().ok());
        let limit = mebibytes.map_or(limits::CACHE_BYTES, |mebibytes| mebibytes.saturating_mul(1 << 20));
        let folder = paths::clean(&host.working_directory().ok()?.join(host.cache_folder()?)).join(FOLDER);
        Some(Self { host: Arc::clone(host), folder, limit, is_private: OnceLock::new(), room: Mutex::new(0) })
    }

    /// Creates the folder. One that others can write to is never used.
    pub fn is_usable(&self) -> bool {
        *self.is_private.get_or_init(|| {
            if self.limit == 0 || self.host.create_private_folder(&self.folder).is_err() {
                return false;
            }
            let ignore = self.folder.join(".gitignore");
            if !self.host.has_entry(&ignore) {
                self.host.write_private(&ignore, b"*\n").ok();
            }
            true
        })
    }

    pub fn get(&self, inputs: &InputHash) -> Option<String> {
        let path = self.path(inputs);
        let metadata = self.host.metadata(&path).ok()?;
        if metadata.kind != FileKind::File || metadata.size > self.largest_entry() {
            return None;
        }
        let text = unseal(inputs, &self.host.read(&path).ok()?)?;
        self.host.touch(&path).ok();
        Some(text)
    }

    pub fn put(&self, inputs: &InputHash, text: &str) {
        let Some(sealed) = seal(inputs, text) else { return };
        let (path, size) = (self.path(inputs), (sealed.len() as u64).next_multiple_of(BLOCK_BYTES));
        if size > self.largest_entry() {
            return;
        }
        let mut room = self.room.lock().unwrap_or_else(PoisonError::into_inner);
        if *room < size {
            self.trim(self.limit - self.largest_entry());
            *room = self.largest_entry();
        }
        *room -= size;
        if self.host.is_folder(&path) {
            self.host.remove(&path).ok();
        }
        self.host.write_private(&path, &sealed).ok();
    }

    fn largest_entry(&self) -> u64 {
        self.limit / 8
    }

    fn path(&self, inputs: &InputHash) -> PathBuf {
        self.folder.join(inputs.with(("name", env!("CARGO_PKG_VERSION"))).hexadecimal())
    }

    /// Keeps the entries that were used last. What a killed run left half written goes the same way.
    fn trim(&self, limit: u64) {
        let is_ours = |path: &Path| path.parent() == Some(&self.folder) && !path.ends_with(".gitignore");
        let mut entries = Vec::new();
        for entry in self.host.walk(&self.folder, WalkMode::SkipLinks).filter(|entry| is_ours(&entry.path)) {
            if let Ok(metadata) = self.host.metadata(&entry.path) {
                entries.push((metadata.modified, metadata.size.max(1).next_multiple_of(BLOCK_BYTES), entry.path));
            }
        }
        entries.order_by(|one, other| other.cmp(one));
        let oldest_kept = entries.first().and_then(|(newest, ..)| (*newest)?.checked_sub(UNUSED_FOR));
        let mut total = 0;
        for (used, size, path) in entries {
            if total + size > limit || used < oldest_kept {
                self.host.remove(&path).ok();
            } else {
                total += size;
            }
        }
    }
}

fn cipher(inputs: &InputHash) -> ChaCha20Poly1305 {
    ChaCha20Poly1305::new(&inputs.with("key").digest().into())
}

fn seal(inputs: &InputHash, text: &str) -> Option<Vec<u8>> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).ok()?;
    let packed = encoder.finish().ok()?;
    // A template may print random text, so one key can meet several texts. Each must get a nonce of its own.
    let digest = inputs.with(("nonce", &packed)).digest();
    let nonce = &digest[..NONCE_BYTES];
    Some([nonce, &cipher(inputs).encrypt(nonce.into(), packed.as_slice()).ok()?].concat())
}

fn unseal(inputs: &InputHash, sealed: &[u8]) -> Option<String> {
    let (nonce, encrypted) = sealed.split_at_checked(NONCE_BYTES)?;
    let packed = cipher(inputs).decrypt(nonce.into(), encrypted).ok()?;
    let mut text = String::new();
    DeflateDecoder::new(packed.as_slice()).take(4 * limits::MANIFEST_BYTES).read_to_string(&mut text).ok()?;
    Some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_opens_only_whole_and_with_its_own_inputs() {
        let inputs = InputHash::default().with("values");
        let sealed = seal(&inputs, "password: a").unwrap();
        assert_eq!(unseal(&inputs, &sealed).as_deref(), Some("password: a"));
        assert_eq!(unseal(&InputHash::default().with("other values"), &sealed), None);
        for at in 0..sealed.len() {
            let mut flipped = sealed.clone();
            flipped[at] ^= 1;
            assert_eq!((unseal(&inputs, &flipped), unseal(&inputs, &sealed[..at])), (None, None));
        }
        assert_ne!(seal(&inputs, "password: b").unwrap()[..NONCE_BYTES], sealed[..NONCE_BYTES]);
    }
}
