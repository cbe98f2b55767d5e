//! The built-in `source:` cases, on skeletons that compile quickly and play nothing.

use predicates::str::contains;

use super::kit::{Files, assert_only, assert_says, noted_at, run, suite};
use crate::support::{Graded, in_project};

const HEADER: &str = "ConnectNGame.h";
const UNIT: &str = "ConnectNGame.cpp";

fn connectn() -> Files {
    Files::of(&[
        (
            "main.cpp",
            "#include \"ConnectNGame.h\"\nint main() { ConnectNGame game(3); game.Play(); }\n",
        ),
        (
            HEADER,
            "#pragma once
struct Position { int row, col; };
class ConnectNGame {
public:
    static const int MOST = 5;
    explicit ConnectNGame(int n = 4);
    ~ConnectNGame();
    void Play();
private:
    char **board;
    void DisplayGameBoard() const;
    Position PlayerMove(), ComputerMove();
    bool CheckRowWin(const Position &);
    bool CheckColumnWin(Position at);
    bool CheckRightDiagonalWin(Position at);
    bool CheckLeftDiagonalWin(Position at);
    bool CheckTie(Position at);
};
",
        ),
        (
            UNIT,
            "#include \"ConnectNGame.h\"
ConnectNGame::ConnectNGame(int n) { board = new char *[1]; board[0] = new char[n]; }
ConnectNGame::~ConnectNGame() { delete[] board[0]; delete[] board; }
void ConnectNGame::DisplayGameBoard() const { int own[2][2]; own[0][1] = **board; }
Position ConnectNGame::PlayerMove() { *(*board + 1) = '\\n'; return {}; }
Position ConnectNGame::ComputerMove() { return {}; } // board[0][0]
bool ConnectNGame::CheckRowWin(const Position &) { return false; }
bool ConnectNGame::CheckColumnWin(Position) { return false; }
bool ConnectNGame::CheckRightDiagonalWin(Position) { return false; }
bool ConnectNGame::CheckLeftDiagonalWin(Position) { return false; }
bool ConnectNGame::CheckTie(Position) { return false; }
void ConnectNGame::Play() {
    DisplayGameBoard();
    Position at = PlayerMove();
    auto other = &ConnectNGame::ComputerMove;
    CheckRowWin(at) || CheckColumnWin(at) || CheckRightDiagonalWin(at) || CheckLeftDiagonalWin(at);
    CheckTie(at);
}
",
        ),
    ])
}

fn othello() -> Files {
    let files = Files::of(&[
        (
            "main.cpp",
            "#include \"Othello.hpp\"\nint main() { Othello().playGame(); }\n",
        ),
        (
            "Player.hpp",
            "// Sample Student\nclass Player {\n const char *name; char piece;\npublic:\n Player(const char *n = \"\", char p = 'B');\n};\n",
        ),
        (
            "Player.cpp",
            "/* Author: sample */\n#include \"Player.hpp\"\nPlayer::Player(const char *, char) {}\n",
        ),
        (
            "Othello.hpp",
            "//  Created by sample on 1/2/25.\n#include \"Player.hpp\"\nclass Othello {\n char board[8][8];\n Player one, two;\n int humans;\npublic:\n\
             Othello() {}\n Othello(char *, char) {}\n Othello(char *, char, char *, char) {}\n void playGame();\n\
             void makemat() {} void printmat() {} void placePiece() { countAndFlipPieces(); }\n\
             void countAndFlipPieces() {} void ckwin() {} void compplacepiece() {}\n};\n",
        ),
        (
            "Othello.cpp",
            "// sample student\n#include \"Othello.hpp\"\nvoid Othello::playGame() { makemat(); printmat(); placePiece(); ckwin(); compplacepiece(); }\n",
        ),
    ]);
    files.with("run.PNG", "")
}

