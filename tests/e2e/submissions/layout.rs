//! Which files make up the program.

use super::kit::{Files, OK, OK_SUITE, assert_says};

const MAIN: &str = "#include \"Game.h\"\nint main() { play(); }";
const HEADER: &str = "#pragma once\n#include <cstdio>\nvoid play();";
const GAME: &str = "#include \"Game.h\"\nvoid play() { getchar(); puts(\"ok\"); }";
const WRONG: &str = "#include \"Game.h\"\nvoid play() { getchar(); puts(\"wrong\"); }";

fn project() -> Files {
    Files::of(&[("main.cpp", MAIN), ("Game.h", HEADER), ("Game.cpp", GAME)])
}

#[test]
fn includes_find_files_under_other_spellings() {
    let notes = project()
        .edit("main.cpp", "Game.h", "..\\Headers\\game.hpp")
        .rename("main.cpp", "src/Main.CPP")
        .rename("Game.h", "headers/Game-1.h")
        .rename("Game.cpp", "src/Game (2).cpp.txt")
        .assert_works();
    assert_says(
        &notes,
        &["includes `game.hpp`, which was taken to mean `headers/Game-1.h`"],
    );
}

#[test]
fn an_included_unit_is_compiled_once() {
    let once = project().edit("main.cpp", "Game.h", "Game.cpp");
    assert_says(&once.assert_works(), &["not compiled alone: `Game.cpp`"]);
    let twice = once.edit(
        "main.cpp",
        "int main() {",
        "void more();\nint main() { more();",
    );
    let twice = twice.with("more.cpp", "#include \"Game.cpp\"\nvoid more() {}");
    assert_says(&twice.assert_works(), &["define the same function"]);
}

#[test]
fn abandoned_files_are_left_out_whether_or_not_they_compile() {
    let notes = project()
        .rename("Game.cpp", "rules.cpp")
        .with("Game_old.cpp", WRONG)
        .with("backup/Game.cpp", WRONG)
        .with("notes.cpp", "this is not C++")
        .assert_works();
    assert_says(
        &notes,
        &["`Game_old.cpp`, `backup/Game.cpp` and `notes.cpp`"],
    );
}

#[test]
fn the_main_that_plays_the_game_is_chosen() {
    let with_template = project()
        .rename("main.cpp", "play.cpp")
        .with("main.cpp", "int main() {}");
    assert_says(&with_template.assert_works(), &["The one in `play.cpp`"]);
    let with_test = project()
        .rename("main.cpp", "driver.cpp")
        .with("a_test.cpp", "#include \"Game.h\"\nint main() {}");
    assert_says(&with_test.assert_works(), &["The one in `driver.cpp`"]);
    let in_class_file = project().with("Game.cpp", format!("{GAME}\nint main() {{}}"));
    assert_says(&in_class_file.assert_works(), &["The one in `main.cpp`"]);
}

#[test]
fn a_project_file_says_which_files_are_meant_and_is_never_run() {
    project()
        .rename("main.cpp", "Source.cpp")
        .with("main.cpp", "#include \"Game.h\"\nint main() {}")
        .with("Game.cpp", WRONG)
        .with("Game2.cpp", GAME)
        .with(
            "hw.vcxproj",
            r#"<ClCompile Include="Source.cpp" /><ClCompile Include="Game2.cpp" />"#,
        )
        .with("Makefile", "all:\n\tfalse\n")
        .assert_works();
}

#[test]
fn a_backup_never_stands_in_for_code_that_does_not_compile() {
    for broken in ["main.cpp", "Game.cpp"] {
        let files = project()
            .edit(broken, "}", "")
            .and(project().inside("old"))
            .with("test.cpp", OK);
        let graded = files.grade_by(OK_SUITE);
        assert_eq!(graded.exit, 1, "{}", graded.messages());
        assert_eq!(
            graded.item("works")["findings"][0]["location"]["file"],
            broken
        );
    }
}

#[test]
fn a_broken_leftover_main_gives_way_to_one_that_builds() {
    let files = project()
        .with("play.cpp", MAIN)
        .edit("main.cpp", "play();", "play(1);");
    assert_says(&files.assert_works(), &["`main.cpp` cannot be built"]);
}
