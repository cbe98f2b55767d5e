//! All that is known of how a program plays one value of N.

use std::collections::HashSet;

use super::game::Stop;
use super::names::names;
use super::planner::Limits;
use super::probe::{Alphabet, Survey};
use super::reader::{Reader, picture};
use super::reading::{Puzzle, labels, reader};
use super::steering::Steering;
use crate::error::Result;
use crate::process::Launch;
use crate::referee::claim::Names;
use crate::referee::entry::Entry;
use crate::referee::{Brief, text};
use crate::reference::connectn::{Board, Rules, Side};
use crate::run::Transcript;
use crate::screen::{Glyph, Page};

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
        for (index, pages) in survey.pages.iter().enumerate() {
            // Only a reply that another move followed is known to be no verdict.
            let went_on = |round: &usize| {
                (round + 1..pages.len()).any(|later| !survey.arrivals(index, later).is_empty())
            };
            for round in (0..pages.len()).take_while(went_on) {
                self.prompts
                    .insert(text::signature(pages[round].last_words()));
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
}
