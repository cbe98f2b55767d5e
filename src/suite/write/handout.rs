//! A suite as Markdown for students. It says nothing of the cases, so hidden ones stay hidden.

use super::schema::describe;
use crate::screen::printable;
use crate::suite::{Game, Item, Ruling, Suite};

pub fn handout(suite: &Suite) -> String {
    let mut sections = vec![
        format!("# Rubric: {}\n", escaped(&suite.name)),
        items(suite),
    ];
    sections.extend(suite.game.as_ref().map(game));
    if !suite.rulings.0.is_empty() {
        sections.push(rulings(suite));
    }
    sections.join("\n")
}

fn items(suite: &Suite) -> String {
    let row = |item: &Item| {
        let marked = if item.manual {
            " (marked by a person)"
        } else {
            ""
        };
        let extra = if item.extra { " extra" } else { "" };
        let (id, title, points) = (code(&item.id), escaped(&item.title), item.points);
        format!("| {id} | {title}{marked} | {points}{extra} |\n")
    };
    let rows: String = suite.rubric.iter().map(row).collect();
    let total = suite.points_in_words();
    format!("{total}.\n\n| Item | What earns it | Points |\n|---|---|--:|\n{rows}")
}

fn game(game: &Game) -> String {
    let facts = match game {
        Game::ConnectN(rules) => {
            let n: Vec<_> = rules.n.iter().map(usize::to_string).collect();
            format!(
                "- N may be {}.\n\
                 - The board has N+{} rows and N+{} columns.\n\
                 - The human is `{}`, and the computer is `{}`.\n",
                n.join(" or ")
                    .replacen(" or ", ", ", n.len().saturating_sub(2)),
                rules.extra_rows,
                rules.extra_columns,
                rules.human,
                rules.computer,
            )
        }
        Game::Othello(rules) => format!(
            "- The board has {0} rows and {0} columns.\n- The pieces are `{1}` and `{2}`.\n",
            rules.size, rules.black, rules.orange,
        ),
    };
    format!("## The game\n\n{facts}")
}

fn rulings(suite: &Suite) -> String {
    let mut text = "## Rulings\n\n| Name | When | Ruling |\n|---|---|---|\n".to_owned();
    for (&name, &ruling) in &suite.rulings.0 {
        let ((name, situation), (ruling, _)) = (describe(name), describe(ruling));
        text += &format!("| `{name}` | {situation} | {ruling} |\n");
    }
    text += "\n";
    for ruling in [Ruling::Pass, Ruling::Note, Ruling::Review, Ruling::Fail] {
        if suite.rulings.0.values().any(|&used| used == ruling) {
            let (word, meaning) = describe(ruling);
            text += &format!("- **{word}**: {meaning}\n");
        }
    }
    text
}

/// One line that Markdown shows just as it is, even in a table.
fn escaped(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    let mut escaped = String::new();
    for letter in printable(&words.join(" ")).chars() {
        match letter {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' => {
                escaped.extend(['\\', letter])
            }
            _ => escaped.push(letter),
        }
    }
    escaped
}

fn code(id: &str) -> String {
    match id
        .chars()
        .all(|letter| letter.is_alphanumeric() || "_-.".contains(letter))
    {
        true => format!("`{id}`"),
        false => escaped(id),
    }
}
