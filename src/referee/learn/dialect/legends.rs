//! Finds the legend under which a game can be played from one place.

use super::{Learner, draws_a_board, last_question};
use crate::error::Result;
use crate::referee::learn::probes::Prober;
use crate::referee::learn::typing::Form;
use crate::referee::learn::{Legend, Mode};
use crate::referee::talk::{Entry, Said};
use crate::referee::{Call, Rules};
use crate::run::Transcript;
use crate::screen::Screen;
use crate::words;

impl<'a> Learner<'a> {
    /// Tries the legends that are known for this size, and failing those learns one.
    pub(super) fn mode_at(
        &self,
        entry: &Entry<'a>,
        size: (usize, &'a dyn Rules),
        call: Option<Call>,
        run: &Transcript,
        coin: u32,
    ) -> Result<Option<Mode<'a>>> {
        let with = |legend: &Legend, rivals: &[Legend]| {
            let mode =
                Mode::unattended(entry.clone(), size, legend.clone(), call).learn(self.lab)?;
            Ok::<_, crate::error::Error>(mode.map(|mode| Mode {
                rivals: rivals.to_vec(),
                ..mode
            }))
        };
        let known = self
            .modes
            .iter()
            .filter(|mode| mode.size == size.0)
            .max_by_key(|mode| mode.legend.pieces[1].is_some());
        let reused = known
            .map(|known| with(&known.legend, &known.rivals))
            .transpose()?
            .flatten();
        // Another mode may have other symbols, which makes its second side look absent.
        if reused
            .as_ref()
            .is_some_and(|mode| mode.oddity.is_none() && !mode.is_presumed || size.1.flips())
        {
            return Ok(reused);
        }
        let form = self
            .modes
            .iter()
            .find_map(|mode| mode.legend.typing)
            .map(|typing| typing.form);
        if form.is_some()
            && size.1.flips()
            && known.is_some_and(|known| known.legend.pieces[1].is_some())
        {
            return Ok(None);
        }
        let listed = (run.exchanges.last())
            .zip(entry.keys.as_ref())
            .map(|(it, keys)| keys.on(&Said::of(it).screen));
        let form = form.or(listed.and_then(|it| it.squares().next().map(Form::of_listed)));
        let printed = run
            .exchanges
            .iter()
            .map(|exchange| Screen::render(&exchange.output).text() + "\n");
        let mut prober = Prober {
            lab: self.lab,
            entry,
            rules: size.1,
            coin,
            heard: printed.collect(),
            has_board: (run.exchanges.last())
                .is_some_and(|it| draws_a_board(it, size.1.starts()[0].rows())),
            question: Vec::new(),
            next_prompt: None,
        };
        let mode = match prober.legends(form)?.split_first() {
            Some((legend, rivals)) => with(legend, rivals)?,
            None => reused,
        };
        // A question may follow every move. The answer to it is the one under which a game can be played.
        let is_wanted = mode
            .as_ref()
            .is_none_or(|mode| !mode.legend.pieces.iter().all(Option::is_some));
        let with_aside = |aside| Entry {
            asides: vec![aside],
            ..entry.clone()
        };
        // So may the menu that was answered last. A number, though, may have been a move.
        let is_word =
            (entry.answers.last()).is_some_and(|it| it.text.starts_with(char::is_alphabetic));
        let is_menu = |next: &String| {
            let is_next = |asked: Said| words::are_alike(&words::signature(&asked.prompt()), next);
            is_word && last_question(run).map(Said::of).is_some_and(is_next)
        };
        let with_menu = prober.next_prompt.filter(is_menu).map(|menu| Entry {
            turn_menu: Some(menu),
            ..entry.clone()
        });
        let is_plain = entry.asides.is_empty() && entry.turn_menu.is_none();
        let entries = prober.question.into_iter().map(with_aside).chain(with_menu);
        for answering in entries.filter(|_| is_wanted && is_plain) {
            let found = self.mode_at(&answering, size, call, run, coin)?;
            if found.as_ref().is_some_and(|mode| mode.oddity.is_none()) {
                return Ok(found);
            }
        }
        Ok(mode)
    }
}
