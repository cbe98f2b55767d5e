//! Which files were handed in, and what is declared and defined in which.

use super::{Code, Fault};
use crate::submission::code::{SourceFile, same_name};
use crate::submission::names::{self, Kind};
use crate::suite::{RulingName, SourceCase};

/// Case, folders, an upload's suffix and `.h` against `.hpp` make no difference.
pub fn is_called(name: &str, wanted: &str) -> bool {
    let is_alike = match Kind::of(wanted) {
        kind if kind.is_code() => Kind::of(name) == kind,
        _ => names::extension(name) == names::extension(wanted),
    };
    is_alike && same_name(&names::plain_stem(name), &names::plain_stem(wanted))
}

pub fn faults(code: &Code, source: &SourceCase) -> Vec<Fault> {
    let is_lacking = |wanted: &&String| !is_handed_in(code, wanted);
    let mut faults: Vec<Fault> = source
        .files
        .iter()
        .filter(is_lacking)
        .map(|wanted| lacking(wanted))
        .collect();
    if let Some(class) = &source.class {
        faults.extend(
            source
                .declared_in
                .iter()
                .filter_map(|header| declaration(code, class, header)),
        );
        faults.extend(
            source
                .defined_in
                .iter()
                .filter_map(|unit| definitions(code, class, unit)),
        );
    }
    let mut faults: Vec<Fault> = faults
        .into_iter()
        .map(|fault| fault.under(RulingName::MissingFile))
        .collect();
    let has_screenshot = || {
        code.handed_in
            .iter()
            .any(|name| Kind::of(name) == Kind::Screenshot)
    };
    if source.screenshot && !has_screenshot() {
        faults.push(
            Fault::new("The submission has no screenshot.".into())
                .under(RulingName::MissingScreenshot),
        );
    }
    faults
}

/// One letter is missing, added, changed or out of place.
fn is_misspelt(name: &str, wanted: &str) -> bool {
    let [name, wanted] = [name, wanted].map(|name| names::plain_stem(name).to_lowercase());
    strsim::damerau_levenshtein(&name, &wanted) == 1
}

fn lacking(wanted: &str) -> Fault {
    Fault::new(format!("The file `{wanted}` is missing."))
}

fn is_handed_in(code: &Code, wanted: &str) -> bool {
    code.handed_in.iter().any(|name| is_called(name, wanted))
}

/// Whether a file is named after some other class, and so is no renamed file of this one's.
fn is_anothers(code: &Code, file: &str, class: &str) -> bool {
    code.class(&names::plain_stem(file))
        .is_some_and(|found| !same_name(&found.class.name, class))
}

fn declaration(code: &Code, class: &str, header: &str) -> Option<Fault> {
    let hint = format!(
        "Declare the class `{class}` in `{header}`, and include that file where it is used."
    );
    let Some(found) = code.class(class) else {
        return (!is_handed_in(code, header)).then(|| lacking(header).hint(hint));
    };
    let name = &found.file.name;
    let fault = match (
        is_called(name, header),
        Kind::of(name),
        is_handed_in(code, header),
    ) {
        (true, ..) => return None,
        (_, Kind::Header, false) if !is_anothers(code, name, class) => Fault {
            is_arguable: true,
            is_slip: is_misspelt(name, header),
            ..Fault::new(format!(
                "The class `{class}` is declared in `{name}`, but the assignment calls that file `{header}`."
            ))
        },
        (.., false) => lacking(header),
        (.., true) => Fault::new(format!(
            "The class `{class}` is declared in `{name}`, not in `{header}`."
        )),
    };
    Some(
        fault
            .hint(hint)
            .at(found.file.location(found.class.range.start)),
    )
}

fn definitions(code: &Code, class: &str, unit: &str) -> Option<Fault> {
    let hint = format!("Define the methods of `{class}` in `{unit}`.");
    let definers = code.files.iter().filter(|file| {
        let mut owners = file
            .outline()
            .functions
            .iter()
            .filter_map(|function| function.owner.as_ref());
        owners.any(|owner| same_name(owner, class))
            || (file.outline().is_damaged && file.mentions(class))
    });
    let definers: Vec<_> = definers.collect();
    let renamed = definers.iter().find(|file| {
        Kind::of(&file.name) == Kind::Unit
            && !file.defines_main()
            && !is_anothers(code, &file.name, class)
    });
    let fault = match (is_handed_in(code, unit), renamed) {
        _ if definers.iter().any(|file| is_called(&file.name, unit)) => return None,
        // A missing class is a fault of its own.
        (true, _) if code.class(class).is_none() => return None,
        (true, _) => Fault::new(format!(
            "`{unit}` defines none of the methods of `{class}`."
        )),
        (false, None) => lacking(unit),
        (false, Some(file)) => Fault {
            is_arguable: true,
            is_slip: is_misspelt(&file.name, unit),
            ..Fault::new(format!(
                "The methods of `{class}` are defined in `{}`, but the assignment calls that file `{unit}`.",
                file.name
            ))
        },
    };
    // A small class can be whole in its header, which leaves its own `.cpp` nothing to hold.
    let is_inline = |file: &&&SourceFile| Kind::of(&file.name) == Kind::Header;
    let is_arguable =
        fault.is_arguable || (is_handed_in(code, unit) && definers.iter().all(is_inline));
    Some(Fault {
        is_arguable,
        ..fault.hint(hint)
    })
}
