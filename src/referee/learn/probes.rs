//! First moves typed blind, which show how a program draws its board and takes its moves.

use super::typing::{Form, Numbers, Parts};
use super::{Lab, Legend, Sight, calibrate};
use crate::error::Result;
use crate::referee::Rules;
use crate::referee::talk::{Aside, Entry, Pace, Patience, Said, launch, offers};
use crate::reference::{Board, Cell, Side};
use crate::screen::Glyph;
use crate::words;

const RAND_VALUES: u32 = 1 << 31;
/// Too few for any win.
const MOVES_A_PROBE: usize = 3;
/// Enough of the cells round Othello's start to hold two legal moves, for either side, from 0 or 1, and
/// after a computer's opening too.
const TRIES_AMONG_ILLEGAL_MOVES: usize = 14;

/// A handout may be the only place that names the word before a move. The last is for falling pieces.
const UNSHOWN_COMMANDS: [&str; 3] = ["play", "move", "drop"];

/// Values for `rand()` that pick choice `index` of `count`, whether they are taken modulo `count` or scaled.
///
/// They run through every remainder of `rows`, twice each, for a program that also draws a row and
/// tries again until that cell suits it.
pub fn choosing(index: usize, count: usize, rows: usize) -> Vec<u32> {
    let (index, count, rows) = (index as u32, count as u32, rows as u32);
    let band = RAND_VALUES / count;
    let middle = band * index + band / 2;
    let first = middle - middle % count + index;
    let steps_to_row_zero = (0..rows).find(|steps| (first + steps * count).is_multiple_of(rows));
    let value = |steps: u32| first + (steps_to_row_zero.unwrap_or(0) + steps) * count;
    (0..rows).flat_map(|steps| [value(steps); 2]).collect()
}

pub struct Probe {
    pub opening: Said,
    pub replies: Vec<(Numbers, Said)>,
}

pub struct Prober<'a> {
    pub lab: Lab<'a>,
    pub entry: &'a Entry<'a>,
    pub rules: &'a dyn Rules,
    pub coin: u32,
    /// All that the program has printed. Its complaints are added, since they may tell how a move is typed.
    pub heard: String,
    /// The answers to try, to a question that followed a first move.
    pub question: Vec<Aside>,
    /// The signature of a new prompt that followed a first move.
    pub next_prompt: Option<String>,
    /// Something like a board comes with the question.
    pub has_board: bool,
}

