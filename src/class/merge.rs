//! The shards of one class, checked to fit together.

use std::path::{Path, PathBuf};

use super::marks::{self, Kept};
use super::out::{self, Out, shown, source_folder};
use super::shard::Shard;
use super::state::{Class, Record};
use super::{evidence, forget, stored_suite, warn};
use crate::error::{Error, Result};

/// Never empty, and in order.
pub struct Shards(Vec<(PathBuf, Class)>);

impl Shards {
    pub fn read(folders: &[PathBuf], out: &Path) -> Result<Self> {
        let mut shards = Vec::new();
        for folder in folders {
            let mut class = read_one(folder)?;
            if !is_same(out, folder) {
                class.marks = marks::in_force(&Kept::open(folder, &class)?.marks(), &class.marks);
            }
            shards.push((folder.clone(), class));
            if folders.len() > 1 && is_same(out, folder) {
                let folder = shown(folder);
                return Err(Error::Usage(format!(
                    "{folder} is a shard; give --out a folder of its own"
                )));
            }
        }
        shards.sort_by_key(|(_, class)| shard_of(class).number);
        let shards = Self(shards);
        shards.check_alike()?;
        shards.check_complete()?;
        Ok(shards)
    }

    fn check_alike(&self) -> Result<()> {
        let (first_folder, first) = &self.0[0];
        for (folder, class) in &self.0[1..] {
            let both = format!("{} and {}", shown(first_folder), shown(folder));
            let mut setup = class.setup.clone();
            if setup.compiler != first.setup.compiler {
                warn(&format!("{both} were graded with different compilers"));
                setup.compiler.clone_from(&first.setup.compiler);
            }
            let mut differences = first.setup.differences(&setup);
            let [keys, first_keys] =
                [class, first].map(|class| class.roster.iter().map(|student| &student.key));
            differences.extend(keys.ne(first_keys).then_some("the download"));
            let is_cut_alike = shard_of(class).count == shard_of(first).count;
            differences.extend((!is_cut_alike).then_some("the number of shards"));
            if !differences.is_empty() {
                let differences = differences.join(" and ");
                return Err(Error::Usage(format!(
                    "{both} are not shards of one run: they differ in {differences}"
                )));
            }
        }
        Ok(())
    }

    fn check_complete(&self) -> Result<()> {
        let count = shard_of(&self.0[0].1).count;
        for number in 1..=count {
            let shard = Shard { number, count };
            let mut holders = self.0.iter().filter(|(_, class)| shard_of(class) == shard);
            let fault = match (holders.next(), holders.next()) {
                (Some(_), None) => continue,
                (Some((one, _)), Some((other, _))) => {
                    format!(
                        "{} and {} both hold shard {shard}",
                        shown(one),
                        shown(other)
                    )
                }
                _ => format!("shard {shard} is missing; grade it with `--shard {shard}`"),
            };
            return Err(Error::Usage(fault));
        }
        Ok(())
    }

    /// The whole class, with any marks that its shards were given.
    pub fn whole(&self) -> Class {
        let mut whole = Class {
            shard: None,
            is_finished: false,
            gradebook: None,
            ..self.0[0].1.clone()
        };
        for (_, class) in &self.0[1..] {
            whole.faults.extend(class.faults.clone());
            for mark in &class.marks {
                if !whole.marks.contains(mark) {
                    whole.marks.push(mark.clone());
                }
            }
        }
        whole
    }

    pub fn copy_into(&self, whole: &Class, out: &Out) -> Result<()> {
        if !is_same(out.root(), &self.0[0].0) {
            stored_suite::copy(&self.0[0].0, out.root())?;
        }
        for (folder, class) in self
            .0
            .iter()
            .filter(|(folder, _)| !is_same(out.root(), folder))
        {
            for key in class.students().map(|student| &student.key) {
                if whole.faults.contains_key(key) {
                    forget(out, key)?;
                    continue;
                }
                let (record, source) = (Record::require(folder, key)?, source_folder(key));
                Record::remove(out.root(), key)?;
                if folder.join(&source).is_dir() {
                    out.mirror(&folder.join(&source), &source)?;
                } else {
                    out.remove(&source)?;
                }
                evidence::copy(folder, out.root(), key)?;
                record.save(out.root(), key)?;
            }
        }
        Ok(())
    }
}

pub fn read_one(folder: &Path) -> Result<Class> {
    let refuse = |why: &str| Error::Usage(format!("{} {why}", shown(folder)));
    let class = Class::load(folder)?;
    let is_sound = |class: &Class| {
        let is_plain = |key: &str| Path::new(key).file_name() == Some(key.as_ref());
        class.roster.iter().all(|student| is_plain(&student.key))
    };
    match class.filter(is_sound) {
        None => Err(refuse("holds no results of `grader class`")),
        Some(class) if !class.is_finished => Err(refuse(
            "is from a run that did not finish; run its command again",
        )),
        Some(class) => Ok(class),
    }
}

fn shard_of(class: &Class) -> Shard {
    class.shard.unwrap_or(Shard::WHOLE)
}

fn is_same(one: &Path, other: &Path) -> bool {
    out::is_within(one, other) && out::is_within(other, one)
}
