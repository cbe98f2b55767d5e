//! One mode of a program: how many humans play, on which side, and what an idle move does.

use super::attempt::Effect;
use super::{Lab, Legend};
use crate::error::Result;
use crate::referee::talk::{Aside, Entry, Topic, launch, offers};
use crate::referee::{Call, Opponent, Rules};
use crate::reference::{Board, Cell, Side};
use crate::screen::Glyph;
use crate::words;

/// More pieces than this after one typed cell are a game that the program played by itself.
const MOST_REPLIES: usize = 4;

/// What becomes of a free cell that is no legal move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum IdleMove {
    PassesTheTurn,
    IsAskedAgain,
    KeepsItsPiece,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Oddity {
    /// The same side is asked again and again, and nobody else moves.
    OneSided,
    /// The computer's pieces look like the human's.
    OneColour,
    /// The computer's move is drawn only after the human's next one.
    LateDrawing,
}

/// How a game starts, for one side of the coin.
#[derive(Debug, Clone)]
pub struct Opening {
    /// What was said after the last board.
    pub words: Vec<String>,
    /// The board on which the first move is asked for.
    pub board: Board,
    /// Whose piece the first typed cell gets.
    pub mover: Option<Side>,
}

#[derive(Clone)]
pub struct Mode<'a> {
    pub entry: Entry<'a>,
    pub size: usize,
    pub rules: &'a dyn Rules,
    pub legend: Legend,
    /// Legends for other sizes of board, which the first moves could not rule out.
    pub rivals: Vec<Legend>,
    pub humans: usize,
    /// The game went on, but no second move could be read, so `humans` is only the usual number.
    pub is_presumed: bool,
    /// It broke down before a second move was drawn.
    pub breaks_at_once: bool,
    /// How the grader's own `main` started it.
    pub call: Option<Call>,
    pub openings: Vec<Opening>,
    pub idle_move: IdleMove,
    /// An illegal move loses the game.
    pub is_strict: bool,
    /// A free cell that is no legal move, and brought the program down. Games keep clear of such moves.
    pub fatal_idle: Option<Cell>,
    /// The cells that it is not seen to draw take no piece either.
    pub refuses_hidden: bool,
    pub oddity: Option<Oddity>,
    /// The signatures of the prompts at which a move was taken.
    pub prompts: Vec<String>,
}

