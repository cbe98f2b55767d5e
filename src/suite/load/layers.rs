//! Finds and reads a suite's files, and those of the suites that it extends.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::keys::{CaseFile, SuiteFile, VERSION};
use crate::error::{Context, Error, Result};
use crate::suite::yaml::{self, Documents, Fault, Node, Value, suggest};
use crate::suite::{Origin, builtin};

/// Top-level keys such as `x-common` hold anchors, and mean nothing themselves.
pub const ANCHOR_PREFIX: &str = "x-";

/// What one suite adds to the one that it extends.
pub struct Layer {
    /// Its suite file. Empty for the layer that `--cases` puts on a built-in suite.
    pub root: Node,
    pub cases: Vec<(Node, Origin)>,
}

#[derive(Debug, Clone)]
pub enum Location {
    BuiltIn(&'static str),
    /// The suite file.
    Disk(PathBuf),
}

impl Location {
    /// A built-in name always wins, since a student may control the folders that are nearby.
    /// The error is a message and a suggestion.
    pub fn find(suite: &str, from: &Path) -> Result<Self, (String, String)> {
        if let Some(name) = builtin::find(suite) {
            return Ok(Self::BuiltIn(name));
        }
        let path = from.join(suite);
        if suite.is_empty() || !path.exists() {
            let help = suggest(suite, &builtin::names()).replace("choices", "built-in suites");
            return Err((format!("unknown suite `{suite}`"), help));
        }
        if !path.is_dir() {
            return Ok(Self::Disk(path));
        }
        let shown = path.display();
        let files = yaml_files(&path).map_err(|cause| {
            let help = "check the folder's permissions".to_owned();
            (format!("cannot read {shown}: {cause}"), help)
        })?;
        let mut suite_files = files.into_iter().filter(|file| is_suite_file(file));
        match (suite_files.next(), suite_files.next()) {
            (Some(file), None) => Ok(Self::Disk(file)),
            (Some(one), Some(other)) => Err((
                format!("{} and {} both exist", one.display(), other.display()),
                "keep one of them".to_owned(),
            )),
            (None, _) => Err((
                format!("{shown} has no suite.yaml"),
                "`grader init` starts a suite".to_owned(),
            )),
        }
    }
}

#[derive(Default)]
pub struct LayerReader {
    pub documents: Documents,
    /// Faults within one case each, which do not stop the other cases from being checked.
    pub faults: Vec<Fault>,
    /// The files on disk, in the order read.
    pub files: Vec<PathBuf>,
    seen: HashSet<PathBuf>,
    /// A fault has made the rest of the suite unclear.
    stopped: bool,
}

impl LayerReader {
    /// The layers, the most basic first.
    pub fn read(&mut self, top: &Location, extra_cases: &[PathBuf]) -> Result<Vec<Layer>> {
        let mut layers = Vec::new();
        let mut next = Some(top.clone());
        while let Some(location) = next {
            let layer = self.layer(&location)?;
            next = self.parent(&layer.root);
            layers.push(layer);
        }
        if matches!(top, Location::BuiltIn(_)) {
            let (root, cases) = (Node::new(Value::Map(Vec::new())), Vec::new());
            layers.insert(0, Layer { root, cases });
        }
        for path in extra_cases {
            if !self.has_read(path) {
                let bytes = self.read_file(path)?;
                if bytes.trim_ascii().is_empty() {
                    let message = format!("{} is empty; it should hold `cases:`", path.display());
                    return Err(Error::Usage(message));
                }
                let root = self.parse::<CaseFile>(path, &bytes);
                layers[0].cases.extend(cases(&root, Origin::CasesFile));
            }
        }
        layers.reverse();
        match self.stopped {
            true => Err(self.documents.error(std::mem::take(&mut self.faults))),
            false => Ok(layers),
        }
    }

    fn layer(&mut self, location: &Location) -> Result<Layer> {
        let (files, origin) = match location {
            Location::BuiltIn(name) => (built_in_files(name), Origin::BuiltIn),
            Location::Disk(suite_file) => (self.disk_files(suite_file)?, Origin::Folder),
        };
        let root = self.parse::<SuiteFile>(&files[0].0, &files[0].1);
        let mut all = cases(&root, origin);
        for (path, bytes) in &files[1..] {
            all.extend(cases(&self.parse::<CaseFile>(path, bytes), origin));
        }
        Ok(Layer { root, cases: all })
    }

    /// The suite file, then the case files. A suite file with another name stands alone.
    fn disk_files(&mut self, suite_file: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let mut paths = vec![suite_file.to_owned()];
        if is_suite_file(suite_file) {
            let folder = suite_file.parent().unwrap_or(Path::new(""));
            let beside = yaml_files(folder).or_usage(format!("read {}", folder.display()))?;
            paths.extend(beside.into_iter().filter(|file| !is_suite_file(file)));
        }
        let read = |path: PathBuf| self.read_file(&path).map(|bytes| (path, bytes));
        paths.into_iter().map(read).collect()
    }