/// Grades by the game's rubric, rulings and source cases, with `changes` laid over them. In place
/// of the games, each item has a case that passes.
fn check(game: &str, files: &Files, changes: &str) -> Graded {
    let read =
        |name: &str| std::fs::read_to_string(in_project(&format!("cases/{game}/{name}"))).unwrap();
    let settings = read("suite.yaml");
    let ids = settings
        .split("{ id: ")
        .skip(1)
        .map(|rest| rest.split(',').next().unwrap());
    let played =
        ids.filter(|id| !id.ends_with("_class") && !["header", "better_interface"].contains(id));
    let case = |id| {
        format!(
            "  - {{ name: plays-{id}, item: {id}, source: {{ signatures: [{{ name: main }}] }} }}\n"
        )
    };
    let cases = read("source.yaml") + &played.map(case).collect::<String>();
    let changed = format!("name: changed\nextends: ./base\n{changes}");
    let suite = Files::of(&[
        ("base/suite.yaml", &settings),
        ("base/source.yaml", &cases),
        ("suite.yaml", &changed),
    ])
    .folder();
    files.grade(suite.path().to_str().unwrap(), &[])
}

fn check_connectn(files: Files) -> Graded {
    check("connectn", &files, "")
}

#[test]
fn code_that_follows_the_handout_draws_no_remark() {
    for graded in [check_connectn(connectn()), check("othello", &othello(), "")] {
        assert_eq!((graded.exit, graded.messages().as_str()), (0, ""));
    }
}

#[test]
fn other_spellings_and_shapes_cost_nothing() {
    let files = connectn()
        .edit_all("CheckTie", "check_tie")
        .edit_all("Play(", "play(")
        .edit(
            HEADER,
            "struct Position { int row, col; };",
            "typedef struct { int row, col; } Position;\nusing Row = char *;",
        )
        .edit(HEADER, "char **board", "Row *board")
        .edit(HEADER, "private:", "protected:")
        .edit(
            HEADER,
            "class ConnectNGame {",
            "namespace games { struct ConnectNGame final {",
        )
        .edit(HEADER, "\n};", "\n}; }\nusing namespace games;")
        .rename(HEADER, "connectngame.hpp")
        .rename("main.cpp", "Source.cpp");
    assert_only(&check_connectn(files), &[], &[]);
}

#[test]
fn a_fault_in_the_class_costs_the_header_alone() {
    let public_method = "public: bool CheckTie(Position at);";
    let free_function = connectn().edit(
        HEADER,
        "bool CheckTie(Position at);",
        "// bool CheckTie(Position at);",
    );
    for (files, says) in [
        (
            connectn().edit(HEADER, "private:", "/* private: */"),
            "it is public: `board`",
        ),
        (
            connectn().edit(HEADER, "bool CheckTie(Position at);", public_method),
            "`CheckTie` is public, but must be private",
        ),
        (
            free_function.edit(UNIT, "ConnectNGame::CheckTie", "CheckTie"),
            "does not declare a method `CheckTie`",
        ),
        (
            connectn().edit_all("Position", "Spot"),
            "no class or struct `Position`",
        ),
    ] {
        let graded = check_connectn(files);
        assert_only(&graded, &["header"], &[]);
        assert_says(&graded.messages(), &[says]);
    }
}

#[test]
fn a_method_that_nothing_calls_holds_its_item_for_review() {
    let only_mentioned =
        "const char *text = \"CheckTie(at)\"; // CheckTie(at);\n#if 0\nCheckTie(at);\n#endif";
    let from_dead_code = connectn()
        .edit(
            HEADER,
            "char **board;",
            "char **board; void unused() { CheckTie({}); }",
        )
        .edit(UNIT, "CheckTie(at);", only_mentioned);
    assert_only(&check_connectn(from_dead_code.clone()), &[], &["tie"]);
    assert_only(
        &check(
            "connectn",
            &from_dead_code,
            "rulings: { missing_method: fail }",
        ),
        &["tie"],
        &[],
    );
    let lenient = check(
        "connectn",
        &from_dead_code,
        "rulings: { missing_method: note }",
    );
    assert_only(&lenient, &[], &[]);
    assert_eq!(noted_at(&lenient, "never calls"), ["ConnectNGame.cpp:11"]);
}

