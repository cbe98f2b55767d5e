//! The pages for the instructor. They link to each other, and load nothing from elsewhere.

mod histogram;
mod index;
mod review;
mod source;

use maud::{Markup, PreEscaped, html};

pub use index::index;
pub use review::review;

const STYLE: &str = include_str!("style.css");

fn page(title: &str, policy: &str, body: Markup) -> String {
    let head = html! {
        meta http-equiv="Content-Security-Policy" content={ "default-src 'none'; style-src 'unsafe-inline'; " (policy) };
        style { (PreEscaped(STYLE)) }
    };
    crate::report::html::page(title, head, body)
}

/// A relative path, as a link that can mean nothing else.
fn link(path: &str) -> String {
    let escaped = |byte: u8| match byte {
        b'/' | b'.' | b'-' | b'_' | b'~' => char::from(byte).to_string(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    path.bytes().map(escaped).collect()
}
