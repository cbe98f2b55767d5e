//! Ordinary hand-ins that must not score 0, and broken programs that must not pass.

use super::kit::{Files, OK_SUITE, assert_says, lone_file, suite};
use crate::support::{Graded, grade, in_project};

const PYTHON: &str = "input()\nprint('ok')\n";

fn in_python() -> String {
    format!("{OK_SUITE}languages: [python]")
}

#[track_caller]
fn assert_exit(graded: &Graded, exit: i32, phrases: &[&str]) {
    assert_eq!(graded.exit, exit, "{}", graded.report);
    assert_says(&graded.report.to_string(), phrases);
}

#[test]
fn an_exception_fails_a_dialogue_and_shows_its_line() {
    let late = Files::of(&[("hw/game.py", "input()\nprint('ok')\nprint(totl)\n")]);
    let graded = late.grade_by(&in_python());
    assert_exit(
        &graded,
        1,
        &["NameError, at line 3 of game.py", "'totl' is not defined"],
    );
    let location = &graded.item("works")["findings"][0]["location"];
    assert_eq!(
        *location,
        serde_json::json!({ "file": "hw/game.py", "line": 3 })
    );

    let quoted = Files::of(&[("main.py", "print('ok' if input() > 1 else 'no')\n")]);
    assert_exit(
        &quoted.grade_by(&format!("{OK_SUITE}run: python3 main.py")),
        1,
        &["TypeError"],
    );
}

#[test]
fn a_crash_behind_a_two_part_command_fails() {
    let crashing = Files::of(&[("game.sh", "read line; echo ok; kill -SEGV $$")]);
    for rest in ["exit $?", "true"] {
        let graded = crashing.grade_by(&format!("{OK_SUITE}run: cd . && sh game.sh; {rest}"));
        assert_exit(&graded, 1, &["segmentation fault"]);
    }
}

#[test]
fn an_output_file_that_was_handed_in_is_withheld() {
    for recipe in ["", "run: python3 main.py"] {
        let course = suite(&format!(
            "reference: solution.py\n{recipe}\nrubric: [{{ id: works, points: 1 }}]\n\
             cases: [{{ name: writes, item: works, expect_files: [out.txt] }}]"
        ));
        let appending = "open('out.txt', 'a').write('9')\n";
        crate::support::write(course.path(), "solution.py", appending);
        for (program, exit) in [(appending, 0), ("pass\n", 1)] {
            let hand_in = Files::of(&[("main.py", program), ("out.txt", "9")]).folder();
            assert_exit(
                &grade(hand_in.path(), course.path().to_str().unwrap(), &[]),
                exit,
                &[],
            );
        }
    }
}

#[test]
fn c_gets_its_own_data_file_and_the_stack_that_the_suite_allows() {
    let program = r#"#include <stdio.h>
        long depth(long n) { return n ? 1 + depth(n - 1) : 0; }
        int main(void) {
            char word[9];
            getchar();
            if (depth(600000) && fgets(word, 9, fopen("data/word.txt", "r"))) puts(word);
        }"#;
    let files = Files::of(&[("hw/src/main.c", program), ("hw/data/word.txt", "ok")]);
    assert_exit(
        &files.grade_by(&format!("{OK_SUITE}limits: {{ stack_mb: 64 }}")),
        0,
        &[],
    );
    assert_exit(&files.grade_by(OK_SUITE), 1, &["segmentation fault"]);
}

#[test]
fn a_file_with_no_name_before_its_extension_is_the_program() {
    let suite = format!("{OK_SUITE}languages: [cpp, python, java]");
    let native = "#include <stdio.h>\nint main() { getchar(); puts(\"ok\"); }";
    let java = "class A { public static void main(String[] a) throws Exception {\n\
        System.in.read(); System.out.println(\"ok\"); } }";
    let python = "input()\nprint('ok')";
    for file in [
        (".cpp", native),
        (".c", native),
        (".py", python),
        (".java", java),
    ] {
        assert_exit(&Files::of(&[file]).grade_by(&suite), 0, &[]);
    }
}

