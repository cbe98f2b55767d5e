//! C or C++ -> a program, with the repairs that code from other systems needs.

mod cache;
mod command;
mod compiler;
mod diagnostics;
mod failure;
mod flags;
mod harness;
mod instrumented;
mod library;
mod link;
mod opening;
mod plan;
mod portability;
mod precompiled;
mod repair;
mod stand_ins;
mod symbols;
mod tree;
mod workshop;

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use super::code::{FileId, Sources};
use super::intake::Store;
use super::{Build, names};
use crate::error::Result;
use crate::grade::{Location, Note};
use crate::process::{Host, Program};
use crate::suite::Suite;
pub use command::run_cached;
pub use compiler::{Compiler, locate, without_folder};
use diagnostics::Owner;
pub use harness::PLAY as HARNESS_ENTRY;
pub use instrumented::sanitized_file;
pub use link::Target;
use link::{Linked, Unlinked};
use plan::Plan;
use workshop::Workshop;

/// A finished build, whether or not it made a program. Its folder is removed on drop.
pub struct Built {
    workshop: Workshop,
    linked: Linked,
    /// The sanitized build of each target, once it has been tried.
    instrumented: [OnceLock<Result<Option<Program>>>; 2],
    /// The files that the program is made of, or was meant to be.
    pub used: BTreeSet<FileId>,
    pub notes: Vec<Note>,
    /// The data files that go with every build of the program.
    pub luggage: Vec<(String, Vec<u8>)>,
}

pub fn build(
    host: &Host,
    suite: &Suite,
    store: &Store,
    sources: &Arc<Sources>,
) -> Result<(Built, Build)> {
    let mut workshop = Workshop::open(host, Arc::clone(sources))?;
    let plan = Plan::new(sources, suite, store)?;
    let wants_harness = suite
        .game
        .as_ref()
        .is_some_and(|game| !game.spec().calls.is_empty());
    let mut roots = plan.mains();
    if roots.is_empty() {
        // Its errors, such as a misspelt `main`, say more than "no main" would.
        roots.extend(plan.best_without_main());
    }
    let mut first_failure: Option<(Unlinked, Build)> = None;
    for root in roots {
        match workshop.build(host, &plan, root, wants_harness)? {
            Ok(linked) => {
                let passed_over = first_failure.map(|(unlinked, _)| unlinked.units[0]);
                return Ok(Built::succeeded(workshop, linked, passed_over));
            }
            Err(unlinked) => {
                // Another `main` is no answer to a fault in the classes.
                let is_broken = |id: &FileId| workshop.units[id].symbols.is_none();
                let has_broken_class =
                    !is_broken(&root) && unlinked.units[1..unlinked.likely].iter().any(is_broken);
                let verdict = workshop.explain(host, suite, &unlinked)?;
                let is_settled = has_broken_class || matches!(verdict, Build::Unsure(_));
                first_failure.get_or_insert((unlinked, verdict));
                if is_settled {
                    break;
                }
            }
        }
    }
    let (used, verdict) = match first_failure {
        Some((unlinked, verdict)) => (sources.closure(&unlinked.units), verdict),
        None => (BTreeSet::new(), Build::Failed(failure::no_main())),
    };
    Ok((
        Built {
            workshop,
            linked: Linked::default(),
            instrumented: Default::default(),
            luggage: Vec::new(),
            used,
            notes: Vec::new(),
        },
        verdict,
    ))
}

impl Built {
    /// `passed_over` is a likelier `main` that could not be built.
    fn succeeded(
        mut workshop: Workshop,
        linked: Linked,
        passed_over: Option<FileId>,
    ) -> (Self, Build) {
        let units: BTreeSet<FileId> = linked
            .program
            .iter()
            .chain(&linked.harness)
            .copied()
            .collect();
        let units = Vec::from_iter(units);
        workshop.note_warnings(&units);
        let used = workshop.tree.sources.closure(&units);
        let mut built = Self {
            notes: Vec::new(),
            workshop,
            linked,
            instrumented: Default::default(),
            luggage: Vec::new(),
            used,
        };
        built.notes = built.layout_notes(&units, passed_over);
        built
            .notes
            .extend(built.workshop.tree.notes_on(&built.used));
        let program = |target: Target| {
            let executable = built.workshop.folder().join(target.file());
            built
                .has(target)
                .then(|| built.workshop.compiler.made(executable))
        };
        let ready = Build::Ready {
            program: program(Target::Program),
            harness: program(Target::Harness),
        };
        (built, ready)
    }

