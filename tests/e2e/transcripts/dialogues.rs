use super::Assignment;

const AGE_CASE: &str = "{ name: age, item: all, steps: [{ send: 200, expect: reprompt }, \
                        { send: 20, expect: accepted }, { send: Ada, expect: ended, says: ada is 20 }] }";

/// Asks for an age until `test` passes, with `complaint` in between, and then for a name.
fn asker(test: &str, complaint: &str) -> String {
    format!(
        "printf 'Age? '; while read age && ! [ $age {test} ]; do printf '{complaint}'; done
         printf 'Name? '; read name; echo \"So $name is $age.\""
    )
}

#[test]
fn a_dialogue_needs_no_reference_and_leaves_the_wording_open() {
    let ages = Assignment::new("", &[]);
    ages.set_cases("", &[AGE_CASE]);
    ages.command("check").assert().success();
    for complaint in ["", "Age? ", "Too old.\\nAge? ", "Try again: "] {
        ages.passes(&asker("-lt 150", complaint));
    }
    ages.fails(
        &asker("-lt 999", ""),
        "After \"200\" was typed, the program went on when it should ask again",
    );
    ages.fails(&asker("-lt 10", "No.\\nAge? "), "After \"20\" was typed");
    ages.fails(
        &asker("-lt 150", "").replace("is $age", "is ${age}0"),
        "did not say \"ada is 20\"",
    );
    ages.fails(
        &(asker("-lt 150", "") + "; cat"),
        "went on when it should quit",
    );
    ages.fails("true", "had already quit");
}

#[test]
fn a_loop_that_takes_anything_is_told_from_one_that_refuses() {
    let case = "{ name: root, item: all, steps: [{ send: -4, expect: reprompt }, { send: 4, expect: accepted }] }";
    let doubler =
        |guard| format!("while printf '> '; read n; do {guard} echo Twice $n is $((2 * n)); done");
    let doubles = Assignment::new(&doubler("[ $n -lt 0 ] && echo No ||"), &[case]);
    doubles.passes(&doubler("[ $n -lt 0 ] && echo $n is negative ||").replace("Twice", "Double"));
    doubles.fails(
        &doubler(""),
        "answered just as it did to input that it should refuse",
    );
}

#[test]
fn a_level_holds_a_dialogue_to_the_references_words() {
    let ages = Assignment::new(&asker("-lt 150", "Age? "), &[AGE_CASE]);
    let other_words = asker("-lt 150", "Try again: ");
    ages.passes(&other_words);
    assert_eq!(ages.grade(&other_words, &["--compare", "text"]).exit, 1);
}
