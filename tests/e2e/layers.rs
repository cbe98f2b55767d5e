//! The top-level modules import each other in one direction only.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use regex_lite::Regex;
use walkdir::WalkDir;

type Imports = BTreeMap<String, BTreeSet<String>>;

/// The modules that `code` names after `crate::`, alone or in braces.
fn modules_named(code: &str) -> BTreeSet<String> {
    let path = Regex::new(r"\bcrate::(\w+|\{[^;]*)").unwrap();
    let inner = Regex::new(r"::(\{[^{}]*\}|\w+)").unwrap();
    let lines = code.lines().filter(|line| !line.trim().starts_with("//"));
    let code = lines.collect::<Vec<_>>().join("\n");
    let mut names = BTreeSet::new();
    for found in path.captures_iter(&code) {
        let heads = inner.replace_all(&found[1], "");
        let heads = heads.split([',', '{', '}']).map(str::trim);
        names.extend(heads.filter(|name| !name.is_empty()).map(str::to_owned));
    }
    names
}

fn imports() -> Imports {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut imports = Imports::new();
    for entry in WalkDir::new(&root) {
        let path = entry.unwrap().path().to_owned();
        if path.extension().is_some_and(|extension| extension == "rs") {
            let top = path.strip_prefix(&root).unwrap().iter().next().unwrap();
            let module = top.to_str().unwrap().trim_end_matches(".rs");
            let mut named = modules_named(&std::fs::read_to_string(&path).unwrap());
            named.remove(module);
            imports.entry(module.to_owned()).or_default().extend(named);
        }
    }
    imports
}

/// What is left when modules that import nothing, or that nothing imports, are taken away in turn.
fn circles(mut imports: Imports) -> Imports {
    loop {
        let before = imports.clone();
        imports.retain(|module, used| {
            used.retain(|other| before.contains_key(other));
            !used.is_empty() && before.values().any(|used| used.contains(module))
        });
        if imports == before {
            return imports;
        }
    }
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let mut imports = imports();
    assert_eq!(circles(imports.clone()), Imports::new());

    let added = modules_named("use crate::{grade::{self, Report}, shell};");
    imports.get_mut("run").unwrap().extend(added);
    assert!(circles(imports).contains_key("grade"));
}

#[test]
fn a_run_knows_only_of_processes() {
    assert_eq!(Vec::from_iter(&imports()["run"]), ["error", "process"]);
}
