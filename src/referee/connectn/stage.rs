//! All that is known of how a program plays one value of N.

use std::collections::HashSet;

use super::game::{Game, Stop};
use super::planner::{self, Limits, Sketch};
use super::probe::{Alphabet, Survey};
use super::reader::{Reader, picture};
use super::steering::{self, Steering};
use crate::error::Result;
use crate::process::Launch;
use crate::referee::claim::Names;
use crate::referee::setup::{Entry, NAMES};
use crate::referee::{Brief, text};
use crate::reference::connectn::{Board, Rules, Side};
use crate::screen::{Glyph, Page};
use crate::transcript::Transcript;

#[derive(Clone)]
pub struct Stage<'a> {
    pub rules: &'a Rules,
    pub entry: Entry<'a>,
    pub reader: Reader,
    /// What to type for each column.
    pub labels: Vec<String>,
    /// The board before the human's first move, at the size on which the program really plays.
    pub start: Board,
    pub steering: Option<Steering>,
    pub names: Names<Side>,
    /// The signatures of the lines that it prints while a game goes on, and of the last ones.
    pub ordinary: HashSet<String>,
    pub prompts: HashSet<String>,
    /// What it prints before and while it asks for a move.
    pub chatter: Vec<String>,
    pub draws_empty_board: bool,
    pub draws_after_each_move: bool,
    /// Which of `Table::take_leave`'s attempts ends the program after a game.
    pub way_out: Option<usize>,
    /// A probe, for findings about the board itself.
    pub sample: Transcript,
}

/// Why probes that show a board still leave the program unplayable.
pub enum Puzzle {
    NoHumanPiece,
    /// Both sides' pieces look the same.
    OneSymbol,
    /// The computer's move is drawn only after the human's next one.
    LateDrawing,
}

impl<'a> Stage<'a> {
    pub fn learn(
        brief: &Brief,
        rules: &'a Rules,
        n: usize,
        entry: &Entry<'a>,
        alphabet: Alphabet,
        survey: &Survey,
    ) -> Result<Result<Self, Puzzle>> {
        let mut reader = match reader(rules, n, survey) {
            Ok(reader) => reader,
            Err(puzzle) => return Ok(Err(puzzle)),
        };
        reader.layout.admit(reader.human);
        reader
            .layout
            .admit(reader.computer.unwrap_or(Glyph::plain(rules.computer)));
        let mut base = Self {
            rules,
            entry: entry.clone(),
            names: names(rules, &reader),
            reader,
            labels: Vec::new(),
            start: rules.board(n),
            steering: None,
            ordinary: HashSet::new(),
            prompts: HashSet::new(),
            chatter: Vec::new(),
            draws_empty_board: !survey.pages[0][0].grids.is_empty(),
            draws_after_each_move: survey
                .pages
                .iter()
                .any(|pages| pages.get(1).is_some_and(|page| page.grids.len() > 1)),
            way_out: None,
            sample: survey.probes[0].transcript.clone(),
        };
        base.learn_words(survey);

        // A board drawn at the wrong size may be played at the right one. Only a tie can tell.
        let (right, drawn) = (rules.board(n), base.drawn_board());
        if drawn != right && drawn.columns() <= right.columns() {
            for hidden_left in 0..=right.columns() - drawn.columns() {
                let stage = base.sized(brief, right.clone(), hidden_left, alphabet, survey)?;
                let tie = stage.play_a_tie(brief)?;
                if tie.is_some_and(|game| game.board.is_full() && matches!(game.stop, Stop::Over))
                    || stage.reader.hidden_below > 0
                {
                    return Ok(Ok(stage));
                }
            }
        }
        base.sized(brief, drawn, 0, alphabet, survey).map(Ok)
    }

    pub fn n(&self) -> usize {
        self.start.n()
    }

