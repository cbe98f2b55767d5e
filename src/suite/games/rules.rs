//! `game:`, `rules:` and `rulings:` -> the game as it is played this year.

use super::keys::{Pieces, RulesKeys};
use crate::games::{self, Choices, Extent, Game, KINDS, Kind, Mistake};
use crate::suite::Rulings;
use crate::suite::load::keys::SuiteFile;
use crate::suite::yaml::{At, Fault, Place, Text, suggest};
use crate::words;

const ANY: &str = "any";

pub fn game(file: &SuiteFile) -> Result<Option<Game>, Fault> {
    let keys = file.rules.as_ref();
    let Some(name) = &file.game else {
        let setup = file
            .setup
            .as_ref()
            .map(|setup| needs_a_game(setup.place, "`setup`"));
        return keys
            .map(|keys| needs_a_game(keys.place, "`rules`"))
            .or(setup)
            .map_or(Ok(None), Err);
    };
    let names: Vec<&str> = KINDS.iter().map(|kind| kind.name).collect();
    let unknown = || {
        name.fault(format!("unknown game `{}`", name.value))
            .help(suggest(name, &names))
    };
    let kind = games::find(name).ok_or_else(unknown)?;
    let choices = keys.map_or(Ok(Choices::default()), |keys| choices(keys, kind))?;
    let variant = (kind.configure)(&choices).map_err(|mistake| {
        let place = keys.map_or(name.place, |keys| place_of(&mistake, keys));
        Fault::new(place, mistake.message).help(mistake.help)
    })?;
    Ok(Some(Game {
        kind,
        choices,
        variant,
    }))
}

pub fn needs_a_game(place: Place, what: &str) -> Fault {
    Fault::new(
        place,
        format!("{what} needs a game, and this suite has none"),
    )
    .help("add `extends: connectn` or `extends: othello` to suite.yaml")
}

/// Refuses a key that only other games have.
pub fn refuse_foreign(kind: &Kind, key: &str, place: Place) -> Result<(), Fault> {
    match KINDS
        .iter()
        .filter(|_| !kind.keys.contains(&key))
        .find(|other| other.keys.contains(&key))
    {
        Some(owner) => Err(Fault::new(
            place,
            format!("`{key}` belongs to {}, not to this game", owner.title),
        )
        .help("remove it")),
        None => Ok(()),
    }
}

fn given(keys: &RulesKeys) -> Vec<(&'static str, Place)> {
    macro_rules! given {
        ($($key:ident)*) => {
            [$(keys.$key.as_ref().map(|value| (stringify!($key), value.place))),*]
        };
    }
    given!(n ask_n extra_rows extra_columns rows columns size illegal_move start pieces opponent first).into_iter().flatten().collect()
}

fn place_of(mistake: &Mistake, keys: &At<RulesKeys>) -> Place {
    let element = keys
        .n
        .as_ref()
        .zip(mistake.index)
        .map(|(list, index)| list.0[index].place);
    let key = given(keys).into_iter().find(|(key, _)| *key == mistake.key);
    element
        .or(key.map(|(_, place)| place))
        .unwrap_or(keys.place)
}

fn choices(keys: &RulesKeys, kind: &Kind) -> Result<Choices, Fault> {
    let own = kind
        .keys
        .iter()
        .filter(|key| **key != "humans")
        .chain(&["pieces", "opponent", "first"]);
    let help = format!(
        "{} has {}",
        kind.title,
        words::list(own.map(|key| format!("`{key}`")), "and")
    );
    for (key, place) in given(keys) {
        refuse_foreign(kind, key, place).map_err(|fault| fault.help(&help))?;
    }
    Ok(Choices {
        n: keys
            .n
            .as_ref()
            .map(|list| list.0.iter().map(|n| n.value).collect()),
        ask_n: keys.ask_n.as_deref().copied(),
        extra_rows: keys.extra_rows.as_deref().copied(),
        extra_columns: keys.extra_columns.as_deref().copied(),
        rows: keys.rows.as_ref().map(extent).transpose()?,
        columns: keys.columns.as_ref().map(extent).transpose()?,
        size: keys.size.as_deref().copied(),
        pieces: keys
            .pieces
            .as_ref()
            .map(|written| pieces(written, kind))
            .transpose()?,
        opponent: keys.opponent.as_deref().copied(),
        first: keys.first.as_deref().copied(),
        illegal_move: keys.illegal_move.as_deref().copied(),
        start: keys.start.as_deref().copied(),
    })
}

fn extent(written: &At<Text>) -> Result<Extent, Fault> {
    match written.0.parse() {
        Ok(length) => Ok(Extent::Fixed(length)),
        Err(_) if written.0 == ANY => Ok(Extent::Any),
        Err(_) => Err(written
            .fault(format!("`{}` is not a length", written.0))
            .help("use a whole number, or `any`")),
    }
}

fn pieces(written: &At<Pieces>, kind: &Kind) -> Result<Option<[char; 2]>, Fault> {
    let (sides, mut pieces) = (kind.sides, kind.pieces);
    match &written.value {
        Pieces::List(list) => match list.0.as_slice() {
            [word] if word.0 == ANY => return Ok(None),
            [first, second] => pieces = [piece(first)?, piece(second)?],
            _ => {
                let help = format!("write them like [X, O]: {}, then {}", sides[0], sides[1]);
                return Err(written.fault("there must be two pieces").help(help));
            }
        },
        Pieces::Map(map) => {
            for (side, text) in map {
                let index = sides.iter().position(|known| *known == side.value);
                let unknown = side.fault(format!("unknown side `{}`", side.value));
                pieces[index.ok_or(unknown.help(suggest(side, &sides)))?] = piece(text)?;
            }
        }
    }
    if pieces[0].eq_ignore_ascii_case(&pieces[1]) {
        let fault = written.fault("both sides have the same letter");
        return Err(fault.help("use two that differ by more than their case"));
    }
    Ok(Some(pieces))
}

fn piece(text: &At<Text>) -> Result<char, Fault> {
    match text.0.parse::<char>() {
        Ok(piece) if !piece.is_whitespace() && !piece.is_control() => Ok(piece),
        _ => Err(text
            .fault(format!("`{}` cannot be a piece", text.0))
            .help("use one visible character")),
    }
}

/// A ruling that is named after a fault belongs to the games that can have that fault.
pub fn rulings(file: &SuiteFile, game: Option<&Game>, faults: &mut Vec<Fault>) -> Rulings {
    let mut rulings = Rulings::default();
    for (name, &ruling) in file.rulings.iter().flatten() {
        let has_it = |kind: &&&Kind| {
            kind.all_faults()
                .iter()
                .any(|fault| fault.code == name.code())
        };
        let owners: Vec<&&Kind> = KINDS.iter().filter(has_it).collect();
        if owners.is_empty() || game.is_some_and(|game| has_it(&&game.kind)) {
            rulings.0.insert(name.value, ruling);
        } else {
            let owner = if owners.len() == KINDS.len() {
                "the games"
            } else {
                owners[0].title
            };
            let fault = name.fault(format!("this ruling belongs to {owner}, not to this suite"));
            faults.push(fault.help("remove it; `grader rubric` lists a suite's rulings"));
        }
    }
    rulings
}
