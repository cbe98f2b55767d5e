//! Code from other compilers builds, with a note. Code that builds nowhere does not.

use super::kit::{Files, OK, OK_SUITE, assert_says, noted_at, run, stable_report, suite};

fn program(text: &str) -> Files {
    Files::of(&[("main.cpp", text)])
}

#[test]
fn a_windows_console_program_runs() {
    let notes = program(
        r#"#include "stdafx.h"
#include <Windows.h>
#include <conio.h>
#include <tchar.h>
void _tmain(int argc, _TCHAR *argv[]) {
    HANDLE console = GetStdHandle(STD_OUTPUT_HANDLE);
    SetConsoleTitle(TEXT("game"));
    SetConsoleTextAttribute(console, FOREGROUND_RED | FOREGROUND_INTENSITY);
    COORD corner = {0, 0};
    SetConsoleCursorPosition(console, corner);
    system("cls");
    Sleep(60000);
    while (!_kbhit()) {}
    while (_kbhit()) {}
    _getch();
    clrscr();
    char word[8], copy[8]; int number;
    scanf_s("%7s %c", word, (unsigned)_countof(word), &copy[0], 1);
    number = atoi(word);
    if (number != 7 || copy[0] != 'x') return;
    strcpy_s(copy, "ok");
    sprintf_s(word, "%s", copy);
    printf_s("%s\n", word);
    system("pause");
}"#,
    )
    .assert_works();
    assert_says(
        &notes,
        &[
            "`stdafx.h`",
            "`Windows.h`",
            "`conio.h`",
            "`void main`",
            "pause with `_getch()`",
        ],
    );
}

#[test]
fn a_key_that_is_used_is_read_from_the_line() {
    let text =
        "#include <conio.h>\nint main() { int key = _getch(); if (key == '7') puts(\"ok\"); }";
    program(text).assert_works();
}

#[test]
fn a_scanf_with_no_variable_skips_a_character() {
    // The call before it leaves a null pointer where `scanf` looks for its variable.
    let text = r#"#include <cstdio>
void clear(int, char *) {}
int main() { clear(0, 0); scanf("%c"); if (getchar() == ' ') puts("ok"); }"#;
    assert_says(&program(text).assert_works(), &["no variable to read into"]);
}

#[test]
fn missing_standard_headers_are_added_and_named() {
    let graded = program(
        "int main() {\n getchar();\n srand(time(0));\n __int64 most = std::numeric_limits<int>::max();\n\
         if (most == INT_MAX && toupper('a') == 'A' && strlen(\"ok\") == 2) puts(\"ok\");\n}",
    )
    .grade_by(OK_SUITE);
    assert_eq!(graded.exit, 0, "{}", graded.report);
    assert_says(
        &graded.messages(),
        &[
            "<cstdio>",
            "<cstdlib>",
            "<climits>",
            "<cctype>",
            "<cstring>",
            "`__int64`",
        ],
    );
    assert_eq!(noted_at(&graded, "<ctime>"), ["main.cpp:3"]);
    assert_eq!(noted_at(&graded, "<limits>"), ["main.cpp:4"]);
}

#[test]
fn a_type_that_is_declared_but_not_defined_gets_its_header() {
    let text = "#include <cstdio>\n#include <iosfwd>\nstruct Player { std::string name; };\nint main() { getchar(); puts(Player{\"ok\"}.name.c_str()); }";
    assert_says(&program(text).assert_works(), &["<string>"]);
}

#[test]
fn a_flood_of_warnings_is_no_error() {
    let warnings =
        "#warning this line is here only to make the compiler talk at some length\n".repeat(4000);
    program(&format!("{warnings}{OK}")).assert_works();
}

#[test]
fn names_that_this_system_has_taken_are_the_students() {
    let notes = program(
        "#include <cstdio>\n#include <cstddef>\n#include <cstring>\n#include <math.h>\n#include <unistd.h>\n\
         using namespace std;\ntypedef unsigned char byte;\nint y1 = 2, index = 3, unix = 1;\n\
         struct Line { int y1; };\nvoid pause() { getchar(); }\n\
         int main() {\n pause();\n byte sum = y1 + index + unix;\n Line line; line.y1 = 6;\n if (sum == line.y1) puts(\"ok\");\n}",
    )
    .assert_works();
    assert_says(
        &notes,
        &[
            "`byte` is also",
            "`y1` is also",
            "`index` is also",
            "`pause` is also",
        ],
    );
}

