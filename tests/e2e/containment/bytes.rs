//! Whatever a program prints or is called, the grader survives and the terminal stays untouched.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::*;

/// Prints whatever follows its own code, before and after a read.
const PARROT: &[u8] = b"#!/bin/sh\ntail -n +3 \"$0\"; read line; exec tail -n +3 \"$0\"\n";

fn assert_inert(output: &Output) -> Result<(), TestCaseError> {
    for stream in [&output.stdout, &output.stderr] {
        let text = String::from_utf8(stream.clone())?;
        let acts = |character: &char| character.is_control() && !"\n\t".contains(*character);
        prop_assert_eq!(text.chars().find(acts), None, "{}", text);
    }
    Ok(())
}

fn noise() -> impl Strategy<Value = Vec<u8>> {
    let codes: [&[u8]; 8] = [
        b"\x1b]0;title\x07",
        b"\x1b[2J",
        b"\x1b[99999;99999H",
        b"\x1bP",
        b"\xc2\x9b31m",
        b"\0",
        b"\r",
        b"\xff\xfe",
    ];
    let piece = prop_oneof![
        4 => prop::collection::vec(any::<u8>(), 0..40),
        4 => prop::sample::select(codes.to_vec()).prop_map(<[u8]>::to_vec),
        1 => any::<u8>().prop_map(|byte| vec![byte; 20_000]),
    ];
    prop::collection::vec(piece, 1..12).prop_map(|pieces| pieces.concat())
}

#[test]
fn any_output_gives_a_report_that_cannot_act_on_a_terminal() {
    let mut bench = Bench::empty();
    bench.program = bench.path("parrot");
    bench.suite(json!({}), &[("a", "sensible")]);
    let config = Config {
        cases: 30,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Config::default()
    };
    let reports_safely = |noise: Vec<u8>| {
        bench.file("parrot", [PARROT, &noise].concat());
        let output = bench.run().output().unwrap();
        prop_assert_eq!(output.status.code(), Some(1), "{:?}", output);
        assert_inert(&output)
    };
    TestRunner::new(config)
        .run(&noise(), reports_safely)
        .unwrap();
}

#[test]
fn any_file_name_is_shown_harmlessly() {
    let mut bench = Bench::new();
    bench.suite(json!({}), &[("write notes", "sensible")]);
    let name = |ending: &[u8]| {
        let name = [b"a\x1b]0;title\x07\xff\r\x1b[2J", ending].concat();
        bench.folder.path().join(OsStr::from_bytes(&name))
    };
    let (program, source, missing) = (name(b""), name(b".cpp"), name(b".missing"));
    fs::rename(&bench.program, &program).unwrap();
    fs::write(&source, "int main() { oops }").unwrap();
    for (path, exit) in [(program, 1), (source, 1), (missing, 2)] {
        bench.program = path;
        let output = bench.run().output().unwrap();
        assert_eq!(output.status.code(), Some(exit), "{output:?}");
        assert_inert(&output).unwrap();
    }
}