#[test]
fn what_the_parser_cannot_read_costs_nothing() {
    let by_macro = connectn()
        .edit(
            HEADER,
            "#pragma once",
            "#define CHECK(what) bool Check##what(Position at)\n#define HIDDEN private",
        )
        .edit(HEADER, "private:", "HIDDEN:")
        .edit(HEADER, "bool CheckTie(Position at)", "CHECK(Tie)");
    let by_digraph = connectn()
        .edit(HEADER, "ConnectNGame {", "ConnectNGame <%")
        .edit(UNIT, "Play() {", "Play() <%");
    let unbalanced = connectn().edit(
        UNIT,
        "void ConnectNGame::Play() {",
        "#ifdef LOUD\nvoid ConnectNGame::Shout() {\n#else\nvoid ConnectNGame::Play() {\n#endif",
    );
    for files in [by_macro, by_digraph, unbalanced] {
        assert_only(&check_connectn(files), &[], &[]);
    }
}

#[test]
fn a_board_that_is_not_a_char_pointer_pointer_made_with_new_costs_the_constructor() {
    let array = connectn()
        .edit(HEADER, "char **board", "char board[1][5]")
        .edit(UNIT, "board = new char *[1]; board[0] = new char[n];", "")
        .edit(UNIT, "delete[] board[0]; delete[] board;", "");
    let by_malloc = connectn().edit(
        UNIT,
        "new char[n]",
        "(char *)__builtin_malloc(n) /* new char[n] */",
    );
    for files in [array, by_malloc] {
        assert_only(&check_connectn(files), &["constructor"], &[]);
    }
}

#[test]
fn subscripts_are_a_note_until_an_instructor_puts_points_on_them() {
    let files = connectn().edit(UNIT, "*(*board + 1)", "board[0][1]").edit(
        UNIT,
        "CheckTie(at);",
        "CheckTie(at);\n(*this->board)[0]++;",
    );
    let graded = check_connectn(files.clone());
    assert_only(&graded, &[], &[]);
    assert_eq!(
        noted_at(&graded, "(also on line 18)"),
        ["ConnectNGame.cpp:5"]
    );
    assert_eq!(
        check("connectn", &files, "rulings: { subscripts: pass }").messages(),
        ""
    );
    assert_only(
        &check("connectn", &files, "rulings: { subscripts: fail }"),
        &["header"],
        &[],
    );

    let own_item = "rubric: [{ id: pointers, points: 4 }]\ncases: [{ name: subscripts, item: pointers, weight: 1 }]";
    assert_only(&check("connectn", &files, own_item), &["pointers"], &[]);
    assert_eq!(check("connectn", &connectn(), own_item).score(), 54.0);
}

#[test]
fn another_signature_is_a_note() {
    let graded = check_connectn(
        connectn()
            .edit_all("CheckTie(Position at)", "CheckTie()")
            .edit(UNIT, "CheckTie(Position)", "CheckTie()")
            .edit(UNIT, "CheckTie(at)", "CheckTie()"),
    );
    assert_only(&graded, &[], &[]);
    assert_eq!(
        noted_at(&graded, "take `(Position)`"),
        ["ConnectNGame.cpp:11"]
    );
}

#[test]
fn one_file_loses_the_items_for_the_files_that_it_lacks() {
    let whole = connectn().joined(&[HEADER, UNIT, "main.cpp"], "game.cpp");
    let graded = check_connectn(whole.clone());
    assert_only(&graded, &["header"], &[]);
    assert_eq!(graded.score(), 47.0);
    assert_only(
        &check("connectn", &whole, "rulings: { missing_file: note }"),
        &[],
        &[],
    );

    let names = [
        "Player.hpp",
        "Player.cpp",
        "Othello.hpp",
        "Othello.cpp",
        "main.cpp",
    ];
    let graded = check("othello", &othello().joined(&names, "game.cpp"), "");
    assert_only(&graded, &["player_class", "othello_class"], &[]);
    assert_eq!(graded.score(), 90.0);
}