    /// An empty board of the size that is drawn.
    pub fn drawn_board(&self) -> Board {
        Board::new(
            self.n(),
            self.reader.visible_rows(),
            self.reader.layout.columns(),
        )
    }

    /// A program that can be steered always starts as it did in the probes, even if it moves first.
    pub fn launch(&self, seed: u64) -> Launch {
        let seed = if self.steering.is_some() {
            self.sample.launch.seed
        } else {
            seed
        };
        Launch {
            seed,
            ..Launch::default()
        }
    }

    pub fn picture(&self, board: &Board, caption: &str) -> String {
        let labels = if board.columns() == self.labels.len() {
            &self.labels[..]
        } else {
            &[]
        };
        picture(self.rules, board, labels, caption)
    }

    /// What a plan must respect to be playable here.
    pub fn limits(&self) -> Limits {
        let columns = 0..self.start.columns();
        let is_reached = |column| {
            self.steering
                .as_ref()
                .is_none_or(|steering| steering.reaches(column))
        };
        Limits {
            closed: columns
                .filter(|&column| !is_reached(column))
                .map(|column| (Side::Computer, column))
                .collect(),
            ..Limits::default()
        }
    }

    /// The lines of `page` that the program does not print while a game goes on.
    pub fn unusual(&self, page: &Page) -> Vec<String> {
        let lines = page.text.iter().map(|(_, line)| line);
        lines
            .filter(|line| !self.ordinary.contains(&text::signature(line)))
            .cloned()
            .collect()
    }

    fn learn_words(&mut self, survey: &Survey) {
        self.ordinary.insert(String::new());
        for (index, (probe, pages)) in survey.probes.iter().zip(&survey.pages).enumerate() {
            // Only a reply that another move followed is known to be no verdict.
            let went_on = |round: &usize| {
                (round + 1..pages.len()).any(|later| !survey.arrivals(index, later).is_empty())
            };
            for round in (0..pages.len()).take_while(went_on) {
                self.prompts
                    .insert(text::signature(&text::prompt(&probe.replies[round].screen)));
                for (_, line) in &pages[round].text {
                    // Rules that are printed once may quote the verdicts.
                    if round > 0 {
                        self.ordinary.insert(text::signature(line));
                    }
                    if !self.chatter.contains(line) {
                        self.chatter.push(line.clone());
                    }
                }
            }
        }
        // A program that says "I'll take column 3" means itself by "I win".
        if self
            .ordinary
            .iter()
            .any(|line| line.split(' ').any(|word| word == "i"))
        {
            self.names.learn(Side::Computer, "i", true);
        }
        let before_game = self.sample.exchanges.iter().take(self.entry.answers.len());
        let screens = before_game.map(|exchange| crate::screen::Screen::render(&exchange.output));
        self.chatter
            .extend(screens.flat_map(|screen| text::sentences(&screen)));
    }

    /// This stage, if the program plays on `board` and draws all but `hidden_left` of its first columns.
    fn sized(
        &self,
        brief: &Brief,
        board: Board,
        hidden_left: usize,
        alphabet: Alphabet,
        survey: &Survey,
    ) -> Result<Self> {
        let mut stage = self.clone();
        stage.reader.hidden_left = hidden_left;
        stage.labels = labels(&stage.reader, board.columns(), alphabet, survey);
        stage.start = match survey.pages[0][0].grids.last() {
            Some(grid) => stage.reader.board(grid, &board),
            None => board,
        };
        stage.steering = stage.learn_steering(brief, survey)?;
        stage.confirm_steering(brief)?;
        Ok(stage)
    }

