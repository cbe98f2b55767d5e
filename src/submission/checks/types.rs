//! Compares types as students spell them with types as a suite spells them.

use super::Code;
use crate::submission::code::{same_name, words};

const INTEGERS: [&str; 6] = ["int", "short", "long", "unsigned", "signed", "size_t"];
const CONTAINERS: [&str; 6] = ["vector", "array", "list", "deque", "map", "pair"];

/// A type without aliases, spaces, `const`, `&` and namespaces, as in `char**` or `vector<int>`.
pub fn plain(code: &Code, kind: &str) -> String {
    let mut kind = kind.to_owned();
    let aliases = || code.files.iter().flat_map(|file| &file.outline().aliases);
    // Bounded, since `typedef struct A A` never ends.
    for _ in 0..4 {
        let name = base(&kind).to_owned();
        match aliases().find(|(alias, meaning)| *alias == name && !meaning.contains('{')) {
            Some((_, meaning)) => kind = kind.replacen(&name, meaning, 1),
            None => break,
        }
    }
    let kind = kind
        .replace("std::", "")
        .replace("const ", "")
        .replace('&', "");
    let head_end = kind.find('<').unwrap_or(kind.len());
    let start = kind[..head_end].rfind("::").map_or(0, |at| at + 2);
    kind[start..]
        .replace(" *", "*")
        .replace(" [", "[")
        .replace("* ", "*")
        .trim()
        .to_owned()
}

/// The `vector` of `vector<int>*`.
pub fn base(kind: &str) -> &str {
    words(kind.split('<').next().unwrap_or_default())
        .last()
        .unwrap_or_default()
}

pub fn are_same(code: &Code, kind: &str, wanted: &str) -> bool {
    let spelt = |kind| plain(code, kind).replace(' ', "");
    same_name(&spelt(kind), &spelt(wanted))
}

fn is_collection(kind: &str) -> bool {
    kind.contains(['*', '[']) || CONTAINERS.contains(&base(kind))
}

/// How many `wanted` a field of this type can hold.
pub fn capacity(code: &Code, kind: &str, wanted: Option<&str>) -> usize {
    let kind = &plain(code, kind);
    let name = base(kind);
    let is_enum = || {
        code.files
            .iter()
            .any(|file| file.outline().enums.iter().any(|known| known == name))
    };
    let is_integer =
        || INTEGERS.contains(&name) || (name.contains("int") && name.ends_with("_t")) || is_enum();
    match wanted {
        None => 1,
        Some("text") => {
            usize::from(name.contains("string") || (name == "char" && is_collection(kind)))
        }
        Some("integer") => usize::from(is_integer() && !is_collection(kind)),
        Some("collection") => {
            usize::from(is_collection(kind) || name == "string" || code.class(name).is_some())
        }
        Some(wanted) if are_same(code, kind, wanted) => 1,
        Some(wanted) if words(kind).any(|word| same_name(word, wanted)) => {
            let is_many = kind.contains('[') || kind.contains("**") || CONTAINERS.contains(&name);
            if is_many { usize::MAX } else { 1 }
        }
        Some(_) => 0,
    }
}
