use super::*;

#[test]
fn a_number_is_found_among_echoes_and_further_figures_but_not_among_candidates() {
    let inputs = ["2 6 8", "6 2 8", "8 2 6", "9 9 1", "-1 0 -5", "3 4 4"];
    let reference = |it: &str| format!("Enter 3 numbers > ~{} is the median", sorted(it)[1]);
    check(
        &inputs,
        &reference,
        &[
            ("......", &|it| {
                format!(
                    "Three, 1 by 1:~You gave {it}.\nMiddle: {}.0. Bye!",
                    sorted(it)[1]
                )
            }),
            ("......", &|it| {
                format!(
                    "The min is {}\nThe median is {}\nThe max is {}",
                    sorted(it)[0],
                    sorted(it)[1],
                    sorted(it)[2]
                )
            }),
            ("......", &|it| format!("{it}\n{}", sorted(it)[1])),
            ("xxxxxx", &|it| format!("One of {it}")),
            ("xxxxxx", &|it| joined(sorted(it), " ")),
            ("xxxxxx", &|_| "6 is the median".into()),
            ("xxxxxx", &|_| joined(-9..=9, "\n")),
            ("xxxxxx", &|_| String::new()),
            (".xx.x.", &|it| format!("Median: {}", numbers(it)[1])),
            ("xxx.x.", &|it| {
                format!(
                    "Sorted: {}\nMedian: {}",
                    joined(sorted(it), ", "),
                    sorted(it)[2]
                )
            }),
        ],
    );
    let wrong = verdicts(&Manner::default(), &inputs, &reference, &|it| {
        format!("Median {}", sorted(it)[0])
    });
    assert_eq!(
        wrong[0],
        Verdict::Wrong(Fault::Differs {
            actual: "2".into(),
            expected: "6".into()
        })
    );
}

#[test]
fn a_list_must_be_whole_and_in_order() {
    let divisors = |it: &str| Vec::from_iter((1..=number(it)).filter(|by| number(it) % by == 0));
    let reference = |it: &str| format!("N? ~Divisors of {it}:\n{}", joined(divisors(it), "\n"));
    check(
        &["6", "7", "12", "25"],
        &reference,
        &[
            ("....", &|it| format!("{:?}", divisors(it))),
            ("....", &|it| {
                joined(
                    divisors(it).iter().map(|by| format!("{by} divides {it}")),
                    "\n",
                )
            }),
            ("....", &|it| {
                format!(
                    "{}\nThat makes {} in all",
                    joined(divisors(it), ","),
                    divisors(it).len()
                )
            }),
            ("xxxx", &|it| joined(&divisors(it)[1..], " ")),
            ("xxxx", &|it| joined(divisors(it), " ") + " 0"),
            ("xxxx", &|it| joined(divisors(it).iter().rev(), " ")),
        ],
    );
}

#[test]
fn a_table_may_have_other_columns_but_no_other_rows() {
    let rows = |last: i64, row: &dyn Fn(i64) -> String| joined((1..=last).map(row), "\n");
    let reference = |it: &str| rows(5, &|by| format!("{it} x {by} = {}", number(it) * by));
    check(
        &["3", "7", "12"],
        &reference,
        &[
            ("...", &|it| {
                rows(5, &|by| format!("{by}\t{}", number(it) * by))
            }),
            ("...", &|it| {
                rows(5, &|by| {
                    format!("{} | {}", number(it) * by, number(it) + by * 100)
                })
            }),
            ("xxx", &|it| {
                rows(6, &|by| format!("{it} * {by} = {}", number(it) * by))
            }),
            ("xxx", &|it| {
                rows(4, &|by| format!("{it} * {by} = {}", number(it) * by))
            }),
        ],
    );
}

#[test]
fn decimals_agree_to_the_places_shown() {
    let cost = |it: &str| number(it) as f64 * 1000.0 / 7.0;
    check(
        &["10", "-20", "3"],
        &|it| format!("Total: ${:.2}", cost(it)),
        &[
            ("...", &|it| format!("{}", cost(it))),
            ("...", &|it| {
                ["$1,428.57", "-$2,857.14", "$428.57"][["10", "-20", "3"]
                    .iter()
                    .position(|known| *known == it)
                    .unwrap()]
                .into()
            }),
            ("xxx", &|it| format!("{}", cost(it) as i64)),
            ("xxx", &|it| format!("{:.2}", cost(it) + 0.01)),
        ],
    );
}