#[test]
fn what_only_visual_studio_allows_is_let_through() {
    let notes = program(
        "#include <CStdio>\n#include <cstdlib>\n\
         struct Spot { int row; };\n\
         struct Game {\n static const int ROWS = 8;\n Spot Game::move() { return Spot{8}; }\n\
         bool check(Spot &spot, const int &rows) { return spot.row == rows; }\n};\n\
         int main() {\n getchar(); // the \\ \n int sum\u{a0}= 0, all[] = {1, 2};\n for each (int one in all) sum += one;\n\
         srand(unsigned int(1)); int column = rand() * 1000 / (RAND_MAX + 1);\n Game game;\n\
         \tif (game.check(game.move(), Game::ROWS) && sum == 3 && column > 1 && !(&sum < 0)) puts(\"ok\");\n}",
    )
    .assert_works();
    assert_says(
        &notes,
        &[
            "`cstdio`",
            "extra qualification",
            "temporary value",
            "`ROWS` is a static",
            "ends in `\\\\`",
            "invisible",
            "for each",
            "RAND_MAX",
            "compared with zero",
        ],
    );
}

#[test]
fn a_missing_return_neither_crashes_nor_changes_what_o0_does() {
    let graded = program(
        "#include <cstdio>\n#include <string>\n\
         int ask(int tries) { if (tries == 0) return getchar(); ask(tries - 1); }\n\
         std::string greet() { puts(\"hello\"); }\n\
         int main() { greet(); if (ask(2) == '7') puts(\"ok\"); }",
    )
    .grade_by(OK_SUITE);
    assert_eq!(graded.exit, 0, "{}", graded.report);
    assert_eq!(
        noted_at(&graded, "without `return`"),
        ["main.cpp:3", "main.cpp:4"]
    );
}

#[test]
fn a_variable_that_is_read_before_it_is_set_gets_a_note() {
    let graded = program(
        "#include <cstdio>\nint main() {\n\
         int typed; scanf(\"%d\", &typed); printf(\"%.0d\", typed - typed);\n\
         int total; total += typed;\n\
         puts(\"ok\"); }",
    )
    .grade_by(OK_SUITE);
    assert_eq!(graded.exit, 0, "{}", graded.report);
    assert_eq!(
        noted_at(&graded, "before it is given a value"),
        ["main.cpp:4"]
    );
}

#[test]
fn another_standard_is_tried() {
    let newer = format!("template <class T> concept Any = true;\n{OK}");
    assert_says(&program(&newer).assert_works(), &["C++20"]);
    let older = format!("void risky() throw(int) {{}}\n{OK}");
    assert_says(&program(&older).assert_works(), &["C++14"]);
}

#[test]
fn a_c_file_is_built_as_c_with_the_maths_library() {
    let text = "#include <stdio.h>\n#include <stdlib.h>\n#include <math.h>\n#include <windows.h>\n#include <conio.h>\n\
                int main(void) { int *new = malloc(4); scanf_s(\"%d\", new); if (sqrt(*new) > 2) puts(\"ok\"); }";
    Files::of(&[("main.c", text)]).assert_works();
}

#[test]
fn a_real_error_scores_nothing_and_is_shown_under_the_students_file_name() {
    let files = Files::of(&[
        (
            "hw 2/-main ü.cpp",
            "#include \"game.h\"\nint main() { srand(1); }",
        ),
        (
            "hw 2/Game.HPP",
            "// fine\r\nint first = 1\r\nint second;\r\n",
        ),
    ]);
    let graded = files.grade("connectn", &[]);
    assert_eq!((graded.exit, graded.score()), (1, 0.0));
    let finding = &graded.item("main")["findings"][0];
    assert_eq!(finding["location"]["file"], "hw 2/Game.HPP");
    assert_says(
        finding["actual"].as_str().unwrap(),
        &["hw 2/Game.HPP:3: error: expected", "int second;"],
    );
    assert!(
        !graded.report.to_string().contains("srand"),
        "{}",
        graded.report
    );
}

