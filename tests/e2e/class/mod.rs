//! `grader class` and `grader report`.

mod course;
mod gradebook;
mod marks;
mod pages;
mod platforms;
mod reruns;
mod shards;
