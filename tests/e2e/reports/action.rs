//! The GitHub action and the example pipelines.

use std::fs;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::str::contains;
use serde_yaml::Value;

use super::course::{Course, GRADER};
use crate::support::{in_project, optional_tool, write};

fn read(path: &str) -> String {
    fs::read_to_string(in_project(path)).unwrap()
}

fn yaml(path: &str) -> Value {
    serde_yaml::from_str(&read(path)).unwrap()
}

/// Runs a step of `action.yml` as the runner would. An input that is not given has its default.
fn run_step(course: &Course, id: &str, given: &[(&str, &str)]) -> Assert {
    let action = yaml("action.yml");
    let mut steps = action["runs"]["steps"].as_sequence().unwrap().iter();
    let step = steps.find(|step| step["id"] == id).unwrap();
    let mut command = course.program("bash");
    command.args(["-e", "-o", "pipefail", "-c", step["run"].as_str().unwrap()]);
    for (variable, expression) in step["env"].as_mapping().into_iter().flatten() {
        let name = expression
            .as_str()
            .unwrap()
            .trim_start_matches("${{ inputs.");
        let name = name.trim_end_matches(" }}");
        let usual = [("suite", "./suite"), ("binary", GRADER)];
        let value = given.iter().chain(&usual).find(|(input, _)| *input == name);
        let default = action["inputs"][name]["default"].as_str();
        command.env(
            variable.as_str().unwrap(),
            value.map(|pair| pair.1).or(default).unwrap(),
        );
    }
    command.env("GITHUB_ACTION_PATH", in_project(""));
    command.env("GITHUB_OUTPUT", write(course.root(), "outputs", ""));
    Command::from(command).assert()
}

#[test]
fn the_action_gates_on_the_score_and_sets_every_output_that_it_declares() {
    let course = Course::new();
    run_step(&course, "grade", &[("submission", "wrong")]).code(1);
    let inputs = [
        ("submission", "wrong"),
        ("min-score", "60"),
        ("html-report", "my report.html"),
    ];
    run_step(&course, "grade", &inputs).code(0);
    assert!(course.read("my report.html").contains("6 / 10"));
    let outputs = course.read("outputs");
    let written = outputs.lines().map(|line| line.split_once('=').unwrap().0);
    let action = yaml("action.yml");
    let declared = action["outputs"].as_mapping().unwrap().keys();
    assert!(
        written.eq(declared.map(|name| name.as_str().unwrap())),
        "{outputs}"
    );
}

#[test]
fn the_actions_inputs_are_never_read_as_shell_or_as_flags() {
    let course = Course::new();
    let name = "--help $(touch made)";
    fs::rename(course.path("right"), course.path(name)).unwrap();
    let more = "cases: [{ name: more, item: small, input: [Sam, 1] }]";
    write(course.root(), "more cases.yaml", more);
    let inputs = [("submission", name), ("cases", "more cases.yaml\n\n")];
    run_step(&course, "grade", &inputs)
        .code(0)
        .stdout(contains("10 / 10"));
    assert!(!course.path("made").exists());
}

#[test]
fn the_action_tells_a_review_and_a_fault_from_a_grade() {
    let course = Course::new();
    let by_hand = "rubric:\n  - { id: style, title: Style, points: 1, manual: true }";
    let suite = course.read("suite/suite.yaml").replace("rubric:", by_hand);
    write(course.root(), "suite/suite.yaml", suite);
    let with = |input| run_step(&course, "grade", &[("submission", "right"), input]);
    with(("allow-review", "false")).code(4);
    with(("allow-review", "true")).code(0);
    assert!(course.read("outputs").ends_with("result=review\n"));
    with(("allow-review", "yes"))
        .code(2)
        .stdout(contains("true or false"));
    with(("suite", "./nowhere"))
        .code(2)
        .stdout(contains("This is not a score."));
    assert_eq!(course.read("outputs"), "");
}

#[test]
fn the_action_names_its_build_by_a_digest() {
    let course = Course::new();
    run_step(&course, "version", &[]).success();
    let key = course.read("outputs");
    assert_eq!(key.strip_prefix("key=grader-").unwrap().trim().len(), 64);
}