#[test]
fn java_is_built_whatever_its_package_class_and_folders() {
    let main = "package edu.hw1;\npublic class Game { public static void main(String[] a) throws Exception {\n\
        System.in.read(); System.out.println(Words.GOOD); } }";
    let files = Files::of(&[
        ("hw/src/edu/hw1/Game-1.java", main),
        (
            "hw/src/edu/hw1/Words.java",
            "package edu.hw1; class Words { static String GOOD = \"ok\"; }",
        ),
        ("hw/src/module-info.java", "module hw {}"),
        ("hw/src/Unfinished.java", "class {"),
    ]);
    let graded = files.grade_by(&format!("{OK_SUITE}build: javac *.java\nrun: java Main"));
    assert_exit(&graded, 0, &["`hw/src/edu/hw1/Game-1.java` was used"]);
}

#[test]
fn of_several_java_mains_the_one_that_run_names_is_started() {
    let class = |name: &str, says: &str| {
        format!(
            "package hw;\npublic class {name} {{ public static void main(String[] a) throws Exception {{\n\
            System.in.read(); System.out.println(\"{says}\"); }} }}"
        )
    };
    let (main, play) = (class("Main", "a demonstration"), class("Play", "ok"));
    let files = Files::of(&[("Main.java", &main), ("Play.java", &play)]);
    let graded = files.grade_by(&format!(
        "{OK_SUITE}build: javac -d . *.java\nrun: java hw.Play"
    ));
    assert_exit(&graded, 0, &[]);
    assert!(!graded.report.to_string().contains("was used"));
}

#[test]
fn a_java_class_that_run_names_is_compiled_without_a_build_line() {
    let class = |name: &str, says: &str| {
        format!(
            "class {name} {{ public static void main(String[] a) throws Exception {{\n\
            System.in.read(); System.out.println(\"{says}\"); }} }}"
        )
    };
    let (main, play) = (class("Main", "a demonstration"), class("Play", "ok"));
    let files = Files::of(&[("Main.java", &main), ("Play.java", &play)]);
    assert_exit(
        &files.grade_by(&format!("{OK_SUITE}run: java Play")),
        0,
        &[],
    );
}

#[test]
fn a_python_package_that_run_names_stays_a_folder() {
    let files = Files::of(&[
        (
            "hw/game/__main__.py",
            "from game import words\ninput()\nprint(words.GOOD)",
        ),
        ("hw/game/words.py", "GOOD = 'ok'"),
    ]);
    assert_exit(
        &files.grade_by(&format!("{OK_SUITE}run: python3 -m game")),
        0,
        &[],
    );
}

#[test]
fn a_compiled_java_helper_is_the_courses_to_provide() {
    let course = suite(&format!("{OK_SUITE}languages: [java]\nprovide: [In.class]"));
    let helper = "class In { static String word() { return \"ok\"; } }";
    let helper = crate::support::write(course.path(), "In.java", helper);
    assert_cmd::Command::new("javac")
        .arg(helper)
        .assert()
        .success();
    let main = "class Main { public static void main(String[] a) throws Exception {\n\
        System.in.read(); System.out.println(In.word()); } }";
    let files = Files::of(&[("Main.java", main), ("In.class", "compiled")]);
    let unprovided = files.grade_by(&format!("{OK_SUITE}languages: [java]"));
    assert_exit(&unprovided, 4, &["needs the class `In`"]);
    let provided = grade(files.folder().path(), course.path().to_str().unwrap(), &[]);
    assert_exit(&provided, 0, &[]);
}

#[test]
fn a_curly_apostrophe_and_the_interpreters_own_warning_cost_nothing() {
    let course = "languages: [python]\nrubric: [{ id: works, points: 1 }]\n\
        cases: [{ name: young, item: works, steps: [{ send: 12, says: can’t vote }] }]";
    let files = Files::of(&[(
        "vote.py",
        "input()\nif 1 is 1: print(\"You can't vote.\")\n",
    )]);
    assert_exit(&files.grade_by(course), 0, &[]);
    let wrong = files.edit("vote.py", "can't", "can").grade_by(course);
    assert_eq!(wrong.exit, 1);
    assert!(!wrong.report.to_string().contains("SyntaxWarning"));
}