    fn parent(&mut self, root: &Node) -> Option<Location> {
        let (name, place) = (root.get_text("extends")?, root.get("extends")?.place);
        let (message, help) = match Location::find(name, self.documents.folder(place)) {
            Ok(Location::Disk(file)) if self.has_read(&file) => (
                format!("a cycle of `extends`: `{name}` leads back to this suite"),
                "one of these suites must extend a built-in suite, or nothing".to_owned(),
            ),
            Ok(location) => return Some(location),
            Err(problem) => problem,
        };
        self.faults.push(Fault::new(place, message).help(help));
        self.stopped = true;
        None
    }

    fn has_read(&self, path: &Path) -> bool {
        self.seen.contains(&identity(path))
    }

    fn read_file(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.seen.insert(identity(path));
        self.files.push(path.to_owned());
        read_at_most(path, yaml::MAX_BYTES).map_err(Error::Usage)
    }

    /// A file's tree, checked to have the keys of `T`, and less any case that does not.
    fn parse<T: DeserializeOwned>(&mut self, path: &Path, bytes: &[u8]) -> Node {
        let mut faults = Vec::new();
        let parsed = self.documents.parse(path, bytes, &mut faults);
        let mut root = parsed.unwrap_or(Node::new(Value::Map(Vec::new())));
        if let Value::Map(entries) = &mut root.value {
            entries.retain(|(key, _)| !key.text().unwrap_or_default().starts_with(ANCHOR_PREFIX));
        }
        match newer_version(&root).or_else(|| bare_list(&root)) {
            Some(fault) => faults = vec![fault],
            None => faults.extend(yaml::decode::<T>(&root).err().unwrap_or_default()),
        }
        let mut cases = root.get("cases").map_or(&[][..], Node::elements).to_vec();
        let is_in = |case: &Node, fault: &Fault| fault.place().is_some_and(|at| case.holds(at));
        let in_a_case = |fault| cases.iter().any(|case| is_in(case, fault));
        self.stopped |= faults.len() > yaml::MAX_SHOWN || !faults.iter().all(in_a_case);
        if !self.stopped {
            cases.retain(|case| !faults.iter().any(|fault| is_in(case, fault)));
        }
        root.set("cases", Node::new(Value::List(cases)));
        self.faults.append(&mut faults);
        root
    }
}

/// The error is a whole message.
pub fn read_at_most(path: &Path, limit: usize) -> Result<Vec<u8>, String> {
    let (mut bytes, shown) = (Vec::new(), path.display());
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| format!("cannot read {shown}: {cause}"))?;
    match bytes.len() > limit {
        true => Err(format!("{shown} is over the limit of {} MB", limit >> 20)),
        false => Ok(bytes),
    }
}

fn cases(root: &Node, origin: Origin) -> Vec<(Node, Origin)> {
    let cases = root.get("cases").map_or(&[][..], Node::elements);
    cases.iter().map(|case| (case.clone(), origin)).collect()
}

fn newer_version(root: &Node) -> Option<Fault> {
    let node = root.get("version")?;
    let version: u64 = node.text()?.parse().ok()?;
    let (message, help) = match version {
        0 => ("there is no format 0".to_owned(), "write `version: 1`"),
        1..=VERSION => return None,
        _ => (
            format!("this file is in format {version}, and this grader reads up to {VERSION}"),
            "install a newer grader",
        ),
    };
    Some(Fault::new(node.place, message).help(help))
}

fn bare_list(root: &Node) -> Option<Fault> {
    let fault = Fault::new(root.place, "the file is a list with no key");
    matches!(root.value, Value::List(_)).then(|| fault.help("put `cases:` on a line above it"))
}

fn built_in_files(name: &str) -> Vec<(PathBuf, Vec<u8>)> {
    let mut files = builtin::files(name);
    files.retain(|(path, _)| is_yaml(path));
    files.sort_by_key(|(path, _)| (!is_suite_file(path), path.clone()));
    let owned = files.into_iter().map(|(path, bytes)| (path, bytes.into()));
    owned.collect()
}

fn yaml_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder.join("."))? {
        files.push(folder.join(entry?.file_name()));
    }
    files.retain(|path| is_yaml(path) && !path.is_dir());
    files.sort();
    Ok(files)
}

/// Hidden files are editors' locks, macOS's attributes and other tools' settings.
fn is_yaml(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    let name = name.to_string_lossy().to_lowercase();
    !name.starts_with(['.', '~']) && (name.ends_with(".yaml") || name.ends_with(".yml"))
}

pub fn is_suite_file(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default();
    is_yaml(path) && stem.eq_ignore_ascii_case("suite")
}

fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
