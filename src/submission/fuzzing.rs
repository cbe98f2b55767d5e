//! See [`crate::fuzzing`].

use super::code::{SourceFile, Sources};
use crate::text;

pub fn source(bytes: &[u8]) {
    let (text, saved) = text::decode(bytes);
    let sources = Sources::new(vec![SourceFile::new("main.cpp", text::plain(&text), saved)]);
    let file = &sources.files[0];
    file.defines_main();
    file.outline();
    for token in file.mask.tokens() {
        file.location(token.range().start);
    }
}