impl Prober<'_> {
    /// The legends that explain the program equally well, if it asks for a move.
    pub fn legends(&mut self, known: Option<Form>) -> Result<Vec<Legend>> {
        let mut tried = Vec::new();
        loop {
            let forms = known.map_or_else(|| self.forms(), |known| vec![known]);
            let next = forms.into_iter().find(|form| !tried.contains(form));
            let Some(form) = next.filter(|_| !self.lab.budget.is_spent()) else {
                return Ok(Vec::new());
            };
            tried.push(form);
            if self.moves_matter(form, 1)? {
                let legends = calibrate::legends(self.lab, self.rules, form, &self.survey(form)?);
                if !legends.is_empty() {
                    return self.widened(form, legends);
                }
            }
        }
    }

    /// Where any width will do, blank columns with no wall beyond them show only once they are played.
    fn widened(&self, form: Form, legends: Vec<Legend>) -> Result<Vec<Legend>> {
        let mut wider = legends[0].clone();
        let columns = wider.blank.columns();
        let may_be_wider = self.lab.spec.is_shape_free[1]
            && form.parts == Parts::Column
            && columns < Board::MAX_SIDE
            && columns == wider.layout.columns()
            && wider.layout.empty() == Glyph::BLANK
            && !wider.is_sideways;
        let Some(layout) = wider.layout.widened(0, 1).filter(|_| may_be_wider) else {
            return Ok(legends);
        };
        (wider.layout, wider.blank) = (layout, Board::new(wider.blank.rows(), columns + 1));
        let moves = vec![wider.numbering().numbers(&wider.blank, 0, columns as i32)];
        let probe =
            (self.lab.budget).run(Patience::Glance, |pace| self.player(form)(&moves, pace))?;
        let is_played = |said: &Said| {
            let shows = |it: &Sight| it.board.landing(columns) != wider.blank.landing(columns);
            wider.sights(&said.screen).iter().any(shows)
        };
        match !is_played(&probe.opening) && probe.replies.iter().any(|(_, it)| is_played(it)) {
            true => self.widened(form, vec![wider]),
            false => Ok(legends),
        }
    }

    /// The likeliest first.
    fn forms(&self) -> Vec<Form> {
        let (rules, heard) = (self.rules, &self.heard);
        let is_small = rules.starts()[0].area() <= 16 && !rules.flips();
        let mut forms = Form::candidates(rules.falls(), is_small, heard);
        // Some programs want the very cell on which a piece will land, or number all of a large board.
        if self.lab.is_last_resort && rules.falls() {
            forms.extend(Form::candidates(false, false, heard));
        }
        if self.lab.is_last_resort && rules.falls() || rules.flips() {
            let place = if self.has_heard_indices() {
                0
            } else {
                forms.len()
            };
            forms.insert(place, Form::of(Parts::Index));
        }
        // A board's letters may be missed among its frame.
        if self.has_board && !rules.falls() {
            let lettered = Form::candidates(false, false, "abc").into_iter();
            forms.extend(lettered.filter(|form| form.is_like_a1()));
        }
        if self.lab.is_last_resort {
            let is_usual = |it: &&Form| it.is_like_a1() || it.is_plain_pair() || **it == forms[0];
            let usual = Vec::from_iter(forms.iter().filter(is_usual).copied());
            if !rules.falls() {
                forms.extend(Form::candidates(false, false, "(row,column)").pop());
            }
            for command in UNSHOWN_COMMANDS
                .into_iter()
                .take(2 + usize::from(rules.falls()))
            {
                forms.extend(usual.iter().filter_map(|form| form.after(command)));
            }
        }
        forms
    }

    /// Whether the program has shown one side's first moves as the numbers of their cells.
    fn has_heard_indices(&self) -> bool {
        let (start, heard) = (self.rules.starts()[0], words::numbers(&self.heard));
        let are_heard = |side: Side, first: usize| {
            let mut moves = self.rules.legal(&start, side).into_iter();
            moves.all(|it| heard.contains(&(it.row * start.columns() + it.column + first)))
        };
        self.rules.flips()
            && Side::BOTH
                .iter()
                .any(|&it| are_heard(it, 0) || are_heard(it, 1))
    }

    /// The cells on which a game may open, and the others on which a human may answer a computer's opening.
    fn early_cells(&self) -> [Vec<Cell>; 2] {
        let (rules, start) = (self.rules, self.rules.starts()[0]);
        let openings = Side::BOTH.map(|side| rules.legal(&start, side)).concat();
        let answers = |side: Side| {
            let moves = rules.legal(&start, side).into_iter();
            moves.flat_map(move |cell| rules.legal(&rules.after(&start, cell, side), side.other()))
        };
        let mut others = Vec::from_iter(Side::BOTH.into_iter().flat_map(answers));
        others.retain(|cell| !openings.contains(cell));
        [openings, others]
    }

    /// The first moves that are on the board whether it counts from 0 or from 1, and some that may not be.
    fn first_moves(&self, form: Form) -> [Vec<Numbers>; 2] {
        let start = self.rules.starts()[0];
        let (rows, columns) = (start.rows() as i32, start.columns() as i32);
        let singles = |count| {
            [
                (1..count).map(|number| (number, 0)).collect(),
                vec![(0, 0), (count, 0)],
            ]
        };
        let [inner, mut outer]: [Vec<Numbers>; 2] = match form.parts {
            Parts::Column => singles(columns),
            Parts::Index if self.rules.flips() => {
                let cells = self.early_cells().concat().into_iter();
                let indices = cells.map(|it| it.row as i32 * columns + it.column as i32);
                [
                    indices.flat_map(|at| [(at, 0), (at + 1, 0)]).collect(),
                    Vec::new(),
                ]
            }
            // The size of the board is not known yet, so its bottom row may be any of the later ones.
            Parts::Index if self.rules.falls() => {
                let numbers = (rows * columns / 2..rows * columns).rev();
                [numbers.map(|number| (number, 0)).collect(), Vec::new()]
            }
            Parts::Index => singles(rows * columns),
            // The bottom row has either number, and comes first or last.
            Parts::Pair(_) if self.rules.falls() => {
                let ways = |at| [(rows, at), (rows - 1, at), (at, rows), (at, rows - 1)];
                [(1..columns).flat_map(ways).collect(), Vec::new()]
            }
            Parts::Pair(_) => {
                let mut all: Vec<Numbers> = Vec::new();
                for cells in self.early_cells() {
                    for (first, cell) in [0, 1]
                        .into_iter()
                        .flat_map(|first| cells.iter().map(move |cell| (first, cell)))
                    {
                        let numbers = (cell.row as i32 + first, cell.column as i32 + first);
                        all.extend(Some(numbers).filter(|numbers| !all.contains(numbers)));
                    }
                }
                let (inner, outer) = all
                    .into_iter()
                    .partition(|&(x, y)| (1..rows).contains(&x) && (1..columns).contains(&y));
                [inner, outer]
            }
        };
        outer.retain(|&(x, y)| {
            form.letter
                .is_none_or(|(at, _)| (!at[0] || x > 0) && (!at[1] || y > 0))
        });
        [inner, outer]
    }

    /// What plays one probe. It leaves the budget behind, so any thread can run it.
    fn player(&self, form: Form) -> impl Fn(&Vec<Numbers>, &Pace) -> Result<Probe> + Sync {
        let (entry, rules, launch) = (self.entry, self.rules, launch(self.coin, self.lab.seed));
        move |moves, pace| {
            let (mut conversation, opening) = entry.enter(pace, launch.clone())?;
            let (start, mut replies): (Board, Vec<(Numbers, Said)>) =
                (rules.starts()[0], Vec::new());
            // Sends a random computer to other columns than the human's, and stacks its pieces too.
            for (&numbers, offset) in moves.iter().zip([2, 3, 2]) {
                if replies
                    .last()
                    .map_or(&opening, |(_, said)| said)
                    .ending
                    .is_none()
                {
                    let draws = choosing(
                        (moves[0].0 as usize + offset) % start.columns(),
                        start.columns(),
                        start.rows(),
                    );
                    let draws = if rules.falls() { &draws[..] } else { &[] };
                    replies.push((numbers, conversation.say_all(&form.lines(numbers), draws)?));
                }
            }
            Ok(Probe { opening, replies })
        }
    }

    /// A cheap test before the survey: two different first moves must draw two different things.
    /// Each is typed several `times`.
    fn moves_matter(&mut self, form: Form, times: usize) -> Result<bool> {
        let [inner, _] = self.first_moves(form);
        let tries = if self.rules.flips() || self.lab.is_last_resort {
            TRIES_AMONG_ILLEGAL_MOVES
        } else {
            4
        };
        let mut is_asked_again = false;
        let (mut drawings, mut breakdowns): (Vec<Vec<Vec<Glyph>>>, _) = (Vec::new(), 0);
        for &numbers in inner.iter().take(tries) {
            let probe = self.lab.budget.run(self.lab.patience(), |pace| {
                self.player(form)(&vec![numbers; times], pace)
            })?;
            let asked = |said: &Said| words::signature(&said.prompt());
            is_asked_again |= probe
                .replies
                .iter()
                .any(|(_, said)| asked(said) == asked(&probe.opening));
            let replies = || probe.replies.iter().map(|(_, said)| said);
            for line in replies()
                .filter(|said| said.ending.is_none())
                .flat_map(Said::lines)
                .take(40)
            {
                if !self.heard.contains(&line) {
                    self.heard.extend(["\n", &line]);
                }
            }
            // A board with no frame is all blank lines, but for its first piece.
            let blanks = |said: &Said| said.screen.lines.len() - said.lines().count();
            let may_be_board = |said: &Said| match said.drawn_lines() {
                1 => self.rules.starts()[0].rows() == 3 && blanks(said) >= 2,
                lines => lines > 1,
            };
            if replies().any(may_be_board) {
                let lines = replies().flat_map(|said| &said.screen.lines);
                let lines = lines.take(400).cloned().collect();
                if drawings.iter().any(|other| *other != lines) {
                    let waiting = replies().find(|said| said.ending.is_none() && !is_asked_again);
                    self.next_prompt = waiting.map(asked);
                    if let Some(answers) = waiting
                        .and_then(yes_or_no)
                        .filter(|_| self.question.is_empty())
                    {
                        self.question = answers.to_vec();
                    }
                    return Ok(true);
                }
                drawings.push(lines);
            }
            if drawings.is_empty() && !is_asked_again && self.question.is_empty() {
                self.question = self.answers_that_draw(form, &probe)?;
            }
            breakdowns += usize::from(replies().any(|said| said.breakdown().is_some()));
            // A program may crash on every illegal move, and most of these are.
            let is_cheap = replies().all(|said| said.breakdown().is_none_or(|it| it.is_crash()));
            let may_be_illegal = self.rules.flips() && is_cheap && form.is_plain_pair();
            if breakdowns >= 2 && drawings.is_empty() && !may_be_illegal {
                break;
            }
        }
        // The bottom row may not be drawn. After a new question, though, the first line was no move.
        let may_be_hidden =
            self.rules.falls() && times == 1 && is_asked_again && !drawings.is_empty();
        Ok(may_be_hidden && !self.lab.budget.is_slow() && self.moves_matter(form, 2)?)
    }

    /// The offered answers that bring a board, where a move is followed by a question such as "drop or pop?".
    fn answers_that_draw(&self, form: Form, probe: &Probe) -> Result<Vec<Aside>> {
        let [(numbers, said)] = &probe.replies[..] else {
            return Ok(Vec::new());
        };
        let (prompt, mut found) = (said.prompt(), Vec::new());
        let mut offered = offers::letters(&prompt);
        if offered.is_empty() {
            offered = offers::alternatives(&prompt);
        }
        let is_question = said.ending.is_none() && offered.len() == 2;
        for answer in offered.into_iter().filter(|_| is_question) {
            let lines = [form.lines(*numbers), vec![answer.clone()]].concat();
            let draws = self.lab.budget.run(Patience::Glance, |pace| {
                let mut conversation = self.entry.enter(pace, launch(self.coin, self.lab.seed))?.0;
                let said = conversation.say_all(&lines, &[])?;
                Ok(said.ending.is_none() && said.drawn_lines() >= self.rules.starts()[0].rows())
            })?;
            found.extend(draws.then(|| Aside {
                signature: words::signature(&prompt),
                answer: Some(answer),
            }));
        }
        Ok(found)
    }

    fn survey(&self, form: Form) -> Result<Vec<Probe>> {
        let ([inner, outer], budget) = (self.first_moves(form), self.lab.budget);
        let length = if budget.is_slow() { 2 } else { MOVES_A_PROBE };
        let game = |(index, &first): (usize, &Numbers)| {
            let later = |steps: usize| inner[(index + steps) % inner.len()];
            let moves = match form.parts {
                // A board that lies on its side shows its symbols only if each is seen at two heights.
                Parts::Column if self.lab.is_last_resort && index % 2 == 1 => {
                    [first, later(1), later(1)]
                }
                Parts::Column => [first, first, later(1)],
                // A row with one piece shows where its cell is, and the computer seldom leaves the bottom row so.
                Parts::Pair(_) if self.rules.falls() && index % 4 < 2 => {
                    [first, (first.0 - 1, first.1), later(4)]
                }
                Parts::Pair(_) if self.rules.falls() => [first, (first.0, first.1 - 1), later(4)],
                _ if self.rules.falls() => [first, later(4), later(8)],
                _ => [first, later(1), later(3)],
            };
            moves[..length].to_vec()
        };
        let mut probes = Vec::new();
        // A program may do as it likes with a move that is off its board.
        for (firsts, patience) in [(&inner, self.lab.patience()), (&outer, Patience::Glance)] {
            let games: Vec<Vec<Numbers>> = firsts.iter().enumerate().map(game).collect();
            let at_once = if budget.is_slow() { 2 } else { usize::MAX };
            for wave in games.chunks(at_once).take_while(|_| !budget.is_spent()) {
                let played = budget.wave(wave, patience, self.player(form))?;
                probes.extend(played.into_iter().map(|timed| timed.outcome));
            }
        }
        for probe in &mut probes {
            probe
                .replies
                .retain(|(_, said)| said.screen.lines.len() < 400);
        }
        Ok(probes)
    }
}

/// "No" first, since most such questions offer to undo, save or stop.
fn yes_or_no(said: &Said) -> Option<[Aside; 2]> {
    let (prompt, offered) = (said.prompt(), offers::letters(&said.prompt()));
    let aside = |answers: [&str; 2]| {
        let is_it = |offer: &&String| answers.iter().any(|it| offer.eq_ignore_ascii_case(it));
        Some(Aside {
            signature: words::signature(&prompt),
            answer: Some(offered.iter().find(is_it)?.clone()),
        })
    };
    Some([aside(["n", "no"])?, aside(["y", "yes"])?])
}

#[cfg(test)]
mod tests {
    #[test]
    fn one_value_serves_both_remainders_and_scaling() {
        for (rows, columns) in [(5, 6), (6, 7), (7, 8), (12, 12)] {
            for column in 0..columns {
                for value in super::choosing(column, columns, rows) {
                    assert_eq!(value as usize % columns, column);
                    assert_eq!(
                        (f64::from(value) / f64::from(i32::MAX) * columns as f64) as usize,
                        column
                    );
                }
            }
        }
    }
}
