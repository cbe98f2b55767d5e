//! Finds how each value that a program prints depends on the input.
//!
//! Values side by side on a line make a *field*, which is known by the words around it. A *slot*
//! is one position of a field, or the whole of a field whose length varies.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::reading::{Line, Reading};
use super::tokens::{Kind, Token};

/// The most columns that a table is taken to have.
const MOST_COLUMNS: usize = 8;
/// How far from either end of the input an echo is looked for.
const REACH: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Nature {
    /// The same wherever it is printed.
    Fixed,
    Echo,
    /// Numbers the prompts, or the rows of a table.
    Counter,
    Free,
}

#[derive(Clone)]
pub struct Value<'a> {
    pub token: &'a Token,
    pub line: &'a Line,
    pub line_number: usize,
    /// The words around its field. Empty for a bare one.
    pub label: Rc<str>,
    /// Values of one group are all answers, or none is.
    pub group: usize,
    /// Its field has no other value.
    pub is_alone: bool,
    pub nature: Nature,
    /// Its slot is there for every input, or comes before any.
    pub is_everywhere: bool,
    /// For how many inputs its slot is printed.
    pub inputs: usize,
    /// It is part of a list, but might be printed apart: the same in each list, or an echo at its end.
    pub is_shared: bool,
    /// The most decimal places in its slot.
    pub places: usize,
}

impl Value<'_> {
    pub fn label_words(&self) -> BTreeSet<&str> {
        let words = self.label.split(|letter: char| !letter.is_alphabetic());
        words.filter(|word| !word.is_empty()).collect()
    }
}

struct Field<'a> {
    trial: usize,
    line: &'a Line,
    line_number: usize,
    /// Each with its place among the trial's values.
    values: Vec<(usize, &'a Token)>,
    /// Marks or words part its values, as they do in a table or a sum.
    is_parted: bool,
}

/// One value of a slot.
struct Member<'a, 'f> {
    field: &'f Field<'a>,
    column: usize,
}

impl<'a> Member<'a, '_> {
    fn token(&self) -> &'a Token {
        self.field.values[self.column].1
    }
}

/// Each trial's values, in order.
pub fn values<'a>(readings: &'a [Reading]) -> Vec<Vec<Value<'a>>> {
    let mut fields: BTreeMap<String, Vec<Field>> = BTreeMap::new();
    for (trial, reading) in readings.iter().enumerate() {
        let mut count = 0;
        for (line_number, line) in reading.lines.iter().enumerate() {
            for (label, field) in fields_of(trial, line, line_number, &mut count) {
                fields.entry(label).or_default().push(field);
            }
        }
    }
    let mut found: Vec<Vec<(usize, Value)>> = vec![Vec::new(); readings.len()];
    for (number, (label, fields)) in fields.iter().enumerate() {
        let (label, width) = (Rc::<str>::from(label.trim()), fields[0].values.len());
        let is_even = fields.iter().all(|field| field.values.len() == width);
        let rows = fields.chunk_by(|one, other| one.trial == other.trial);
        let is_table = fields[0].is_parted || rows.clone().any(|rows| rows.len() > 1);
        let has_columns = is_even && is_table && width <= MOST_COLUMNS;
        for slot in slots(fields, is_even) {
            let lists: Vec<&[Member]> = slot
                .chunk_by(|one, other| one.field.trial == other.field.trial)
                .collect();
            let nature = nature(&lists, readings);
            let inputs: BTreeSet<usize> = lists
                .iter()
                .map(|list| readings[list[0].field.trial].given.id)
                .collect();
            let is_opening =
                |member: &Member| readings[member.field.trial].is_opening(member.field.line);
            let is_everywhere = lists.len() == readings.iter().filter(|it| it.is_sound).count()
                || slot.iter().all(is_opening);
            let places = slot.iter().map(|member| match member.token().kind {
                Kind::Number { places, .. } => places,
                Kind::Word | Kind::Mark => 0,
            });
            let places = places.max().unwrap_or(0);
            let is_shared = shared_places(&lists, readings);
            for list in &lists {
                for (at, member) in list.iter().enumerate() {
                    let Member { field, column } = *member;
                    let value = Value {
                        token: member.token(),
                        line: field.line,
                        line_number: field.line_number,
                        label: Rc::clone(&label),
                        group: number * MOST_COLUMNS + if has_columns { column } else { 0 },
                        is_alone: field.values.len() == 1,
                        nature,
                        is_everywhere,
                        inputs: inputs.len(),
                        is_shared: is_shared(at, list.len()),
                        places,
                    };
                    found[field.trial].push((field.values[column].0, value));
                }
            }
        }
    }
    let in_order = |mut values: Vec<(usize, Value<'a>)>| {
        values.sort_by_key(|(place, _)| *place);
        values.into_iter().map(|(_, value)| value).collect()
    };
    found.into_iter().map(in_order).collect()
}

