//! Tidies the answers that led to a game: drops the refused ones, and gives names where any would do.

use super::Learner;
use crate::error::Result;
use crate::referee::learn::Mode;
use crate::referee::learn::menus::Place;
use crate::referee::talk::{Answer, Entry, NAMES, Patience, Topic, launch};
use crate::words;

impl<'a> Learner<'a> {
    /// An answer that was only refused shows in the same screen following without it.
    pub(super) fn without_refused_answers(&self, place: &Place<'_, 'a>) -> Result<Entry<'a>> {
        let (mut entry, screen) = (place.entry.clone(), place.said.screen.text());
        for at in (0..entry.answers.len().saturating_sub(1))
            .rev()
            .filter(|_| !screen.trim().is_empty())
        {
            if entry.answers[at].topic == Topic::Name
                || self
                    .size_at(&entry, at)
                    .is_some_and(|_| self.size_at(&entry, at + 1).is_none())
            {
                continue;
            }
            let shorter = entry.with_answers(at..at + 1, &[], Topic::Guessed);
            let said = self.lab.budget.run(Patience::Glance, |pace| {
                Ok(shorter.enter(pace, launch(place.coin, self.lab.seed))?.1)
            })?;
            // Without a menu's choice, the next answer may choose another game that opens alike.
            let is_menu = self.size_at(&entry, at + 1).is_none()
                && !self.was_asked_again(&entry, at, place.coin)?;
            if said.ending.is_none() && said.screen.text() == screen && !is_menu {
                entry = shorter;
            }
        }
        Ok(entry)
    }

    /// The last answers were a refused move if the same game opens without them, on the same board.
    pub(super) fn without_refused_move(&self, mode: Mode<'a>, coin: u32) -> Result<Mode<'a>> {
        let answers = &mode.entry.answers;
        let typed = 1 + usize::from(mode.legend.numbering().has_two_lines());
        let is_guess = |it: &Answer| [Topic::Guessed, Topic::Name].contains(&it.topic);
        let first = answers.len().checked_sub(typed);
        let Some(first) = first.filter(|_| answers.last().is_some_and(is_guess)) else {
            return Ok(mode);
        };
        let shorter = mode
            .entry
            .with_answers(first..answers.len(), &[], Topic::Guessed);
        let has_board = |entry: &Entry| {
            self.lab.budget.run(Patience::Glance, |pace| {
                let said = entry.enter(pace, launch(coin, self.lab.seed))?.1;
                Ok(!mode.legend.sights(&said.screen).is_empty())
            })
        };
        // Some programs show their start only after a refusal.
        if mode.entry.turn_menu.is_some() || has_board(&mode.entry)? && !has_board(&shorter)? {
            return Ok(mode);
        }
        let size = (mode.size, mode.rules);
        let other =
            Mode::unattended(shorter, size, mode.legend.clone(), mode.call).learn(self.lab)?;
        let nature = |it: &Mode| (it.humans, it.oddity, it.is_presumed, it.openings[0].board);
        Ok(match other.filter(|it| nature(it) == nature(&mode)) {
            Some(other) => Mode {
                rivals: mode.rivals,
                ..other
            },
            None => mode,
        })
    }

    /// A number or a piece was taken for a name if a name in its place is only printed back.
    pub(super) fn with_names(&self, mut entry: Entry<'a>, place: &Place) -> Result<Entry<'a>> {
        let screen = place.said.screen.text();
        for at in 0..entry.answers.len() {
            let Answer { text, topic } = entry.answers[at].clone();
            let is_repeated = place
                .entry
                .answers
                .iter()
                .filter(|it| it.text == text)
                .count()
                > 1;
            let is_guess = topic == Topic::Guessed || is_repeated;
            let may_be_name = topic == Topic::Piece || (is_guess && words::is_number(&text));
            if !may_be_name || text.is_empty() || !screen.contains(&text) {
                continue;
            }
            let name = NAMES[entry.answers_on(Topic::Name).count() % 2];
            let named = entry.with_answers(at..at + 1, &[name.to_owned()], Topic::Name);
            // Only the side that starts may be called by its name.
            let coins = [place.coin, place.coin ^ 1];
            for coin in coins
                .into_iter()
                .take(1 + usize::from(topic == Topic::Piece))
            {
                let shown = |entry: &Entry| {
                    self.lab.budget.run(Patience::Glance, |pace| {
                        let said = entry.enter(pace, launch(coin, self.lab.seed))?.1;
                        Ok(said.ending.is_none().then(|| said.screen.text()))
                    })
                };
                let is_echoed =
                    |(now, then): (String, String)| now != then && now.replace(name, &text) == then;
                if shown(&named)?.zip(shown(&entry)?).is_some_and(is_echoed) {
                    entry = named;
                    break;
                }
            }
        }
        Ok(entry)
    }

    /// Whether giving answer `at` twice leaves the program just as giving it once does.
    fn was_asked_again(&self, entry: &Entry, at: usize, coin: u32) -> Result<bool> {
        let prompt = |times: usize| {
            let repeated = entry.with_answers(
                at..entry.answers.len(),
                &vec![entry.answers[at].text.clone(); times],
                Topic::Guessed,
            );
            self.lab.budget.run(Patience::Glance, |pace| {
                Ok(repeated
                    .enter(pace, launch(coin, self.lab.seed))?
                    .1
                    .screen
                    .text())
            })
        };
        Ok(prompt(1)? == prompt(2)?)
    }
}
