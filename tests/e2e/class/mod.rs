//! `grader class` and `grader report`.

mod adjustments;
mod course;
mod gradebook;
mod marks;
mod owners;
mod pages;
mod platforms;
mod release;
mod reruns;
mod review;
mod server;
mod shards;