fn fields_of<'a>(
    trial: usize,
    line: &'a Line,
    line_number: usize,
    count: &mut usize,
) -> Vec<(String, Field<'a>)> {
    let mut fields: Vec<(String, Field)> = Vec::new();
    let mut between: Vec<&Token> = Vec::new();
    let words = |tokens: &[&Token]| {
        let words = tokens
            .iter()
            .filter(|token| token.text.starts_with(char::is_alphabetic));
        words.map(|token| token.stem() + " ").collect::<String>()
    };
    for token in &line.tokens {
        if !token.is_value {
            between.push(token);
            continue;
        }
        let joins = |token: &&Token| token.kind == Kind::Mark || token.text == "and";
        let is_broken = token.follows_break || between.iter().any(|token| token.follows_break);
        match fields.last_mut() {
            Some((_, field)) if !is_broken && between.len() <= 2 && between.iter().all(joins) => {
                field.is_parted |= !between.is_empty();
                field.values.push((*count, token));
            }
            last => {
                let mut label = words(&between);
                if let Some((before, _)) = last {
                    *before += &format!("| {label}{}", if is_broken { "=" } else { "" });
                    label.insert_str(0, "# ");
                }
                let values = vec![(*count, token)];
                fields.push((
                    label,
                    Field {
                        trial,
                        line,
                        line_number,
                        values,
                        is_parted: false,
                    },
                ));
            }
        }
        between.clear();
        *count += 1;
    }
    if let Some((label, _)) = fields.last_mut().filter(|_| !words(&between).is_empty()) {
        *label += &format!("| {}", words(&between));
    }
    fields
}

fn slots<'a, 'f>(fields: &'f [Field<'a>], is_even: bool) -> Vec<Vec<Member<'a, 'f>>> {
    let trials = fields.chunk_by(|one, other| one.trial == other.trial);
    let members = |fields: &'f [Field<'a>]| {
        fields
            .iter()
            .flat_map(|field| (0..field.values.len()).map(move |column| Member { field, column }))
    };
    let totals: BTreeSet<usize> = trials
        .clone()
        .map(|fields| members(fields).count())
        .collect();
    let mut slots: BTreeMap<usize, Vec<Member>> = BTreeMap::new();
    for fields in trials {
        for (at, member) in members(fields).enumerate() {
            let slot = match (totals.len(), is_even) {
                (1, _) => at,
                (_, true) => member.column,
                (_, false) => 0,
            };
            slots.entry(slot).or_default().push(member);
        }
    }
    slots.into_values().collect()
}

/// `lists` holds a slot's values for each trial that has any.
fn nature(lists: &[&[Member]], readings: &[Reading]) -> Nature {
    let members = || lists.iter().copied().flatten();
    let given = |member: &Member| readings[member.field.trial].given;
    let first = &lists[0][0];
    if members().all(|member| given(member).id == given(first).id) {
        let is_given = |member: &Member| {
            given(member)
                .known_at(member.field.line.reply)
                .contains(&member.token().text)
        };
        return if members().all(is_given) {
            Nature::Echo
        } else {
            Nature::Fixed
        };
    }
    let is_one_value = members().all(|member| member.token().text == first.token().text);
    let has_label = |member: &Member| member.field.line.tokens.len() > 1;
    // A bare value that is repeated for some inputs, as in "0 0 0", is a list.
    if is_one_value
        && (members().all(has_label)
            && members().all(|it| it.field.values.len() == first.field.values.len())
            || lists.iter().all(|list| list.len() == lists[0].len()))
    {
        return Nature::Fixed;
    }
    let has_company = |member: &Member| {
        member.field.line.is_prompt
            || member
                .field
                .line
                .tokens
                .iter()
                .filter(|token| token.is_value)
                .count()
                > 1
    };
    let counts_from = |start: usize| {
        lists.iter().all(|list| {
            list.iter()
                .zip(start..)
                .all(|(member, count)| member.token().text == count.to_string())
        })
    };
    let is_one_a_line = lists.iter().all(|list| {
        list.windows(2)
            .all(|pair| pair[0].field.line_number != pair[1].field.line_number)
    });
    if (counts_from(0) || counts_from(1)) && is_one_a_line && members().all(has_company) {
        return Nature::Counter;
    }
    let is_at = |place: &dyn Fn(usize) -> Option<usize>| {
        members().all(|member| {
            let known = given(member).known_at(member.field.line.reply);
            place(known.len()).and_then(|at| known.get(at)) == Some(&member.token().text)
        })
    };
    let is_part = |skipped: usize, left: usize| {
        lists.iter().all(|list| {
            let all = &given(&list[0]).tokens;
            let part = all
                .get(skipped..all.len().saturating_sub(left))
                .unwrap_or_default();
            part.iter()
                .eq(list.iter().map(|member| &member.token().text))
        })
    };
    let is_echo = (0..REACH)
        .any(|at| is_at(&|_| Some(at)) || is_at(&|known| known.checked_sub(at + 1)))
        || (0..4).any(|skipped| (0..4).any(|left| is_part(skipped, left)));
    if is_echo { Nature::Echo } else { Nature::Free }
}

/// Says of a place in a list, and the list's length, whether it is as [`Value::is_shared`] says.
fn shared_places(
    lists: &[&[Member]],
    readings: &[Reading],
) -> impl Fn(usize, usize) -> bool + use<> {
    let is_same = |at: &usize| {
        let text = |list: &[Member]| list.get(*at).map(|member| member.token().text.clone());
        lists
            .iter()
            .filter_map(|list| text(list))
            .collect::<BTreeSet<_>>()
            .len()
            == 1
    };
    let same = (0..REACH).take_while(is_same).count();
    let echoes = |end: Option<&Member>| {
        end.is_some_and(|end| {
            readings[end.field.trial].given.tokens.first() == Some(&end.token().text)
        })
    };
    let (first, last) = (
        lists.iter().all(|list| echoes(list.first())),
        lists.iter().all(|list| echoes(list.last())),
    );
    move |at, length| at < same || first && at == 0 || last && at + 1 == length
}