impl<'a> Mode<'a> {
    /// A mode in which no human has been seen to play.
    pub(super) fn unattended(
        entry: Entry<'a>,
        (size, rules): (usize, &'a dyn Rules),
        legend: Legend,
        call: Option<Call>,
    ) -> Self {
        Self {
            entry,
            size,
            rules,
            legend,
            rivals: Vec::new(),
            humans: 0,
            is_presumed: false,
            breaks_at_once: false,
            call,
            openings: Vec::new(),
            idle_move: IdleMove::PassesTheTurn,
            is_strict: false,
            fatal_idle: None,
            refuses_hidden: false,
            oddity: None,
            prompts: Vec::new(),
        }
    }

    /// The human's side, with one human who always has the same.
    pub fn human(&self) -> Option<Side> {
        let mut movers = self.openings.iter().filter_map(|opening| opening.mover);
        movers
            .next()
            .filter(|&first| self.humans == 1 && movers.all(|mover| mover == first))
    }

    /// This mode with a first move already typed, which gave `board`. `None` unless that surely leaves the
    /// second of two humans to move.
    pub fn after_first_move(&self, cell: Cell, board: Board) -> Option<Self> {
        let first = self.openings.first()?;
        let is_sure = self.openings.iter().all(|it| it.mover == first.mover);
        let mover = first.mover.filter(|_| is_sure && self.humans == 2)?.other();
        let (end, lines) = (
            self.entry.answers.len(),
            self.legend.numbering().lines_for(&board, cell),
        );
        let opening = Opening {
            words: Vec::new(),
            board,
            mover: Some(mover),
        };
        self.entry.turn_menu.is_none().then(|| Self {
            entry: self.entry.with_answers(end..end, &lines, Topic::Offered),
            openings: vec![opening],
            ..self.clone()
        })
    }

    /// Whether the grader's own answers chose one piece for both players.
    pub fn repeats_a_piece(&self) -> bool {
        let piece = self.legend.letter(Side::First).to_string();
        let answers = self.entry.answers.iter();
        answers
            .filter(|it| it.text.eq_ignore_ascii_case(&piece))
            .count()
            > 1
    }

    /// Whether games can be followed, with two sides that can be told apart.
    pub fn is_playable(&self) -> bool {
        !matches!(self.oddity, Some(Oddity::OneColour | Oddity::LateDrawing))
    }

    /// Tries first moves. `None` if the program does not take them here.
    pub(super) fn learn(mut self, lab: Lab) -> Result<Option<Self>> {
        let (mut computer, mut has_broken) = (Vec::new(), false);
        // A piece on the first board may be the computer's, or an answer that was taken for a move.
        let (mut opened, mut is_elsewhere) = (0, false);
        for coin in [0, 1] {
            let said = lab.budget.run(lab.patience(), |pace| {
                Ok(self.enter(pace, launch(coin, lab.seed))?.1)
            })?;
            let page = self.legend.layout.read(&said.screen);
            let start = self.legend.starts(self.rules)[0];
            let sights: Vec<_> = page
                .grids
                .iter()
                .map(|grid| self.legend.sight(grid))
                .collect();
            let mut board = sights.last().map_or(start, |sight| sight.over(&start));
            if let [cell] = start
                .free()
                .filter(|&cell| board.get(cell).is_some())
                .collect::<Vec<_>>()[..]
            {
                let is_move =
                    |&side: &Side| self.rules.flips() || self.rules.allows(&start, cell, side);
                let piece = board.get(cell).filter(is_move);
                let piece = piece.filter(|_| board.pieces() > start.pieces());
                opened += usize::from(piece.is_some());
                computer.extend(piece);
            }
            let words = page.text_below().cloned().collect();
            let mut mover = None;
            if said.ending.is_none() {
                let Some(found) = self.find_mover(lab, coin, &board, &mut computer)? else {
                    if self.openings.iter().any(|opening| opening.mover.is_some()) {
                        break;
                    }
                    return Ok(None);
                };
                (mover, has_broken) = (
                    Some(found.0),
                    has_broken || found.2.ending.is_some_and(|ending| ending.is_breakdown()),
                );
                // A start that is not drawn is the one from which that move is legal.
                let mut starts = self
                    .legend
                    .starts(self.rules)
                    .into_iter()
                    .filter(|_| sights.is_empty());
                board = starts
                    .find(|start| self.rules.allows(start, found.1, found.0))
                    .unwrap_or(board);
                let [asked, next] = &found.2.prompts;
                is_elsewhere = found.2.ending.is_none() && next != asked;
                if is_elsewhere
                    && self.entry.turn_menu.is_none()
                    && self.was_menu(lab, coin, next, &board)?
                {
                    self.entry.turn_menu = Some(next.clone());
                    return self.learn_afresh(lab);
                }
                if computer.len() == opened && !has_broken && self.humans == 0 {
                    match self.second_move(lab, coin, &found)? {
                        Some(pause) => return self.learn_past(lab, coin, pause),
                        None => self.oddity = self.oddity.filter(|_| self.humans == 1),
                    }
                }
            }
            self.openings.push(Opening {
                words,
                board,
                mover,
            });
        }
        let Some(mover) = self.openings.iter().find_map(|opening| opening.mover) else {
            return Ok(None);
        };
        let is_opening_all =
            opened > 0 && computer.len() == opened && self.humans == 0 && !has_broken;
        if is_opening_all && !self.entry.answers.is_empty() {
            // No computer has answered a move, so the first piece may be an answer's doing.
            return Ok(None);
        } else if !computer.is_empty() && (self.humans < 2 || computer.len() > opened) {
            let has_one_colour = self
                .openings
                .iter()
                .all(|opening| opening.mover.is_none_or(|side| side == mover))
                && computer.iter().all(|&side| side == mover);
            self.humans = 1;
            self.oddity = self
                .oddity
                .filter(|&oddity| oddity == Oddity::LateDrawing)
                .or(has_one_colour.then_some(Oddity::OneColour));
        } else if self.humans == 0 && !has_broken && (self.entry.is_guessed() || is_elsewhere) {
            // No second move was seen, which a guess or a strange question may be the cause of.
            return Ok(None);
        } else if self.humans == 0 {
            let usual = if has_broken && lab.spec.opponent != Opponent::Human {
                1
            } else {
                2
            };
            self.humans = self.call.map_or(usual, |call| call.humans.max(1));
            (self.is_presumed, self.breaks_at_once) = (!has_broken, has_broken);
        }
        // One side plays alone if the question before each move is whose move it is.
        if self.oddity == Some(Oddity::OneSided) && self.entry.turn_menu.is_some() {
            let Some(other) = self
                .other_offer(lab)?
                .filter(|_| self.entry.second_answer.is_none())
            else {
                return Ok(None);
            };
            // If the answer is drawn as the piece, so were the blind moves that took its place.
            let given = self.entry.answers.last().map(|it| it.text.clone());
            if let (Some(piece), Ok(letter)) = (self.legend.pieces[0], other.parse())
                && given == Some(piece.letter.to_string())
            {
                self.legend.pieces[1] = Some(Glyph { letter, ..piece });
                self.legend.layout.admit(Glyph { letter, ..piece });
            }
            self.entry.second_answer = Some(other);
            return self.learn_afresh(lab);
        }
        if let Some(taller) = self.taller_legend(lab)? {
            self.legend = taller;
            return self.learn_afresh(lab);
        }
        if let Some(pause) = self.pause_after_refusal(lab)?
            && !self.entry.knows_aside(&pause)
        {
            self.entry.asides.push(Aside::pause(pause));
            return self.learn_afresh(lab);
        }
        self.refuses_hidden = self.refuses_hidden_cells(lab)?;
        Ok(Some(self))
    }

    /// Learns again, now that `pause` is known. An answer that was given to it would be taken for a move.
    fn learn_past(mut self, lab: Lab, coin: u32, pause: String) -> Result<Option<Self>> {
        let mut before = self.entry.clone();
        while before.answers.pop().is_some()
            && words::signature(&prompt_after(lab, coin, &before)?) == pause
        {
            self.entry.answers.pop();
        }
        self.entry.asides.push(Aside::pause(pause));
        self.learn_afresh(lab)
    }

    fn learn_afresh(self, lab: Lab) -> Result<Option<Self>> {
        Self::unattended(self.entry, (self.size, self.rules), self.legend, self.call).learn(lab)
    }

    /// What the entry's last question offers beside the answer that it got, if it offers just two.
    fn other_offer(&self, lab: Lab) -> Result<Option<String>> {
        let mut before = self.entry.clone();
        let (given, _) = (before.answers.pop(), before.turn_menu.take());
        let prompt = prompt_after(lab, 0, &before)?;
        let mut offered = [offers::letters(&prompt), offers::numbers(&prompt)].concat();
        offered.retain(|it| given.as_ref().is_some_and(|given| given.text != *it));
        Ok(offered.pop().filter(|_| offered.is_empty()))
    }

    /// Whether the entry's last answer was given at a prompt with this signature, and added no piece to `board`.
    fn was_menu(&self, lab: Lab, coin: u32, prompt: &str, board: &Board) -> Result<bool> {
        let mut before = self.entry.clone();
        if before
            .answers
            .pop()
            .is_none_or(|answer| answer.topic == Topic::Name)
            || prompt.is_empty()
        {
            return Ok(false);
        }
        lab.budget.run(lab.patience(), |pace| {
            let said = before.enter(pace, launch(coin, lab.seed))?.1;
            let drawn = self.legend.sights(&said.screen).pop();
            let then = drawn.map_or(self.legend.starts(self.rules)[0], |sight| sight.board);
            Ok(words::are_alike(&words::signature(&said.prompt()), prompt)
                && board.pieces() <= then.pieces())
        })
    }

    /// Who is asked on `board`, a move that worked, and what it did.
    fn find_mover(
        &mut self,
        lab: Lab,
        coin: u32,
        board: &Board,
        computer: &mut Vec<Side>,
    ) -> Result<Option<(Side, Cell, Effect)>> {
        let rules = self.rules;
        if rules.falls()
            && rules
                .legal(board, Side::First)
                .iter()
                .all(|&cell| !self.legend.draws(cell))
        {
            // The probes have shown moves on a board whose bottom row is not drawn, and no first move can.
            computer.extend(
                lab.spec
                    .opponent
                    .must_be_a_computer()
                    .then_some(Side::Second),
            );
            return Ok(Some((Side::First, Cell::default(), Effect::default())));
        }
        // An idle cell is off the edge, which a program may refuse for another reason.
        let is_idle = |cell: &Cell| {
            Side::BOTH
                .into_iter()
                .all(|side| !rules.allows(board, *cell, side))
        };
        let idle = board
            .free()
            .filter(|cell| rules.flips() && cell.row.min(cell.column) > 0)
            .find(is_idle);
        let idled = idle
            .map(|cell| self.attempt(lab, coin, board, &[cell]))
            .transpose()?
            .unwrap_or_default();
        computer.extend(&idled.others);
        // The computer may happen to take the very cell that the human was refused, so its side goes last.
        let mut sides = Side::BOTH;
        sides.sort_by_key(|side| computer.contains(side));
        let mut cells: Vec<(Cell, Side)> = Vec::new();
        for side in sides {
            let legal = rules
                .legal(board, side)
                .into_iter()
                .filter(|&cell| self.legend.draws(cell));
            let fresh: Vec<Cell> = legal
                .filter(|cell| cells.iter().all(|(other, _)| other != cell))
                .collect();
            cells.extend(fresh.into_iter().map(|cell| (cell, side)));
        }
        let mut found = None;
        for &(cell, side) in cells.iter().take(if rules.flips() { 8 } else { 4 }) {
            let effect = self.attempt(lab, coin, board, &[cell])?;
            // A menu may have taken the move for its choice.
            let is_own_game = self.call.is_none() && effect.others.len() > MOST_REPLIES;
            let Some(placed) = effect.placed.filter(|_| !is_own_game) else {
                continue;
            };
            // The piece is the computer's if the move was not its side's, or if any other line brings it too.
            if rules.flips()
                && effect.others.is_empty()
                && (placed != side || effect.board == idled.board)
                && computer.contains(&placed)
                && idled.placed.is_none()
            {
                continue;
            }
            computer.extend(
                effect.others.iter().filter(|&&other| {
                    !rules.flips() || other != placed || effect.others.len() == 1
                }),
            );
            // With a board only once a round, the piece may be shown flipped already.
            let mover = idled
                .placed
                .unwrap_or(if rules.flips() && effect.is_whole_round {
                    side
                } else {
                    placed
                });
            self.prompts.push(effect.prompts[0].clone());
            // A menu's choice can bring a piece to one cell by chance, but not to two.
            if found.replace((mover, cell, effect)).is_some() || rules.flips() || coin > 0 {
                break;
            }
        }
        let hits = if rules.flips() || coin > 0 { 1 } else { 2 };
        let Some((mover, cell, effect)) = found.filter(|_| self.prompts.len() >= hits) else {
            return Ok(None);
        };
        if self.is_half_a_move_enough(lab, coin, board, (cell, mover))? {
            return Ok(None);
        }
        // The computer may still move before it is named the winner. After a forfeit, that move may win.
        let is_open = idled
            .board
            .is_some_and(|it| Side::BOTH.iter().any(|&side| rules.can_move(&it, side)));
        if idled.placed.is_some() {
            self.idle_move = IdleMove::KeepsItsPiece;
        } else if self.entry.keys.is_some() {
            // A square that has no key is not typed at all.
            self.idle_move = IdleMove::IsAskedAgain;
        } else if (idled.others.is_empty() || idled.others.len() == 1 && is_open)
            && idled.ending.is_some_and(|ending| !ending.is_breakdown())
            && effect.ending.is_none()
        {
            (self.idle_move, self.is_strict) = (IdleMove::IsAskedAgain, true);
        } else if coin == 0
            && idled.board == Some(*board)
            && idled.ending.is_some_and(|it| it.is_crash())
            && effect.ending.is_none()
        {
            (self.idle_move, self.fatal_idle) = (IdleMove::IsAskedAgain, idle);
        } else if let Some(idle) =
            idle.filter(|_| idled.others.is_empty() && idled.ending.is_none())
        {
            let retried = self.attempt(lab, coin, board, &[idle, cell])?;
            // The refused square may be played together with the next try.
            let pieces =
                |board: Board| board.pieces() - usize::from(board.get(idle) == effect.placed);
            if retried.placed.is_some()
                && retried.board.map(pieces) == effect.board.map(pieces)
                && (retried.placed == effect.placed)
            {
                self.idle_move = IdleMove::IsAskedAgain;
                self.prompts.push(retried.prompts[0].clone());
            } else if !effect.others.is_empty() && retried.board == Some(*board) {
                // The second try fails too, but the computer has not had a turn either.
                self.idle_move = IdleMove::IsAskedAgain;
            }
        }
        Ok(Some((mover, cell, effect)))
    }

    /// With no computer in sight, sees whose the second move is. Returns a prompt that was only a pause.
    fn second_move(
        &mut self,
        lab: Lab,
        coin: u32,
        (mover, first, effect): &(Side, Cell, Effect),
    ) -> Result<Option<String>> {
        let Some(board) = effect.board else {
            return Ok(None);
        };
        let of = |side| {
            self.rules
                .legal(&board, side)
                .into_iter()
                .filter(|&cell| self.legend.draws(cell))
                .take(3)
        };
        let mut before = board;
        before.set(*first, None);
        for next in of(mover.other()).chain(of(*mover)).collect::<Vec<_>>() {
            let second = self.attempt(lab, coin, &before, &[*first, next])?;
            // A toss that cannot be seeded may have let the other side start this time.
            let starter = second.board.and_then(|it| it.get(*first));
            let mover = &starter.filter(|_| !self.rules.flips()).unwrap_or(*mover);
            let prompt = &second.prompts[0];
            let is_new_prompt = !prompt.is_empty()
                && !self.prompts.contains(prompt)
                && !self.entry.knows_aside(prompt);
            // A question that takes any answer swallows the move, and the same move then works.
            if is_new_prompt
                && second.placed.is_none()
                && second.prompts[1] != *prompt
                && !self.rules.flips()
            {
                let third = self.attempt(lab, coin, &before, &[*first, next, next])?;
                if third.placed == Some(mover.other()) {
                    return Ok(Some(prompt.clone()));
                }
            }
            (self.humans, self.oddity) =
                match (second.placed, second.others.contains(&mover.other())) {
                    (None, true) if is_new_prompt => return Ok(Some(prompt.clone())),
                    // A wrong flip can add a piece too.
                    (Some(side), _) if side != *mover && self.rules.flips() => (2, None),
                    (_, true) => (
                        1,
                        Some(Oddity::LateDrawing)
                            .filter(|_| !self.rules.flips() || second.others.len() == 1),
                    ),
                    (Some(side), _) if side == *mover => (1, Some(Oddity::OneSided)),
                    (Some(_), _) => (2, None),
                    (None, _) => continue,
                };
            self.prompts.push(prompt.clone());
            break;
        }
        Ok(None)
    }
}

/// What a fresh run asks after `entry`'s answers.
fn prompt_after(lab: Lab, coin: u32, entry: &Entry) -> Result<String> {
    lab.budget.run(lab.patience(), |pace| {
        Ok(entry.enter(pace, launch(coin, lab.seed))?.1.prompt())
    })
}

/// The signature of the last line with a word in it.
pub fn prompt_among<'l>(mut lines: impl DoubleEndedIterator<Item = &'l String>) -> String {
    lines
        .rfind(|line| words::has_word(line))
        .map(|line| words::signature(line))
        .unwrap_or_default()
}
