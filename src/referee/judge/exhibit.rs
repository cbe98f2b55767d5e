//! Where a fault was seen, and what a finding shows of it. The program's side is only ever quoted.

use crate::process::Ending;
use crate::referee::learn::{Legend, Sight};
use crate::referee::play::{Campaign, Log, Stop, Turn};
use crate::reference::Board;
use crate::run::Transcript;
use crate::screen::Screen;
use crate::words;

const MOST_QUOTED: usize = 160;
/// Stands for the lines that a quotation leaves out.
pub const OMITTED: &str = "[...]";

/// What the program did, beside any board.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Did {
    #[default]
    Unremarked,
    Said(Vec<String>),
    /// No word followed the last board.
    SaidNothing,
    Ended(Ending),
    AskedOn,
    /// It drew the board again, without the piece that was asked for.
    Refused,
    /// It ended the game, after a move too many.
    EndedLate,
    /// The screen, just as it was printed.
    Printed(String),
}

#[derive(Debug, Clone)]
enum Place {
    /// Up to a turn of a game.
    Turn(usize, usize),
    /// Up to a reply of a game.
    Reply(usize, usize),
    /// A whole game.
    End(usize),
    /// A run that is no game, with the size that it was for.
    Talk(Box<Transcript>, usize),
}

#[derive(Debug, Clone)]
pub struct Sighting {
    place: Place,
    expected: Option<Board>,
    /// Numbers that the last reply should have given.
    pub(super) counts: Vec<usize>,
    should: String,
    did: Option<Did>,
}

/// A sighting, ready to be checked and worded.
pub struct Exhibit<'a> {
    pub legend: Option<&'a Legend>,
    pub run: Transcript,
    pub expected: Option<Board>,
    pub should: String,
    pub shown: Option<Sight>,
    /// `shown` is from before the last input, which brought no board.
    pub is_stale: bool,
    pub did: Did,
}

impl Sighting {
    fn at(place: Place) -> Self {
        Self {
            place,
            expected: None,
            counts: Vec::new(),
            should: String::new(),
            did: None,
        }
    }

    pub fn turn(log: usize, turn: usize) -> Self {
        Self::at(Place::Turn(log, turn))
    }

    pub fn reply(log: usize, reply: usize) -> Self {
        Self::at(Place::Reply(log, reply))
    }

    pub fn end(log: usize) -> Self {
        Self::at(Place::End(log))
    }

    pub fn talk(run: Transcript, size: usize) -> Self {
        Self::at(Place::Talk(Box::new(run), size))
    }

    pub fn expecting(self, board: Board) -> Self {
        Self {
            expected: Some(board),
            ..self
        }
    }

    pub fn counting(self, counts: Vec<usize>) -> Self {
        Self { counts, ..self }
    }

    pub fn should(self, sentence: impl Into<String>) -> Self {
        Self {
            should: sentence.into(),
            ..self
        }
    }

    pub fn did(self, did: Did) -> Self {
        Self {
            did: Some(did),
            ..self
        }
    }

    pub(super) fn log(&self) -> Option<usize> {
        match self.place {
            Place::Turn(log, _) | Place::Reply(log, _) | Place::End(log) => Some(log),
            Place::Talk(..) => None,
        }
    }

    /// The game, and its reply that shows the fault.
    pub(super) fn moment(&self, campaign: &Campaign) -> Option<(usize, usize)> {
        Some(match self.place {
            Place::Turn(log, turn) => (log, campaign.logs[log].turns[turn].reply),
            Place::Reply(log, reply) => (log, reply),
            Place::End(log) => (log, campaign.logs[log].replies.len() - 1),
            Place::Talk(..) => return None,
        })
    }

