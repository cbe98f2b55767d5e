//! Compiles units, and repairs them until they compile or no repair is left.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;

use tempfile::TempDir;

use super::compiler::{Compiler, Outcome, Step};
use super::diagnostics::{self, Diagnostic};
use super::harness::{self, Harness};
use super::precompiled::HeaderSet;
use super::symbols::Symbols;
use super::tree::{Edit, Tree};
use super::{opening, repair, stand_ins};
use crate::digest::Digest;
use crate::error::Result;
use crate::process::{Ending, Host};
use crate::submission::code::{FileId, Sources, words};
use crate::submission::intake::write_file;
use crate::submission::names;
use crate::workers::Workers;

/// Tried in this order. Visual Studio defaults to C++14, and Dev-C++ to C++98.
const CPP_STANDARDS: [&str; 4] = ["++17", "++20", "++14", "++98"];
const C_STANDARDS: [&str; 1] = ["17"];
const MAX_REPAIRS: usize = 8;

#[derive(Default)]
pub struct Unit {
    pub is_c: bool,
    standard: usize,
    /// Headers added in front of it.
    pub headers: BTreeSet<String>,
    /// Those with which it has compiled, if with warnings that led to more.
    sound_headers: Option<BTreeSet<String>>,
    repairs: usize,
    /// The errors for which they were added.
    mended: Vec<Diagnostic>,
    /// Its warnings alone were more than the compiler may print.
    is_quiet: bool,
    /// The key of the last step that was run for it.
    pub key: String,
    /// `None` unless it compiled.
    pub symbols: Option<Symbols>,
    pub failure: Option<Failure>,
    warnings: Vec<Diagnostic>,
}

pub struct Failure {
    pub errors: Vec<Diagnostic>,
    pub ending: Ending,
}

impl Unit {
    fn standards(&self) -> &'static [&'static str] {
        if self.is_c {
            &C_STANDARDS
        } else {
            &CPP_STANDARDS
        }
    }

    /// An error about a name that an added header declares, as the student's own compiler gives it.
    fn as_written(&self, error: Diagnostic) -> Diagnostic {
        let line = |error: &Diagnostic| error.place.map(|place| (place.file, place.line));
        let is_original = |mended: &&Diagnostic| {
            let names = mended.unknown_names();
            line(mended) == line(&error) && words(&error.message).any(|word| names.contains(&word))
        };
        self.mended
            .iter()
            .find(is_original)
            .cloned()
            .unwrap_or(error)
    }

    pub fn language_flags(&self) -> Vec<String> {
        let standard = format!("-std=gnu{}", self.standards()[self.standard]);
        let language: &[&str] = if self.is_c {
            &["-fcommon", "-x", "c"]
        } else {
            &["-x", "c++"]
        };
        language
            .iter()
            .map(|flag| (*flag).to_owned())
            .chain([standard])
            .collect()
    }
}

pub struct Workshop {
    pub compiler: Compiler,
    folder: TempDir,
    pub tree: Tree,
    pub units: BTreeMap<FileId, Unit>,
    pub harness: Option<Harness>,
}