#[test]
fn text_that_is_made_from_the_input_is_an_answer() {
    let inputs = ["hello world", "it is a string", "stressed", "one two"];
    let backwards = |it: &str| it.chars().rev().collect::<String>();
    check(
        &inputs,
        &|it| format!("Enter a string: ~Reversed: {}", backwards(it)),
        &[
            ("....", &|it| {
                format!("\"{it}\" backwards is \"{}\".", backwards(it))
            }),
            ("xx.x", &|it| joined(it.split(' ').map(backwards), " ")),
            ("xxxx", &|it| format!("Reversed: {it}")),
        ],
    );
    let longest = |it: &str| {
        it.split(' ')
            .max_by_key(|word| word.len())
            .unwrap()
            .to_owned()
    };
    let inputs = ["wonderful old world", "it is a string", "my dearest son"];
    check(
        &inputs,
        &|it| format!("Enter a string: ~Longest: {}", longest(it)),
        &[
            ("...", &|it| {
                format!(
                    "In {it}\nthe longest is {} ({} letters)",
                    longest(it),
                    longest(it).len()
                )
            }),
            (".xx", &|it| {
                format!("Longest: {}", it.split(' ').next().unwrap())
            }),
        ],
    );
    check(
        &["Ada", "Grace"],
        &|it| format!("Name? ~Hello, {it}!"),
        &[
            ("..", &|it| format!("Good day to you, {it}.")),
            ("xx", &|_| "Hello, you!".into()),
        ],
    );
}

#[test]
fn one_input_or_one_output_tells_nothing() {
    check(&["4"], &|_| "Square: 16".into(), &[("?", &|_| "16".into())]);
    check(
        &["4", "5"],
        &|_| "Hello 1".into(),
        &[("??", &|_| "Hi".into())],
    );
}

#[test]
fn case_and_order_count_as_the_suite_says() {
    let strict = Manner {
        strict: vec![Strict::Case],
        ..Manner::default()
    };
    let (inputs, shout) = (["hello there", "big cat", "rain"], |it: &str| {
        it.to_uppercase()
    });
    assert_eq!(
        marks_under(&strict, &inputs, &shout, &|it| format!(
            "Loud: {}",
            shout(it)
        )),
        "..."
    );
    assert_eq!(
        marks_under(&strict, &inputs, &shout, &|it| format!("Loud: {it}")),
        "xxx"
    );

    let any_order = Manner {
        any_order: true,
        ..Manner::default()
    };
    let squares =
        |numbers: Vec<i64>, off: i64| joined(numbers.iter().map(|it| it * it + off), "\n");
    let inputs = ["3 1 2", "9 4", "5 7 6"];
    let reference = |it: &str| squares(sorted(it), 0);
    assert_eq!(
        marks_under(&any_order, &inputs, &reference, &|it| squares(
            numbers(it),
            0
        )),
        "..."
    );
    assert_eq!(
        marks_under(&any_order, &inputs, &reference, &|it| squares(
            numbers(it),
            1
        )),
        "xxx"
    );
}

#[test]
fn a_calculator_and_a_price_list_need_only_their_figures() {
    let inputs = ["3 + 4", "9 - 2", "6 * 7", "8 + 8", "5 - 9", "2 * 3"];
    let result = |it: &str| {
        let [one, other] = [&it[..1], &it[4..]].map(number);
        match &it[2..3] {
            "+" => one + other,
            "-" => one - other,
            _ => one * other,
        }
    };
    check(
        &inputs,
        &|it| format!("{it} = {}", result(it)),
        &[
            ("......", &|it| format!("Result: {}", result(it))),
            (".x..x.", &|it| {
                format!("Result: {}", result(&it.replace('-', "+")))
            }),
        ],
    );
    let price = |it: &str, limit: i64| {
        if number(it) < limit {
            ("Child", 5)
        } else {
            ("Adult", 12)
        }
    };
    let ticket = |(kind, price): (&str, i64)| format!("{kind} ticket: ${price}");
    check(
        &["3", "17", "18", "40"],
        &|it| ticket(price(it, 18)),
        &[
            ("....", &|it| {
                format!("{}s pay {} dollars", price(it, 18).0, price(it, 18).1)
            }),
            ("..x.", &|it| ticket(price(it, 19))),
        ],
    );
}

#[test]
fn a_second_answer_on_one_line_is_wrong_and_a_constant_is_called_one() {
    let inputs = ["1 2", "7 3", "9 4"];
    let say = |number: i64| format!("{number} is the least ");
    let reference = |it: &str| say(sorted(it)[0]);
    let also_last = |it: &str| reference(it) + &if it == "1 2" { say(2) } else { String::new() };
    check(&inputs, &reference, &[("x..", &also_last)]);
    let constant = verdicts(&Manner::default(), &inputs, &reference, &|_| say(3));
    assert_eq!(constant[1], Verdict::Wrong(Fault::Constant("3".into())));
}
