//! A case that runs a program once, and compares what it does with the reference.

#[derive(Debug, Clone, Default)]
pub struct InputCase {
    /// `input:`, typed a line at a time.
    pub lines: Vec<String>,
    /// `args:`
    pub args: Vec<String>,
    /// `files:`, put in the program's folder: a relative name, and the contents.
    pub files: Vec<(String, Vec<u8>)>,
    /// `expect_files:`, which must come out as the reference's do.
    pub expect_files: Vec<String>,
    /// `eof:` ends the input after the last line.
    pub eof: bool,
    /// `exit_code:`. `None` accepts any.
    pub exit_code: Option<i32>,
    /// `tolerance:`, how far a number may be from the reference's at the `text` level.
    pub tolerance: Option<f64>,
    /// `ignore:`, patterns removed from both transcripts before they are compared.
    pub ignore: Vec<regex_lite::Regex>,
}