    fn learn_steering(&self, brief: &Brief, survey: &Survey) -> Result<Option<Steering>> {
        let (Some(piece), columns) = (self.reader.computer, self.start.columns()) else {
            return Ok(None);
        };
        let mut table: Vec<Option<Vec<u32>>> = vec![None; columns];
        for (index, probe) in survey.probes.iter().enumerate() {
            let column = survey
                .column_of(piece, index, self.reader.first_seen(Side::Computer))
                .map(|column| column + self.reader.hidden_left);
            if let Some(entry) = column.and_then(|column| table.get_mut(column)) {
                entry.get_or_insert(probe.draws.clone());
            }
        }
        let found = |table: &[Option<Vec<u32>>]| table.iter().flatten().count();
        // The usual values can all lead to one column, in a program that divides by the wrong number.
        for value in 1..4 {
            let draws = vec![value; 2 * self.start.rows()];
            if found(&table) < 2
                && let Some(column) = brief
                    .arena
                    .play(|pace| Game::first_reply(self, pace, brief.seed, &draws))?
            {
                table[column].get_or_insert(draws);
            }
        }
        if found(&table) < 2 {
            return Ok(None);
        }
        let drawn = self.reader.hidden_left..self.reader.hidden_left + self.reader.layout.columns();
        if columns != self.rules.board(self.n()).columns() {
            table.fill(None);
        }
        for column in (0..columns).filter(|column| !drawn.contains(column)) {
            table[column] = Some(steering::choosing(column, columns, self.start.rows()));
        }
        for draws in steering::guesses(columns, self.start.rows()) {
            if found(&table) == columns || brief.arena.is_closed() {
                break;
            }
            if let Some(column) = brief
                .arena
                .play(|pace| Game::first_reply(self, pace, brief.seed, &draws))?
            {
                table[column].get_or_insert(draws);
            }
        }
        Ok(Some(Steering {
            table,
            counts_open_columns: false,
        }))
    }

    /// A first move can be steered in programs whose later ones cannot, so a whole game is tried.
    fn confirm_steering(&mut self, brief: &Brief) -> Result<()> {
        let Some(game) = self.play_a_tie(brief)?.filter(|game| game.has_strayed) else {
            return Ok(());
        };
        let mut before = game.board.clone();
        if let Some(&(_, cell)) = game.moves.last() {
            before.set(cell, None);
        }
        if before.open_columns().len() < before.columns() {
            if let Some(steering) = &mut self.steering {
                steering.counts_open_columns = true;
            }
            if self
                .play_a_tie(brief)?
                .is_some_and(|game| !game.has_strayed)
            {
                return Ok(());
            }
        }
        self.steering = None;
        Ok(())
    }

    fn play_a_tie(&self, brief: &Brief) -> Result<Option<Game>> {
        let plan = |column| {
            planner::plan(
                &self.start,
                &Sketch::tie(&self.start, column),
                &self.limits(),
                0,
            )
        };
        let plan = (0..self.start.columns())
            .filter(|_| self.steering.is_some())
            .find_map(plan);
        let play = |moves: Vec<usize>| {
            brief
                .arena
                .play(|pace| Game::follow(self, pace, self.launch(brief.seed), &moves))
        };
        plan.map(play).transpose()
    }
}

fn reader(rules: &Rules, n: usize, survey: &Survey) -> Result<Reader, Puzzle> {
    if let Some(reader) = without_bottom_row(rules, n, survey) {
        return Ok(reader);
    }
    let first_round = survey.symbols(&[1]);
    let merit = |symbol: &Glyph| (survey.obedience(*symbol), symbol.letter == rules.human);
    let human = first_round
        .iter()
        .copied()
        .max_by_key(merit)
        .ok_or(Puzzle::NoHumanPiece)?;
    let computer = first_round.iter().copied().find(|&symbol| symbol != human);
    if computer.is_none() {
        if (0..survey.probes.len())
            .filter(|&probe| survey.arrivals(probe, 1).len() > 1)
            .count()
            > 1
        {
            return Err(Puzzle::OneSymbol);
        } else if human.is_like(Glyph::plain(rules.computer)) {
            return Err(Puzzle::NoHumanPiece);
        } else if survey.symbols(&[2]).len() > 1 {
            return Err(Puzzle::LateDrawing);
        }
    }
    let (rows, resting) = (
        survey.layout.rows(),
        survey.resting_row().ok_or(Puzzle::NoHumanPiece)?,
    );
    let is_upside_down = resting < rows / 2;
    let below = if is_upside_down {
        resting
    } else {
        rows - 1 - resting
    };
    Ok(Reader {
        layout: survey.layout.clone(),
        human,
        computer,
        is_upside_down,
        floor: below.min(rows.saturating_sub(rules.board(n).rows())),
        hidden_left: 0,
        hidden_below: 0,
    })
}

