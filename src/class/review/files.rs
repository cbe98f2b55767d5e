//! Replies, and the files of the results that may go into one. Nothing of a student's is sent as a page.

use std::io::Cursor;
use std::path::Path;

use tiny_http::{Header, Response};

use crate::class::pages::source::picture_type;

const HTML: &str = "text/html; charset=utf-8";
const DOWNLOAD: &str = "application/octet-stream";

pub struct Reply {
    status: u16,
    kind: &'static str,
    body: Vec<u8>,
}

impl Reply {
    fn new(kind: &'static str, body: impl Into<Vec<u8>>) -> Self {
        Self {
            status: 200,
            kind,
            body: body.into(),
        }
    }

    pub fn page(html: String) -> Self {
        Self::new(HTML, html)
    }

    pub fn script(code: &str) -> Self {
        Self::new("text/javascript; charset=utf-8", code)
    }

    pub fn json(value: &serde_json::Value) -> Self {
        Self::new("application/json", value.to_string())
    }

    pub fn refusal(status: u16, why: &str) -> Self {
        Self {
            status,
            ..Self::new("text/plain; charset=utf-8", why)
        }
    }

    pub fn into_response(self) -> Response<Cursor<Vec<u8>>> {
        // Each of the grader's own pages has a policy in its head as well.
        let policy = if self.kind == HTML {
            "frame-ancestors 'none'"
        } else {
            "default-src 'none'; sandbox"
        };
        let disposition = if self.kind == DOWNLOAD {
            "attachment"
        } else {
            "inline"
        };
        let headers = [
            ("Content-Type", self.kind),
            ("Content-Disposition", disposition),
            ("Content-Security-Policy", policy),
            ("X-Content-Type-Options", "nosniff"),
            ("Referrer-Policy", "same-origin"),
            ("Cache-Control", "no-store"),
        ];
        let mut response = Response::from_data(self.body).with_status_code(self.status);
        for (name, value) in headers {
            response.add_header(Header::from_bytes(name, value).expect("the headers are ASCII"));
        }
        response
    }
}

pub fn fetch(root: &Path, path: &str) -> Reply {
    let parts: Vec<&str> = path.split('/').collect();
    let kind = match parts[..] {
        ["index.html"] | ["students", _, "report.html" | "review.html"] => Some(HTML),
        ["students", _, "source", _, ..] => Some(picture_type(path).unwrap_or(DOWNLOAD)),
        [name] if name.ends_with(".csv") || name == "feedback.zip" => Some(DOWNLOAD),
        _ => None,
    };
    let read = |kind| {
        let wanted = root.canonicalize().ok()?.join(path);
        // A path with `..` or a link in it is not the one that it resolves to.
        let is_plain = wanted.canonicalize().ok()? == wanted && wanted.is_file();
        Some(Reply::new(
            kind,
            is_plain.then(|| std::fs::read(&wanted))?.ok()?,
        ))
    };
    kind.and_then(read)
        .unwrap_or_else(|| Reply::refusal(404, "There is no such page."))
}
