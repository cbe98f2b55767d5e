use super::{SUITE, Sums, findings, stops_short};

const FAULTY_LINE: &str = "i < last";
const MENDED_LINE: &str = "i <= last";

#[test]
fn the_suite_says_how_much_a_student_sees() {
    for (settings, [function, line, edit]) in [
        ("hints: none", [false, false, false]),
        ("hints: function", [true, false, false]),
        ("", [true, true, false]),
        ("hints: edit", [true, true, true]),
    ] {
        let sums = Sums::new(settings);
        sums.write("sum.c", &stops_short());
        for format in ["terminal", "json"] {
            let shown = sums.output(&format!("run sum.c --format {format}"));
            let seen = ["sum_to", FAULTY_LINE, MENDED_LINE].map(|it| shown.contains(it));
            assert_eq!(seen, [function, line, edit], "{settings}: {shown}");
        }
    }
}

#[test]
fn source_stays_text_and_annotations_land_on_the_line() {
    let sums = Sums::new("");
    let comment = "sum += i; // <script>\x1b[2J ##[error]";
    sums.write("sum.c", &stops_short().replace("sum += i;", comment));
    let page = sums.output("run sum.c --format html");
    assert!(page.contains("// &lt;script&gt;"), "{page}");
    let log = sums.output("run sum.c --format github");
    assert!(log.contains("file=sum.c,line=4"), "{log}");
    assert!(
        !log.contains("\x1b[2J") && !log.contains("##[error]"),
        "{log}"
    );
}

#[test]
fn a_hidden_case_points_nowhere_for_a_student() {
    let sums = Sums::with_suite(&SUITE.replace("[100]", "[100], hidden: true"));
    let only_large = super::SUM_IN_C.replace("return sum;", "return last > 50 ? -sum : sum;");
    let report = sums.report("sum.c", &only_large);
    assert_eq!(findings(&report).len(), 1);
    assert!(!report.to_string().contains("sum_to"), "{report}");
}

#[test]
fn a_marker_sees_the_edit_that_a_student_does_not() {
    let sums = Sums::new("hints: function");
    sums.write("export/ada/sum.c", &stops_short());
    sums.output("class export --out out");
    let escaped = |line: &str| line.replace('<', "&lt;");
    let overview = sums.read("out/index.html");
    assert!(overview.contains(&escaped(MENDED_LINE)), "{overview}");
    for name in ["report.html", "report.txt"] {
        let own = sums.read(&format!("out/students/ada/{name}"));
        assert!(own.contains("sum_to"), "{own}");
        assert!(!own.contains("= last"), "{own}");
    }
}
