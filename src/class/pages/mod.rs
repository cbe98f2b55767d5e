//! The pages for the instructor. They link to each other, and load nothing from elsewhere.

mod colour;
mod histogram;
mod index;
mod review;
mod roll;
pub mod source;

use maud::{Markup, PreEscaped, html};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

pub use index::index;
pub use review::review;

const STYLE: &str = include_str!("style.css");

pub fn page(title: &str, policy: &str, body: Markup) -> String {
    let head = html! {
        meta http-equiv="Content-Security-Policy" content={ "default-src 'none'; style-src 'unsafe-inline'; " (policy) };
        style { (PreEscaped(STYLE)) }
    };
    crate::report::html::page(title, head, body)
}

/// A relative path, as a link that can mean nothing else.
pub fn link(path: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
        .remove(b'/')
        .remove(b'.')
        .remove(b'-')
        .remove(b'_')
        .remove(b'~');
    utf8_percent_encode(path, ESCAPED).to_string()
}