    pub(super) fn turn_in<'a>(&self, campaign: &'a Campaign) -> Option<&'a Turn> {
        match self.place {
            Place::Turn(log, turn) => Some(&campaign.logs[log].turns[turn]),
            _ => None,
        }
    }

    pub(super) fn size(&self, campaign: &Campaign) -> usize {
        match self.place {
            Place::Turn(log, _) | Place::Reply(log, _) | Place::End(log) => {
                campaign.mode(&campaign.logs[log]).size
            }
            Place::Talk(_, size) => size,
        }
    }

    /// Lowest for the example that is quickest to follow. Little of a flood is kept.
    pub(super) fn effort(&self, campaign: &Campaign) -> (bool, bool, bool, usize) {
        let Some((log, reply)) = self.moment(campaign) else {
            return Default::default();
        };
        let log = &campaign.logs[log];
        let turns = match self.place {
            Place::Turn(_, turns) | Place::Reply(_, turns) => turns,
            _ => log.turns.len(),
        };
        let is_flood = log.stop == Stop::Broke(Ending::Flooded) && reply + 1 == log.replies.len();
        (
            is_flood,
            campaign.mode(log).humans == 0,
            campaign.mode(log).call.is_some(),
            turns,
        )
    }

    pub(super) fn exhibit<'a>(&self, campaign: &'a Campaign) -> Exhibit<'a> {
        let (expected, should) = (self.expected, self.should.clone());
        let (log, reply, sight): (&Log, _, _) = match &self.place {
            Place::Talk(run, _) => {
                let did = self
                    .did
                    .clone()
                    .or(run.ending.map(Did::Ended))
                    .unwrap_or_default();
                return Exhibit {
                    legend: None,
                    run: (**run).clone(),
                    expected,
                    should,
                    shown: None,
                    is_stale: false,
                    did,
                };
            }
            &Place::Turn(log, turn) => (
                &campaign.logs[log],
                campaign.logs[log].turns[turn].reply,
                campaign.logs[log].turns[turn].sight,
            ),
            &Place::Reply(log, reply) => (&campaign.logs[log], reply, (reply == 0).then_some(0)),
            &Place::End(log) => (
                &campaign.logs[log],
                campaign.logs[log].replies.len() - 1,
                None,
            ),
        };
        let is_end = matches!(self.place, Place::End(_));
        let mut earlier = log.replies[..=reply]
            .iter()
            .rev()
            .flat_map(|reply| reply.sights.iter().rev());
        let shown = sight
            .and_then(|at| log.replies[reply].sights.get(at))
            .or_else(|| earlier.next())
            .map(|(_, sight)| *sight);
        let is_stale = reply > 0 && log.replies[reply].sights.is_empty();
        let has_words = log.replies[reply]
            .lines
            .iter()
            .any(|it| words::has_word(it));
        let did = self.did.clone().unwrap_or(match log.stop {
            Stop::Broke(ending) if is_end => Did::Ended(ending),
            Stop::PlayedOn if is_end => Did::AskedOn,
            _ if is_stale && expected.is_some() && has_words && !is_end => {
                Did::Said(log.replies[reply].lines.clone())
            }
            _ if self.turn_in(campaign).and_then(Turn::unplayed).is_some() && !is_stale => {
                Did::Refused
            }
            _ => Did::Unremarked,
        });
        let is_cut = log.stop == Stop::Broke(Ending::Flooded) && reply + 1 == log.replies.len();
        Exhibit {
            legend: Some(&campaign.mode(log).legend),
            run: log.transcript.up_to(log.replies[reply].exchanges - 1),
            expected: expected
                .or((is_end && !should.is_empty()).then_some(log.board))
                .filter(|_| !is_cut),
            should,
            shown: shown.filter(|_| {
                !is_cut && (is_end || expected.is_some()) && !matches!(did, Did::Printed(_))
            }),
            is_stale,
            did,
        }
    }
}

impl Exhibit<'_> {
    /// What should have happened, and what did.
    pub fn sides(&self) -> [String; 2] {
        let did = match &self.did {
            Did::Unremarked => String::new(),
            Did::Said(lines) => quoted(lines),
            Did::SaidNothing => "It said nothing after its last board.".into(),
            Did::Ended(ending) => {
                let exact = self.run.breakdown().map(|it| it.describe());
                format!("It {}.", exact.unwrap_or_else(|| ending.describe()))
            }
            Did::AskedOn => "It waited for another move.".into(),
            Did::Refused => "It placed no piece.".into(),
            Did::EndedLate => "The game ended only after a further move.".into(),
            Did::Printed(screen) => screen.clone(),
        };
        let last = (self.run.exchanges.last()).filter(|_| self.is_stale && self.shown.is_some());
        let staleness = match last.map(|it| Screen::render(&it.output)).zip(self.legend) {
            // A part of a board, a winning line alone, or another game's start.
            Some((screen, legend))
                if legend.layout.rows_on(&screen) > 0 || !legend.sights(&screen).is_empty() =>
            {
                "This board is from before the last input."
            }
            Some(_) => "It drew no board after the last input.",
            None => "",
        };
        let parts = [staleness, &did].into_iter().filter(|it| !it.is_empty());
        let did = Vec::from_iter(parts).join(" ");
        [
            (self.expected.map(Sight::whole), &self.should),
            (self.shown, &did),
        ]
        .map(|(sight, caption)| {
            let picture = sight
                .zip(self.legend)
                .map(|(sight, legend)| legend.picture(&sight));
            picture
                .into_iter()
                .chain((!caption.is_empty()).then(|| caption.clone()))
                .collect::<Vec<_>>()
                .join("\n")
        })
    }
}

fn quoted(lines: &[String]) -> String {
    let has_words = lines.iter().any(|line| words::has_word(line));
    let lines = lines
        .iter()
        .map(|line| line.trim())
        .filter(|line| !has_words || *line == OMITTED || line.contains(char::is_alphanumeric));
    let text = lines.collect::<Vec<_>>().join(" ");
    let letters = Vec::from_iter(text.chars());
    if letters.len() <= MOST_QUOTED {
        return format!("It said: {text}");
    }
    // A verdict may come before a menu, or after lines for debugging.
    let half = MOST_QUOTED / 2;
    let [start, end] = [&letters[..half], &letters[letters.len() - half..]].map(String::from_iter);
    format!("It said: {start} {OMITTED} {end}")
}
