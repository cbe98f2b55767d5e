//! What a `source:` case can ask of a submission's code. The comments are the schema's help texts.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Checks on the source code, all of which must hold. Names match in any case.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SourceCase {
    /// Files that must be handed in. `.h` and `.hpp` are alike. Ruling: `missing_file`.
    pub files: Vec<String>,
    /// The class or struct that the other keys speak of.
    pub class: Option<String>,
    /// The header that declares the class. Ruling: `missing_file`.
    pub declared_in: Option<String>,
    /// The file that defines the class's methods. Ruling: `missing_file`.
    pub defined_in: Option<String>,
    /// Other structs or classes that must be declared.
    pub types: Vec<String>,
    /// The class has no public data, apart from constants.
    pub private_data: bool,
    /// Fields that the class must have, under any names.
    pub fields: Vec<FieldCheck>,
    /// Methods that the class must declare. A constructor has the class's name.
    pub methods: Vec<MethodCheck>,
    /// Functions or methods that must be defined and called. A constructor or a destructor need
    /// only exist. Ruling: `missing_method`.
    pub uses: Vec<UseCheck>,
    /// The types that functions or methods must take and return, if they exist.
    pub signatures: Vec<SignatureCheck>,
    /// The class has a field of this pointer type, such as `char **`, and each level of it is made
    /// with `new[]`. Ruling: `no_allocation`.
    pub allocates: Option<String>,
    /// The cells of a two-dimensional field are reached with `*`, not `[]`. Ruling: `subscripts`.
    pub no_subscripts: bool,
    /// An image or a document is handed in. Ruling: `missing_screenshot`.
    pub screenshot: bool,
    /// Files that must carry a person's name in a comment. Ruling: `missing_name`.
    pub names_in: Vec<String>,
    /// What the code must not use: a keyword such as `goto`, a name such as `std::sort`, a header
    /// such as `<map>`, or `global_variables`.
    pub forbids: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FieldCheck {
    /// What the field holds, in words that complete "has no field for ...".
    pub holds: String,
    /// A C++ type, or one of `text`, `integer` and `collection`. Without it any field will do.
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// How many such fields there must be. An array or a vector counts as enough.
    pub count: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MethodCheck {
    pub name: String,
    pub access: Option<Access>,
    /// It can be called with this many arguments.
    pub arguments: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UseCheck {
    pub name: String,
    /// A constructor can be called with this many arguments.
    pub arguments: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SignatureCheck {
    pub name: String,
    /// The types of its first parameters. `const` and `&` are ignored.
    #[serde(default)]
    pub takes: Vec<String>,
    pub returns: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Access {
    Public,
    /// Private or protected.
    Private,
}

fn is_forbiddable(name: &str) -> bool {
    let is_part = |letter: char| letter.is_alphanumeric() || "_:.".contains(letter);
    name.starts_with('<') && name.ends_with('>')
        || name.chars().all(is_part) && name.contains(char::is_alphabetic)
}

impl SourceCase {
    /// Whether it asks about classes or functions, which are read in C and C++ only.
    pub fn needs_cpp(&self) -> bool {
        let anywhere = Self {
            files: self.files.clone(),
            screenshot: self.screenshot,
            forbids: self.forbids.clone(),
            ..Self::default()
        };
        *self != anywhere
    }

    /// Why the case could never be judged, or never fail.
    pub fn mistake(&self) -> Option<&'static str> {
        let needs_class = self.declared_in.is_some()
            || self.defined_in.is_some()
            || self.private_data
            || self.allocates.is_some()
            || !self.fields.is_empty()
            || !self.methods.is_empty();
        if *self == Self::default() {
            Some("this `source:` case checks nothing; add a key such as `files:` or `class:`")
        } else if self.forbids.iter().any(|name| !is_forbiddable(name)) {
            Some(
                "`forbids` takes keywords, names such as `std::sort`, headers such as `<map>`, and `global_variables`",
            )
        } else if needs_class && self.class.is_none() {
            Some("this `source:` case speaks of a class; name it with `class:`")
        } else {
            None
        }
    }
}
