use super::*;

#[test]
fn phrases_must_split_the_inputs_alike_and_not_be_swapped() {
    let inputs = ["1900", "1996", "2000", "2023", "2024", "2100"];
    let say = |it: &str, yes: &str, no: &str| {
        (if ["1996", "2000", "2024"].contains(&it) {
            yes
        } else {
            no
        })
        .to_owned()
    };
    let reference = |it: &str| {
        format!(
            "Year: ~{it} {}",
            say(it, "is a leap year", "is not a leap year")
        )
    };
    check(
        &inputs,
        &reference,
        &[
            ("......", &|it| say(it, "Leap year!", "Not a leap year.")),
            ("......", &|it| {
                say(it, "It's a leap year", "It is a common year")
            }),
            ("......", &|it| {
                say(it, "Leap year: True", "Leap year: False")
            }),
            ("......", &|it| say(it, "yes", "no")),
            ("??????", &|it| say(it, "Bisiesto", "Común")),
            ("??????", &|it| say(it, "Leap year: 1", "Leap year: 0")),
            ("xxxxxx", &|it| {
                say(it, "It isn't a leap year", "It is a leap year")
            }),
            ("xxxxxx", &|_| "A leap year, or not a leap year".into()),
            ("x....x", &|it| {
                (if number(it) % 4 == 0 {
                    "leap year"
                } else {
                    "no leap year"
                })
                .into()
            }),
            ("x????x", &|it| {
                (if number(it) % 4 == 0 {
                    "Bisiesto"
                } else {
                    "Común"
                })
                .into()
            }),
        ],
    );
}

#[test]
fn a_letter_must_be_the_same_and_the_phrase_beside_it_need_not() {
    let inputs = ["95", "90", "85", "80", "75", "40", "30"];
    let letter = |score: i64| ["A", "B", "C"].get((99 - score) as usize / 10).copied();
    let say = |score: i64, failed: &str| {
        letter(score).map_or(failed.to_owned(), |letter| {
            format!("Student has an {letter} grade")
        })
    };
    check(
        &inputs,
        &|it| {
            format!(
                "For A, B or C > ~{}",
                say(number(it), "Student has failed the course")
            )
        },
        &[
            (".......", &|it| {
                format!("Grade -> {}.", letter(number(it)).unwrap_or("F"))
            }),
            (".......", &|it| {
                say(number(it), "You failed").replace("an", "a")
            }),
            (".....xx", &|it| say(number(it), "")),
            (".....??", &|it| say(number(it), "Student has an  grade")),
            (".x.x...", &|it| say(number(it) - 1, "Failed")),
            ("..xx...", &|it| say(number(it), "Failed").replace('B', "E")),
        ],
    );
}

#[test]
fn phrases_in_a_loop_are_compared_in_turn() {
    let inputs = ["10\n90\n50", "70\n50", "50", "20\n30\n60\n50"];
    let play = |it: &str, words: [&str; 3]| {
        let reply = |guess: i64| words[(guess.cmp(&50) as i8 + 1) as usize];
        format!(
            "Guess: ~{}",
            joined(numbers(it).into_iter().map(reply), "\nGuess: ~")
        )
    };
    check(
        &inputs,
        &|it| play(it, ["Too low", "Correct", "Too high"]),
        &[
            ("....", &|it| {
                play(it, ["That is low.", "You got it", "That is high."])
            }),
            ("??.?", &|it| play(it, ["Higher!", "You got it", "Lower!"])),
            ("xx.x", &|it| play(it, ["Too high", "Correct", "Too low"])),
        ],
    );
}

#[test]
fn numbered_prompts_and_a_refusal_may_be_worded_freely() {
    let inputs = ["2\n5\n6", "3\n1\n1\n7", "1\n4", "0", "-3"];
    let add = |it: &str, prompt: &dyn Fn(i64) -> String, refusal: &str, off: i64| match number(it) {
        ..1 => format!("How many? ~{refusal}"),
        count => format!(
            "How many? ~{}~Sum: {}\nBye",
            joined((1..=count).map(prompt), "~"),
            numbers(it)[1..].iter().sum::<i64>() + off
        ),
    };
    let refusal = "The count must be between 1 and 99";
    check(
        &inputs,
        &|it| add(it, &|at| format!("Number {at}: "), refusal, 0),
        &[
            (".....", &|it| add(it, &|_| "Next?".into(), "Nope", 0)),
            (".....", &|it| {
                add(
                    it,
                    &|at| format!("x[{}] = ", at - 1),
                    "At least 1, please",
                    0,
                )
            }),
            ("xxx..", &|it| add(it, &|_| String::new(), refusal, 1)),
            ("...xx", &|it| add(it, &|_| String::new(), "Sum: 0", 0)),
        ],
    );
}

