//! A question before the game, and the answers that its wording suggests.

use std::cell::Cell;
use std::collections::BTreeSet;

use crate::referee::Spec;
use crate::referee::talk::offers::{self, is_choice};
use crate::referee::talk::{Entry, NAMES, Topic};
use crate::words::{self, Sense};

/// In lines.
const LONGEST_COMPLAINT: usize = 2;

/// A question, and the ones that led to it.
pub struct Question<'q> {
    /// What was last printed. A silent reply leaves the earlier words standing.
    pub lines: Vec<String>,
    pub is_silent: bool,
    pub has_board_been_drawn: bool,
    /// Its place has yet to be tried as the start of a game.
    pub is_untried: Cell<bool>,
    pub previous: Option<&'q Question<'q>>,
}

impl Question<'_> {
    pub fn prompt(&self) -> &str {
        self.lines
            .iter()
            .rfind(|line| words::has_word(line))
            .or(self.lines.last())
            .map_or("", String::as_str)
    }

    pub fn earlier(&self) -> impl Iterator<Item = &Question<'_>> {
        std::iter::successors(self.previous, |question| question.previous)
    }

    /// The numbered or lettered choices that it lists.
    pub fn menu(&self) -> Vec<&String> {
        let is_lettered =
            |line: &str| words::has_word(line) && !offers::menu_letter(line).is_empty();
        let choices = self.lines.iter();
        choices
            .filter(|line| is_choice(line) || is_lettered(line))
            .collect()
    }

    /// The lines with several choices each, as in "Easy: 0, Hard: 1". Below a board they may be a score.
    fn offers_in_a_line(&self) -> Vec<&String> {
        let has_choices = |line: &&String| words::has_word(line) && offers::numbers(line).len() > 1;
        let lines = self.lines.iter().filter(|_| !self.has_board_been_drawn);
        lines.filter(has_choices).collect()
    }

    /// Menus within menus may all end in the same prompt.
    pub fn times_asked_before(&self) -> usize {
        let (menu, offers) = (self.menu(), self.offers_in_a_line());
        let has_other_offers = |question: &Question| {
            let others = question.offers_in_a_line();
            !offers.is_empty() && !others.is_empty() && others.iter().all(|it| !offers.contains(it))
        };
        // A complaint is short, or comes with the question's own lines.
        let is_another_text = |question: &Question| {
            let mut lines = self.lines.iter().filter(|line| words::has_word(line));
            lines.next_back();
            !self.has_board_been_drawn
                && lines.clone().count() > LONGEST_COMPLAINT
                && lines.all(|line| !question.lines.contains(line))
        };
        // The moves may have the menus' prompt too.
        let is_left_for_a_board = |question: &Question| {
            let choices = question.menu();
            self.has_board_been_drawn
                && !choices.is_empty()
                && choices.iter().all(|line| !self.lines.contains(line))
        };
        self.earlier()
            .filter(|question| !has_other_offers(question) && !is_another_text(question))
            .filter(|question| !is_left_for_a_board(question))
            .filter(|question| question.prompt() == self.prompt())
            .filter(|question| menu.len() < 2 || question.menu() == menu)
            .count()
    }

    /// Whether it also came between the last two questions for a name.
    pub fn was_put_to_the_first_player(&self) -> bool {
        let earlier = self.earlier().skip_while(|it| !it.asks_for_name()).skip(1);
        (earlier.take_while(|it| !it.asks_for_name())).any(|it| it.prompt() == self.prompt())
    }

    /// A board above the first menu is only a title's picture.
    pub fn follows_a_board(&self) -> bool {
        self.has_board_been_drawn && (self.previous.is_some() || self.menu().len() < 2)
    }

    pub fn wants_yes_or_no(&self) -> bool {
        offers::is_yes_or_no(self.prompt())
    }

    pub fn asks_for_name(&self) -> bool {
        !self.is_silent && Sense::Name.is_in(&words::words(self.prompt()))
    }

    /// Groups of answers, the likeliest first. In a menu each may lead to another game.
    /// Numbers come before letters, which make a program that reads a number loop.
    pub fn guesses(&self, spec: &Spec, entry: &Entry) -> Vec<(Topic, Vec<String>, bool)> {
        let prompt = self.prompt();
        let (cues, start) = (words::words(prompt), spec.sizes[0].1.starts()[0]);
        let name = NAMES[entry.answers_on(Topic::Name).count() % 2];
        let spoken = || self.lines.iter().filter(|line| words::has_word(line));
        let everywhere = |offered: fn(&str) -> Vec<String>| {
            spoken().flat_map(|line| offered(line)).collect::<Vec<_>>()
        };
        let several = |answers: Vec<String>| {
            if answers.len() > 1 {
                answers
            } else {
                Vec::new()
            }
        };
        let texts = |texts: &[&str]| {
            texts
                .iter()
                .map(|&text| text.to_owned())
                .collect::<Vec<_>>()
        };
        let mut guesses = Vec::new();
        if self.asks_for_name() {
            // As in "Your name, or C for the computer".
            if Sense::Computer.is_in(&cues) {
                let players = [texts(&[name]), offers::letters(prompt)].concat();
                guesses.push((Topic::Offered, several(players), true));
            }
            // Some programs want more than three letters.
            let longer = format!("{name}lyn");
            guesses.push((Topic::Name, texts(&[name, &longer]), false));
        }
        if spec.asks_size
            && entry
                .answers
                .iter()
                .all(|answer| !size_answers(spec).contains(&answer.text))
            && everywhere(offers::menu_number).len() < 2
        {
            guesses.push((Topic::Offered, size_answers(spec), false));
        }
        let sides = [
            (Sense::Rows, start.rows()),
            (Sense::Columns, start.columns()),
            (Sense::Size, start.rows()),
            (Sense::Win, spec.sizes[0].0),
        ];
        let mut measures: Vec<String> = cues
            .iter()
            .filter_map(|word| sides.iter().find(|(sense, _)| sense.has(word)))
            .map(|(_, side)| side.to_string())
            .collect();
        if measures.len() > 1 {
            measures.insert(0, format!("{} {}", start.rows(), start.columns()));
        }
        guesses.push((Topic::Offered, measures, false));
        let pieces: Vec<String> = spec.pieces.unwrap_or(['X', 'O']).map(String::from).to_vec();
        let names_both = |line: &String| {
            let said = words::words(line);
            pieces.iter().all(|it| said.contains(&it.to_lowercase()))
        };
        let is_for_the_other = (entry.answers.last()).is_some_and(|it| it.topic == Topic::Piece)
            && (self.previous)
                .is_some_and(|it| words::signature(it.prompt()) == words::signature(prompt));
        let is_for_a_piece = Sense::Piece.is_in(&cues)
            || offers::letters(prompt) == pieces
            || is_for_the_other
            || spec.pieces.is_none()
                && !self.has_board_been_drawn
                && spoken().rev().take(2).any(names_both);
        if is_for_a_piece
            && everywhere(offers::menu_number).len() < 2
            && offers::numbers(&cues.join(" ")).len() < 2
        {
            // Programs seldom check that the second player takes the other colour.
            for mut answers in [several(offers::letters(prompt)), pieces.clone()] {
                answers
                    .retain(|answer| entry.answers_on(Topic::Piece).all(|taken| taken != answer));
                guesses.push((Topic::Piece, answers, true));
            }
        }
        if offers::numbers(prompt).len() < 2 && !is_choice(prompt) {
            guesses.push((Topic::Offered, several(offers::letters(prompt)), true));
        }
        let has_own_size = |line: &&String| {
            let sides = Vec::from_iter(words::numbers(line).into_iter().skip(1));
            let own = BTreeSet::from([start.rows(), start.columns()]);
            sides.len() > 1 && BTreeSet::from_iter(sides) == own
        };
        let sized = self.lines.iter().filter(has_own_size);
        let sized = sized.flat_map(|line| offers::menu_number(line));
        guesses.push((Topic::Offered, sized.collect(), true));
        let mut choices = everywhere(offers::menu_number);
        // The first choice may have no word in it, as "1v1" has not.
        if choices.first().is_some_and(|first| first == "2") {
            choices.insert(0, "1".into());
        }
        guesses.push((Topic::Offered, several(choices), true));
        guesses.push((
            Topic::Offered,
            several(everywhere(offers::menu_letter)),
            true,
        ));
        // Where a game with no players is not judged, it is only a detour.
        // A title's number, as in "Connect 4", is no answer to a question that offers its own.
        let own = offers::answers_among_numbers(prompt);
        for mut numbers in [own, everywhere(offers::numbers)].map(several) {
            numbers.sort_by_key(|it| (it == "0" && !spec.sizes[0].1.flips(), it.clone()));
            guesses.push((Topic::Offered, numbers, true));
        }
        guesses.push((
            Topic::Offered,
            if spec.asks_size {
                size_answers(spec)
            } else {
                Vec::new()
            },
            false,
        ));
        // "How many players?" offers nothing, and still has several answers.
        // Two such questions may be for the players' names, which had better differ.
        let mut counts = texts(&["1", "2", "0"]);
        counts.sort_by_key(|count| entry.answers_on(Topic::Guessed).any(|given| given == count));
        // A program that wants a word may take any number for one of them.
        counts.extend(
            offers::alternatives(prompt)
                .into_iter()
                .filter(|it| words::has_word(it) || Sense::Computer.has(&it.to_lowercase()))
                .take(2),
        );
        // "Is there a bot?" may take whatever is not `y` for a no.
        counts.extend(Sense::Computer.is_in(&cues).then(|| "y".to_owned()));
        guesses.push((Topic::Guessed, counts, true));
        guesses.push((Topic::Offered, everywhere(offers::letters), true));
        // A program may show capitals and take small letters alone.
        let small = offers::letters(prompt)
            .into_iter()
            .map(|it| it.to_lowercase());
        guesses.push((Topic::Offered, small.collect(), true));
        let size = spec.sizes[0].0.to_string();
        guesses.push((
            Topic::Guessed,
            texts(&["", name, "y", "n", "yes", &pieces[0], &pieces[1], &size]),
            false,
        ));
        guesses.push((Topic::Guessed, offers::alternatives(prompt), true));
        guesses
    }
}

pub fn size_answers(spec: &Spec) -> Vec<String> {
    spec.sizes
        .iter()
        .map(|(size, _)| size.to_string())
        .collect()
}
