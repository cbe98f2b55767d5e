//! A loaded suite -> the files of one folder that needs nothing else.

use std::collections::BTreeMap;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::digest::hex;
use crate::error::{Context, Error, Result};
use crate::suite::load::keys::VERSION;
use crate::suite::yaml::{self, Node, Value};
use crate::suite::{Case, CaseKind, CourseFile, Inputs, Language, Recipe, Suite};

const MAX_REFERENCE_MB: u64 = 64;
const MAX_REFERENCE_FILES: usize = 5000;

/// What to put in besides the rubric, the visible cases and their snapshots.
#[derive(Debug, Clone, Copy)]
pub struct Export {
    pub hidden_cases: bool,
    pub reference: bool,
}

#[derive(Debug, Clone)]
pub struct ExportedFile {
    /// Relative to the suite's folder.
    pub path: PathBuf,
    pub contents: Vec<u8>,
    pub executable: bool,
}

/// The suite's YAML with `extends` and `rules` applied, and no path that leads outside.
#[derive(Debug, Clone)]
pub(in crate::suite) struct Flattened {
    settings: Node,
    /// One for each of the suite's items, and one for each of its cases.
    items: Vec<Node>,
    cases: Vec<Node>,
}

impl Flattened {
    pub fn new(settings: &Node, items: &[Node], recipe: &Recipe) -> Self {
        let mut settings = without_nulls(settings);
        for key in [
            "name",
            "version",
            "extends",
            "reference",
            "snapshots",
            "late",
        ] {
            settings.remove(key);
        }
        // A kit has no reference to tell the language by.
        if recipe.languages != Language::DEFAULT {
            let keys = recipe
                .languages
                .iter()
                .map(|language| literal(language.key()));
            settings.set("languages", list(keys));
        }
        if !recipe.provided.is_empty() {
            settings.set("provide", course_paths(&recipe.provided));
        }
        Self {
            settings,
            items: items.iter().map(without_nulls).collect(),
            cases: Vec::new(),
        }
    }

    pub fn add_case(&mut self, node: &Node, case: &Case) {
        let mut node = without_nulls(node);
        match &case.kind {
            CaseKind::Game(game) if !game.n.is_empty() => {
                let mut keys = node.get("game").cloned().unwrap_or(map([]));
                keys.set("n", list(game.n.iter().map(literal)));
                node.set("game", keys);
            }
            CaseKind::Input(input) => {
                match &input.inputs {
                    Inputs::Written => node.set(
                        "input",
                        list(input.lines.iter().map(|line| Node::from_text(line))),
                    ),
                    Inputs::Printed {
                        count,
                        script: Some(script),
                        ..
                    } => {
                        node.set(
                            "generate",
                            map([
                                ("count", literal(count)),
                                ("with", Node::from_text(&course_path(script))),
                            ]),
                        );
                    }
                    Inputs::Listed(_) => node.set(
                        "each",
                        Node::from_text(&format!("{}/*", listed_folder(case))),
                    ),
                    Inputs::Drawn { .. } | Inputs::Printed { .. } => {}
                }
                if !input.checker.is_empty() {
                    node.set("checker", course_paths(&input.checker));
                }
                let files = input.files.iter().map(|(name, contents)| {
                    let from = Node::from_text(&data_path(contents));
                    (name.as_str(), map([("from", from)]))
                });
                node.set("files", map(files));
                if input.files.is_empty() {
                    node.remove("files");
                }
            }
            _ => {}
        }
        if !case.drivers.is_empty() {
            node.set("driver", course_paths(&case.drivers));
        }
        self.cases.push(node);
    }
}

