//! The same program again, under AddressSanitizer and UndefinedBehaviorSanitizer.

use std::path::Path;

use super::compiler::{Compiler, Outcome, Step};
use super::link::Target;
use super::workshop::Workshop;
use crate::digest::Digest;
use crate::error::{Context, Error, Result};
use crate::process::{Host, Program};
use crate::submission::code::FileId;
use crate::submission::intake::write_file;

const SANITIZERS: &str = "-fsanitize=address,undefined";
/// A missing `return` has a note of its own, and would end the game before other faults show.
const COMPILE_FLAGS: [&str; 4] = [
    SANITIZERS,
    "-fno-sanitize=return,vptr,alignment",
    "-g1",
    "-w",
];
const WHOLE: &str = "grader-whole.cpp";

/// Builds one file in `folder`, which must be free of mistakes.
pub fn sanitized_file(host: &Host, folder: &Path, name: &str) -> Result<Program> {
    let compiler = Compiler::find(host, folder)?;
    let text = std::fs::read(folder.join(name)).or_machine("read the work folder")?;
    let args = COMPILE_FLAGS
        .into_iter()
        .chain([name])
        .chain(compiler.link_flag.as_deref());
    let args = args.map(str::to_owned).collect();
    let step = compiler.step(
        args,
        vec![name.to_owned()],
        Digest::default().add(text),
        "checked",
    );
    let outcome = compiler.run(host, folder, &step)?;
    match outcome.output.lines().next() {
        _ if outcome.succeeded() => Ok(compiler.made(folder.join(step.product))),
        line => Err(Error::Machine(format!(
            "the build failed: {:?}",
            line.unwrap_or_default()
        ))),
    }
}

impl Workshop {
    /// `None` if this machine cannot make one.
    pub fn instrumented(
        &self,
        host: &Host,
        target: Target,
        units: &[FileId],
        finds_leaks: bool,
    ) -> Result<Option<Program>> {
        let mut objects = self.as_one_unit(host, units)?;
        if objects.is_none() {
            let step = |id: &FileId| {
                self.compile_step(
                    &[*id],
                    self.entry_name(*id),
                    &COMPILE_FLAGS,
                    &format!("checked-{}", self.object_name(*id)),
                )
            };
            objects = self.objects(host, units.iter().map(step).collect())?;
        }
        let Some(mut objects) = objects else {
            return Ok(None);
        };
        let (mut product, mut flags) = (format!("checked-{}", target.file()), vec![SANITIZERS]);
        if finds_leaks {
            let Some(finder) = self.leak_finder(host)? else {
                return Ok(None);
            };
            objects.extend(finder);
            flags.push("-Wl,--wrap=exit");
            product += "-for-leaks";
        }
        let step = self.link_step(target, units, &objects, &flags, &product);
        let is_linked = self.compiler.run(host, self.folder(), &step)?.succeeded();
        Ok(is_linked.then(|| Program {
            sanitized: true,
            ..self.compiler.made(self.folder().join(product))
        }))
    }

    fn leak_finder(&self, host: &Host) -> Result<Option<Vec<(String, String)>>> {
        let (name, text) = ("grader-leaks.c", include_str!("leaks.c"));
        write_file(self.folder(), name, text.as_bytes())?;
        let args = ["-x", "c", "-O1", "-w", "-c", name]
            .map(String::from)
            .into();
        let step = self.compiler.step(
            args,
            vec![name.into()],
            Digest::default().add(text),
            "grader-leaks.o",
        );
        self.objects(host, vec![step])
    }

    /// Reading the standard headers is most of the work, and one unit reads them once.
    fn as_one_unit(&self, host: &Host, units: &[FileId]) -> Result<Option<Vec<(String, String)>>> {
        let language = |id: &FileId| self.units[id].language_flags();
        if units.len() < 2 || units.iter().any(|id| language(id) != language(&units[0])) {
            return Ok(None);
        }
        let text: String = units
            .iter()
            .map(|id| format!("#include \"{}\"\n", self.entry_name(*id)))
            .collect();
        write_file(self.folder(), WHOLE, text.as_bytes())?;
        self.objects(
            host,
            vec![self.compile_step(units, WHOLE, &COMPILE_FLAGS, "checked-whole.o")],
        )
    }

    fn objects(&self, host: &Host, steps: Vec<Step>) -> Result<Option<Vec<(String, String)>>> {
        let all_made = self.run(host, &steps)?.iter().all(Outcome::succeeded);
        Ok(all_made.then(|| {
            steps
                .into_iter()
                .map(|step| (step.product, step.key))
                .collect()
        }))
    }
}
