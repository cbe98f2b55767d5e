use predicates::str::contains;

use super::{SUM_IN_C, Sums, with_hints};

#[test]
fn a_missed_edit_comes_with_a_case_that_catches_it() {
    let suite = "reference: solution.c
rubric: [{ id: works, points: 10 }]
cases:
  - { name: any, item: works, generate: { count: 2, input: '{int 1..30}' } }
";
    let sums = Sums::with_suite(suite);
    let capped = SUM_IN_C.replace("return sum;", "return last == 17 ? 0 : sum;");
    sums.write("suite/solution.c", &capped);
    let before = sums.output("check --strength");
    let missed = "+ return last == 17 ? 1 : sum;";
    assert!(
        before.contains("solution.c:5\n") && before.contains(missed),
        "{before}"
    );
    assert!(!before.contains("sum -= i"), "{before}");

    let cases = before.split_once("under `cases:`\n\n").unwrap().1;
    sums.write("suite/suite.yaml", &format!("{suite}{cases}"));
    let after = sums.output("check --strength");
    assert!(
        after.contains("The suite catches") && !after.contains(missed),
        "{after}"
    );
}

#[test]
fn strength_needs_a_reference_to_edit() {
    let mut check = with_hints(std::path::Path::new("."));
    check.args(["check", "--strength", "--suite", "connectn"]);
    check.assert().code(2).stderr(contains("no `reference:`"));
}
