//! `grader bundle`, checked by unpacking each zip and running what is in it.

use std::fs::{self, File};
use std::path::Path;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::str::contains;
use serde_json::Value;
use walkdir::WalkDir;

use super::course::{Course, GRADER, SECRETS, stdout};
use crate::support::write;

fn source(factor: u32) -> String {
    format!(
        r#"#include <cstdio>
        int main() {{
            long number = 0;
            std::printf("Name? "); std::scanf("%*s");
            std::printf("Hello. Number? "); std::scanf("%ld", &number);
            std::printf("Result: %ld\n", number * {factor});
        }}"#
    )
}

fn unpack(course: &Course, args: &[&str], into: &str) {
    let mut command = course.grader(&["bundle"]);
    command
        .args(args)
        .args(["--out", "bundle.zip"])
        .assert()
        .success();
    let mut zip = zip::ZipArchive::new(File::open(course.path("bundle.zip")).unwrap()).unwrap();
    zip.extract(course.path(into)).unwrap();
}

/// Packs a small executable in the grader's place, which saves seconds, and then links the real one.
fn unpack_quickly(course: &Course, args: &[&str], into: &str, binary: &str) {
    let header = [&b"\x7fELF"[..], &[0; 14], &[62, 0]].concat();
    write(course.root(), "small", header);
    unpack(course, &[args, &["--binary", "small"]].concat(), into);
    let binary = course.path(into).join(binary);
    fs::remove_file(&binary).unwrap();
    std::os::unix::fs::symlink(GRADER, binary).unwrap();
}

fn autograder() -> Course {
    let course = Course::new();
    let args = [
        "gradescope",
        "--suite",
        "./suite",
        "--package",
        "libfmt-dev",
    ];
    unpack_quickly(&course, &args, "autograder/source", "grader");
    fs::remove_dir_all(course.path("suite")).unwrap();
    course
}

