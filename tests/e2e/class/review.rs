//! `grader review`.

use predicates::str::contains;

use super::course::{Course, RIGHT};
use super::server::{Server, eventually};
use crate::browser::Browser;

fn graded() -> Course {
    let course = Course::of_three().with_review();
    course.write("sheet.csv", "Username,Grade\nada,\nbo,\ncy,\n");
    course.grade(&["--gradebook", "sheet.csv"]).code(4);
    course
}

fn gradebook(course: &Course) -> Vec<String> {
    course.cells("out/gradebook.csv", &["Grade"])
}

/// Presses a key that leads to another screen, and gives that screen's heading.
fn go(browser: &mut Browser, key: &str) -> String {
    browser.until_loaded(|browser| browser.press(key));
    browser.texts("h1").concat()
}

#[test]
fn a_class_is_marked_by_keyboard() {
    let Some(mut browser) = Browser::start() else {
        return;
    };
    let course = graded();
    let server = Server::start(&course, "out");
    browser.resize(1280, 800);
    browser.visit(&server.address);
    assert_eq!(browser.texts("h1"), ["Readable code · ada"]);
    assert_eq!(go(&mut browser, "j"), "Readable code · bo");
    assert_eq!(go(&mut browser, "k"), "Readable code · ada");

    browser.type_text("t7 -4");
    browser.press("Enter");
    browser.wait_for("#ending", "The program quit.");
    assert_eq!(browser.texts("#terminal"), ["7 -4\n3"]);
    browser.press("Escape");

    browser.type_text("9");
    browser.press("Enter");
    browser.wait_for("#error", "9 is above the maximum of 2");
    browser.press("Escape");
    browser.type_text("1.5cClear; -1 for <b>, \"x\".");
    browser.wait_for(
        ".effect",
        "replaces the item's score; the grader gave 0. Total: 10 → 11.5 / 12",
    );
    assert_eq!(go(&mut browser, "Enter"), "Readable code · bo");
    assert_eq!(gradebook(&course), ["11.5", "", ""]);

    browser.type_text("ra");
    assert_eq!(go(&mut browser, "Enter"), "Looks good · ada");
    assert_eq!(gradebook(&course), ["11.5", "7.5", "7.5"]);
    browser.until_loaded(|browser| drop(browser.eval("location.reload()")));
    browser.wait_for("#progress", "3 of 3 reviews marked · 0 of 3 optional");
    assert_eq!(go(&mut browser, "u"), "Readable code · bo");
    assert_eq!(gradebook(&course), ["11.5", "", ""]);
    assert_eq!(go(&mut browser, "f"), "Readable code · cy");

    drop(server);
    let server = Server::start(&course, "out");
    browser.visit(&server.address);
    assert_eq!(browser.texts("h1"), ["Readable code · cy"]);
    go(&mut browser, "n");
    assert_eq!(gradebook(&course), ["11.5", "8", "6"]);
    let feedback = String::from_utf8(course.feedback_file("ada.html")).unwrap();
    assert!(
        feedback.contains("Clear; -1 for &lt;b&gt;, &quot;x&quot;.")
            && feedback.contains("11.5 / 12")
    );
    assert!(
        !course
            .read("out/index.html")
            .contains("for a person to decide")
    );
    let row = &course.rows("out/marks.csv")[0];
    assert!(
        row["marked_by"] == "A Marker" && row["marked_at"].ends_with('Z'),
        "{row:?}"
    );

    browser.click(".side summary");
    browser.until_loaded(|browser| browser.click(".side details a"));
    browser.type_text("3");
    go(&mut browser, "Enter");
    assert_eq!(gradebook(&course), ["11.5", "11", "9"]);

    browser.type_text("/CY");
    assert_eq!(go(&mut browser, "Enter"), "Adds two numbers · cy");
    browser.until_loaded(|browser| browser.click("#rubric a[href$=adjustment]"));
    browser.type_text("-2");
    browser.wait_for(".effect", "Total: 9 → 7 / 12");
    go(&mut browser, "Enter");
    assert_eq!(gradebook(&course), ["11.5", "11", "7"]);
    browser.resize(360, 700);
    assert!(!browser.scrolls_sideways());
    go(&mut browser, "x");
    assert_eq!(gradebook(&course), ["11.5", "11", "9"]);
}

