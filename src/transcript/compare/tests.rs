use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::run::Exchange;

fn run<Piece: AsRef<[u8]>>(pieces: &[Piece]) -> Conduct {
    let exchange = |(index, piece): (usize, &Piece)| Exchange {
        input: (index > 0).then(|| index.to_string()),
        output: piece.as_ref().to_vec(),
        ..Exchange::default()
    };
    Conduct::from(Transcript {
        exchanges: pieces.iter().enumerate().map(exchange).collect(),
        ..Transcript::default()
    })
}

fn standard(exact: bool, ignore: &[&str]) -> Standard {
    let patterns = ignore.iter().map(|pattern| Regex::new(pattern).unwrap());
    Standard {
        exact,
        ignore: patterns.collect(),
        ..Standard::default()
    }
}

fn message(exact: bool, expected: &str, actual: &str) -> String {
    let problem = standard(exact, &[]).problem(&run(&[expected]), &run(&[actual]));
    problem.unwrap().message
}

#[test]
fn text_names_the_first_wrong_missing_or_extra_words() {
    let told = |expected, actual| message(false, expected, actual);
    assert_eq!(
        told("Sum: 12\nBye", "sum: 13\nbye"),
        r#"The output has "13" where "12" was expected after "Sum:"."#
    );
    assert_eq!(
        told("You win again", "You wins again"),
        r#"The output has "wins" where "win" was expected after "You"."#
    );
    assert_eq!(
        told("a\nnot found\nb", "a\nb"),
        r#"The output is missing "not found"."#
    );
    assert_eq!(told("5", "debug 5"), r#"The output has an extra "debug"."#);
    assert_eq!(
        told("1 2 3", "2 3 4"),
        r#"The output has "2" where "1" was expected."#
    );
}

#[test]
fn exact_shows_what_is_invisible() {
    let told = |expected, actual| message(true, expected, actual);
    assert_eq!(
        told("a b\n", "a\tb\r\n"),
        r#"The output has "a\tb\r\n" where "a b\n" was expected."#
    );
    assert_eq!(
        told("a\n", "a"),
        r#"The output has "a" where "a\n" was expected."#
    );
    assert_eq!(
        told("a\n", "a\n\n"),
        r#"The output has an extra "\n" at its end."#
    );
    assert!(!standard(true, &[]).agree(b"\xfe", b"\xff"));
    assert!(!standard(true, &[]).agree(b"\xff", "\u{10ffff}".as_bytes()));
}

#[test]
fn colours_and_encodings_are_not_text() {
    assert!(standard(false, &[]).agree(
        "café 12\n".as_bytes(),
        b"\x1b[2J\x1b[31mcaf\xe9 1\x1b[0m2\r\n"
    ));
}

#[test]
fn a_difference_counts_however_far_into_the_output() {
    let long = "x".repeat(5000) + &"\n".repeat(30_000);
    let told = message(false, &format!("{long}1"), &format!("{long}2"));
    assert_eq!(told, r#"The output has "2" where "1" was expected."#);
}

#[test]
fn where_the_reads_fall_does_not_matter() {
    for exact in [true, false] {
        let (early, late) = (run(&["", "1\n", "2\n"]), run(&["", "", "1\n2\n"]));
        assert!(standard(exact, &[]).problem(&early, &late).is_none());
    }
}

#[test]
fn a_finding_stops_at_the_first_wrong_reply_and_shows_ignored_text() {
    let expected = run(&["took 1 ms\n", "took 2 ms, 7\n", "8\n"]);
    let actual = run(&["took 300 ms\n", "took 4000 ms, 9\n", "8\n"]);
    for exact in [true, false] {
        let standard = standard(exact, &[r"\d+ ms", r"took \d"]);
        let problem = standard.problem(&expected, &actual).unwrap();
        assert_eq!(problem.transcript.unwrap().inputs(), ["1"]);
        assert!(
            problem
                .actual
                .unwrap()
                .starts_with("took 300 ms\ntook 4000 ms, 9")
        );
        assert!(standard.agree(b"took 1 ms, 7", b"took 25 ms, 7"));
    }
}

fn pieces() -> impl Strategy<Value = Vec<Vec<u8>>> {
    let awkward = proptest::sample::select(b"ae1.-:! \n\x1b[m\xc3\xa9".as_slice());
    vec(
        vec(prop_oneof![1 => any::<u8>(), 6 => awkward], 0..10),
        1..4,
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_agree_with_themselves_and_can_be_explained(
        one in pieces(), other in pieces(), exact: bool, ignores: bool,
    ) {
        let standard = standard(exact, if ignores { &["[é1]+", "a."] } else { &[] });
        prop_assert!(standard.problem(&run(&one), &run(&one)).is_none());
        let problem = standard.problem(&run(&one), &run(&other));
        if exact && !ignores {
            prop_assert_eq!(problem.is_none(), one.concat() == other.concat());
        }
    }
}

#[test]
fn a_difference_late_in_a_long_word_is_shown() {
    for filler in ["1", "a"] {
        let [ours, theirs] =
            ["777", "787"].map(|digits| format!("x{}{digits}111", filler.repeat(290)));
        let difference = Standard::default().difference(&[ours.as_bytes()], &[theirs.as_bytes()]);
        let Difference {
            sentence, actual, ..
        } = difference.unwrap();
        assert!(
            sentence.contains("787") && sentence.contains("777"),
            "{sentence}"
        );
        assert!(actual.contains("787"), "{actual}");
    }
}
