//! Objects -> the student's program, and the harness.

use super::compiler::Step;
use super::diagnostics::undefined_names;
use super::harness::{self, Harness};
use super::plan::Plan;
use super::symbols;
use super::workshop::Workshop;
use super::{library, repair};
use crate::digest::Digest;
use crate::error::Result;
use crate::process::Host;
use crate::submission::code::FileId;

/// What nothing calls need not be defined. Where two objects define a name, the first counts, as
/// with a second `main` or an included `.cpp`.
const LINK_FLAGS: [&str; 2] = ["-pthread", "-Wl,--gc-sections,-z,muldefs"];
const MAX_ATTEMPTS: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Program,
    Harness,
}

impl Target {
    pub fn file(self) -> &'static str {
        match self {
            Self::Program => "program",
            Self::Harness => "harness",
        }
    }
}

/// The units in each executable. An empty list means that there is no such executable.
#[derive(Debug, Default)]
pub struct Linked {
    pub program: Vec<FileId>,
    pub harness: Vec<FileId>,
}

#[derive(Debug)]
pub struct Unlinked {
    /// The units that were tried, the root first.
    pub units: Vec<FileId>,
    /// How many of `units` were expected to belong to the program.
    pub likely: usize,
    pub undefined: Vec<String>,
}

impl Workshop {
    /// `objects` are file names, each with the key of the step that made it.
    pub fn link_step(
        &self,
        target: Target,
        units: &[FileId],
        objects: &[(String, String)],
        extra: &[&str],
        product: &str,
    ) -> Step {
        let mut contents = Digest::default();
        for (_, key) in objects {
            contents.add(key);
        }
        let wrap = (target == Target::Harness).then_some(harness::LINK_FLAG);
        let names = objects.iter().map(|(name, _)| name.as_str());
        let inputs = names.clone().map(str::to_owned).collect();
        let libraries = library::link_flags(&self.tree.sources, units);
        let args = LINK_FLAGS
            .into_iter()
            .chain(wrap)
            .chain(extra.iter().copied())
            .chain(names)
            .chain(libraries)
            .chain(self.compiler.link_flag.as_deref());
        self.compiler.step(
            args.map(str::to_owned).collect(),
            inputs,
            &contents,
            product,
        )
    }

    /// Links from the unit `root`. Gives the units taken, or the names left undefined.
    fn link(
        &self,
        host: &Host,
        roots: &[(Target, FileId)],
        units: &[FileId],
    ) -> Result<Vec<Result<Vec<FileId>, Vec<String>>>> {
        let compiled = |id: &FileId| Some((*id, self.units[id].symbols.as_ref()?));
        let offered: Vec<_> = units.iter().filter_map(compiled).collect();
        let plan = |(target, root): &(Target, FileId)| {
            let taken = symbols::needed_by(*root, &offered);
            let objects: Vec<_> = taken
                .iter()
                .map(|id| (self.object_name(*id), self.units[id].key.clone()))
                .collect();
            let step = self.link_step(*target, &taken, &objects, &[], target.file());
            (taken, step)
        };
        let (taken, steps): (Vec<_>, Vec<_>) = roots.iter().map(plan).unzip();
        let outcomes = self.run(host, &steps)?.into_iter().zip(taken);
        let judged = outcomes.map(|(outcome, taken)| match outcome.succeeded() {
            true => Ok(taken),
            false => Err(undefined_names(&outcome.output)),
        });
        Ok(judged.collect())
    }

    /// Builds what can be built from `root`, looking further afield for as long as that helps.
    pub fn build(
        &mut self,
        host: &Host,
        plan: &Plan,
        root: FileId,
        wants_harness: bool,
    ) -> Result<Result<Linked, Unlinked>> {
        let mut units = plan.likely_units(root);
        let likely = units.len();
        self.harness = wants_harness
            .then(|| self.plan_harness(plan, &mut units))
            .flatten();
        let mut is_widened = false;
        let (mut linked, mut undefined) = (None, Vec::new());
        for _ in 0..MAX_ATTEMPTS {
            self.compile(host, &units)?;
            let roots = self.roots(root);
            let results = self.link(host, &roots, &units)?;
            let taken = |target| {
                let found = roots
                    .iter()
                    .zip(&results)
                    .find(|((made, _), _)| *made == target);
                found
                    .and_then(|(_, result)| result.clone().ok())
                    .unwrap_or_default()
            };
            // The harness is a bonus, unless it is all that there is.
            linked = results.first().is_some_and(Result::is_ok).then(|| Linked {
                program: taken(Target::Program),
                harness: taken(Target::Harness),
            });
            undefined = results
                .into_iter()
                .find_map(Result::err)
                .unwrap_or_default();
            if undefined.is_empty()
                || !self.look_further(plan, &mut units, &mut is_widened, &undefined)
            {
                break;
            }
        }
        Ok(linked.ok_or(Unlinked {
            units,
            likely,
            undefined,
        }))
    }

    /// If the student's `main` has nothing to do with their classes, those are added to `units`.
    fn plan_harness(&self, plan: &Plan, units: &mut Vec<FileId>) -> Option<Harness> {
        let sources = &self.tree.sources;
        Harness::plan(sources, units).or_else(|| {
            let classes = plan.likely_units(plan.best_without_main()?);
            let harness = Harness::plan(sources, &classes)?;
            let added: Vec<FileId> = classes
                .into_iter()
                .filter(|id| !units.contains(id))
                .collect();
            units.extend(added);
            Some(harness)
        })
    }

    fn roots(&self, root: FileId) -> Vec<(Target, FileId)> {
        let Some(symbols) = &self.units[&root].symbols else {
            return Vec::new();
        };
        let program = symbols.has_main().then_some((Target::Program, root));
        let host = self
            .harness
            .as_ref()
            .map(|harness| harness.unit)
            .filter(|_| self.has_harness());
        let harness = host
            .filter(|unit| self.units[unit].symbols.is_some())
            .map(|unit| (Target::Harness, unit));
        program.into_iter().chain(harness).collect()
    }

    /// Says whether another attempt could end differently.
    fn look_further(
        &mut self,
        plan: &Plan,
        units: &mut Vec<FileId>,
        is_widened: &mut bool,
        undefined: &[String],
    ) -> bool {
        if self
            .tree
            .apply(repair::define_constants(&self.tree, undefined))
        {
            return true;
        }
        if !std::mem::replace(is_widened, true) {
            let mut broken = units.clone();
            broken.retain(|id| self.units[id].symbols.is_none());
            let others = plan.other_units(units, &broken);
            units.extend(&others);
            if !others.is_empty() {
                return true;
            }
        }
        self.harness
            .as_mut()
            .is_some_and(|harness| harness.avoid(undefined))
    }
}
