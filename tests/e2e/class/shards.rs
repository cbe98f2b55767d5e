//! A class in several parts.

use std::path::Path;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::str::contains;

use super::course::{Course, published};
use crate::support::{in_project, optional_tool};

fn merge(course: &Course, arguments: &str) -> Assert {
    course
        .grader()
        .arg("report")
        .args(arguments.split(' '))
        .assert()
}

#[test]
fn shards_merge_into_what_one_run_gives() {
    let course = Course::of_three().with_review();
    course.write("sheet.csv", "Username,Grade\nada,\nbo,\ncy,\n");
    course.write(
        "marks.csv",
        "student,item,points\nada,style,2\nbo,style,1\n",
    );
    course
        .grade(&["--marks", "marks.csv", "--gradebook", "sheet.csv"])
        .code(4);
    for shard in ["1", "2", "3", "4"] {
        course
            .grade_into(
                shard,
                &["--shard", &format!("{shard}/4"), "--marks", "marks.csv"],
            )
            .success();
    }
    assert_eq!(course.cells("2/grades.csv", &["id", "total"]), ["bo|7"]);
    std::fs::remove_dir_all(course.path("export")).unwrap();
    merge(&course, "4 2 1 3 --out merged --gradebook sheet.csv").code(4);
    assert_eq!(
        published(&course.path("merged")),
        published(&course.path("out"))
    );

    course.write("marks.csv", course.read("marks.csv") + "cy,style,0\n");
    merge(&course, "out --out out --marks marks.csv").success();
    assert_eq!(course.totals(), ["ada|12", "bo|7", "cy|6"]);
}

#[test]
fn shards_that_do_not_fit_together_are_refused() {
    let course = Course::of_three();
    course
        .grade(&["--shard", "0/2"])
        .code(2)
        .stderr(contains("K from 1 to N"));
    course.grade_into("a", &["--shard", "1/2"]).success();
    course
        .grade_into("a", &["--shard", "2/2"])
        .code(2)
        .stderr(contains("holds shard 1/2"));
    course
        .grade_into("b", &["--shard", "2/2", "--seed", "1"])
        .success();
    for (arguments, fault) in [
        ("a --out out", "shard 2/2 is missing"),
        ("a a --out out", "both hold shard 1/2"),
        ("a b --out out", "they differ in the seed"),
        ("a b --out a", "a is a shard"),
        ("a export --out out", "export holds no results"),
    ] {
        merge(&course, arguments).code(2).stderr(contains(fault));
    }
    assert!(!course.path("out").exists());
}

/// Runs a script with `grader` on the path, and the course's own download and suite.
fn run_script(course: &Course, script: &str, variables: &[(&str, &str)]) {
    let grader = course.grader();
    let programs = Path::new(grader.get_program()).parent().unwrap();
    let path = format!(
        "{}:{}:{}",
        course.path("bin").display(),
        programs.display(),
        std::env::var("PATH").unwrap()
    );
    let mut shell = Command::new("bash");
    shell.envs(
        grader
            .get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    shell
        .current_dir(course.path(""))
        .env("PATH", path)
        .envs(variables.iter().copied());
    shell.args(["-e", "-c", script]).assert().success();
}

#[test]
fn the_slurm_example_grades_a_class() {
    let course = Course::of_three();
    // Stands in for Slurm: runs each task of an array in turn, and prints a job's id.
    let sbatch = r#"sbatch() {
        local last=1 command=${!#}
        for word; do case $word in --array=1-*) last=${word#--array=1-};; esac; done
        for task in $(seq "$last"); do SLURM_ARRAY_TASK_ID=$task sh -c "$command" >&2; done
        echo 17
    }; export -f sbatch"#;
    let script = in_project("examples/class/slurm.sh");
    run_script(
        &course,
        &format!("{sbatch}; bash '{}' export ./suite out 2", script.display()),
        &[],
    );
    assert_eq!(course.totals(), ["ada|10", "bo|6", "cy|6"]);
}

#[test]
fn the_actions_example_grades_a_class() {
    let course = Course::of_three().with_review();
    let path = in_project("examples/class/github.yml");
    let workflow: serde_json::Value =
        serde_yaml::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    let script_of = |job: &str| {
        let mut steps = workflow["jobs"][job]["steps"].as_array().unwrap().iter();
        steps.find(|step| step["id"] == job).unwrap()["run"]
            .as_str()
            .unwrap()
    };
    let shards = workflow["jobs"]["grade"]["strategy"]["matrix"]["shard"]
        .as_array()
        .unwrap();
    for shard in shards.iter().map(ToString::to_string) {
        let part = format!("{shard}/{}", shards.len());
        let variables = [
            ("SHARD", &*part),
            ("DOWNLOAD", "export"),
            ("SUITE", "./suite"),
        ];
        let upload = format!("mkdir -p shards && mv shard shards/shard-{shard}");
        run_script(
            &course,
            &format!("{}\n{upload}", script_of("grade")),
            &variables,
        );
    }
    run_script(&course, script_of("merge"), &[]);
    assert_eq!(
        course.cells("results/grades.csv", &["id", "score"]),
        ["ada|10", "bo|6", "cy|6"]
    );
    if let Some(actionlint) = optional_tool(&["actionlint"]) {
        Command::new(actionlint).arg(path).assert().success();
    }
}