#[test]
fn only_the_tokens_holder_gets_in_and_no_students_file_is_a_page() {
    let course = Course::new().with_review();
    let script = "<script>document.title = 'run'</script>";
    course.write(
        "export/ada/main.cpp",
        format!("// {script}\n{}", RIGHT.replace("%d\\n", script)),
    );
    course.write("export/ada/shot.png", script);
    course.write("export/bo.html.pdf", script);
    course.write("outside.csv", "not a result");
    course.grade(&[]).code(4);
    std::os::unix::fs::symlink(course.path("outside.csv"), course.path("out/link.csv")).unwrap();
    let server = Server::start(&course, "out");
    let (host, root) = server.parts();
    let mark = server.draft("ada", "style", "2", "");
    for head in [
        format!("POST /mark HTTP/1.0\r\nHost: {host}"),
        format!("POST /{}/mark HTTP/1.0\r\nHost: {host}", "0".repeat(32)),
        format!("POST {root}mark HTTP/1.0\r\nHost: example.edu"),
        format!("POST {root}mark HTTP/1.0\r\nHost: {host}\r\nOrigin: http://example.edu"),
    ] {
        assert!(
            server.send(&head, &mark).starts_with("HTTP/1.0 403"),
            "{head}"
        );
    }
    assert!(!course.path("out/marks.csv").exists());
    for path in [
        "../outside.csv",
        "students/ada/source/%2E%2E/../../../outside.csv",
        "link.csv",
        "grader-state/class.json",
    ] {
        assert!(
            server.request("GET", path, "").starts_with("HTTP/1.0 404"),
            "{path}"
        );
    }
    for (path, kind) in [
        ("ada/source/shot.png", "image/png"),
        ("bo.html/source/bo.html.pdf", "application/octet-stream"),
    ] {
        let reply = server.request("GET", &format!("students/{path}"), "");
        assert!(
            [kind, "nosniff", "sandbox"]
                .iter()
                .all(|part| reply.contains(part)),
            "{reply}"
        );
    }
    assert!(!server.request("GET", "?student=ada", "").contains(script));
    let trial = server.post("start", r#"{"student": "ada", "case": ""}"#)["trial"].clone();
    let shown = server.post("type", &format!(r#"{{"trial": {trial}, "line": "1 2"}}"#));
    assert!(
        shown["screen"].as_str().unwrap().contains("&lt;script&gt;"),
        "{shown}"
    );
    assert!(
        server
            .request("POST", "mark", "{")
            .contains("cannot read the request")
    );
}

#[test]
fn two_tabs_and_a_spreadsheet_lose_nothing() {
    let course = graded();
    course.write(
        "out/marks.csv",
        "Week 2;;;\r\nName;Item;Score;Checked\r\nada;polish;1,5;twice\r\n",
    );
    let server = Server::start(&course, "out");
    let other_tab = server.draft("ada", "style", "1", "");
    let first = server.mark("ada", "style", "2", "5");
    assert_eq!(server.post("mark", &other_tab)["is_outdated"], true);
    assert_eq!(gradebook(&course), ["13.5", "", ""]);

    let in_spreadsheet = course.read("out/marks.csv");
    assert!(
        in_spreadsheet.contains("Week 2") && in_spreadsheet.contains("twice"),
        "{in_spreadsheet}"
    );
    server.mark("bo", "style", "1", "");
    course.write("out/marks.csv", in_spreadsheet + "cy,style,0\n");
    eventually(|| gradebook(&course) == ["13.5", "7", "6"]);

    // A row that is taken out of the current file is meant to go.
    let kept = course.read("out/marks.csv");
    course.write(
        "out/marks.csv",
        kept.lines()
            .filter(|line| !line.starts_with("bo,"))
            .collect::<Vec<_>>()
            .join("\n"),
    );
    eventually(|| gradebook(&course) == ["13.5", "", "6"]);

    server.mark("ada", "style", "0", "");
    assert!(
        server
            .request("POST", "undo", &first["change"].to_string())
            .contains("has changed since")
    );
    course.write(
        "out/marks.csv",
        course.read("out/marks.csv") + "bo,style,7\n",
    );
    assert!(
        server
            .request("GET", "", "")
            .contains("7 is above the maximum")
    );
    std::fs::remove_file(course.path("out/marks.csv")).unwrap();
    eventually(|| gradebook(&course) == ["", "", ""]);
}

#[test]
fn marks_made_during_a_run_are_kept_and_overrule_the_files_that_it_was_given() {
    let course = graded();
    course.write("given.csv", "student,item,points\nada,style,1\n");
    let flags = ["--gradebook", "sheet.csv", "--marks", "given.csv"];
    let server = Server::start(&course, "out");
    course.grade(&flags).code(4);
    server.mark("ada", "style", "2", "");

    // As a run holds it.
    let lock = std::fs::File::create(course.path("out/grader-state/lock")).unwrap();
    lock.lock().unwrap();
    server.mark("bo", "style", "2", "");
    assert!(server.request("GET", "", "").contains("has not finished"));
    assert_eq!(gradebook(&course), ["12", "", ""]);
    drop(lock);
    eventually(|| gradebook(&course) == ["12", "8", ""]);

    course.write("export/bo.cpp", RIGHT);
    let outdated = server.draft("bo", "style", "0", "");
    course
        .grade(&flags)
        .code(4)
        .stderr(contains("the submission of bo has changed"));
    assert_eq!(server.post("mark", &outdated)["is_outdated"], true);
    assert_eq!(gradebook(&course), ["12", "", ""]);
}

#[test]
fn a_folder_with_no_results_is_refused() {
    let course = Course::empty();
    let told = course.grader().args(["review", "."]).assert();
    told.code(2).stderr(contains("holds no results"));
}
