//! Which `main` is the program's, and which files belong with it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::error::Result;
use crate::submission::code::{FileId, Sources};
use crate::submission::intake::Store;
use crate::submission::names::{self, Kind};
use crate::suite::{CaseKind, Suite};

const MAX_MAINS_RANKED: usize = 64;
const MAX_MAINS_TRIED: usize = 3;
const MAX_UNITS: usize = 64;

pub struct Plan<'a> {
    sources: &'a Sources,
    /// The names of classes and methods that the assignment asks for.
    required: BTreeSet<&'a str>,
    /// The stems of the units that an IDE's project or a Makefile names.
    listed: BTreeSet<String>,
    with_main: BTreeSet<FileId>,
    by_stem: BTreeMap<String, Vec<FileId>>,
}

impl<'a> Plan<'a> {
    pub fn new(sources: &'a Sources, suite: &'a Suite, store: &Store) -> Result<Self> {
        let mut required = BTreeSet::new();
        for case in &suite.cases {
            if let CaseKind::Source(source) = &case.kind {
                required.extend(source.class.as_deref());
                required.extend(
                    source
                        .uses
                        .iter()
                        .map(|used| used.name.trim_start_matches('~')),
                );
            }
        }
        let mut listed = BTreeSet::new();
        for project in store.names().filter(|name| Kind::of(name) == Kind::Project) {
            let text = String::from_utf8_lossy(&store.read(project)?).to_lowercase();
            let words = text
                .split(|letter: char| letter.is_whitespace() || "\"'=:;/\\()<>".contains(letter));
            let units = words.filter(|word| Kind::of(word) == Kind::Unit || word.ends_with(".o"));
            listed.extend(units.map(|word| names::stem(word).to_owned()));
        }
        let defining: BTreeSet<FileId> = (0..sources.files.len())
            .filter(|id| sources.files[*id].defines_main())
            .collect();
        let reaches_main = |unit: &FileId| !sources.closure(&[*unit]).is_disjoint(&defining);
        let mut with_main: BTreeSet<FileId> = sources.units().filter(reaches_main).collect();
        if with_main.is_empty() {
            // A whole program can be saved under a header's name.
            with_main = defining;
        }
        let mut by_stem: BTreeMap<String, Vec<FileId>> = BTreeMap::new();
        for unit in sources.units() {
            by_stem
                .entry(names::plain_stem(&sources.files[unit].name))
                .or_default()
                .push(unit);
        }
        Ok(Self {
            by_stem,
            sources,
            required,
            listed,
            with_main,
        })
    }

    fn name(&self, file: FileId) -> &str {
        &self.sources.files[file].name
    }

    fn is_listed(&self, unit: FileId) -> bool {
        self.listed
            .contains(&names::stem(self.name(unit)).to_lowercase())
    }

    /// How much of the assignment is in `files`, or else how much code.
    fn substance(&self, files: &BTreeSet<FileId>) -> usize {
        let files = || files.iter().map(|id| &self.sources.files[*id]);
        match self.required.is_empty() {
            true => files().map(|file| file.words().count()).sum(),
            false => self
                .required
                .iter()
                .filter(|name| files().any(|file| file.mentions(name)))
                .count(),
        }
    }

    /// The units to build the program from, best first. The later ones are as likely as the
    /// first on the evidence that matters, so a backup or a test never stands in for broken code.
    pub fn mains(&self) -> Vec<FileId> {
        self.best_of(self.with_main.iter().copied().collect())
    }

    /// For classes that came with no `main`.
    pub fn best_without_main(&self) -> Option<FileId> {
        let mut files: Vec<FileId> = self
            .sources
            .units()
            .filter(|id| !self.with_main.contains(id))
            .collect();
        if files.is_empty() {
            files.extend((0..self.sources.files.len()).filter(|id| !self.with_main.contains(id)));
        }
        self.best_of(files).first().copied()
    }

