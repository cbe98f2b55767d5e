//! The flags that make each compiler and version build the same program.

/// The same code for the same source on every distribution and on every day.
const FLAGS: [&str; 18] = [
    "-O0",
    "-pipe",
    "-pthread",
    "-fno-lto",
    "-fsigned-char",
    "-fno-stack-protector",
    "-ffunction-sections",
    "-fdata-sections",
    // From g++ 15, an index past the end of a vector would abort at `-O0`.
    "-D_GLIBCXX_NO_ASSERTIONS",
    "-Uunix",
    "-Ulinux",
    "-D__DATE__=\"Jan  1 2025\"",
    "-D__TIME__=\"00:00:00\"",
    "-Wno-builtin-macro-redefined",
    "-Wno-write-strings",
    "-Wno-narrowing",
    "-Wreturn-type",
    "-Wuninitialized",
];
const GCC_FLAGS: [&str; 4] = [
    "-fpermissive",
    "-fmax-errors=40",
    "-fno-diagnostics-show-caret",
    "-fdiagnostics-color=never",
];
const CLANG_FLAGS: [&str; 11] = [
    // What `-fpermissive` lets through in C.
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
    "-fms-extensions",
    "-fno-strict-return",
    "-Wno-error=return-type",
    "-Wno-register",
    "-ferror-limit=40",
    "-fno-caret-diagnostics",
    "-fno-color-diagnostics",
];

/// Has each function call the preload library, which zeroes its frame.
const ZEROING_HOOK: [&str; 3] = ["-pg", "-mfentry", "-fno-stack-clash-protection"];

pub fn flags_for(version: &str) -> Vec<String> {
    // As in "g++ (Debian 12.2.0-14) 12.2.0" or "Ubuntu clang version 18.1.3 (1ubuntu1)".
    let is_clang = version.contains("clang");
    let rest = version
        .split_once(if is_clang { "version " } else { ") " })
        .unwrap_or_default()
        .1;
    let major: u32 = rest
        .split('.')
        .next()
        .and_then(|digits| digits.parse().ok())
        .unwrap_or(0);
    let by_version = [
        (!is_clang && major >= 11, "-fdiagnostics-column-unit=byte"),
        // A local variable that was never set reads the same on every run.
        (
            major >= if is_clang { 16 } else { 12 },
            "-ftrivial-auto-var-init=zero",
        ),
        (!is_clang && major >= 13, "-fno-unreachable-traps"),
    ];
    let lacks_zeroing = !is_clang && (5..12).contains(&major) && cfg!(target_arch = "x86_64");
    let family: &[&str] = if is_clang { &CLANG_FLAGS } else { &GCC_FLAGS };
    let extra = by_version
        .into_iter()
        .filter_map(|(applies, flag)| applies.then_some(flag));
    FLAGS
        .iter()
        .chain(family)
        .copied()
        .chain(extra)
        .chain(ZEROING_HOOK.into_iter().filter(|_| lacks_zeroing))
        .map(str::to_owned)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_compiler_gets_only_the_flags_that_it_knows() {
        let has = |version, flag: &str| {
            flags_for(version)
                .iter()
                .any(|given| given.starts_with(flag))
        };
        assert!(has(
            "g++ (Ubuntu 13.2.0-23ubuntu4) 13.2.0",
            "-fno-unreachable-traps"
        ));
        assert!(!has(
            "g++ (Ubuntu 11.4.0-1ubuntu1~22.04) 11.4.0",
            "-ftrivial"
        ));
        assert!(has("g++ (GCC) 11.4.0", "-mfentry") && !has("g++ (GCC) 12.1.0", "-mfentry"));
        assert!(has("Ubuntu clang version 18.1.3 (1ubuntu1)", "-ftrivial"));
        assert!(!has("Debian clang version 14.0.6", "-fpermissive"));
    }
}
