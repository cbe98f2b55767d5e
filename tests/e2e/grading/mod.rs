//! The main job: play, run, replay and exit codes.
