//! Finds every small edit that can be made to a C++ file.

use std::collections::BTreeMap;

use tree_sitter::{Node, Parser};

pub struct Mutant {
    /// Where the edit is, and what it puts there: `main.cpp:15:27 <=`.
    pub name: String,
    /// The edited line as it was.
    pub line: String,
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
            let edit = replacement(node, source);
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
        file: file.to_owned(),
        source: edited,
    }
}

/// What may stand in this node's place.
fn replacement(node: Node, source: &str) -> Option<String> {
    let text = &source[node.byte_range()];
    match node.kind() {
        "number_literal" => text.parse().ok().map(other_number),
        "expression_statement" => Some(String::new()),
        "return_statement" if text == "return;" => Some(String::new()),
        "true" => Some("false".to_owned()),
        "false" => Some("true".to_owned()),
        _ if fills("operator", node) => other_operator(text).map(str::to_owned),
        _ if is_upper_bound(node) => Some(format!("{text} - 1")),
        _ => None,
    }
}

/// One more or, for a negative number, the other sign.
fn other_number(number: i32) -> String {
    let other = if number < 0 { -number } else { number + 1 };
    other.to_string()
}

fn other_operator(operator: &str) -> Option<&'static str> {
    const SWAPS: [(&str, &str); 7] = [
        ("<", "<="),
        (">", ">="),
        ("==", "!="),
        ("&&", "||"),
        ("+", "-"),
        ("+=", "-="),
        ("++", "--"),
    ];
    let mut both_ways = SWAPS.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
    let swapped = both_ways.find(|(old, _)| *old == operator);
    swapped
        .map(|(_, new)| new)
        .or((operator == "!").then_some(""))
}

fn fills(field: &str, node: Node) -> bool {
    node.parent().and_then(|it| it.child_by_field_name(field)) == Some(node)
}

fn is_upper_bound(node: Node) -> bool {
    fills("right", node) && node.prev_sibling().is_some_and(|it| it.kind() == "<")
}
