//! What the compiler said and made, kept between runs. A fault here only ever costs time.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Read, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::digest::Digest;

/// Entries are spread over 16 folders, and each is trimmed alone, so trimming stays cheap.
const SHARD_BYTES: u64 = (256 << 20) / 16;
pub const MAX_ENTRY_BYTES: u64 = SHARD_BYTES / 2;
const BLOCK_BYTES: u64 = 4096;
const CHECKSUM_BYTES: usize = 64;

#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    pub output: String,
    /// `None` if the step failed.
    pub product: Option<Vec<u8>>,
}

pub struct Cache {
    root: PathBuf,
    shard_bytes: u64,
}

/// Holds all that the grader keeps between runs.
pub fn user_folder() -> Option<PathBuf> {
    let absolute = |name| {
        std::env::var_os(name)
            .map(PathBuf::from)
            .filter(|path| path.is_absolute())
    };
    let base = absolute("XDG_CACHE_HOME").or_else(|| Some(absolute("HOME")?.join(".cache")))?;
    Some(base.join("grader"))
}

impl Cache {
    pub fn for_user() -> Option<Self> {
        Some(Self {
            root: user_folder()?.join("builds-1"),
            shard_bytes: SHARD_BYTES,
        })
    }

    fn shard(&self, key: &str) -> PathBuf {
        self.root.join(&key[..1])
    }

    pub fn get(&self, key: &str) -> Option<Entry> {
        let mut file = File::open(self.shard(key).join(key)).ok()?;
        let mut bytes = Vec::new();
        (&mut file)
            .take(self.shard_bytes)
            .read_to_end(&mut bytes)
            .ok()?;
        let (stated, body) = bytes.split_at_checked(CHECKSUM_BYTES)?;
        if stated != checksum(key, body).as_bytes() {
            return None;
        }
        // The time of last use decides what is trimmed. A read-only cache still serves.
        let _ = file.set_modified(SystemTime::now());
        let (length, rest) = body.split_first_chunk()?;
        let (output, product) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        Some(Entry {
            output: String::from_utf8(output.to_vec()).ok()?,
            product: (!product.is_empty()).then(|| product.to_vec()),
        })
    }

    pub fn put(&self, key: &str, entry: &Entry) -> io::Result<()> {
        let length = (entry.output.len() as u32).to_le_bytes();
        let product = entry.product.as_deref().unwrap_or_default();
        let body = [&length, entry.output.as_bytes(), product].concat();
        let shard = self.shard(key);
        // The entries hold students' programs.
        DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(&shard)?;
        let mut file = tempfile::NamedTempFile::new_in(&shard)?;
        file.write_all(checksum(key, &body).as_bytes())?;
        file.write_all(&body)?;
        file.persist(shard.join(key))?;
        self.trim(&shard)
    }

    fn trim(&self, shard: &Path) -> io::Result<()> {
        let describe = |entry: fs::DirEntry| {
            let metadata = entry.metadata().ok()?;
            Some((metadata.modified().ok()?, metadata.len(), entry.path()))
        };
        let mut entries: Vec<_> = fs::read_dir(shard)?
            .flatten()
            .filter_map(describe)
            .collect();
        entries.sort();
        let mut total = 0;
        for (_, size, path) in entries.into_iter().rev() {
            total += size.next_multiple_of(BLOCK_BYTES);
            if total > self.shard_bytes {
                // Another grader may have removed it first.
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}

fn checksum(key: &str, body: &[u8]) -> String {
    Digest::default().add(key).add(body).hex()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_least_recently_used_entry_makes_room() {
        let root = tempfile::tempdir().unwrap();
        let cache = Cache {
            root: root.path().into(),
            shard_bytes: 2 * BLOCK_BYTES,
        };
        let entry = Entry {
            output: "a warning".into(),
            product: Some(vec![7; 100]),
        };
        for (key, age) in [("a1", 200), ("a2", 100)] {
            cache.put(key, &entry).unwrap();
            let file = File::open(cache.shard(key).join(key)).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(age))
                .unwrap();
        }
        assert_eq!(cache.get("a1").as_ref(), Some(&entry));
        cache.put("a3", &entry).unwrap();
        let kept = ["a1", "a2", "a3"].map(|key| cache.get(key).is_some());
        assert_eq!(kept, [true, false, true]);
    }
}
