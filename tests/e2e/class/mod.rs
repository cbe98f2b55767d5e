//! `grader class` and `grader report`.

mod course;
mod gradebook;
mod marks;
mod owners;
mod pages;
mod platforms;
mod release;
mod reruns;
mod shards;
