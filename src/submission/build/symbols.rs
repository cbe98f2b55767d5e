//! What each object file defines and needs, and so which ones make up a program.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::Path;

use object::{Object, ObjectSymbol, ReadCache, SymbolFlags};

use crate::error::{Context, Result};
use crate::submission::code::FileId;

#[derive(Debug, Default)]
pub struct Symbols {
    /// Each name, and whether it may be defined only once.
    defined: BTreeMap<Vec<u8>, bool>,
    needed: BTreeSet<Vec<u8>>,
}

impl Symbols {
    pub fn read(path: &Path) -> Result<Self> {
        let doing = "read what the compiler made";
        let file = ReadCache::new(File::open(path).or_machine(doing)?);
        let object = object::File::parse(&file).or_machine(doing)?;
        let mut symbols = Self::default();
        for symbol in object.symbols().filter(ObjectSymbol::is_global) {
            let name = symbol.name_bytes().or_machine(doing)?.to_vec();
            if symbol.is_undefined() {
                symbols.needed.insert(name);
            } else {
                let is_plain = !symbol.is_weak() && !symbol.is_common() && !is_unique(&symbol);
                symbols.defined.insert(name, is_plain);
            }
        }
        Ok(symbols)
    }

    pub fn has_main(&self) -> bool {
        self.defined.contains_key(&b"main"[..])
    }

    /// Whether both define one function or variable, `main` aside.
    pub fn overlaps(&self, other: &Self) -> bool {
        let mut once = self
            .defined
            .iter()
            .filter(|(name, once)| **once && *name != b"main");
        once.any(|(name, _)| other.defined.get(name) == Some(&true))
    }
}

/// As the static data of a template or of an inline function is.
fn is_unique<'a>(symbol: &impl ObjectSymbol<'a>) -> bool {
    matches!(symbol.flags(), SymbolFlags::Elf { st_info, .. } if st_info.st_bind() == object::elf::STB_GNU_UNIQUE)
}

/// `root`, and the units that it needs, as a linker takes them from a library: where several
/// define a name, the first of `offered` is taken.
pub fn needed_by(root: FileId, offered: &[(FileId, &Symbols)]) -> Vec<FileId> {
    let mut chosen: Vec<_> = offered.iter().filter(|(id, _)| *id == root).collect();
    loop {
        let is_open = |name: &&Vec<u8>| {
            !chosen
                .iter()
                .any(|(_, symbols)| symbols.defined.contains_key(*name))
        };
        let open: Vec<_> = chosen
            .iter()
            .flat_map(|(_, symbols)| &symbols.needed)
            .filter(is_open)
            .collect();
        match offered
            .iter()
            .find(|(_, symbols)| open.iter().any(|name| symbols.defined.contains_key(*name)))
        {
            Some(unit) => chosen.push(unit),
            None => return chosen.iter().map(|(id, _)| *id).collect(),
        }
    }
}
