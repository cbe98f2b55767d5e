//! Lines of input with placeholders: drawing values for them, and making a draw simpler.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use regex_lite::Regex;

/// What `*` and `+` stand for at most, in `{text ...}`.
const MOST_REPEATS: u32 = 12;
const LEAST_PLACES: usize = 2;
const LARGEST: f64 = 9e15;

#[derive(Debug, Clone)]
enum Placeholder {
    /// In units of the last decimal place.
    Number {
        low: i64,
        high: i64,
        places: usize,
    },
    OneOf(Vec<String>),
    Text {
        maker: rand_regex::Regex,
        whole: Regex,
    },
}

#[derive(Debug, Clone)]
enum Part {
    Written(String),
    Drawn(Placeholder),
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Choice {
    Number(i64),
    Option(usize),
    Text(String),
}

/// One choice for each placeholder.
pub type Draw = Vec<Choice>;

#[derive(Debug, Clone, Default)]
pub struct Template {
    parts: Vec<Part>,
    /// The lines as the suite has them.
    pub written: Vec<String>,
}

/// What is wrong with a line, and what to do about it.
pub type Mistake = (String, &'static str);

impl Template {
    pub fn push_line(&mut self, line: &str) -> Result<(), Mistake> {
        let (mut rest, mut text) = (line, String::new());
        while let Some((before, after)) = rest.split_once('{') {
            text += before;
            if !after.starts_with(char::is_alphabetic) {
                text.push('{');
                rest = after.strip_prefix('{').unwrap_or(after);
                continue;
            }
            let unclosed = (
                "this placeholder has no `}`".to_owned(),
                "close it, or write `{{` for a brace",
            );
            let (inside, after) = after.split_at(closing_brace(after).ok_or(unclosed)?);
            self.parts.push(Part::Written(std::mem::take(&mut text)));
            self.parts.push(Part::Drawn(Placeholder::parse(inside)?));
            rest = &after[1..];
        }
        self.parts.push(Part::Written(text + rest + "\n"));
        self.written.push(line.to_owned());
        Ok(())
    }

    fn placeholders(&self) -> impl Iterator<Item = &Placeholder> {
        self.parts.iter().filter_map(|part| match part {
            Part::Drawn(placeholder) => Some(placeholder),
            Part::Written(_) => None,
        })
    }

    pub fn has_placeholders(&self) -> bool {
        self.placeholders().next().is_some()
    }

    /// Up to `count` draws, all different. There are fewer where the placeholders allow no more.
    pub fn draws(&self, count: usize, random: &mut ChaCha8Rng) -> Vec<Draw> {
        let mut seen = std::collections::BTreeSet::new();
        let draw = |_| {
            let mut draw = Draw::new();
            for placeholder in self.placeholders() {
                draw.push(placeholder.draw(&draw, random));
            }
            seen.insert(draw.clone()).then_some(draw)
        };
        (0..count * 20).filter_map(draw).take(count).collect()
    }

    pub fn lines(&self, draw: &Draw) -> Vec<String> {
        let mut choices = draw.iter();
        let mut text = String::new();
        for part in &self.parts {
            match part {
                Part::Written(written) => text += written,
                Part::Drawn(placeholder) => {
                    text.extend(choices.next().map(|choice| placeholder.spell(choice)))
                }
            }
        }
        text.lines().map(str::to_owned).collect()
    }

    /// Draws that differ from `draw` in one value, wherever that value stands or in one place.
    pub fn simpler(&self, draw: &Draw) -> Vec<Draw> {
        let mut simpler = Vec::new();
        for (at, placeholder) in self.placeholders().enumerate() {
            for choice in placeholder.simpler(&draw[at]) {
                // A bug on equal values lasts only while they change together.
                let everywhere = |(old, placeholder): (&Choice, &Placeholder)| match *old
                    == draw[at]
                    && placeholder.allows(&choice)
                {
                    true => choice.clone(),
                    false => old.clone(),
                };
                simpler.push(
                    draw.iter()
                        .zip(self.placeholders())
                        .map(everywhere)
                        .collect(),
                );
                let mut once = draw.clone();
                once[at] = choice;
                simpler.push(once);
            }
        }
        simpler.sort_by_cached_key(|draw| (complexity(draw), draw.clone()));
        simpler.dedup();
        simpler
    }
}

/// Lower is simpler.
pub fn complexity(draw: &Draw) -> u128 {
    let of_choice = |choice: &Choice| match choice {
        Choice::Number(number) => 2 * u128::from(number.unsigned_abs()) + u128::from(*number < 0),
        Choice::Option(at) => *at as u128,
        Choice::Text(text) => text.len() as u128,
    };
    draw.iter().map(of_choice).sum()
}

fn closing_brace(text: &str) -> Option<usize> {
    let (mut depth, mut is_escaped) = (1, false);
    text.bytes().position(|byte| {
        if !is_escaped {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        }
        is_escaped = !is_escaped && byte == b'\\';
        depth == 0
    })
}

impl Placeholder {
    fn parse(inside: &str) -> Result<Self, Mistake> {
        let (kind, rest) = inside.split_once(' ').unwrap_or((inside, ""));
        match kind {
            "int" | "real" => Self::range(rest, kind == "int"),
            "one_of" if !rest.trim().is_empty() => Ok(Self::OneOf(
                rest.split_whitespace().map(str::to_owned).collect(),
            )),
            "one_of" => Err((
                "`one_of` has nothing to choose from".into(),
                "list the words, as in {one_of yes no}",
            )),
            "text" => {
                let help = "write one such as {text [a-z]{1,8}}, with no ^, $, \\b or [^...]";
                let unusable = |cause: &dyn ToString| {
                    let cause = cause.to_string();
                    (
                        format!(
                            "no text can be made from this pattern: {}",
                            cause
                                .lines()
                                .last()
                                .unwrap_or_default()
                                .trim_start_matches("error: ")
                        ),
                        help,
                    )
                };
                let whole =
                    Regex::new(&format!("^(?:{rest})$")).map_err(|cause| unusable(&cause))?;
                let maker = rand_regex::Regex::compile(
                    &format!("(?-u){}", with_visible_dots(rest)),
                    MOST_REPEATS,
                );
                let maker = maker.map_err(|cause| unusable(&cause))?;
                match maker.capacity() <= 1 << 16 {
                    true => Ok(Self::Text { maker, whole }),
                    false => Err(unusable(&"it allows over 65,536 characters")),
                }
            }
            _ => Err((
                format!("unknown placeholder `{kind}`"),
                "use {int A..B}, {real A..B}, {one_of X Y} or {text REGEX}; `{{` is a brace",
            )),
        }
    }

    fn range(text: &str, is_whole: bool) -> Result<Self, Mistake> {
        let mistake = || {
            (
                format!("`{text}` is not a range that numbers can be drawn from"),
                "write the least and then the greatest, as in {int -9..9} or {real 0..2.5}",
            )
        };
        let (low, high) = text.split_once("..").ok_or_else(mistake)?;
        let ends = [low.trim(), high.trim()];
        let places = ends.map(|end| {
            end.split_once('.')
                .map_or(0, |(_, decimals)| decimals.len())
        });
        let places = if is_whole {
            0
        } else {
            places[0].max(places[1]).max(LEAST_PLACES)
        };
        let units = |end: &str| match is_whole {
            true => end.parse().ok(),
            false => {
                let units = end.parse::<f64>().ok()? * 10f64.powi(places.min(18) as i32);
                (units.abs() <= LARGEST && places <= 15).then_some(units.round() as i64)
            }
        };
        match ends.map(units) {
            [Some(low), Some(high)] if low <= high => Ok(Self::Number { low, high, places }),
            _ => Err(mistake()),
        }
    }

    fn allows(&self, choice: &Choice) -> bool {
        match (self, choice) {
            (Self::Number { low, high, .. }, Choice::Number(number)) => {
                (low..=high).contains(&number)
            }
            (Self::OneOf(options), Choice::Option(at)) => *at < options.len(),
            (Self::Text { whole, .. }, Choice::Text(text)) => whole.is_match(text),
            _ => false,
        }
    }

    /// Bugs live at the ends of ranges, at zero and at equal values, so these come up often.
    fn draw(&self, earlier: &[Choice], random: &mut ChaCha8Rng) -> Choice {
        let repeated =
            (!earlier.is_empty()).then(|| earlier[random.random_range(0..earlier.len())].clone());
        let roll = random.random_range(0..100);
        if let Some(repeated) = repeated.filter(|choice| {
            roll < 20 && !matches!(choice, Choice::Option(_)) && self.allows(choice)
        }) {
            return repeated;
        }
        match *self {
            Self::OneOf(ref options) => Choice::Option(random.random_range(0..options.len())),
            Self::Text { ref maker, .. } => Choice::Text(
                random
                    .sample::<String, _>(maker)
                    .replace(char::is_control, " "),
            ),
            Self::Number { low, high, places } => {
                let any = random.random_range(low..=high);
                let round = 10i64.pow(places as u32 + random.random_range(0..3));
                let number = match roll {
                    20..28 => low,
                    28..36 => high,
                    36..44 => random.random_range(-1..=1),
                    44..54 => any / round * round,
                    54..68 => any >> random.random_range(0..=any.unsigned_abs().max(1).ilog2()),
                    _ => any,
                };
                Choice::Number(if (low..=high).contains(&number) {
                    number
                } else {
                    any
                })
            }
        }
    }

    fn simpler(&self, choice: &Choice) -> Vec<Choice> {
        let mut simpler: Vec<Choice> = match (self, choice) {
            (&Self::Number { low, high, places }, &Choice::Number(number)) => {
                let (least, unit) = (0.clamp(low, high), 10i64.pow(places as u32));
                let span = number - least;
                let nearer = [
                    0,
                    span.signum(),
                    span / 10,
                    span / 2,
                    span - span / 4,
                    span - span / 16,
                    span - span.signum(),
                ];
                let others = [number / unit * unit, number.saturating_abs()];
                nearer
                    .map(|part| least + part)
                    .into_iter()
                    .chain(others)
                    .map(Choice::Number)
                    .collect()
            }
            (_, &Choice::Option(at)) => (0..at.min(8)).map(Choice::Option).collect(),
            (_, Choice::Text(text)) => {
                let letters: Vec<char> = text.chars().collect();
                let without = |start: usize, length: usize| {
                    letters[..start]
                        .iter()
                        .chain(letters.iter().skip(start + length))
                        .collect()
                };
                let halves = [
                    without(0, letters.len() / 2),
                    without(letters.len() / 2, letters.len()),
                ];
                halves
                    .into_iter()
                    .chain((0..letters.len().min(16)).map(|at| without(at, 1)))
                    .map(Choice::Text)
                    .collect()
            }
            (_, Choice::Number(_)) => Vec::new(),
        };
        simpler.retain(|other| other != choice && self.allows(other));
        simpler
    }

    fn spell(&self, choice: &Choice) -> String {
        match (self, choice) {
            (
                &Self::Number {
                    places: places @ 1..,
                    ..
                },
                &Choice::Number(units),
            ) => format!("{:.places$}", units as f64 / 10f64.powi(places as i32)),
            (Self::OneOf(options), &Choice::Option(at)) => options[at].clone(),
            (_, Choice::Number(number)) => number.to_string(),
            (_, Choice::Option(at)) => at.to_string(),
            (_, Choice::Text(text)) => text.clone(),
        }
    }
}

/// A `.` would stand for any byte, and few of those can be typed.
fn with_visible_dots(pattern: &str) -> String {
    let (mut is_escaped, mut is_in_class) = (false, false);
    let mut visible = String::new();
    for letter in pattern.chars() {
        match letter {
            '.' if !is_escaped && !is_in_class => visible += "[ -~]",
            _ => visible.push(letter),
        }
        is_in_class = if is_escaped {
            is_in_class
        } else {
            letter == '[' || is_in_class && letter != ']'
        };
        is_escaped = !is_escaped && letter == '\\';
    }
    visible
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    fn template(line: &str) -> Template {
        let mut template = Template::default();
        template.push_line(line).unwrap();
        template
    }

    fn drawn(line: &str, count: usize) -> Vec<String> {
        let template = template(line);
        let draws = template.draws(count, &mut ChaCha8Rng::seed_from_u64(0));
        draws.iter().flat_map(|draw| template.lines(draw)).collect()
    }

    #[test]
    fn draws_fit_their_placeholders_and_differ() {
        let lines = drawn(
            r"{{{int -5..5}} {real 0..1} {one_of a b} {text \d{2}[x-z].}",
            200,
        );
        let shape = Regex::new(r"^\{-?[0-5]\} (0\.\d\d|1\.00) [ab] \d\d[x-z][ -~]$").unwrap();
        assert_eq!(
            lines.iter().filter(|line| shape.is_match(line)).count(),
            200,
            "{lines:?}"
        );
        assert_eq!(drawn("{one_of a b c}", 40).len(), 3);
    }

    #[test]
    fn ends_and_equal_values_come_up_in_a_wide_range() {
        let lines = drawn("{int -1000000..1000000} {int -1000000..1000000}", 50);
        let pairs: Vec<_> = lines
            .iter()
            .filter_map(|line| line.split_once(' '))
            .collect();
        assert!(
            pairs
                .iter()
                .any(|(one, other)| one == other && one.len() < 7)
        );
        for end in ["-1000000", "1000000", "0"] {
            assert!(
                pairs.iter().any(|pair| [pair.0, pair.1].contains(&end)),
                "{end}"
            );
        }
    }

    #[test]
    fn equal_values_shrink_together() {
        let template = template("{int 1..999} {int 1..999} {int -9..9}");
        let mut draw = vec![Choice::Number(700), Choice::Number(700), Choice::Number(-4)];
        let fails = |draw: &Draw| draw[0] == draw[1] && draw[0] > Choice::Number(40);
        while let Some(simpler) = template.simpler(&draw).into_iter().find(fails) {
            draw = simpler;
        }
        assert_eq!(template.lines(&draw), ["41 41 0"]);
    }
}