    fn layout_notes(&self, units: &[FileId], passed_over: Option<FileId>) -> Vec<Note> {
        let sources = &self.workshop.tree.sources;
        let name = |id: FileId| sources.files[id].name.as_str();
        let mut notes = Vec::new();
        match (self.linked.program.first(), passed_over) {
            (None, _) => notes.push(
                "There is no `main`, so the classes were run with the grader's own.".to_owned(),
            ),
            (Some(main), Some(other)) => notes.push(format!(
                "`{}` cannot be built, so the `main` in `{}` was used.",
                name(other),
                name(*main)
            )),
            (Some(main), None)
                if sources
                    .units()
                    .any(|id| id != *main && sources.files[id].defines_main()) =>
            {
                notes.push(format!(
                    "Several files have a `main`. The one in `{}` was used.",
                    name(*main)
                ));
            }
            (Some(_), None) => {}
        }
        let (included, left_out): (Vec<FileId>, Vec<FileId>) = sources
            .units()
            .filter(|id| !units.contains(id))
            .partition(|id| self.used.contains(id));
        let list =
            |ids: &[FileId]| names::listed(&ids.iter().map(|id| name(*id)).collect::<Vec<_>>());
        if !included.is_empty() {
            notes.push(format!(
                "Included from another file, and so not compiled alone: {}.",
                list(&included)
            ));
        }
        if !left_out.is_empty() {
            notes.push(format!(
                "Left out of the build, as the program does not need it: {}.",
                list(&left_out)
            ));
        }
        let symbols: Vec<_> = units
            .iter()
            .filter_map(|id| Some((*id, self.workshop.units[id].symbols.as_ref()?)))
            .collect();
        let mut pairs = symbols
            .iter()
            .enumerate()
            .flat_map(|(at, one)| symbols[..at].iter().map(move |other| (other, one)));
        if let Some((one, other)) = pairs.find(|(one, other)| one.1.overlaps(other.1)) {
            notes.push(format!(
                "{} define the same function or variable, and only one definition was used.",
                list(&[one.0, other.0])
            ));
        }
        notes.into_iter().map(Note::new).collect()
    }

    pub fn compiler(&self) -> &str {
        &self.workshop.compiler.version
    }

    fn units(&self, target: Target) -> &[FileId] {
        match target {
            Target::Program => &self.linked.program,
            Target::Harness => &self.linked.harness,
        }
    }

    pub fn has(&self, target: Target) -> bool {
        !self.units(target).is_empty()
    }

    /// `None` if this machine has no sanitizers.
    pub fn instrumented(&self, host: &Host, target: Target) -> Result<Option<Program>> {
        let build = || self.checked(host, target, false);
        self.instrumented[target as usize]
            .get_or_init(build)
            .clone()
    }

    /// Like [`Self::instrumented`], and it reports leaks when it ends.
    pub fn checked_for_leaks(&self, host: &Host, target: Target) -> Result<Option<Program>> {
        self.checked(host, target, true)
    }

    fn checked(&self, host: &Host, target: Target, finds_leaks: bool) -> Result<Option<Program>> {
        let program =
            (self.workshop).instrumented(host, target, self.units(target), finds_leaks)?;
        Ok(program.map(|program| Program {
            files: self.luggage.clone(),
            ..program
        }))
    }

    /// The student's own name for a file that the program's debug information names.
    pub fn locate(&self, path: &str, line: u32) -> Option<Location> {
        let tree = &self.workshop.tree;
        match (tree.owner_of(path), tree.owner_of(names::base(path))) {
            (Owner::Student(file), _) | (Owner::Stranger, Owner::Student(file)) => {
                Some(tree.location(file, line))
            }
            _ => None,
        }
    }
}