#[test]
fn an_error_in_repaired_code_is_told_in_the_students_own_names() {
    let text = "#include <math.h>\nint y1;\nint main() { y1.size(); }\n";
    let said = program(text).grade_briefly().report.to_string();
    assert!(
        said.contains("y1.size();") && !said.contains("y1_yours"),
        "{said}"
    );
}

#[test]
fn c_that_compiles_only_without_a_header_is_built_without_it() {
    let source = "#include <stdio.h>\nint unused(void) { return rand(1, 6); }\nint main(void) { getchar(); puts(\"ok\"); }";
    let notes = Files::of(&[("main.c", source)]).assert_works();
    assert!(!notes.contains("stdlib.h"), "{notes}");
}

#[test]
fn a_header_that_the_grader_added_does_not_reword_an_error() {
    let said = program("int main() { time = 3; }\n")
        .grade_briefly()
        .messages();
    assert!(said.contains("'time' was not declared"), "{said}");
}

#[test]
fn text_in_single_quotes_is_noted() {
    let text = "#include <string>\nint main() { std::string name; name = 'computer'; }\n";
    let said = program(text).grade_briefly().report["notes"].to_string();
    assert!(said.contains("use double quotes"), "{said}");
}

#[test]
fn other_real_faults_are_named() {
    for (text, says) in [
        (
            "struct Game { void play(); };\nint main() { Game().play(); }",
            "`Game::play()` is used but never defined",
        ),
        ("int Main() { return 0; }", "no `main`"),
        ("#include <iostrem>\nint main() {}", "iostrem"),
        ("#include \"Game.h\"\nint main() {}", "Game.h"),
        (
            "#include <windows.h>\nvoid Display() {}\nint main() { Displya(); }",
            "Displya",
        ),
        ("int main() { count++; }", "'count'"),
    ] {
        let graded = program(text).grade_by(OK_SUITE);
        assert_eq!(
            (graded.exit, graded.score()),
            (1, 0.0),
            "{}",
            graded.messages()
        );
        assert_says(&graded.messages(), &[says]);
    }
}

#[test]
fn a_library_that_the_machine_lacks_is_left_to_a_person_unless_the_suite_says_fail() {
    let needs_library = program(&format!("#include <SFML/NotInstalled.hpp>\n{OK}"));
    let needs_windows = program("#include <windows.h>\nint main() { CreateWindowEx(0); }");
    let twin = "#include <string.h>\nint main() { char to[4]; strncpy_s(to, 4, \"ok\", 2); }";
    let needs_twin = Files::of(&[("main.c", twin)]);
    for (files, library) in [
        (&needs_library, "SFML"),
        (&needs_windows, "CreateWindowEx"),
        (&program(twin), "strncpy_s"),
        (&needs_twin, "strncpy_s"),
    ] {
        let graded = files.grade_by(OK_SUITE);
        assert_eq!(graded.exit, 4, "{}", graded.messages());
        assert_says(&graded.messages(), &[library]);
    }
    let strict = format!("{OK_SUITE}rulings: {{ missing_library: fail }}");
    assert_eq!(needs_library.grade_by(&strict).exit, 1);
}

#[test]
fn a_file_outside_the_submission_never_reaches_the_report_even_with_no_sandbox() {
    let outside = Files::of(&[("key.h", "hidden_answer is here\n")]).folder();
    let open_to_all = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(outside.path(), open_to_all).unwrap();
    let path = outside.path().join("key.h").display().to_string();
    let suite = suite(OK_SUITE);
    for line in [
        format!("#include \"{path}\""),
        format!("#include <../../../../../..{path}>"),
        format!("#define PICK(x) x\n#include PICK(\"{path}\")"),
        format!("/\\\n* */ #include \"{path}\""),
        format!("asm(\".include \\\"{path}\\\"\");"),
    ] {
        let submission = program(&format!("{line}\n{OK}")).folder();
        let report =
            stable_report(run(submission.path(), suite.path()).env("GRADER_DISABLE", "landlock"));
        assert_eq!(report["score"], 0.0, "{report}");
        assert!(!report.to_string().contains("hidden_answer"), "{report}");
    }
}
