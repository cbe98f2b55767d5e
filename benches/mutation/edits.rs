//! Finds every small edit that can be made to a C++ file.

use std::collections::BTreeMap;

use tree_sitter::{Node, Parser};

use crate::slips::slip;

pub struct Mutant {
    /// Where the edit is, and what it puts there: `main.cpp:15:27 <=`.
    pub name: String,
    /// The edited line as it was.
    pub line: String,
    pub line_number: usize,
    /// It leaves a statement out, so that its line has nothing to point to.
    pub is_omission: bool,
    pub file: String,
    pub source: String,
}

pub fn mutants(sources: &BTreeMap<String, String>) -> Vec<Mutant> {
    let mut parser = Parser::new();
    let language = tree_sitter_cpp::LANGUAGE.into();
    parser.set_language(&language).unwrap();
    let mut mutants = Vec::new();
    for (file, source) in sources {
        let tree = parser.parse(parsable(source), None).unwrap();
        assert!(!tree.root_node().has_error(), "{file} does not parse");
        let mut pending = vec![tree.root_node()];
        while let Some(node) = pending.pop() {
            let edit = slip(node, source);
            mutants.extend(edit.map(|new| mutant(file, source, node, &new)));
            let children: Vec<_> = node.children(&mut node.walk()).collect();
            pending.extend(children.into_iter().rev());
        }
    }
    mutants
}

/// Blanks out what tree-sitter misreads in `new char *[n]` and `delete[] *(p + i)`, and keeps
/// every position.
fn parsable(source: &str) -> String {
    source.replace(" *[", "  [").replace("delete[]", "delete  ")
}

fn mutant(file: &str, source: &str, node: Node, new: &str) -> Mutant {
    let start = node.start_position();
    let mut edited = source.to_owned();
    edited.replace_range(node.byte_range(), new);
    let change = if new.is_empty() { "dropped" } else { new };
    Mutant {
        name: format!("{file}:{}:{} {change}", start.row + 1, start.column + 1),
        line: source.lines().nth(start.row).unwrap().trim().to_owned(),
        line_number: start.row + 1,
        is_omission: node.kind().ends_with("statement"),
        file: file.to_owned(),
        source: edited,
    }
}
