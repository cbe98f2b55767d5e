//! The correct examples earn full marks however they are handed in.

use super::kit::{Files, assert_only, assert_says, lone_file};
use crate::support::{Graded, grade};

const HEADER: &str = "ConnectNGame.h";
const UNIT: &str = "ConnectNGame.cpp";

fn grade_zip(files: &Files, suite: &str) -> Graded {
    let (_folder, zip) = lone_file("hw2.zip", files.zipped());
    grade(&zip, suite, &[])
}

#[track_caller]
fn assert_full_marks(graded: &Graded, points: f64) {
    assert_eq!(
        (graded.exit, graded.score()),
        (0, points),
        "{}",
        graded.messages()
    );
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}

#[test]
fn a_visual_studio_project_earns_all_of_connect_n() {
    let code = Files::example("connectn")
        .edit(
            "main.cpp",
            "#include <cstdlib>\n#include <ctime>",
            "#include \"stdafx.h\"\n#include <conio.h>",
        )
        .edit("main.cpp", "int main()", "void main()")
        .edit(
            "main.cpp",
            "return 0;",
            "std::numeric_limits<int>::max(); system(\"pause\"); _getch();",
        )
        .edit(UNIT, "#include <string>", "#include <Windows.h>")
        .edit(
            UNIT,
            "int col = rand() % cols;",
            "Sleep(1000); int col = rand() % cols;",
        )
        .edit(UNIT, "\"ConnectNGame.h\"", "\"connectngame.H\"")
        .edit(HEADER, "void Play();", "int ConnectNGame::Play();")
        .edit(
            UNIT,
            "void ConnectNGame::Play() {",
            "int ConnectNGame::Play() {",
        )
        .edit(UNIT, "return;", "break;")
        .edit_all("CheckRowWin", "checkRowWin")
        .edit_all("\n", "\r\n");
    let latin1 = [b"// Andr\xe9\r\n", code.text(UNIT).as_bytes()].concat();
    let (header, main) = (
        utf16(&code.text(HEADER)),
        format!("\u{feff}{}", code.text("main.cpp")),
    );
    let project = code
        .with(UNIT, latin1)
        .with(HEADER, header)
        .without("main.cpp")
        .with("Main.cpp", main)
        .with("Attempt1.cpp", "int main( {")
        .with("Debug/hw2.exe", "MZ")
        .with("Debug/Main.obj", [0x64, 0x86])
        .with(".vs/hw2/Main.cpp", "not code")
        .inside("hw2\\hw2");
    let graded = grade_zip(&project, "connectn");
    assert_full_marks(&graded, 50.0);
    assert_says(
        &graded.messages(),
        &[
            "Windows.h",
            "<limits>",
            "UTF-16",
            "Attempt1.cpp",
            "without `return`",
            "-fpermissive",
        ],
    );
}

#[test]
fn an_xcode_project_in_a_zip_in_a_zip_earns_all_of_othello() {
    let project = Files::example("othello")
        .rename("Player.hpp", "player.h")
        .edit(
            "Othello.cpp",
            "#include <vector>",
            "#include <vector>\n#include \"Player.cpp\"",
        )
        .edit_all("playGame", "playgame")
        .rename("main.cpp", "game.cpp")
        .with(
            "main.cpp",
            "#include <iostream>\nint main() { std::cout << \"Hello, World!\\n\"; }",
        )
        .with("Screen Shot.png", "")
        .with("build/Othello.o", [0xcf, 0xfa, 0xed, 0xfe])
        .inside("Othello")
        .with("__MACOSX/Othello/._Othello.cpp", [0, 5, 22, 7]);
    let graded = grade_zip(
        &Files::default().with("inner.zip", project.zipped()),
        "othello",
    );
    assert_full_marks(&graded, 100.0);
    assert_says(&graded.messages(), &["game.cpp` was used", "player.h"]);
}

#[test]
fn a_program_in_one_file_is_played_and_loses_only_the_header() {
    let whole = Files::example("connectn").joined(&[HEADER, UNIT, "main.cpp"], "hw2.cpp");
    let graded = whole.grade_briefly();
    assert_only(&graded, &["header"], &[]);
    assert_eq!(graded.score(), 47.0);
}

#[test]
fn an_all_public_class_loses_only_the_header() {
    let files = Files::example("connectn").edit(HEADER, "private:", "");
    assert_only(&files.grade_briefly(), &["header"], &[]);
}
