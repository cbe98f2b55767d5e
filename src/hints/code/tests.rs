use super::Code;
use crate::submission::OwnFile;

fn read(text: &str) -> Code {
    let mut parser = tree_sitter::Parser::new();
    let language = tree_sitter_cpp::LANGUAGE.into();
    parser.set_language(&language).unwrap();
    Code::read(vec![OwnFile {
        name: "main.cpp".into(),
        text: text.into(),
        bare: text.into(),
        is_python: false,
        tree: parser.parse(text, None),
    }])
}

/// The edited line under each edit for which the code itself speaks, the likeliest first.
fn called_for(text: &str) -> Vec<String> {
    let code = read(text);
    let weight = |choice: &_| code.edit(*choice).weight;
    let mut choices = Vec::from_iter(code.choices().filter(|it| weight(it) > 1.0));
    choices.sort_by(|one, other| weight(other).total_cmp(&weight(one)));
    let lines = choices.into_iter().map(|it| code.shown(it).after);
    lines.map(|line| line.trim().to_owned()).collect()
}

#[test]
fn the_likeliest_edit_restores_the_programs_own_habit() {
    let edits = called_for(
        "void draw(int rows) {
            for (int r = 0; r < rows; r++) top(r);
            for (int r = 0; r < rows; r--) middle(r);
            for (int r = 0; r < rows; r++) bottom(r);
        }",
    );
    assert_eq!(edits[0], "for (int r = 0; r < rows; r++) middle(r);");
}

#[test]
fn the_code_speaks_for_a_statement_that_is_missing() {
    for (text, mended) in [
        (
            "void play() { bool mine = true; while (on()) {\n move(mine);\n } }",
            "move(mine); mine = !mine;",
        ),
        (
            "void ask() { int n = read(); while (n < 3) {\n complain();\n } }",
            "complain(); n = read();",
        ),
        (
            "void result() { puts(\"Tie\"); }\nvoid play() {\n move();\n }",
            "move(); result();",
        ),
        (
            "G::G() { size = 8; fill(); }\nG::G(int n) {\n fill();\n }",
            "size = 8; fill();",
        ),
        (
            "int *cells;\nG::G() { cells = new int[8]; }\nG::~G() {\n bye();\n }",
            "bye(); delete[] cells;",
        ),
    ] {
        let edits = called_for(&format!("struct G {{ int size; }};\n{text}"));
        assert!(edits.iter().any(|it| it == mended), "{text}: {edits:?}");
    }
}

#[test]
fn no_statement_is_put_where_it_would_not_compile() {
    let code = read(
        "struct G { int cells[8]; void set(int i); void show(int i) const; };
        void G::set(int i) { cells[i] = 1; }
        void G::show(int i) const { print(i); }
        void other(int i) { print(i); }
        void G::named(const char *i) { puts(i); }",
    );
    let edited = code.choices().map(|it| code.edited(it).1);
    let most = edited.map(|text| text.matches("cells[i] = 1").count());
    assert_eq!(most.max(), Some(1));
}

#[test]
fn no_probe_ends_a_function_that_lacks_its_return() {
    let ends_in_a_gap = |kind: &str| {
        let code = read(&format!("void idle() {{}}\n{kind} f() {{ g(); }}"));
        code.sites.last().unwrap().range.is_empty()
    };
    assert_eq!(["void", "bool"].map(ends_in_a_gap), [true, false]);
}

#[test]
fn an_empty_body_is_noticed_unless_it_is_meant() {
    for (body, is_hollow) in [
        ("if (x) {}", true),
        ("if (x); g();", true),
        ("while (x) {}", true),
        ("if (x) { /* nothing to do */ }", false),
        ("if (x) {} else g();", false),
    ] {
        let code = read(&format!("void f(int x) {{ {body} }}"));
        assert_eq!(
            code.sites.iter().any(|it| it.is_hollow),
            is_hollow,
            "{body}"
        );
    }
}

#[test]
fn the_loop_above_a_line_is_in_its_own_function() {
    let code = read(
        "void clear() {
            for (int r = 0; r < 8; r++)
                for (int c = 0; c <= 8; c++)
                    cells[r][c] = 0;
        }
        void mark() {
            cells[8][8] = 1;
        }",
    );
    assert_eq!(code.loop_above((0, 4)), Some((0, 3)));
    assert_eq!(code.loop_above((0, 7)), None);
}

#[test]
fn the_code_shows_where_a_statement_is_lacking() {
    for (text, lines) in [
        (
            "int f() {\n string word;\n if (word.empty()) return 0;\n return stoi(word); }",
            &[4][..],
        ),
        (
            "int f() { string word; getline(cin, word); int n; cin >> n; return n + word.size(); }",
            &[],
        ),
        (
            "void f() { bool mine = true;\n while (on()) {\n if (mine) a();\n b();\n } }",
            &[5],
        ),
        (
            "void f() { bool on = true; while (on) { if (a()) break; } }",
            &[],
        ),
        (
            "G::G(int n) {\n size = n; }\nint main() {\n G game(n);\n }",
            &[5],
        ),
        ("G::G(int n) {\n a();\n cells[0] = 1; }", &[4]),
        (
            "G::G() { a(); size = 8; }\nG::G(int n) {\n a();\n b(); }",
            &[5],
        ),
        (
            "G::G() : size(8) {}\nG::G(int n) { this->size = n; }\nint G::f() { return size; }",
            &[],
        ),
    ] {
        let code = read(&format!("struct G {{ int size; int *cells; }};\n{text}"));
        assert_eq!(
            Vec::from_iter(code.lacks.iter().map(|it| it.place.1)),
            lines,
            "{text}"
        );
    }
}

#[test]
fn a_variable_that_is_set_to_itself_is_noticed() {
    let code = read("void G::set(int size) {\nthis->size = size;\nsize = size;\nsize += size; }");
    let lines = Vec::from_iter(code.lacks.iter().map(|it| it.place.1));
    assert_eq!(lines, [3]);
}