/// Runs one of Gradescope's two scripts, with an `apt-get` that only writes down its arguments.
fn run_script(course: &Course, name: &str) -> Assert {
    course.script("tools/apt-get", r#"echo "$@" >>"$0.log""#);
    let path = format!(
        "{}:{}",
        course.path("tools").display(),
        std::env::var("PATH").unwrap()
    );
    let mut command = course.program(course.path("autograder/source").join(name));
    command
        .env("AUTOGRADER_ROOT", course.path("autograder"))
        .env("PATH", path);
    Command::from(command).assert()
}

fn results(course: &Course) -> Value {
    serde_json::from_str(&course.read("autograder/results/results.json")).unwrap()
}

#[test]
fn the_autograder_sets_itself_up_and_grades_in_gradescopes_layout() {
    let course = autograder();
    run_script(&course, "setup.sh").success();
    assert!(
        course
            .read("tools/apt-get.log")
            .ends_with(" g++ libfmt-dev\n")
    );
    for (code, score) in [(source(2), 10.0), (source(3), 6.0), ("not C++".into(), 0.0)] {
        write(course.root(), "autograder/submission/main.cpp", code);
        run_script(&course, "run_autograder").success();
        let results = results(&course);
        assert_eq!(results["score"], score, "{results:#}");
        assert!(
            !SECRETS
                .iter()
                .any(|secret| results.to_string().contains(secret))
        );
    }
}

#[test]
fn a_fault_in_the_autograder_leaves_an_explanation_and_no_score() {
    let course = autograder();
    write(course.root(), "autograder/submission/main.cpp", source(2));
    fs::remove_file(course.path("autograder/source/grader")).unwrap();
    for fault in ["exit 3", "kill -KILL $$"] {
        write(
            course.root(),
            "autograder/results/results.json",
            r#"{"score": 1}"#,
        );
        course.script("autograder/source/grader", fault);
        run_script(&course, "run_autograder")
            .failure()
            .stderr(contains("no score"));
        let results = results(&course);
        assert!(results["output"].as_str().unwrap().contains("not a score"));
        assert!(results["score"].is_null() && results["tests"].is_null());
    }
    run_script(&course, "setup.sh")
        .failure()
        .stderr(contains("--binary"));
}

#[test]
fn the_autograder_plays_an_executable_and_scores_it_out_of_the_whole_rubric() {
    let course = Course::of_game();
    let needs_source = "cases: [{ name: class, item: header, source: { class: ConnectNGame } }]";
    write(course.root(), "suite/source.yaml", needs_source);
    let header = "rubric:\n  - { id: header, points: 3 }";
    write(
        course.root(),
        "suite/suite.yaml",
        course.read("suite/suite.yaml").replace("rubric:", header),
    );
    let args = ["gradescope", "--suite", "./suite"];
    unpack_quickly(&course, &args, "autograder/source", "grader");
    let program = fs::read(course.path("wrong")).unwrap();
    for (upload, earns) in [(&program[..], true), (&program[..20], false)] {
        write(course.root(), "autograder/submission/a.out", upload);
        run_script(&course, "run_autograder").success();
        let results = results(&course);
        assert_eq!(
            results["score"].as_f64().unwrap() > 0.0,
            earns,
            "{results:#}"
        );
        assert_eq!(results["extra_data"]["max"], 10.0);
    }
}

#[test]
fn the_classroom50_autograder_writes_its_result_and_holds_no_secret() {
    let course = Course::new();
    unpack_quickly(
        &course,
        &["classroom50", "--suite", "./suite"],
        "bundle",
        "grader",
    );
    assert!(!course.path("bundle/suite/reference").exists());
    assert!(!texts_under(&course.path("bundle/suite")).contains(SECRETS[0]));
    write(course.root(), "checkout/main.cpp", source(3));
    let run = || {
        write(course.root(), "checkout/result.json", "the student's own");
        let mut command = course.program("python3");
        command
            .arg(course.path("bundle/autograder.py"))
            .current_dir(course.path("checkout"));
        let names = [
            "CLASSROOM",
            "ASSIGNMENT",
            "SUBMISSION_TAG",
            "COMMIT_URL",
            "RELEASE_URL",
        ];
        command.envs(names.map(|name| (name, name.to_lowercase())));
        Command::from(command).assert()
    };
    run().success();
    let result: Value = serde_json::from_str(&course.read("checkout/result.json")).unwrap();
    assert_eq!(result["schema"], "classroom50/result/v1");
    assert_eq!([&result["score"], &result["max-score"]], [600, 900]);
    assert_eq!(result["tests"][1]["passed"], false);
    assert!(
        course
            .read("checkout/release-body.md")
            .contains("Result: 63")
    );

    write(course.root(), "bundle/suite/suite.yaml", "rubric: 7");
    run().failure().stderr(contains("This is not a score."));
    assert!(!course.path("checkout/result.json").exists());
}

fn texts_under(folder: &Path) -> String {
    let entries = WalkDir::new(folder).into_iter().map(Result::unwrap);
    let text = |path: &Path| fs::read_to_string(path).unwrap_or_default();
    entries
        .map(|entry| format!("{}\n{}", entry.path().display(), text(entry.path())))
        .collect()
}

#[test]
fn the_kit_grades_on_its_own_with_no_solution_and_no_hidden_case() {
    let course = Course::new();
    course
        .grader(&["snapshot", "--suite", "./suite"])
        .assert()
        .success();
    let private = [SECRETS[0], SECRETS[1], "millions", "number * 2"];
    let everything = texts_under(&course.path("suite"));
    assert!(private.iter().all(|secret| everything.contains(secret)));

    unpack(&course, &["student", "--suite", "./suite"], "kit");
    fs::remove_dir_all(course.path("suite")).unwrap();
    let kit = texts_under(&course.path("kit"));
    for secret in private
        .into_iter()
        .chain(["@PACKAGES@", "@PLATFORM@", "@SUITE@"])
    {
        assert!(!kit.contains(secret), "the kit holds {secret}");
    }
    let container = course.read("kit/.devcontainer/devcontainer.json");
    let container: Value = serde_json::from_str(&container).unwrap();
    let dockerfile = container["build"]["dockerfile"].as_str().unwrap();
    assert!(
        course
            .read(&format!("kit/.devcontainer/{dockerfile}"))
            .contains(" g++ ")
    );

    fs::write(course.path("kit/submission/main.cpp"), source(3)).unwrap();
    let check = course.program(course.path("kit/check.sh"));
    let report = stdout(Command::from(check).assert().code(1));
    assert!(
        report.contains("6 / 9") && report.contains("Result: 42"),
        "{report}"
    );
}

#[test]
fn snapshots_that_are_missing_are_recorded_into_the_kit_alone() {
    let course = Course::new();
    unpack_quickly(
        &course,
        &["student", "--suite", "./suite"],
        "kit",
        "bin/grader",
    );
    let mut command = course.grader(&["run", "wrong", "--suite", "kit/suite"]);
    command.assert().code(1).stdout(contains("Result: 42"));
    assert!(!texts_under(&course.path("kit/suite")).contains(SECRETS[1]));
    assert!(!course.path("suite/snapshots").exists());
}

#[test]
fn a_bundle_that_could_not_work_is_refused() {
    let course = Course::new();
    write(
        course.root(),
        "arm",
        [&b"\x7fELF"[..], &[0; 14], &[183, 0]].concat(),
    );
    course.script("suite/solution", "kill -SEGV $$");
    for (flags, cause) in [
        (["--seed", "1"], "the reference crashed"),
        (["--binary", "right"], "not a Linux executable"),
        (["--binary", "arm"], "Gradescope runs x86-64"),
        (["--package", "a; b"], "a package's name"),
    ] {
        let mut command = course.grader(&["bundle", "gradescope", "--suite", "./suite"]);
        command.args(["--out", "bundle.zip"]).args(flags);
        command.assert().code(2).stderr(contains(cause));
        assert!(!course.path("bundle.zip").exists());
    }
}

#[test]
fn a_kit_with_two_binaries_runs_the_one_for_this_processor() {
    let course = Course::new();
    let own = fs::read("/bin/echo").unwrap();
    let mut other = own.clone();
    other[18] = if own[18] == 62 { 183 } else { 62 };
    write(course.root(), "own", own);
    write(course.root(), "other", other);
    let both = |second| {
        [
            "student",
            "--suite",
            "./suite",
            "--binary",
            "other",
            "--second-binary",
            second,
        ]
    };
    unpack(&course, &both("own"), "kit");
    let mut check = course.program("bash");
    check.arg("kit/check.sh");
    assert_cmd::Command::from(check)
        .assert()
        .stdout("run submission --suite ./suite\n");
    assert!(
        !course
            .read("kit/.devcontainer/Dockerfile")
            .contains("linux/")
    );
    let mut twice =
        course.grader(&[&["bundle"], &both("other")[..], &["--out", "twice.zip"]].concat());
    twice.assert().code(2).stderr(contains("another processor"));
}
