//! Generated programs: correct ones lose nothing, and a bug costs its own item.
//!
//! Each game has a C++ template, a table of dialects and a table of bugs. The programs stay in
//! `target/tmp/dialects/<game>-<name>/`, as `program.cpp` and `a.out`, to be run by hand.

mod program;

use crate::support::Graded;

/// A table of correct programs, each given by the template's `#define`s that it changes.
///
/// A value is C++: a literal, the arguments of `say` in `( )`, or statements in `{ }`.
macro_rules! dialects {
    ($check:ident: $($name:ident { $($key:ident = $value:tt,)* })*) => {$(
        pub mod $name {
            use crate::dialects::program::Program;

            pub fn program() -> Program {
                let settings = [$((stringify!($key), stringify!($value))),*];
                Program::new(&super::super::GAME, stringify!($name), &settings)
            }

            #[test]
            fn $check() {
                crate::dialects::$check(&program().grade());
            }
        }
    )*};
}

/// A table of bugs: the item that each must cost, the dialects to try it in, and its edits to the
/// template, as `function: "old" => "new"`.
macro_rules! bugs {
    ($($name:ident costs $item:ident in $($dialect:ident),+ {
        $($function:ident: $old:literal => $new:literal,)+
    })*) => {$(
        mod $name {
            use crate::dialects::program::Edit;

            const NAME: &str = stringify!($name);
            const EDITS: &[Edit] =
                &[$(Edit { function: stringify!($function), old: $old, new: $new }),+];

            $(#[test]
            fn $dialect() {
                let program = super::super::dialects::$dialect::program().with_bug(NAME, EDITS);
                crate::dialects::fails_only(stringify!($item), &program.grade());
            })+
        }
    )*};
}

mod connectn;
mod othello;

fn loses_nothing(graded: &Graded) {
    assert_eq!(graded.with_status("review"), [""; 0], "{}", why(graded));
    fails_nothing(graded);
}

/// For a program that cannot be steered, where what was not reached may await review.
fn fails_nothing(graded: &Graded) {
    assert_eq!(graded.with_status("fail"), [""; 0], "{}", why(graded));
    assert!(graded.score() > 0.0, "nothing was graded\n{}", why(graded));
}

fn fails_only(item: &str, graded: &Graded) {
    assert_eq!(graded.with_status("fail"), [item], "{}", why(graded));
    assert_eq!(graded.with_status("review"), [""; 0], "{}", why(graded));
    let findings = graded.item(item)["findings"].as_array().unwrap();
    assert!(!findings.is_empty(), "{item} fails without a finding");
}

fn why(graded: &Graded) -> String {
    let mut text = format!("{}\n{}", graded.report["submission"], graded.messages());
    for id in graded.with_status("review") {
        text += &format!("review of {id}: {}\n", graded.item(id)["reason"]);
    }
    text + &format!("learnt: {:#}", graded.report["learnt"])
}
