//! `game:`, `rules:` and `rulings:` -> the game as it is played this year.

use super::keys::{GameName, Pieces, RulesKeys};
use crate::reference::{connectn, othello};
use crate::suite::load::keys::SuiteFile;
use crate::suite::yaml::{At, Fault, Place, suggest};
use crate::suite::{Game, RulingName, Rulings};

/// With shorter lines the first player cannot help winning.
const MIN_N: usize = 3;
const MIN_SIZE: usize = 4;

pub fn game(file: &SuiteFile) -> Result<Option<Game>, Fault> {
    let keys = file.rules.as_ref();
    Ok(Some(match (file.game, keys) {
        (None, None) => return Ok(None),
        (None, Some(keys)) => return Err(needs_a_game(keys.place, "`rules`")),
        (Some(GameName::ConnectN), _) => {
            Game::ConnectN(keys.map_or(Ok(Default::default()), connectn_rules)?)
        }
        (Some(GameName::Othello), _) => {
            Game::Othello(keys.map_or(Ok(Default::default()), othello_rules)?)
        }
    }))
}

pub fn needs_a_game(place: Place, what: &str) -> Fault {
    Fault::new(
        place,
        format!("{what} needs a game, and this suite has none"),
    )
    .help("add `extends: connectn` or `extends: othello` to suite.yaml")
}

/// Refuses a key that only the other game has.
pub fn refuse<T>(value: &Option<At<T>>, key: &str, game: &str) -> Result<(), Fault> {
    value.as_ref().map_or(Ok(()), |value| {
        let fault = value.fault(format!("`{key}` belongs to {game}, not to this game"));
        Err(fault.help("remove it"))
    })
}

fn connectn_rules(keys: &At<RulesKeys>) -> Result<connectn::Rules, Fault> {
    refuse(&keys.size, "size", "Othello")
        .map_err(|fault| fault.help("use `extra_rows` and `extra_columns`"))?;
    let mut rules = connectn::Rules::default();
    if let Some(list) = &keys.n {
        if let Some(n) = list.0.iter().find(|n| n.value < MIN_N) {
            let fault = n.fault(format!("a line of {} is too short for a game", n.value));
            return Err(fault.help(format!("use {MIN_N} or more")));
        }
        rules.n = list.0.iter().map(|n| n.value).collect();
        rules.n.sort_unstable();
        rules.n.dedup();
    }
    let n_place = keys.n.as_ref().map_or(keys.place, |n| n.place);
    let Some(&longest) = rules.n.last() else {
        return Err(Fault::new(n_place, "no N is allowed").help("list at least one"));
    };
    for (extra, key, side) in [
        (&mut rules.extra_rows, &keys.extra_rows, "rows"),
        (&mut rules.extra_columns, &keys.extra_columns, "columns"),
    ] {
        *extra = key.as_ref().map_or(*extra, |key| key.value);
        let (length, most) = (longest.saturating_add(*extra), connectn::Rules::MAX_SIDE);
        if length > most {
            let place = key.as_ref().map_or(n_place, |key| key.place);
            let message = format!("for N = {longest} the board would have {length} {side}");
            let help = format!("the most is {most}: lower `n` or `extra_{side}`");
            return Err(Fault::new(place, message).help(help));
        }
    }
    let defaults = [("human", rules.human), ("computer", rules.computer)];
    [rules.human, rules.computer] = letters(keys, defaults)?;
    Ok(rules)
}

fn othello_rules(keys: &At<RulesKeys>) -> Result<othello::Rules, Fault> {
    refuse(&keys.n, "n", "Connect N")
        .and(refuse(&keys.extra_rows, "extra_rows", "Connect N"))
        .and(refuse(&keys.extra_columns, "extra_columns", "Connect N"))
        .map_err(|fault| fault.help("Othello has `size` and `pieces`"))?;
    let mut rules = othello::Rules::default();
    if let Some(size) = &keys.size {
        let most = othello::Rules::MAX_SIZE;
        if !(MIN_SIZE..=most).contains(size) || size.value % 2 == 1 {
            let fault = size.fault(format!("a board cannot have a size of {}", size.value));
            return Err(fault.help(format!("use an even number from {MIN_SIZE} to {most}")));
        }
        rules.size = size.value;
    }
    let defaults = [("black", rules.black), ("orange", rules.orange)];
    [rules.black, rules.orange] = letters(keys, defaults)?;
    Ok(rules)
}

fn letters(keys: &RulesKeys, defaults: [(&str, char); 2]) -> Result<[char; 2], Fault> {
    let (sides, mut letters) = (defaults.map(|pair| pair.0), defaults.map(|pair| pair.1));
    let Some(pieces) = &keys.pieces else {
        return Ok(letters);
    };
    match &pieces.value {
        Pieces::List(list) => {
            let [first, second] = list.0.as_slice() else {
                let help = format!("write them like [X, O]: {}, then {}", sides[0], sides[1]);
                return Err(pieces.fault("there must be two pieces").help(help));
            };
            letters = [letter(first)?, letter(second)?];
        }
        Pieces::Map(map) => {
            for (side, text) in map {
                let index = sides.iter().position(|known| *known == side.value);
                let unknown = side.fault(format!("unknown side `{}`", side.value));
                letters[index.ok_or(unknown.help(suggest(side, &sides)))?] = letter(text)?;
            }
        }
    }
    if letters[0].eq_ignore_ascii_case(&letters[1]) {
        let fault = pieces.fault("both sides have the same letter");
        return Err(fault.help("use two that differ by more than their case"));
    }
    Ok(letters)
}

fn letter(text: &At<String>) -> Result<char, Fault> {
    match *text.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Ok(letter.into()),
        _ => Err(text
            .fault(format!("`{}` cannot be a piece", text.value))
            .help("use one letter from A to Z, large or small")),
    }
}

pub fn rulings(file: &SuiteFile, faults: &mut Vec<Fault>) -> Rulings {
    let mut rulings = Rulings::default();
    for (name, &ruling) in file.rulings.iter().flatten() {
        let (owners, described) = owners(name.value);
        if owners.contains(&file.game) {
            rulings.0.insert(name.value, ruling);
        } else {
            let fault = name.fault(format!(
                "this ruling belongs to {described}, not to this suite"
            ));
            faults.push(fault.help("remove it; `grader rubric` lists a suite's rulings"));
        }
    }
    rulings
}

/// The suites in which a ruling has an effect, and their description.
fn owners(name: RulingName) -> (&'static [Option<GameName>], &'static str) {
    use GameName::{ConnectN, Othello};
    use RulingName::*;
    match name {
        FullColumnLosesTurn | FullColumnAsksAgain | ComputerLosesTurn | ComputerWithoutRand
        | UninitialisedBoard | NoAllocation | BadInput | DrawsOnceARound | NoEmptyBoard => {
            (&[Some(ConnectN)], "Connect N")
        }
        TurnLimit
        | EndlessWhenBlocked
        | XIsColumn
        | OtherSeparator
        | MissingIndices
        | ForfeitedSquareRefused
        | UnannouncedTie
        | PositionalComputer => (&[Some(Othello)], "Othello"),
        OtherRandomSource | OtherPieceSymbols => (&[Some(ConnectN), Some(Othello)], "the games"),
        _ => (&[Some(ConnectN), Some(Othello), None], "any suite"),
    }
}