#[test]
fn a_header_under_another_name_is_left_to_a_person() {
    let files = connectn()
        .edit_all("ConnectNGame.h", "Game.h")
        .rename(HEADER, "Game.h");
    assert_only(&check_connectn(files), &[], &["header"]);
}

#[test]
fn a_class_in_another_classs_files_loses_only_its_own_item() {
    let files = othello();
    let header = files.joined(&["Player.hpp", "Othello.hpp"], "Othello.hpp");
    let unit = files.text("Othello.cpp") + "Player::Player(const char *, char) {}";
    let merged = files
        .without("Player.hpp")
        .without("Player.cpp")
        .and(header)
        .with("Othello.cpp", unit);
    assert_only(&check("othello", &merged, ""), &["player_class"], &[]);
}

#[test]
fn othello_fields_are_known_by_their_types() {
    let check_edit = |file, old, new| check("othello", &othello().edit(file, old, new), "");
    assert_only(&check_edit("Othello.hpp", "one, two", "both[2]"), &[], &[]);
    assert_only(
        &check_edit("Othello.hpp", "one, two", "one"),
        &["othello_class"],
        &[],
    );
    assert_only(
        &check_edit("Othello.hpp", "int humans;", ""),
        &["othello_class"],
        &[],
    );
    assert_only(
        &check_edit("Othello.hpp", "char board[8][8];", ""),
        &["othello_class"],
        &[],
    );
    assert_only(
        &check_edit("Player.hpp", "char piece;", ""),
        &["player_class"],
        &[],
    );
    assert_only(
        &check_edit("Othello.hpp", "Othello(char *, char) {}", ""),
        &[],
        &["constructors"],
    );
}

#[test]
fn a_missing_name_or_screenshot_is_a_note() {
    let files = othello().without("run.PNG").edit(
        "Player.hpp",
        "// Sample Student",
        "// Player.hpp\n// The Player Class",
    );
    let graded = check("othello", &files, "");
    assert_only(&graded, &[], &[]);
    assert_says(&graded.messages(), &["no screenshot"]);
    assert_eq!(noted_at(&graded, "your name"), ["Player.hpp:1"]);
}

#[test]
fn any_suite_can_ask_for_files() {
    let yaml = "rubric: [{ id: readme, points: 1 }]\ncases: [{ name: readme, item: readme, source: { files: [README.md] } }]";
    assert_only(&connectn().grade_by(yaml), &["readme"], &[]);
    assert_only(
        &connectn().with("docs/readme.MD", "").grade_by(yaml),
        &[],
        &[],
    );
}

#[test]
fn a_case_that_cannot_be_judged_is_a_mistake_in_the_suite() {
    for (keys, says) in [
        ("{}", "checks nothing"),
        ("{ private_data: true }", "name it with `class:`"),
    ] {
        let suite = suite(&format!(
            "rubric: [{{ id: a, points: 1 }}]\ncases: [{{ name: a, item: a, source: {keys} }}]"
        ));
        run("/bin/true".as_ref(), suite.path())
            .assert()
            .code(2)
            .stderr(contains(says));
    }
}

#[test]
fn the_manuals_suites_grade_as_it_says() {
    let manual = std::fs::read_to_string(in_project("docs/submissions.md")).unwrap();
    let blocks = manual.split("```yaml\nextends: connectn\n").skip(1);
    let suites: Vec<&str> = blocks
        .map(|rest| rest.split("```").next().unwrap())
        .collect();
    let files = connectn().edit(UNIT, "*(*board + 1)", "board[0][1]");
    assert_only(&check("connectn", &files, suites[0]), &["header"], &[]);
    assert_only(&check("connectn", &files, suites[1]), &["pointers"], &[]);
}
