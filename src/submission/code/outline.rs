//! What one file declares. Places are byte offsets, and types are spelt as in `char**` or `int[]`.

use std::ops::Range;

use crate::suite::source::Access;

#[derive(Debug, Default)]
pub struct Outline {
    pub classes: Vec<Class>,
    /// Definitions, inside a class or outside.
    pub functions: Vec<Function>,
    /// Where a function's name stands in its declaration or definition.
    pub declarations: Vec<usize>,
    /// Each `typedef` or `using`, and what it stands for.
    pub aliases: Vec<(String, String)>,
    pub enums: Vec<String>,
    /// The variables outside functions and classes that are not constant: where, and their names.
    pub globals: Vec<(usize, String)>,
    /// Each use of `[]` that is not the making or freeing of a row: where, and on which names.
    pub subscripts: Vec<(usize, Vec<String>)>,
    /// The parser did not understand all of the file, so anything may be missing or misread.
    pub is_damaged: bool,
}

#[derive(Debug)]
pub struct Class {
    pub name: String,
    /// The namespaces around it, as in `games::`.
    pub scope: String,
    pub range: Range<usize>,
    pub bases: Vec<String>,
    pub fields: Vec<Field>,
    pub methods: Vec<(Access, Signature)>,
}

#[derive(Debug)]
pub struct Field {
    pub name: String,
    pub kind: String,
    pub access: Access,
    pub is_constant: bool,
    pub at: usize,
}

#[derive(Debug)]
pub struct Signature {
    pub name: String,
    pub returns: String,
    pub parameters: Vec<String>,
    /// The number of parameters with no default value.
    pub required: usize,
    pub at: usize,
}

#[derive(Debug)]
pub struct Function {
    pub signature: Signature,
    /// The class that it belongs to.
    pub owner: Option<String>,
    /// From its name to its last brace.
    pub range: Range<usize>,
}

impl Signature {
    pub fn accepts(&self, arguments: usize) -> bool {
        (self.required..=self.parameters.len()).contains(&arguments)
    }
}

impl Function {
    /// Constructors, destructors and operators run without being named.
    pub fn runs_unnamed(&self) -> bool {
        let name = &self.signature.name;
        name.starts_with('~') || name.starts_with("operator") || self.owner.as_ref() == Some(name)
    }
}

/// `CheckTie`, `checkTie` and `check_tie` are one name.
pub fn same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes()
            .filter(|byte| *byte != b'_')
            .map(|byte| byte.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}