#[test]
fn words_in_a_list_of_numbers_count() {
    let list = |it: &str, words: [&str; 2], gap: &str| {
        let item = |at: i64| match (at % 3, at % 5) {
            (0, 0) => words.concat(),
            (0, _) => words[0].to_owned(),
            (_, 0) => words[1].to_owned(),
            _ => at.to_string(),
        };
        joined((1..=number(it)).map(item), gap)
    };
    check(
        &["4", "7", "16", "20"],
        &|it| list(it, ["Fizz", "Buzz"], "\n"),
        &[
            ("....", &|it| list(it, ["fizz", "buzz"], "\n")),
            ("....", &|it| list(it, ["Fizz", "Buzz"], ", ")),
            ("xxxx", &|it| list(it, ["Buzz", "Fizz"], "\n")),
        ],
    );
}

#[test]
fn a_drawing_is_held_to_the_letter() {
    let triangle = |rows: std::ops::RangeInclusive<i64>| {
        joined(rows.map(|row| "*".repeat(row as usize)), "\n")
    };
    check(
        &["2", "4", "5"],
        &|it| triangle(1..=number(it)),
        &[
            ("...", &|it| {
                format!("Here it is:\n{}", triangle(1..=number(it)))
            }),
            ("xxx", &|it| triangle(1..=number(it) + 1)),
        ],
    );
}

#[test]
fn labels_that_matter_or_that_change_places_go_to_a_person() {
    let inputs = ["5 9", "8 1", "2 20", "7 4"];
    let gap = |it: &str| sorted(it)[1] - sorted(it)[0];
    let say = |it: &str, words: [&str; 2]| {
        format!(
            "{}: {}",
            words[usize::from(number(it) == sorted(it)[1])],
            gap(it)
        )
    };
    check(
        &inputs,
        &|it| say(it, ["Profit", "Loss"]),
        &[
            ("....", &|it| {
                say(it, ["You made a profit of", "You made a loss of"])
            }),
            ("xxxx", &|it| say(it, ["Loss", "Profit"])),
            ("????", &|it| say(it, ["Result", "Result"])),
        ],
    );
    let sum = |it: &str| numbers(it).iter().sum::<i64>();
    check(
        &inputs,
        &|it| format!("Sum: {}\nGap: {}", sum(it), gap(it)),
        &[
            ("????", &|it| {
                format!("The gap is {}\nThe sum is {}", gap(it), sum(it))
            }),
            ("xxxx", &|it| format!("Sum: {}\nGap: {}", gap(it), sum(it))),
        ],
    );
}

#[test]
fn input_typed_ahead_and_an_answer_said_twice_cost_nothing() {
    let inputs = ["50\n70", "50\n20", "60 90", "60 10"];
    let play = |it: &str, words: [&str; 2]| {
        let read = if it.contains('\n') { "~" } else { "" };
        format!(
            "Pass mark: ~Your score: {read}{}",
            words[usize::from(numbers(it)[1] < number(it))]
        )
    };
    check(
        &inputs,
        &|it| play(it, ["You passed", "You failed it"]),
        &[("....", &|it| play(it, ["\nPassed", "\nResit"]))],
    );
    let largest = |it: &str| format!("{} is the largest\n", sorted(it)[1]);
    check(
        &["1 2", "7 3", "4 4"],
        &largest,
        &[("...", &|it| {
            largest(it).repeat(1 + usize::from(it == "4 4"))
        })],
    );
}

#[test]
fn several_choices_and_figures_may_be_laid_out_freely() {
    let inputs = ["1 -3 2", "1 2 1", "1 0 1", "1 -5 6", "1 -4 4", "2 1 5"];
    let solve = |it: &str, words: [&str; 3]| {
        let [a, b, c] = numbers(it)[..] else {
            unreachable!()
        };
        let root =
            |sign: f64| (-b as f64 + sign * ((b * b - 4 * a * c) as f64).sqrt()) / (2 * a) as f64;
        let text = words[((b * b - 4 * a * c).signum() + 1) as usize];
        text.replace("X1", &format!("{:.2}", root(1.0)))
            .replace("X2", &format!("{:.2}", root(-1.0)))
    };
    check(
        &inputs,
        &|it| {
            solve(
                it,
                ["No real roots", "One root: X1", "Two roots:\nX1 and X2"],
            )
        },
        &[
            ("......", &|it| {
                solve(it, ["The roots are complex.", "x = X1", "x1 = X1\nx2 = X2"])
            }),
            ("..x..x", &|it| {
                solve(it, ["x = X1", "x = X1", "x1 = X1\nx2 = X2"])
            }),
        ],
    );
    let inputs = ["2", "3", "4", "9", "11", "10", "13"];
    let traits = |it: &str, gap: &str| {
        let parity = ["even", "odd"][number(it) as usize % 2];
        let kind = if (2..number(it)).all(|by| number(it) % by != 0) {
            "prime"
        } else {
            "composite"
        };
        format!("{it} is {parity}{gap}{kind}")
    };
    check(
        &inputs,
        &|it| traits(it, " and "),
        &[(".......", &|it| traits(it, "\nIt is "))],
    );
    check(
        &inputs,
        &|it| traits(it, "\nIt is "),
        &[(".......", &|it| traits(it, " and "))],
    );
}
