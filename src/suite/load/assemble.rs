//! Merged YAML -> a checked [`Suite`].

use std::path::{Path, PathBuf};

use super::cases::Scope;
use super::keys::{CaseKeys, ItemKeys, SuiteFile};
use super::layers::{Location, is_suite_file};
use super::merge::{Merged, MergedCase};
use super::{recipe, values};
use crate::games::Game;
use crate::suite::games::{prices, rules, variant};
use crate::suite::write::export::Flattened;
use crate::suite::yaml::{At, Documents, Fault, Node, decode, did_you_mean};
use crate::suite::{Item, Snapshots, Suite};

pub struct Assembler<'a> {
    pub documents: &'a Documents,
    pub location: &'a Location,
    pub faults: Vec<Fault>,
}

impl Assembler<'_> {
    /// The suite, as yet without its hash.
    pub fn assemble(mut self, merged: &Merged) -> Result<Suite, Vec<Fault>> {
        match self.suite(merged) {
            Some(suite) if self.faults.is_empty() => Ok(suite),
            _ => Err(self.faults),
        }
    }

    fn keep<T>(&mut self, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.faults.push(fault)).ok()
    }

    fn keep_all<T>(&mut self, result: Result<T, Vec<Fault>>) -> Option<T> {
        result.map_err(|faults| self.faults.extend(faults)).ok()
    }

    fn suite(&mut self, merged: &Merged) -> Option<Suite> {
        let (mut files, mut games) = (Vec::new(), Vec::new());
        for settings in &merged.settings {
            let file: SuiteFile = self.keep_all(decode(settings))?;
            games.push(self.keep(rules::game(&file))?);
            files.push(file);
        }
        let (file, settings) = (files.last()?, merged.settings.last()?);
        if merged.items.is_empty() {
            let help = "add `rubric:` with a list of items, or `extends: connectn`";
            let fault = Fault::new(settings.place, "the suite has no rubric").help(help);
            return self.keep(Err(fault));
        }

        let reference = (file.reference.as_ref()).and_then(|path| self.reference(path));
        let recipe = self.keep(recipe::recipe(file, self.documents, reference.as_deref()))?;
        let flattened = Flattened::new(settings, &merged.items, &recipe);
        let mut suite = Suite {
            name: self.name(file),
            hash: String::new(),
            game: games.last()?.clone(),
            reference,
            recipe,
            limits: (file.limits.as_ref())
                .map(|keys| values::limits(keys, &mut self.faults))
                .unwrap_or_default(),
            rulings: rules::rulings(file, games.last()?.as_ref(), &mut self.faults),
            prices: self
                .keep(prices::prices(file, games.last()?.as_ref()))
                .flatten(),
            setup: file
                .setup
                .iter()
                .flat_map(|answers| &answers.0)
                .map(|answer| answer.0.clone())
                .collect(),
            late: (file.late.as_ref())
                .and_then(|keys| self.keep(crate::suite::LatePolicy::check(keys))),
            hints: file.hints.unwrap_or_default(),
            rubric: (merged.items.iter())
                .filter_map(|item| self.item(item, merged))
                .collect(),
            cases: Vec::new(),
            snapshots: self.snapshots(file),
            unfit: Vec::new(),
            files: Vec::new(),
            flattened,
        };
        self.add_cases(&mut suite, merged, file, &games);
        // A case with a fault may be the very one that an item lacks.
        if self.faults.is_empty() {
            self.require_cases(&suite, merged);
        }
        Some(suite)
    }

    /// Checks each case against the rules that it was written for, which `games` holds by layer.
    fn add_cases(
        &mut self,
        suite: &mut Suite,
        merged: &Merged,
        file: &SuiteFile,
        games: &[Option<Game>],
    ) {
        let items = merged.item_ids();
        for MergedCase {
            node,
            layer,
            origin,
        } in &merged.cases
        {
            let scope = Scope {
                documents: self.documents,
                suite: file,
                game: games[*layer].as_ref(),
                items: &items,
                recipe: &suite.recipe,
            };
            let case = decode::<CaseKeys>(node).and_then(|keys| scope.case(&keys, *origin));
            let Some(mut case) = self.keep_all(case) else {
                continue;
            };
            if variant::carry_over(&mut case.kind, games[*layer].as_ref(), suite.game.as_ref()) {
                case.other_keys = other_keys(node);
                suite.flattened.add_case(node, &case);
                suite.cases.push(case);
            } else {
                suite.unfit.push(case.name);
            }
        }
    }

    fn name(&mut self, file: &SuiteFile) -> String {
        let written = file.name.as_ref().map(values::name);
        let written = written.and_then(|name| self.keep(name));
        written.unwrap_or_else(|| match self.location {
            Location::BuiltIn(name) => (*name).to_owned(),
            Location::Disk(path) => name_on_disk(path),
        })
    }

    fn reference(&mut self, written: &At<String>) -> Option<PathBuf> {
        let path = self.documents.folder(written.place).join(&written.value);
        if !written.is_empty() && path.exists() {
            return Some(path);
        }
        let entries = path.with_file_name(".").read_dir().into_iter().flatten();
        let mut beside: Vec<_> = entries.flatten().map(|entry| entry.file_name()).collect();
        beside.sort();
        let beside: Vec<_> = beside.iter().filter_map(|name| name.to_str()).collect();
        let wanted = path.file_name().unwrap_or_default().to_string_lossy();
        let help = did_you_mean(&wanted, &beside);
        let help = help.unwrap_or("a path starts from this file's folder".to_owned());
        let message = format!("the reference `{}` does not exist", written.value);
        self.keep(Err(written.fault(message).help(help)))
    }

    fn snapshots(&self, file: &SuiteFile) -> Snapshots {
        let folder = match (self.location, &file.snapshots) {
            (Location::BuiltIn(name), _) => return Snapshots::of_built_in(name),
            (Location::Disk(path), Some(written)) => path.with_file_name(&written.value),
            (Location::Disk(path), None) => path.with_file_name("snapshots"),
        };
        Snapshots {
            folder,
            built_in: None,
        }
    }

    fn item(&mut self, node: &Node, merged: &Merged) -> Option<Item> {
        let keys: ItemKeys = self.keep_all(decode(node))?;
        let id = self.keep(values::name(&keys.id))?;
        let points = keys.points.as_ref().map(values::amount).unwrap_or_else(|| {
            let help = slip_for_another(&id, merged);
            let fault = keys
                .id
                .fault(format!("the new item `{id}` has no `points`"));
            Err(fault.help(help.unwrap_or("add `points:`".to_owned())))
        });
        Some(Item {
            title: keys.title.map_or_else(|| id.clone(), |title| title.0),
            points: self.keep(points)?,
            extra: keys.extra.unwrap_or(false),
            manual: keys.manual.unwrap_or(false),
            id,
        })
    }

    fn require_cases(&mut self, suite: &Suite, merged: &Merged) {
        for (item, node) in suite.rubric.iter().zip(&merged.items) {
            let can_be_earned = suite.cases_of(item).any(|case| case.weight > 0.0);
            if can_be_earned || item.manual || item.points == 0.0 {
                continue;
            }
            let id = item.id.as_str();
            let lack = match suite.cases_of(item).next() {
                Some(_) => "no case with a weight above 0",
                None => "no cases",
            };
            let mut help = format!(
                "add a case with `item: {id}`, or give the item `manual: true` or `drop: true`"
            );
            let place = merged.weakened.get(id).copied().unwrap_or_else(|| {
                if let Some(slip) = slip_for_another(id, merged) {
                    help = format!("{slip} If not, {help}");
                }
                node.get("id").unwrap_or(node).place
            });
            let fault = Fault::new(place, format!("the item `{id}` has {lack}"));
            self.faults.push(fault.help(help));
        }
    }
}

fn other_keys(case: &Node) -> Vec<String> {
    let line = |(key, value): &(Node, Node)| {
        let key = key
            .text()
            .filter(|_| case.get("generate").is_some() && !value.is_null())?;
        let value = serde_json::to_string(value).ok()?;
        (!["name", "item", "weight", "generate"].contains(&key)).then(|| format!("{key}: {value}"))
    };
    case.entries().iter().filter_map(line).collect()
}

/// A new item may be a misspelt change to an inherited one.
fn slip_for_another(id: &str, merged: &Merged) -> Option<String> {
    let mut others = merged.item_ids();
    others.retain(|&other| other != id);
    did_you_mean(id, &others)
}

/// The name of a suite that gives none: its folder's, or its file's if that is not `suite.yaml`.
fn name_on_disk(suite_file: &Path) -> String {
    let path = suite_file.canonicalize().unwrap_or(suite_file.to_owned());
    let name = match is_suite_file(&path) {
        true => path.parent().and_then(Path::file_name),
        false => path.file_stem(),
    };
    name.map_or("suite".into(), |name| name.to_string_lossy().into())
}