impl Workshop {
    pub fn open(host: &Host, sources: Arc<Sources>) -> Result<Self> {
        let folder = host.work_folder()?;
        stand_ins::write(folder.path())?;
        Ok(Self {
            compiler: Compiler::find(host, folder.path())?,
            folder,
            tree: Tree::new(sources),
            units: BTreeMap::new(),
            harness: None,
        })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn object_name(&self, unit: FileId) -> String {
        format!("{}.o", self.tree.name(unit))
    }

    fn harness_in(&self, unit: FileId) -> Option<&Harness> {
        let is_modern = self.units[&unit].standards()[self.units[&unit].standard] != "++98";
        self.harness
            .as_ref()
            .filter(|harness| harness.unit == unit && is_modern)
    }

    /// The file that the compiler is given for `unit`.
    pub fn entry_name(&self, unit: FileId) -> &str {
        self.harness_in(unit)
            .map_or(self.tree.name(unit), |_| harness::FILE)
    }

    pub fn has_harness(&self) -> bool {
        self.harness
            .as_ref()
            .is_some_and(|harness| self.harness_in(harness.unit).is_some())
    }

    /// A step that compiles `entry`, which brings in `units`.
    pub fn compile_step(
        &self,
        units: &[FileId],
        entry: &str,
        extra: &[&str],
        product: &str,
    ) -> Step {
        let mut contents = Digest::default();
        contents.add(&*stand_ins::DIGEST);
        let mut inputs: BTreeSet<String> = stand_ins::paths().chain([entry.to_owned()]).collect();
        for id in units {
            inputs.extend(self.tree.add_inputs(*id, &mut contents));
            inputs.insert(self.entry_name(*id).to_owned());
            contents.add(
                self.harness_in(*id)
                    .map(|harness| harness.text(self.tree.name(*id)))
                    .unwrap_or_default(),
            );
        }
        let headers: BTreeSet<&String> = units
            .iter()
            .flat_map(|id| &self.units[id].headers)
            .collect();
        let mut args = self.compiler.flags.clone();
        args.extend(self.units[&units[0]].is_quiet.then(|| "-w".to_owned()));
        args.extend(self.units[&units[0]].language_flags());
        args.extend(extra.iter().map(|flag| (*flag).to_owned()));
        let opening = HeaderSet {
            flags: args.clone(),
            names: units
                .iter()
                .flat_map(|id| self.opening_headers(*id))
                .collect(),
        };
        args.extend(
            headers
                .into_iter()
                .flat_map(|header| ["-include".to_owned(), header.clone()]),
        );
        args.extend(["-c".to_owned(), entry.to_owned()]);
        let step = self
            .compiler
            .step(args, Vec::from_iter(inputs), &contents, product);
        step.opening_with(opening)
    }

    fn opening_headers(&self, id: FileId) -> BTreeSet<String> {
        let (unit, copies) = (&self.units[&id], &self.tree.copies);
        let named = |name: &str| {
            Some(
                copies
                    .iter()
                    .find(|(id, _)| self.tree.name(**id) == name)?
                    .1,
            )
        };
        match unit.is_c {
            true => BTreeSet::new(),
            false => opening::headers(&copies[&id], &unit.headers, &named),
        }
    }

    pub fn run(&self, host: &Host, steps: &[Step]) -> Result<Vec<Outcome>> {
        // On a worker thread, other submissions already keep the cores busy.
        let cores = std::thread::available_parallelism()
            .ok()
            .filter(|_| rayon::current_thread_index().is_none());
        let jobs = cores.and_then(|cores| NonZeroUsize::new(cores.get().min(steps.len())));
        let workers = Workers::new(jobs.or(Some(NonZeroUsize::MIN)))?;
        workers.map(steps, |step| self.compiler.run(host, self.folder(), step))
    }

    /// Brings the objects of `units` up to date. Those that fail keep their errors.
    pub fn compile(&mut self, host: &Host, units: &[FileId]) -> Result<()> {
        for id in units {
            self.tree.adopt(*id);
            let is_c = is_c(&self.tree.sources, *id);
            self.units.entry(*id).or_insert_with(|| Unit {
                is_c,
                ..Unit::default()
            });
        }
        loop {
            let step_for = |id: &FileId| {
                (
                    *id,
                    self.compile_step(&[*id], self.entry_name(*id), &[], &self.object_name(*id)),
                )
            };
            let stale = units
                .iter()
                .map(step_for)
                .filter(|(id, step)| self.units[id].key != step.key);
            let (ids, steps): (Vec<FileId>, Vec<Step>) = stale.unzip();
            if ids.is_empty() {
                return Ok(());
            }
            self.tree.save(self.folder.path())?;
            if let Some(harness) = &self.harness {
                write_file(
                    self.folder(),
                    harness::FILE,
                    harness.text(self.tree.name(harness.unit)).as_bytes(),
                )?;
            }
            let outcomes = self.run(host, &steps)?;
            let mut edits = Vec::new();
            for ((id, step), outcome) in ids.into_iter().zip(steps).zip(outcomes) {
                edits.extend(self.take_outcome(id, step, &outcome)?);
            }
            self.tree.apply(edits);
        }
    }

    /// Records how a unit fared, and decides what to try next. Gives the edits that it needs.
    fn take_outcome(&mut self, id: FileId, step: Step, outcome: &Outcome) -> Result<Vec<Edit>> {
        let said = diagnostics::parse(&outcome.output, |path| self.tree.owner_of(path));
        let object = self.folder().join(&step.product);
        let symbols = outcome
            .succeeded()
            .then(|| Symbols::read(&object))
            .transpose()?;
        if self.takes_back_headers(id, outcome.succeeded()) {
            return Ok(Vec::new());
        }
        let (is_repaired, edits) = self.repair(id, &said);
        let (errors, warnings): (Vec<_>, Vec<_>) =
            said.into_iter().partition(|message| message.is_error);
        let unit = self
            .units
            .get_mut(&id)
            .expect("a unit is entered before it is compiled");
        let errors: Vec<_> = errors.into_iter().map(|it| unit.as_written(it)).collect();
        (unit.key, unit.symbols, unit.warnings) = (step.key, symbols, warnings);
        unit.repairs += usize::from(is_repaired);
        if outcome.succeeded() {
            unit.failure = None;
            return Ok(edits);
        }
        unit.is_quiet |= errors.is_empty() && outcome.ending == Ending::Flooded;
        let is_harness_fault = errors.first().is_some_and(|error| error.is_in_harness);
        let is_final =
            errors.is_empty() || errors.iter().any(|error| error.missing_header().is_some());
        // Code written for C++20 draws fewer complaints there, and those are the ones to show.
        let is_clearer = |known: &Failure| {
            unit.standard == 0 || (unit.standard == 1 && errors.len() < known.errors.len())
        };
        if unit.failure.as_ref().is_none_or(is_clearer) {
            unit.failure = Some(Failure {
                errors,
                ending: outcome.ending,
            });
        }
        if is_harness_fault {
            self.harness = None;
        } else if !is_repaired && !is_final && unit.standard + 1 < unit.standards().len() {
            unit.standard += 1;
        }
        Ok(edits)
    }

    /// C lets a function be called in any way until its header is added. Such a unit does without.
    fn takes_back_headers(&mut self, id: FileId, has_compiled: bool) -> bool {
        let unit = self
            .units
            .get_mut(&id)
            .expect("a unit is entered before it is compiled");
        let current = has_compiled.then(|| unit.headers.clone());
        let sound = std::mem::replace(&mut unit.sound_headers, current);
        let Some(sound) = sound.filter(|it| !has_compiled && *it != unit.headers) else {
            return false;
        };
        for header in unit.headers.difference(&sound) {
            self.tree.forget_notes(&format!("<{header}>"));
        }
        (unit.headers, unit.repairs) = (sound, MAX_REPAIRS);
        true
    }

    fn repair(&mut self, id: FileId, said: &[Diagnostic]) -> (bool, Vec<Edit>) {
        let unit = self
            .units
            .get_mut(&id)
            .expect("a unit is entered before it is compiled");
        // An older standard finds fault with sound code, so its errors lead to no repair.
        let is_trusted = |message: &&Diagnostic| {
            !message.is_in_harness && (unit.standard < 2 || !message.is_error)
        };
        let said: Vec<&Diagnostic> = said
            .iter()
            .filter(is_trusted)
            .filter(|_| unit.repairs < MAX_REPAIRS)
            .collect();
        let mut is_repaired = false;
        for &message in &said {
            for header in repair::headers(&self.tree, message, unit.is_c) {
                if unit.headers.insert(header.name) {
                    self.tree
                        .note(header.place.file, header.place.line, header.note);
                    unit.mended.push(message.clone());
                    is_repaired = true;
                }
            }
        }
        let edits: Vec<Edit> = said
            .iter()
            .flat_map(|message| repair::edits(&self.tree, message))
            .collect();
        (is_repaired || !edits.is_empty(), edits)
    }

    /// Notes what the compiler let through in these units.
    pub fn note_warnings(&mut self, units: &[FileId]) {
        for id in units {
            let unit = &self.units[id];
            if unit.standard > 0 {
                let (name, standard) = (
                    &self.tree.sources.files[*id].name,
                    unit.standards()[unit.standard],
                );
                self.tree.note(
                    *id,
                    1,
                    format!("`{name}` does not compile as C++17, so it was built as C{standard}."),
                );
            }
            for warning in unit
                .warnings
                .iter()
                .filter(|warning| !warning.is_in_system_header && !warning.is_in_harness)
            {
                let Some(place) = warning.place else { continue };
                let message = match (
                    warning.message.strip_suffix(" [-fpermissive]"),
                    self.tree.copies.get(&place.file),
                ) {
                    (Some(fault), _) => format!(
                        "This is not standard C++, and was let through with `-fpermissive`: {}.",
                        diagnostics::simplified(fault)
                    ),
                    (_, Some(file)) if repair::is_missing_return(warning) => {
                        repair::missing_return_note(file, place.line)
                    }
                    _ if repair::is_text_in_single_quotes(warning) => {
                        "Single quotes are for one character, and these hold more. Leave just one, or use double quotes for text.".into()
                    }
                    _ => match repair::unset_variable_note(warning) {
                        Some(note) => note,
                        None => continue,
                    },
                };
                self.tree.note(place.file, place.line, message);
            }
        }
    }
}

/// A `.c` file may well hold C++, as an IDE does not mind.
fn is_c(sources: &Sources, unit: FileId) -> bool {
    let is_cpp = |id: FileId| {
        let has_cpp_header = sources.includes[id]
            .iter()
            .any(|include| include.is_live && !include.path.contains('.'));
        has_cpp_header
            || sources.files[id].mask.code.contains("::")
            || sources.files[id]
                .words()
                .any(|word| matches!(word, "namespace" | "public"))
    };
    names::extension(&sources.files[unit].name) == "c"
        && !sources.closure(&[unit]).into_iter().any(is_cpp)
}
