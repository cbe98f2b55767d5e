use predicates::str::contains;

use super::{ADDER, ADDER_CASE, Assignment};
use crate::support::{compile, grade, in_project};

#[test]
fn the_rainfall_examples_earn_what_they_deserve() {
    let suite = in_project("examples/rainfall/suite");
    let grade = |name| grade(&suite.with_file_name(name), suite.to_str().unwrap(), &[]);
    let (correct, buggy) = (grade("correct"), grade("buggy"));
    assert_eq!(
        (correct.exit, correct.score()),
        (0, 20.0),
        "{}",
        correct.messages()
    );
    assert_eq!(buggy.with_status("fail"), ["summary", "endings"]);
    insta::assert_snapshot!(buggy.messages(), @r#"
    "summary": "The output has \"3.0mm\" where \"3.417 mm\" was expected after \"Average:\"."
    "endings": "When its input ended, the program flooded the screen (and was stopped)."
    "#);
}

#[test]
fn text_forgives_layout_and_exact_does_not() {
    let adder = Assignment::new(ADDER, &[ADDER_CASE]);
    let loud = ADDER.replace(
        "echo \"Sum: $((a + b))\"",
        r"printf '\033[1mSUM :  5\033[0m\r\n\n'",
    );
    adder.passes(&loud);
    assert_eq!(adder.grade(&loud, &["--compare", "exact"]).score(), 0.0);
    assert_eq!(adder.grade(ADDER, &["--compare", "exact"]).score(), 10.0);
}

#[test]
fn a_finding_shows_the_input_and_the_first_difference() {
    let graded = Assignment::new(ADDER, &[ADDER_CASE]).grade(&ADDER.replace('+', "*"), &[]);
    let finding = &graded.item("all")["findings"][0];
    assert_eq!(
        finding["message"],
        r#"The output has "6" where "5" was expected after "Sum:"."#
    );
    assert_eq!(finding["inputs"], serde_json::json!(["2", "3"]));
    assert_eq!(finding["expected"], "First:\nSecond:\nSum: 5");
    assert_eq!(finding["actual"], "First:\nSecond:\nSum: 6");
}

#[test]
fn many_failures_of_one_kind_are_one_finding_and_all_count() {
    let case = |n| {
        format!(
            "{{ name: c{n}, item: all, input: [{n}, 2], hidden: {} }}",
            n == 9
        )
    };
    let cases: Vec<String> = (0..10).map(case).collect();
    let adder = Assignment::new(ADDER, &Vec::from_iter(cases.iter().map(String::as_str)));
    let graded = adder.grade(&ADDER.replace('+', "*"), &[]);
    assert_eq!(graded.score(), 1.0);
    let findings = graded.item("all")["findings"].as_array().unwrap();
    assert_eq!(findings.len(), 2, "one more is for the hidden case");
    assert_eq!([&findings[0]["cost"], &findings[1]["cost"]], [8.0, 1.0]);
    assert_eq!(
        findings[0]["hint"],
        "These cases fail too: c1, c3, c4, c5, c6, c7, c8."
    );
}

#[test]
fn how_a_program_splits_its_reads_does_not_matter() {
    let case = "{ name: echo, item: all, input: [a, b], compare: exact }";
    let echo = Assignment::new("read a; echo $a; read b; echo $b", &[case]);
    echo.passes("read a; read b; echo $a; echo $b");
    echo.passes("head -n 2");
}

#[test]
fn a_silent_pause_at_the_end_is_no_failure_to_quit() {
    let adder = Assignment::new(ADDER, &[ADDER_CASE]);
    adder.passes(&format!("{ADDER}; read pause"));
    adder.fails(
        &format!("{ADDER}; cat >/dev/null"),
        "waits for more input when it should quit",
    );
    adder.fails("printf 'First: '", "quit too early");
}

#[test]
fn quitting_where_the_reference_waits_fails() {
    let case = "{ name: one, item: all, input: [a] }";
    Assignment::new("cat", &[case]).fails("head -n 1", "quit when it should wait");
}

#[test]
fn needing_the_end_of_input_is_for_a_person_unless_the_case_gives_it() {
    let sorter = Assignment::new(
        "head -n 2 | sort",
        &["{ name: two, item: all, input: [b, a] }"],
    );
    assert_eq!(sorter.grade("sort", &[]).with_status("review"), ["all"]);
    sorter.set_cases(
        "reference: solution",
        &["{ name: two, item: all, input: [b, a], eof: true }"],
    );
    sorter.passes("sort");
    sorter.fails("sort -r", "The output");
}

#[test]
fn arguments_files_and_the_exit_code_are_compared() {
    let case = "{ name: sort, item: all, args: [in.txt], files: { in.txt: \"b\\na\\n\" }, \
                expect_files: [out.txt], exit_code: 3 }";
    let sorter = Assignment::new("sort $1 >out.txt; exit 3", &[case]);
    sorter.command("snapshot").assert().success();
    sorter.passes("echo A B >out.txt; exit 3");
    sorter.fails("sort $1 >out.txt", "exit code is 0 where 3 was expected");
    sorter.fails("sort $1 >Out.txt; exit 3", "did not write the file out.txt");
    sorter.fails("head -n 1 $1 >out.txt; exit 3", "The file out.txt");
}

#[test]
fn tolerance_and_ignored_patterns_forgive_only_what_they_name() {
    let case = r"{ name: pi, item: all, tolerance: 0.01, ignore: ['^took \d+ ms$'] }";
    let pi = Assignment::new("echo pi 3.14159; echo took 5 ms", &[case]);
    pi.passes("echo pi 3.14; echo Took 1200 ms");
    pi.passes("echo pi 3.15");
    pi.fails("echo pi 3.16; echo took 5 ms", r#""3.16" where "3.14159""#);
    pi.fails("echo pi 3.14; echo took 5 s", "extra");
}

#[test]
fn crashes_loops_and_floods_fail_even_after_the_right_output() {
    let adder = Assignment::new(ADDER, &[]);
    adder.set_cases(
        "reference: solution\nlimits: { cpu_seconds: 0.1, output_kb: 8 }",
        &[ADDER_CASE],
    );
    // Each stops by itself in the end, in case the limits fail.
    let repeat =
        |body| format!("{ADDER}; i=0; while [ $i -lt 9000000 ]; do i=$((i + 1)); {body}; done");
    adder.fails(&format!("{ADDER}; kill -SEGV $$"), "segmentation fault");
    adder.fails(&repeat(":"), "endless loop");
    adder.fails(&repeat("echo more"), "flooded");
}

#[test]
fn a_seed_steers_both_programs_and_another_seed_needs_no_snapshot() {
    let dice = Assignment::new("", &[]);
    let source = "#include <cstdio>\n#include <cstdlib>\n#include <ctime>\n\
                  int main() { srand(time(0)); printf(\"%d\\n\", rand()); }";
    compile(dice.0.path(), source, &[]);
    dice.set_cases("reference: program", &["{ name: roll, item: all }"]);
    dice.command("snapshot").assert().success();
    let snapshot = dice.read("snapshots/roll.txt");
    let fixed = format!(
        "echo {}",
        snapshot
            .lines()
            .find_map(|line| line.strip_prefix("| "))
            .unwrap()
    );
    dice.passes(&fixed);
    assert_eq!(dice.grade(&fixed, &["--seed", "9"]).exit, 1);
    dice.command("run program --seed 9").assert().success();
}

#[test]
fn a_broken_reference_is_never_a_students_score() {
    let broken = Assignment::new("kill -SEGV $$", &[ADDER_CASE]);
    broken.script("student", ADDER);
    let refused = broken.command("run student").assert().code(2).stdout("");
    refused.stderr(contains("in case `small`, the reference crashed"));
}