/// The files of a folder that loads as `suite` does. Without hidden cases, an item that has no
/// others is left to a person, and so is reported as not graded.
pub fn export(suite: &Suite, what: Export) -> Result<Vec<ExportedFile>> {
    let mut files = BTreeMap::new();
    let mut add = |file: ExportedFile| files.insert(file.path.clone(), file);
    let name = Node::from_text(&suite.name);
    let mut root = map([("version", literal(VERSION)), ("name", name)]);
    if let Some(reference) = suite.reference.as_ref().filter(|_| what.reference) {
        let target = match reference.file_name().filter(|_| reference.is_file()) {
            Some(name) => Path::new("reference").join(name),
            None => PathBuf::from("reference"),
        };
        root.set("reference", Node::from_text(&target.to_string_lossy()));
        for file in reference_files(suite, reference, &target)? {
            add(file);
        }
    }
    for (key, value) in suite.flattened.settings.entries() {
        root.set(key.text().unwrap_or_default(), value.clone());
    }
    let is_kept = |case: &Case| what.hidden_cases || !case.hidden;
    let items = suite.rubric.iter().zip(&suite.flattened.items);
    let items = items.map(|(item, node)| {
        let mut node = node.clone();
        let mut earning = suite
            .cases_of(item)
            .filter(|case| case.weight > 0.0)
            .peekable();
        if earning.peek().is_some() && !earning.any(is_kept) {
            node.set("manual", literal(true));
        }
        node
    });
    root.set("rubric", list(items));
    let cases = suite.cases.iter().zip(&suite.flattened.cases);
    let cases: Vec<_> = cases.filter(|(case, _)| is_kept(case)).collect();
    let written = |&(case, node): &(&Case, &Node)| {
        let mut node = node.clone();
        if let (Some(Inputs::Printed { count, hash, .. }), false) =
            (case.input().map(|input| &input.inputs), what.reference)
        {
            node.set(
                "generate",
                map([
                    ("count", literal(count)),
                    ("recorded", Node::from_text(hash)),
                ]),
            );
        }
        node
    };
    root.set("cases", list(cases.iter().map(written)));
    let is_recorded = |case: &Case| {
        matches!(
            case.input().map(|input| &input.inputs),
            Some(Inputs::Listed(_))
        )
    };
    // Says that the listed inputs without an expected file have snapshots.
    if root.get("reference").is_none() && cases.iter().any(|(case, _)| is_recorded(case)) {
        root.set("snapshots", Node::from_text("snapshots"));
    }
    add(plain("suite.yaml", yaml::to_text(&root)?.into_bytes()));
    for file in &suite.recipe.provided {
        add(course_file(file));
    }
    for (case, _) in cases {
        for file in case_files(suite, case, what)? {
            add(file);
        }
    }
    Ok(files.into_values().collect())
}

/// SHA-256 over the suite's export, so it is the same wherever the files lie.
pub(in crate::suite) fn hash(suite: &Suite) -> Result<String> {
    hash_where(suite, |_| true)
}

fn hash_where(suite: &Suite, counts: impl Fn(&ExportedFile) -> bool) -> Result<String> {
    let everything = Export {
        hidden_cases: true,
        reference: true,
    };
    let mut hasher = Sha256::new();
    for file in export(suite, everything)?.into_iter().filter(counts) {
        hasher.update(file.path.as_os_str().as_encoded_bytes());
        hasher.update(format!("\0{}\n", content_hash(&file.contents)));
    }
    Ok(hex(&hasher.finalize()))
}

/// Like the suite's own hash, but without what only scoring reads: the name, titles and prices.
pub fn evidence_hash(suite: &Suite) -> Result<String> {
    let mut bare = suite.clone();
    bare.name.clear();
    for key in ["deductions", "faults", "hints"] {
        bare.flattened.settings.remove(key);
    }
    for item in &mut bare.flattened.items {
        for key in ["title", "points", "extra"] {
            item.remove(key);
        }
    }
    // A built-in suite's snapshots are what its reference prints, which is all that one that extends it has.
    let is_built_in = suite.snapshots.built_in.is_some();
    hash_where(&bare, |file| {
        !(is_built_in && file.path.starts_with("snapshots"))
    })
}

/// The same for a text with Windows line ends as for one without.
pub(in crate::suite) fn content_hash(contents: &[u8]) -> String {
    hex(&match str::from_utf8(contents) {
        Ok(text) => Sha256::digest(text.replace("\r\n", "\n")),
        Err(_) => Sha256::digest(contents),
    })
}

fn data_path(contents: &[u8]) -> String {
    format!("files/{}", &content_hash(contents)[..16])
}

/// A folder for each file lets it keep its name.
fn course_path(file: &CourseFile) -> String {
    format!(
        "course/{}/{}",
        &content_hash(&file.contents)[..16],
        file.name
    )
}

fn course_paths(files: &[CourseFile]) -> Node {
    list(files.iter().map(|file| Node::from_text(&course_path(file))))
}

fn course_file(file: &CourseFile) -> ExportedFile {
    plain(&course_path(file), file.contents.clone())
}

fn listed_folder(case: &Case) -> String {
    format!("each/{}", &content_hash(case.name.as_bytes())[..16])
}

