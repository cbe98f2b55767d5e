//! The index and the review page, in a real browser.

use super::course::{BROKEN, Course, RIGHT};
use crate::browser::Browser;

/// One white pixel.
const GIF: &[u8] =
    b"GIF89a\x01\0\x01\0\x80\0\0\xff\xff\xff\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";

#[test]
fn the_index_sorts_groups_and_leads_to_the_review_page() {
    let course = Course::of_three().with_review();
    let comment = "// </pre><script>document.title = 'run'</script>";
    course.write(
        "export/di #1/main.cpp",
        format!("{comment}\n{}", RIGHT.replace("a + b", "a * b")),
    );
    course.write("export/di #1/shot #1.gif", GIF);
    course.write("export/ed.cpp", BROKEN);
    course.write(
        "marks.csv",
        "student,item,points\nada,style,2\nbo,style,1.5\ncy,style,1.25\ned,style,0\n",
    );
    course.grade(&["--marks", "marks.csv"]).code(4);
    assert!(
        course
            .read("out/index.html")
            .contains("for a person to decide")
    );
    let theirs = course.read("out/students/bo/report.html");
    assert!(
        theirs.contains("<h1>bo</h1>")
            && theirs.contains("grader replay submission --suite ./suite --case negative")
    );
    assert!(theirs.contains("badge marked") && !theirs.contains("students/bo"));
    let Some(mut browser) = Browser::start() else {
        return;
    };
    browser.open(&course.path("out/index.html"));
    let (names, total) = (
        "#students td:first-child",
        "#students th:nth-child(4) button",
    );
    assert_eq!(browser.texts(names), ["ada", "bo", "cy", "di #1", "ed"]);
    browser.click(total);
    assert_eq!(browser.texts(names), ["di #1", "ed", "cy", "bo", "ada"]);
    browser.press("Enter");
    assert_eq!(browser.texts(names), ["ada", "bo", "cy", "ed", "di #1"]);
    assert_eq!(browser.texts(".histogram .count").concat(), "10000020001");
    assert_eq!(browser.texts("#identical li"), ["bo · cy"]);
    assert_eq!(
        browser.texts(".group .members"),
        ["ada · bo · cy · di #1 · ed", "bo · cy"]
    );
    assert_eq!(browser.texts("#queue td:first-child"), ["di #1"]);
    browser.click(".example summary");
    assert_eq!(browser.texts(".example mark"), ["3", "11"]);
    browser.click(".filters input");
    browser.type_text("D");
    assert_eq!(browser.texts(names), ["ada", "ed", "di #1"]);
    browser.press("Tab");
    browser.type_text("Aw");
    assert_eq!(browser.texts(names), ["di #1"]);
    browser.resize(380, 700);
    browser.use_media("print");
    assert_eq!(browser.cut_off(".scrolls"), 0);
    browser.use_media("screen");
    assert!(!browser.scrolls_sideways());

    let link = browser.eval("document.querySelector('#queue a').getAttribute('href')");
    browser.open(&course.path("out").join(link.as_str().unwrap()));
    assert_eq!(browser.eval("document.title"), "Review: di #1");
    assert!(browser.texts(".source")[0].starts_with(comment));
    assert!(browser.texts(".frame")[0].contains("2 3"));
    assert_eq!(
        browser.eval("document.querySelector('.screenshot img').naturalWidth"),
        1
    );
    assert!(!browser.scrolls_sideways());
}
