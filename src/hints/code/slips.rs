//! The slips that a beginner makes, as edits to C, C++ or Python.
//!
//! The mutation benchmark compiles this file too, so it imports nothing but tree-sitter.

use tree_sitter::Node;

/// What may stand in this node's place.
pub fn slip(node: Node, source: &str) -> Option<String> {
    let text = &source[node.byte_range()];
    let fixed = |text: &str| Some(text.to_owned());
    match (node.kind(), text) {
        ("number_literal" | "integer", _) => text.parse().ok().map(other_number),
        ("expression_statement", _) | ("return_statement", "return;" | "return") => {
            fixed(if text.ends_with(';') { "" } else { "pass" })
        }
        ("true", "true") => fixed("false"),
        ("true", "True") => fixed("False"),
        ("false", "false") => fixed("true"),
        ("false", "False") => fixed("True"),
        _ if is_operator(node) => other_operator(text).and_then(fixed),
        _ if is_upper_bound(node) => Some(format!("{text} - 1")),
        _ => None,
    }
}

/// One more or, for a negative number, the other sign.
fn other_number(number: i32) -> String {
    let number = i64::from(number);
    let other = if number < 0 { -number } else { number + 1 };
    other.to_string()
}

fn other_operator(operator: &str) -> Option<&'static str> {
    const SWAPS: [(&str, &str); 8] = [
        ("<", "<="),
        (">", ">="),
        ("==", "!="),
        ("&&", "||"),
        ("and", "or"),
        ("+", "-"),
        ("+=", "-="),
        ("++", "--"),
    ];
    let mut both_ways = SWAPS.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
    let swapped = both_ways.find(|(old, _)| *old == operator);
    swapped
        .map(|(_, new)| new)
        .or(matches!(operator, "!" | "not").then_some(""))
}

pub fn fills(field: &str, node: Node) -> bool {
    node.parent().and_then(|it| it.child_by_field_name(field)) == Some(node)
}

fn is_in(kinds: &[&str], node: Node) -> bool {
    node.parent().is_some_and(|it| kinds.contains(&it.kind()))
}

pub fn is_operator(node: Node) -> bool {
    !node.is_named()
        && (fills("operator", node) || is_in(&["comparison_operator", "not_operator"], node))
}

fn is_upper_bound(node: Node) -> bool {
    (fills("right", node) || is_in(&["comparison_operator"], node))
        && node.prev_sibling().is_some_and(|it| it.kind() == "<")
}