fn case_files(suite: &Suite, case: &Case, what: Export) -> Result<Vec<ExportedFile>> {
    let name = format!("{}.txt", case.name);
    let snapshot = suite.snapshots.read(&name)?;
    let mut files =
        Vec::from_iter(snapshot.map(|bytes| plain(&format!("snapshots/{name}"), bytes)));
    if let CaseKind::Input(input) = &case.kind {
        let contents = input.files.iter().map(|(_, contents)| contents);
        files.extend(contents.map(|bytes| plain(&data_path(bytes), bytes.clone())));
        files.extend(input.checker.iter().map(course_file));
        match &input.inputs {
            Inputs::Printed { script, .. } => {
                files.extend(script.iter().filter(|_| what.reference).map(course_file))
            }
            Inputs::Listed(inputs) => {
                for input in inputs {
                    let path = format!("{}/{}", listed_folder(case), input.name);
                    let expected = Path::new(&path).with_extension("out");
                    files.push(plain(
                        &path,
                        input
                            .lines
                            .iter()
                            .flat_map(|line| [line, "\n"])
                            .collect::<String>()
                            .into(),
                    ));
                    files.extend(
                        input
                            .expected
                            .iter()
                            .map(|text| plain(&expected.to_string_lossy(), text.clone().into())),
                    );
                }
            }
            Inputs::Written | Inputs::Drawn { .. } => {}
        }
    }
    files.extend(case.drivers.iter().map(course_file));
    Ok(files)
}

/// A reference may be the suite's own folder, whose YAML and snapshots are no part of it.
fn reference_files(suite: &Suite, reference: &Path, target: &Path) -> Result<Vec<ExportedFile>> {
    let own = suite.files.iter().chain([&suite.snapshots.folder]);
    let own: Vec<_> = own.filter_map(|path| path.canonicalize().ok()).collect();
    let doing = || format!("read {}", reference.display());
    let root = reference.canonicalize().or_usage(doing())?;
    let entries = WalkDir::new(&root).into_iter().filter_entry(|entry| {
        let hidden = entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
        !hidden && !own.iter().any(|path| path == entry.path())
    });
    let (mut files, mut bytes) = (Vec::new(), 0);
    for entry in entries {
        let path = entry.or_usage(doing())?.into_path();
        let Some(metadata) = path.metadata().ok().filter(|metadata| metadata.is_file()) else {
            continue;
        };
        bytes += metadata.len();
        if bytes > MAX_REFERENCE_MB << 20 || files.len() >= MAX_REFERENCE_FILES {
            return Err(Error::Usage(format!(
                "the reference {} holds over {MAX_REFERENCE_MB} MB or {MAX_REFERENCE_FILES} files; keep only the solution in it",
                reference.display()
            )));
        }
        let inside = path.strip_prefix(&root).or_machine(doing())?;
        files.push(ExportedFile {
            path: target.components().chain(inside.components()).collect(),
            contents: std::fs::read(&path).or_usage(format!("read {}", path.display()))?,
            executable: metadata.permissions().mode() & 0o111 != 0,
        });
    }
    Ok(files)
}

fn plain(path: &str, contents: Vec<u8>) -> ExportedFile {
    ExportedFile {
        path: path.into(),
        contents,
        executable: false,
    }
}

/// Leaves out the keys that were given no value, except those for which `null` is a word.
fn without_nulls(node: &Node) -> Node {
    let means_nothing = |key: &Node, value: &Node| {
        value.is_null() && !matches!(key.text(), Some("id" | "name" | "send" | "says"))
    };
    Node::new(match &node.value {
        Value::List(elements) => Value::List(elements.iter().map(without_nulls).collect()),
        Value::Map(entries) => Value::Map(
            (entries
                .iter()
                .filter(|(key, value)| !means_nothing(key, value)))
            .map(|(key, value)| (key.clone(), without_nulls(value)))
            .collect(),
        ),
        scalar => scalar.clone(),
    })
}

fn literal(value: impl ToString) -> Node {
    Node::new(Value::Literal(value.to_string()))
}

fn list(elements: impl Iterator<Item = Node>) -> Node {
    Node::new(Value::List(elements.collect()))
}

fn map<'a>(entries: impl IntoIterator<Item = (&'a str, Node)>) -> Node {
    let entries = entries.into_iter();
    let keyed = entries.map(|(key, value)| (Node::from_text(key), value));
    Node::new(Value::Map(keyed.collect()))
}
