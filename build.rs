//! Builds the two forms of the preload library, which the binary embeds.

use std::path::{Path, PathBuf};
use std::process::Command;

const SOURCES: &str = "src/process/preload";
const COMMON: [&str; 6] = [
    "control.c",
    "random.c",
    "clock.c",
    "java.c",
    "server.c",
    "frames.c",
];

fn main() {
    println!("cargo::rerun-if-changed={SOURCES}");
    // `include_dir!` does not tell Cargo about new files.
    println!("cargo::rerun-if-changed=cases");
    if Path::new("snapshots").exists() {
        println!("cargo::rerun-if-changed=snapshots");
    }
    build("preload.so", &COMMON);
    build("preload-heap.so", &[&COMMON[..], &["heap.c"]].concat());
}

fn build(library: &str, files: &[&str]) {
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let mut build = cc::Build::new();
    let compiler = build.opt_level(2).debug(false).pic(true).get_compiler();
    // A static grader still preloads a shared library.
    let flags = compiler.args().iter().filter(|flag| *flag != "-static");
    let status = Command::new(compiler.path())
        .args(flags)
        .args(["-std=gnu11", "-D_GNU_SOURCE", "-shared", "-s"])
        .arg("-Werror=implicit-function-declaration")
        .args(["-fvisibility=hidden", "-fexceptions", "-fno-builtin"])
        // Fewer segments to map at each start.
        .args(["-Wl,-z,noseparate-code", "-Wl,-z,norelro"])
        .args(files.iter().map(|file| Path::new(SOURCES).join(file)))
        .arg("-o")
        .arg(out.join(library))
        .status()
        .expect("a C compiler is needed to build the preload library");
    assert!(status.success(), "cannot build {library}");
}
