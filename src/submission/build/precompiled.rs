//! Precompiled sets of standard headers, kept between runs. A fault here only ever costs time.

use std::collections::BTreeSet;
use std::fs::{self, DirBuilder, File};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

const HEADER: &str = "standard.h";
/// Both compilers look for this beside a header.
pub const PRODUCT: &str = "standard.h.gch";
/// Marks a set that the compiler would not precompile.
const FAILED: &str = "failed";
const MOST_BYTES: u64 = 512 << 20;
/// What a set counts for while it has only been asked for.
const LEAST_BYTES: u64 = 1 << 20;

/// Standard headers, and the flags of the step that wants them.
pub struct HeaderSet {
    pub flags: Vec<String>,
    pub names: BTreeSet<String>,
}

pub struct Precompiled {
    root: PathBuf,
    /// The sets that this build was the first to ask for.
    new: Mutex<BTreeSet<String>>,
}

impl Precompiled {
    pub fn new(root: PathBuf) -> Self {
        let new = Mutex::default();
        Self { root, new }
    }

    /// The header to include, if it is precompiled. That costs two plain compiles, so it is done
    /// only once a second build wants the set. `compile` leaves [`PRODUCT`] in a folder.
    pub fn header(
        &self,
        key: &str,
        set: &HeaderSet,
        compile: impl FnOnce(&Path) -> Option<tempfile::TempDir>,
    ) -> Option<PathBuf> {
        let folder = self.root.join(key);
        let (header, product) = (folder.join(HEADER), folder.join(PRODUCT));
        if product.exists() {
            // The time of last use decides what is trimmed.
            let _ = File::open(&folder).and_then(|it| it.set_modified(SystemTime::now()));
            return Some(header);
        }
        {
            let mut new = self.new.lock().ok()?;
            if new.contains(key) || folder.join(FAILED).exists() {
                return None;
            }
            if !folder.exists() {
                new.insert(key.to_owned());
                DirBuilder::new()
                    .recursive(true)
                    .mode(0o700)
                    .create(&folder)
                    .ok()?;
                self.trim();
                return None;
            }
        }
        let lock = File::open(&folder).ok()?;
        lock.try_lock().ok()?;
        if !product.exists() {
            let lines = set.names.iter().map(|name| format!("#include <{name}>\n"));
            fs::write(&header, String::from_iter(lines)).ok()?;
            let Some(made) = compile(&header) else {
                let _ = File::create(folder.join(FAILED));
                return None;
            };
            let mut copy = tempfile::NamedTempFile::new_in(&folder).ok()?;
            std::io::copy(&mut File::open(made.path().join(PRODUCT)).ok()?, &mut copy).ok()?;
            copy.as_file()
                .set_permissions(PermissionsExt::from_mode(0o644))
                .ok()?;
            copy.persist(&product).ok()?;
            self.trim();
        }
        Some(header)
    }

    /// For a set that failed where a plain build did not, and so may be damaged.
    pub fn discard(&self, key: &str) {
        let _ = fs::remove_dir_all(self.root.join(key));
    }

    fn trim(&self) {
        let describe =
            |entry: fs::DirEntry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()));
        let entries = fs::read_dir(&self.root).into_iter().flatten().flatten();
        let by_age: BTreeSet<_> = entries.filter_map(describe).collect();
        let mut total = 0;
        for (_, folder) in by_age.into_iter().rev() {
            total += folder
                .join(PRODUCT)
                .metadata()
                .map_or(LEAST_BYTES, |it| it.len());
            if total > MOST_BYTES {
                let _ = fs::remove_dir_all(folder);
            }
        }
    }
}