    fn best_of(&self, mut units: Vec<FileId>) -> Vec<FileId> {
        if units.len() < 2 {
            return units;
        }
        units.sort_by_key(|id| {
            (
                names::discard_marks(self.name(*id)),
                names::distance("", self.name(*id)),
            )
        });
        let weigh = |id: FileId| {
            (
                id,
                self.substance(&self.sources.closure(&self.likely_units(id))),
            )
        };
        let weighed: Vec<_> = units
            .into_iter()
            .take(MAX_MAINS_RANKED)
            .map(weigh)
            .collect();
        let most = weighed
            .iter()
            .map(|(_, substance)| *substance)
            .max()
            .unwrap_or(0);
        let rank = |(id, substance): (FileId, usize)| {
            let name = self.name(id);
            let uses_assignment = self
                .required
                .iter()
                .any(|word| self.sources.files[id].mentions(word));
            let standing = (
                substance * 2 < most,
                names::discard_marks(name),
                !uses_assignment,
            );
            let is_main = |stem: &str| stem.eq_ignore_ascii_case("main");
            let detail = (
                !self.is_listed(id),
                !is_main(&names::plain_stem(name)),
                Reverse(substance),
                names::distance("", name),
                !is_main(names::stem(name)),
                // Of `v1/main.cpp` and `v2/main.cpp`, the later.
                Reverse(id),
            );
            (standing, detail, id)
        };
        let mut ranked: Vec<_> = weighed.into_iter().map(rank).collect();
        ranked.sort();
        let equals = ranked
            .iter()
            .take_while(|(standing, ..)| *standing == ranked[0].0);
        equals.take(MAX_MAINS_TRIED).map(|(.., id)| *id).collect()
    }

    /// Lower is likelier to be the copy that goes with `near`.
    fn closeness(&self, near: FileId, unit: FileId) -> impl Ord + use<> {
        let (near, name) = (self.name(near), self.name(unit));
        (
            names::discard_marks(name).saturating_sub(names::discard_marks(near)),
            self.with_main.contains(&unit),
            names::distance(near, name),
            !self.is_listed(unit),
            !names::stem(name).eq_ignore_ascii_case(names::stem(near)),
            Reverse(unit),
        )
    }

    /// `root`, the units listed with it, and those named after the headers that it comes to include.
    pub fn likely_units(&self, root: FileId) -> Vec<FileId> {
        let nearest = |near: FileId, stem: &str| {
            let namesakes = self.by_stem.get(stem)?.iter().copied();
            namesakes.min_by_key(|id| self.closeness(near, *id))
        };
        let mut units = vec![root];
        if self.is_listed(root) {
            let listed = self.listed.iter().filter_map(|stem| nearest(root, stem));
            units.extend(
                listed
                    .filter(|id| *id != root && !self.with_main.contains(id))
                    .take(MAX_UNITS),
            );
        }
        let mut seen = BTreeSet::new();
        let mut next = 0;
        while let Some(unit) = units.get(next).copied().filter(|_| next < MAX_UNITS) {
            let headers = self
                .sources
                .closure(&[unit])
                .into_iter()
                .filter(|id| Kind::of(self.name(*id)) == Kind::Header);
            for header in headers.filter(|header| seen.insert(*header)) {
                let partner = nearest(header, &names::plain_stem(self.name(header)));
                let is_current = |id: &FileId| {
                    names::discard_marks(self.name(*id)) <= names::discard_marks(self.name(header))
                };
                units.extend(partner.filter(|id| !units.contains(id)).filter(is_current));
            }
            next += 1;
        }
        // A `.cpp` that another one includes is compiled as part of that one.
        let included: BTreeSet<FileId> = units
            .iter()
            .flat_map(|unit| self.included_by(*unit))
            .collect();
        units.retain(|id| *id == root || !included.contains(id));
        units
    }

    fn included_by(&self, unit: FileId) -> impl Iterator<Item = FileId> + use<> {
        self.sources
            .closure(&[unit])
            .into_iter()
            .filter(move |id| *id != unit)
    }

    /// Where else to look for what `likely` leaves undefined, best first. If one of those is
    /// `broken`, its older copies are no answer.
    pub fn other_units(&self, likely: &[FileId], broken: &[FileId]) -> Vec<FileId> {
        let (root, taken) = (likely[0], self.sources.closure(likely));
        let stands_in = |unit: FileId| {
            let name = self.name(unit);
            broken.iter().map(|id| self.name(*id)).any(|original| {
                names::plain_stem(name) == names::plain_stem(original)
                    || names::discard_marks(name) > names::discard_marks(original)
                    || self.with_main.contains(&unit)
            })
        };
        let mut units: Vec<FileId> = self
            .sources
            .units()
            .filter(|id| !taken.contains(id) && !stands_in(*id))
            .collect();
        units.sort_by_key(|id| self.closeness(root, *id));
        units.truncate(MAX_UNITS);
        units
    }
}
