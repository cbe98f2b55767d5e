use super::Course;

#[test]
fn strict_makes_case_punctuation_and_spacing_count() {
    let settings = "reference: solution.py\nrubric: [{ id: case, points: 1 }, { id: punctuation, points: 1 }, { id: spacing, points: 1 }]";
    let cases = ["case", "punctuation", "spacing"]
        .map(|key| format!("{{ name: {key}, item: {key}, strict: {key} }}"));
    let course = Course::new(
        settings,
        &cases.each_ref().map(String::as_str),
        &[("solution.py", "print('Hello,  world')")],
    );
    for (printed, failed) in [
        ("hello,  world ", "case"),
        ("Hello  world", "punctuation"),
        ("Hello, world", "spacing"),
    ] {
        assert_eq!(
            course
                .grade(&[("a.py", &format!("print('{printed}')"))])
                .with_status("fail"),
            [failed]
        );
    }
}

#[test]
fn lines_may_come_in_any_order_and_standard_error_may_be_left_out() {
    let case = "{ name: lines, item: works, input: [x], order: any, stderr: ignore }";
    let course = Course::new(
        "reference: solution.py",
        &[case],
        &[("solution.py", "input('Go? '); print('a 1\\nb 2')")],
    );
    let reversed =
        "import sys\nprint('Go?'); input(); print('debug', file=sys.stderr); print('B: 2\\na 1')\n";
    course.expect(("a.py", reversed), 0, &[]);
    course.expect(
        ("a.py", &reversed.replace("a 1", "a 2")),
        1,
        &["missing the line \"a 1\""],
    );
    course.expect(
        ("a.py", &format!("{reversed}oops")),
        1,
        &["NameError, at line 3"],
    );
}

#[test]
fn a_step_can_ask_for_any_or_none_of_some_phrases_or_for_a_pattern() {
    let case = r"{ name: low, item: works, steps: [{ send: 1, says_any: [low, higher], says_none: [high], matches: '^\d+ left$' }] }";
    let course = Course::new("languages: [python]", &[case], &[]);
    let saying = |words: &str| format!("input(); print('{words}')");
    course.expect(("a.py", &saying(r"Go higher!\n4 LEFT")), 0, &[]);
    course.expect(
        ("a.py", &saying(r"No.\n4 left")),
        1,
        &["did not say \"low\" or \"higher\""],
    );
    course.expect(
        ("a.py", &saying(r"Low or high\n4 left")),
        1,
        &["said \"high\""],
    );
    course.expect(("a.py", &saying("Too low")), 1, &["matches the pattern"]);
}

#[test]
fn a_leak_a_bad_index_and_a_global_each_fail_their_own_item() {
    let settings = "rubric: [{ id: leak, points: 1 }, { id: index, points: 1 }, { id: freed, points: 1 }, { id: exits, points: 1 }, { id: style, points: 1 }]";
    let mut cases =
        Vec::from(["leak", "index", "freed", "exits"].map(|item| {
            format!("{{ name: {item}, item: {item}, input: [{item}], memory: clean }}")
        }));
    cases
        .push("{ name: style, item: style, source: { forbids: [goto, global_variables] } }".into());
    let program = "#include <stdio.h>\n#include <stdlib.h>\nint first;\nint main(void) {\n\
        char *cells = malloc(4);\nfirst = getchar();\ncells[first == 'i' ? 4 : 3] = 0;\n\
        if (first == 'e') exit(1);\nif (first != 'l') free(cells);\n}";
    let course = Course::new(
        settings,
        &cases.iter().map(String::as_str).collect::<Vec<_>>(),
        &[],
    );
    let graded = course.expect(
        ("a.c", program),
        1,
        &[
            "a.c:5: The memory",
            "a.c:7: This line reads or writes",
            "`first` is a global",
        ],
    );
    assert_eq!(graded.with_status("fail"), ["leak", "index", "style"]);
    let (address, report) = (
        regex_lite::Regex::new("0x[0-9a-f]{6}"),
        graded.report.to_string(),
    );
    assert!(!address.unwrap().is_match(&report), "{report}");
}
