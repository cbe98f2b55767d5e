//! A suite's items and cases, for its author's terminal.

use unicode_width::UnicodeWidthStr;

use crate::screen::printable;
use crate::suite::{Case, CaseKind, Inputs, Origin, Suite};
use crate::words::counted;

/// One line: the name, the points and the number of cases.
pub fn summary(suite: &Suite) -> String {
    format!(
        "{}: {}; {}, {}\n",
        printable(&suite.name),
        suite.points_in_words(),
        counted(suite.rubric.len(), "item"),
        counted(suite.cases.len(), "case"),
    )
}

pub fn outline(suite: &Suite) -> String {
    let widths = suite.cases.iter().map(|case| case.name.width());
    let width = widths.max().unwrap_or(0);
    let line = |case: &Case| {
        let padding = " ".repeat(width - case.name.width());
        format!("  {}{padding}  {}\n", case.name, traits(suite, case))
    };
    let mut text = summary(suite);
    for item in &suite.rubric {
        let title: Vec<_> = item.title.split_whitespace().collect();
        let extra = if item.extra { ", extra" } else { "" };
        let manual = if item.manual { ", manual" } else { "" };
        let points = counted(item.points, "point");
        text += &format!(
            "\n{} ({points}{extra}{manual}): {}\n",
            item.id,
            title.join(" ")
        );
        text.extend(suite.cases_of(item).map(line));
    }
    let notes = suite.cases.iter().filter(|case| case.item.is_none());
    let unfit = suite.unfit.iter().map(|name| format!("  {name}\n"));
    for (heading, lines) in [
        ("Notes only", notes.map(line).collect::<String>()),
        (
            "Left out, since they do not fit these rules",
            unfit.collect(),
        ),
    ] {
        if !lines.is_empty() {
            text += &format!("\n{heading}:\n{lines}");
        }
    }
    printable(&text)
}

fn traits(suite: &Suite, case: &Case) -> String {
    let mut traits = String::from(match &case.kind {
        CaseKind::Steps(_) => "steps",
        CaseKind::Input(input) => match input.inputs {
            Inputs::Written => "input",
            Inputs::Drawn { .. } | Inputs::Printed { .. } => "generated inputs",
            Inputs::Listed(_) => "input files",
        },
        CaseKind::Source(_) => "source",
        CaseKind::Game(game) if game.moves.is_some() => "scripted game",
        CaseKind::Game(game) if game.goal.is_some() => "planned games",
        CaseKind::Game(_) => "seeded game",
    });
    for (is_set, name) in [
        (!case.drivers.is_empty(), ", driver"),
        (
            case.input().is_some_and(|input| !input.checker.is_empty()),
            ", checker",
        ),
        (
            case.input().is_some_and(|input| input.checks_memory),
            ", memory",
        ),
    ] {
        traits.extend(is_set.then_some(name));
    }
    if case.weight != 1.0 {
        traits += &format!(", weight {}", case.weight);
    }
    if case.hidden {
        traits += ", hidden";
    }
    traits
        + match case.origin {
            Origin::BuiltIn if suite.snapshots.built_in.is_none() => ", built in",
            Origin::CasesFile => ", from --cases",
            Origin::BuiltIn | Origin::Folder => "",
        }
}

impl Suite {
    /// Such as "100 points, and 30 extra".
    pub(in crate::suite) fn points_in_words(&self) -> String {
        let [regular, extra] = [false, true].map(|extra| {
            let items = self.rubric.iter().filter(|item| item.extra == extra);
            let total = items.fold(0.0, |total, item| total + item.points);
            // 0.1 + 0.2 would print with seventeen digits.
            (total * 1e6).round() / 1e6
        });
        match extra > 0.0 {
            true => format!("{}, and {extra} extra", counted(regular, "point")),
            false => counted(regular, "point"),
        }
    }
}
