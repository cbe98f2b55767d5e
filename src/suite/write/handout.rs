//! A suite as Markdown for students. It says nothing of the cases, so hidden ones stay hidden.

use super::schema::describe;
use crate::games::Game;
use crate::screen::printable;
use crate::suite::{Item, Price, Prices, Ruling, Suite};

pub fn handout(suite: &Suite) -> String {
    let mut sections = vec![
        format!("# Rubric: {}\n", escaped(&suite.name)),
        items(suite),
    ];
    sections.extend(suite.game.as_ref().map(game));
    if !suite.rulings.0.is_empty() {
        sections.push(rulings(suite));
    }
    if let (Some(game), Some(prices)) = (&suite.game, &suite.prices) {
        sections.push(faults(suite, game, prices));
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
    let facts: String = game
        .variant
        .describe()
        .iter()
        .map(|fact| format!("- {fact}\n"))
        .collect();
    format!("## The game\n\n{facts}")
}

fn faults(suite: &Suite, game: &Game, prices: &Prices) -> String {
    let percent = |share: f64| format!("{}%", (share * 1e4).round() / 100.0);
    let mut text = format!(
        "## Faults\n\nEach kind of fault costs its item once. An item that was seen to work keeps {}, unless one fault alone costs more.\n\n| Code | What it means | Costs |\n|---|---|---|\n",
        percent(Prices::KEPT)
    );
    for fault in game
        .kind
        .all_faults()
        .into_iter()
        .filter(|fault| fault.severity.is_some())
    {
        let price = match (suite.rulings.on(fault.code), prices.of(fault)) {
            (Ruling::Pass | Ruling::Note, _) => "nothing".to_owned(),
            (Ruling::Review, _) => "a person decides".to_owned(),
            (Ruling::Fail, Price::Points(points)) => {
                format!("{points} point{}", if points == 1.0 { "" } else { "s" })
            }
            (Ruling::Fail, Price::Severity(severity)) => format!(
                "{} ({})",
                percent(prices.share(severity)),
                describe(severity).0
            ),
        };
        text += &format!(
            "| `{}` | {} | {price} |\n",
            fault.code,
            escaped(fault.meaning)
        );
    }
    text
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
