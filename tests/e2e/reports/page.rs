//! The HTML report, in Chromium.

use serde_json::json;

use super::course::{Course, stdout};
use crate::browser::Browser;

/// One test, since starting a browser costs more than all that is done with it.
#[test]
fn the_report_works_in_a_browser() {
    let Some(mut browser) = Browser::start() else {
        return;
    };
    let course = Course::new();
    course
        .run("wrong", &["--output", "wrong.html"])
        .assert()
        .code(1);
    browser.open(&course.path("wrong.html"));
    assert_eq!(browser.texts(".totals dd"), ["6 / 10", "0", "0"]);
    assert_eq!(browser.texts("mark"), ["42", "63"]);
    assert_eq!(
        browser.texts(".typed li"),
        ["Name? Sam", "Hello. Number? 21"]
    );
    steps_with_the_mouse(&mut browser);
    browser.open(&course.path("wrong.html"));
    steps_with_the_keyboard(&mut browser);
    follows_the_colour_scheme(&mut browser);
    keeps_a_students_text_as_text(&mut browser, &course);
    fits_a_real_game_on_a_phone(&mut browser);
}

fn step(browser: &mut Browser) -> String {
    browser
        .texts(".position, .frame pre")
        .join(": ")
        .trim()
        .to_owned()
}

fn steps_with_the_mouse(browser: &mut Browser) {
    let (first, second, last) = (
        "Step 1 of 3: Name?",
        "Step 2 of 3: Name? Sam\nHello. Number?",
        "Step 3 of 3: Hello. Number? 21\nResult: 63",
    );
    assert_eq!(step(browser), last);
    let height = browser.eval("document.body.scrollHeight");
    // First, Back, Next and Last.
    for (button, shown) in [(1, first), (2, first), (3, second), (4, last), (2, second)] {
        browser.click(&format!(".controls label:nth-child({button})"));
        assert_eq!(
            browser.eval("document.body.scrollHeight"),
            height,
            "nothing may move"
        );
        assert_eq!(step(browser), shown);
    }
}

fn steps_with_the_keyboard(browser: &mut Browser) {
    let reached = (0..20).any(|_| {
        browser.press("Tab");
        browser.eval("document.activeElement.type") == "radio"
    });
    assert!(reached, "Tab never reaches the steps");
    for (key, shown) in [("ArrowLeft", "2"), ("ArrowLeft", "1"), ("ArrowRight", "2")] {
        browser.press(key);
        assert_eq!(browser.texts(".position"), [format!("Step {shown} of 3")]);
    }
}

fn follows_the_colour_scheme(browser: &mut Browser) {
    let mut red_of = |scheme, property| {
        browser.prefer_scheme(scheme);
        let red = format!("parseInt(getComputedStyle(document.body).{property}.slice(4))");
        browser.eval(&red).as_u64().unwrap()
    };
    assert!(red_of("light", "backgroundColor") > 200 && red_of("light", "color") < 60);
    assert!(red_of("dark", "backgroundColor") < 60 && red_of("dark", "color") > 200);
}

fn keeps_a_students_text_as_text(browser: &mut Browser, course: &Course) {
    let name = course.awkward();
    course
        .run(name, &["--output", "awkward.html"])
        .assert()
        .code(1);
    browser.open(&course.path("awkward.html"));
    let foreign = "document.querySelectorAll('script, #mine, link, [src]').length";
    assert_eq!(browser.eval(foreign), 0);
    assert_eq!(browser.texts("h1"), [name.replace('\n', " ")]);
    assert!(step(browser).contains("</pre><script>document.title=1</script><b id=mine>&amp;"));

    // The browser's XML parser is a strict one.
    let xml = json!(stdout(course.run(name, &["--format", "junit"]).assert()));
    let parsed = browser.eval(&format!(
        "{{ const xml = new DOMParser().parseFromString({xml}, 'text/xml');
            ['parsererror', 'testcase', 'failure'].map(tag => xml.querySelectorAll(tag).length) }}"
    ));
    assert_eq!(parsed, json!([0, 3, 3]));
}

fn fits_a_real_game_on_a_phone(browser: &mut Browser) {
    let course = Course::of_game();
    course
        .run("wrong", &["--output", "game.html"])
        .assert()
        .code(1);
    browser.resize(320, 640);
    browser.open(&course.path("game.html"));
    let before = browser.texts(".position");
    assert_eq!(before.len(), 2);
    assert!(!browser.scrolls_sideways());
    assert_eq!(browser.cut_off("pre"), 0);
    browser.click(".controls label:first-child");
    let after = browser.texts(".position");
    assert!(
        after[0].starts_with("Step 1 of") && before[0] != after[0],
        "{after:?}"
    );
    assert_eq!(before[1..], after[1..], "each finding steps on its own");
}