#[test]
fn the_example_workflow_passes_actionlint_against_this_action() {
    let Some(actionlint) = optional_tool(&["actionlint"]) else {
        return;
    };
    let course = Course::new();
    // As a local action, its inputs and outputs are checked too.
    let workflow = read("examples/ci/github.yml").replace("your-course/grader@v0.2.0", "./grader");
    write(course.root(), "grader/action.yml", read("action.yml"));
    fs::create_dir(course.path(".git")).unwrap();
    let lint = |workflow: &str| {
        write(course.root(), ".github/workflows/grade.yml", workflow);
        Command::from(course.program(&actionlint)).assert()
    };
    lint(&workflow).success();
    lint(&workflow.replace("min-score:", "minimum:"))
        .failure()
        .stdout(contains("minimum"));
}

#[test]
fn the_gitlab_example_writes_the_report_that_it_declares() {
    let course = Course::new();
    let job = &yaml("examples/ci/gitlab.yml")["grade"];
    let lines: Vec<String> = serde_yaml::from_value(job["script"].clone()).unwrap();
    let script = lines.join("\n").replace("grader run .", "\"$0\" run wrong");
    let mut shell = course.program("sh");
    shell.args([
        "-ec",
        &script.replace("/course/connectn", "./suite"),
        GRADER,
    ]);
    Command::from(shell).assert().code(1);
    let report = course.read(job["artifacts"]["reports"]["junit"].as_str().unwrap());
    assert_eq!(report.matches("<failure ").count(), 2);
}

#[test]
fn no_example_uses_a_retired_action_or_needs_public_suites() {
    for path in [
        "action.yml",
        "examples/ci/github.yml",
        "examples/class/github.yml",
    ] {
        assert!(!read(path).contains("@v4"), "{path}");
    }
    let steps = &yaml("examples/ci/github.yml")["jobs"]["grade"]["steps"];
    assert_eq!(steps[1]["with"]["ssh-key"], "${{ secrets.SUITES_KEY }}");
    assert!(read("examples/ci/gitlab.yml").contains("$CI_JOB_TOKEN"));
}

/// `cargo install --git` stops if it finds a second package with binaries anywhere in the repository.
#[test]
fn the_repository_holds_one_package() {
    let is_searched = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !name.starts_with('.') && name != "target"
    };
    let entries = walkdir::WalkDir::new(in_project("")).into_iter();
    let entries = entries.filter_entry(is_searched).map(Result::unwrap);
    let manifests = entries.filter(|entry| entry.file_name() == "Cargo.toml");
    let manifests: Vec<_> = manifests.map(walkdir::DirEntry::into_path).collect();
    assert_eq!(manifests, [in_project("Cargo.toml")]);
}

#[test]
fn the_action_takes_a_releases_binary_only_if_it_is_there_and_whole() {
    if optional_tool(&["curl"]).is_none() {
        return;
    }
    let course = Course::new();
    let name = format!("grader-{}", std::env::consts::ARCH);
    let release = course.path("owner/grader/releases/download/v1.2.3");
    write(&release, &name, "the binary");
    let sum = course
        .program("sha256sum")
        .arg(&name)
        .current_dir(&release)
        .output();
    write(&release, &format!("{name}.sha256"), sum.unwrap().stdout);
    let is_found = |reference: &str| {
        let mut step = course.program("bash");
        step.arg(in_project("action/download.sh"))
            .env(
                "GITHUB_SERVER_URL",
                format!("file://{}", course.root().display()),
            )
            .envs([
                ("ACTION_REPOSITORY", "owner/grader"),
                ("ACTION_REF", reference),
            ])
            .env("RUNNER_TEMP", course.root())
            .env("GITHUB_OUTPUT", write(course.root(), "outputs", ""));
        Command::from(step).assert().success();
        course.read("outputs") == "found=true\n"
    };
    assert_eq!(
        ["main", "v9.9.9", "v1.2.3"].map(is_found),
        [false, false, true]
    );
    assert_eq!(course.read("grader/bin/grader"), "the binary");
    write(&release, &name, "the bin");
    assert!(!is_found("v1.2.3"));
}
