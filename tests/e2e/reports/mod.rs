//! `grader run`'s reports in every format, replays, watching, the action and the bundles.

mod action;
mod bundles;
mod course;
mod formats;
mod page;
mod replay;
mod run;
mod watch;