/// A board that is a row short, on which pieces show only once they are stacked.
fn without_bottom_row(rules: &Rules, n: usize, survey: &Survey) -> Option<Reader> {
    let human = *survey.symbols(&[2]).first()?;
    let computer = survey
        .symbols(&[3])
        .into_iter()
        .find(|&symbol| symbol != human);
    let shows_first_move =
        (0..survey.probes.len()).any(|probe| survey.column_of(human, probe, 1).is_some());
    (survey.layout.rows() + 1 == rules.board(n).rows() && !shows_first_move && computer.is_some())
        .then(|| Reader {
            layout: survey.layout.clone(),
            human,
            computer,
            is_upside_down: false,
            floor: 0,
            hidden_left: 0,
            hidden_below: 1,
        })
}

/// The numbering of the columns that agrees with the most probes.
fn labels(reader: &Reader, columns: usize, alphabet: Alphabet, survey: &Survey) -> Vec<String> {
    let number = |(first, is_mirrored): (usize, bool), column: usize| {
        first
            + if is_mirrored {
                columns - 1 - column
            } else {
                column
            }
    };
    let agreement = |numbering: &(usize, bool)| {
        let agrees = |(index, probe): &(usize, &super::probe::Probe)| {
            let column = survey
                .column_of(reader.human, *index, reader.first_seen(Side::Human))
                .map(|column| column + reader.hidden_left);
            column
                .is_some_and(|column| column < columns && number(*numbering, column) == probe.typed)
        };
        survey.probes.iter().enumerate().filter(agrees).count()
    };
    let numberings = [(0, true), (1, true), (0, false), (1, false)];
    let best = numberings
        .into_iter()
        .max_by_key(agreement)
        .unwrap_or((1, false));
    (0..columns)
        .map(|column| alphabet.spell(number(best, column)))
        .collect()
}

fn names(rules: &Rules, reader: &Reader) -> Names<Side> {
    let mut names = Names::new(Side::BOTH);
    let computer = reader.computer.map_or(rules.computer, |piece| piece.letter);
    if !reader.human.letter.eq_ignore_ascii_case(&computer) {
        // A piece called "a", "i" or "1" is also an ordinary word.
        for (side, letter) in [
            (Side::Human, reader.human.letter),
            (Side::Computer, computer),
        ] {
            let is_sure = !letter.is_ascii_digit() && !"aAiIsStT".contains(letter);
            names.add(side, is_sure, &[&letter.to_string()]);
        }
    }
    names.add(Side::Human, true, &["you", "u", "human", NAMES[0]]);
    names.add(
        Side::Computer,
        true,
        &["computer", "cpu", "ai", "bot", "machine", "robot"],
    );
    names.add(
        Side::Human,
        false,
        &["player", "user", "person", "your", "yours", "player1"],
    );
    names.add(
        Side::Computer,
        false,
        &["i", "me", "mine", "comp", "pc", "opponent", "player2"],
    );
    // A verdict in another language still shows its side, if it names one.
    names.add(
        Side::Human,
        false,
        &["jugador", "jogador", "joueur", "spieler", "giocatore"],
    );
    names.add(
        Side::Computer,
        false,
        &[
            "ordenador",
            "computadora",
            "computador",
            "máquina",
            "ordinateur",
            "rechner",
        ],
    );
    names
}