#[test]
fn other_archives_are_opened_alone_or_inside_a_folder() {
    let course = suite(&in_python());
    let course = course.path().to_str().unwrap();
    let sample = |name| in_project(&format!("tests/e2e/submissions/archives/{name}"));
    for name in ["hw.tar.gz", "hw.tar.xz", "hw.7z", "deflate64.zip"] {
        assert_exit(&grade(&sample(name), course, &[]), 0, &[]);
        let whole = std::fs::read(sample(name)).unwrap();
        let (_folder, cut) = lone_file(name, &whole[..whole.len() - 30]);
        assert_exit(&grade(&cut, course, &[]), 4, &["damaged"]);
    }
    let packed = std::fs::read(sample("hw.7z")).unwrap();
    assert_exit(
        &Files::default()
            .with("hw.7z", packed)
            .grade_by(&in_python()),
        0,
        &[],
    );
    assert_exit(
        &grade(&sample("locked.7z"), course, &[]),
        4,
        &["The archive is"],
    );
}

#[test]
fn what_may_hold_work_is_left_to_a_person() {
    let course = suite(OK_SUITE);
    for name in ["main.txt", "essay.docx", "link.html", "main.py"] {
        let (folder, path) = lone_file(name, PYTHON);
        for hand_in in [folder.path(), &path] {
            let graded = grade(hand_in, course.path().to_str().unwrap(), &[]);
            assert_exit(&graded, 4, &["no C++ source code", name]);
        }
    }
    let text = Files::of(&[("main.txt", PYTHON)]);
    assert_exit(
        &text.grade_by(&format!("{OK_SUITE}run: python3 main.py")),
        4,
        &["main.txt"],
    );
}

#[test]
fn a_git_folder_counts_towards_no_limit() {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default();
    for object in 0..50_001 {
        zip.add_directory(format!(".git/{object}"), options)
            .unwrap();
    }
    zip.start_file("main.py", options).unwrap();
    std::io::Write::write_all(&mut zip, PYTHON.as_bytes()).unwrap();
    let (_folder, path) = lone_file("hw.zip", zip.finish().unwrap().get_ref());
    assert_exit(
        &grade(&path, suite(&in_python()).path().to_str().unwrap(), &[]),
        0,
        &[],
    );
}

#[test]
fn another_program_is_graded_when_the_likeliest_earns_nothing() {
    let other_week =
        "#include <stdio.h>\nint main(void) { getchar(); puts(\"Hello, this is last week's\"); }";
    let course = format!("{OK_SUITE}languages: [c, python]");
    let files = Files::of(&[("main.c", other_week), ("lab2.py", PYTHON)]);
    assert_exit(
        &files.grade_by(&course),
        0,
        &["`main.c` earned nothing", "`lab2.py` was graded"],
    );
    assert_exit(
        &files.rename("lab2.py", "backup.py").grade_by(&course),
        1,
        &[],
    );
}

#[test]
fn a_module_with_a_test_of_its_own_stays_for_the_program_that_is_tried_next() {
    let module =
        "WORD = 'ok'\nif __name__ == '__main__':\n    input()\n    print('The word is set')\n";
    let program = "if __name__ == '__main__':\n    input()\n    print(__import__('main').WORD)\n";
    let files = Files::of(&[("main.py", module), ("lab2.py", program)]);
    assert_exit(&files.grade_by(&in_python()), 0, &["`lab2.py` was graded"]);
}

#[test]
fn a_provided_file_replaces_the_students_copy() {
    let course = suite(&format!(
        "{OK_SUITE}provide: [course/word.h, course/word.c]"
    ));
    crate::support::write(course.path(), "course/word.h", "const char *word(void);");
    crate::support::write(
        course.path(),
        "course/word.c",
        "const char *word(void) { return \"ok\"; }",
    );
    let main =
        "#include <stdio.h>\n#include \"word.h\"\nint main(void) { getchar(); puts(word()); }";
    let hand_in = Files::of(&[
        ("hw/main.c", main),
        ("hw/Word.c", "#error the student's copy"),
    ])
    .folder();
    assert_exit(
        &grade(hand_in.path(), course.path().to_str().unwrap(), &[]),
        0,
        &[],
    );
}
