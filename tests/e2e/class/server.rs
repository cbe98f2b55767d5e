//! A `grader review` of a test's own results, and plain requests to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use super::course::Course;

pub struct Server {
    child: Child,
    /// As it printed it.
    pub address: String,
}

impl Server {
    pub fn start(course: &Course, results: &str) -> Self {
        let grader = course.grader();
        let mut child = Command::new(grader.get_program())
            .envs(
                grader
                    .get_envs()
                    .filter_map(|(name, value)| Some((name, value?))),
            )
            .current_dir(course.path(""))
            .args(["review", results, "--no-open", "--marker", "A Marker"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let address = lines.next().expect("the server starts").unwrap();
        Self { child, address }
    }

    /// The host with its port, and the path with the token.
    pub fn parts(&self) -> (&str, &str) {
        let rest = self.address.strip_prefix("http://").unwrap();
        rest.split_at(rest.find('/').unwrap())
    }

    /// `head` is the request's first line and its headers. Gives the whole reply.
    pub fn send(&self, head: &str, body: &str) -> String {
        let (mut stream, mut reply) = (TcpStream::connect(self.parts().0).unwrap(), Vec::new());
        write!(
            stream,
            "{head}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        stream.read_to_end(&mut reply).unwrap();
        String::from_utf8_lossy(&reply).into_owned()
    }

    pub fn request(&self, method: &str, path: &str, body: &str) -> String {
        let (host, root) = self.parts();
        self.send(
            &format!("{method} {root}{path} HTTP/1.0\r\nHost: {host}"),
            body,
        )
    }

    /// The mark that the page for this query would send.
    pub fn draft(&self, student: &str, item: &str, points: &str, comment: &str) -> String {
        let page = self.request("GET", &format!("?student={student}&item={item}"), "");
        let version = &page.split_once("data-version=\"").unwrap().1[..64];
        json!({ "student": student, "item": item, "points": points, "comment": comment, "for_all": false, "version": version })
            .to_string()
    }

    pub fn post(&self, path: &str, body: &str) -> Value {
        let reply = self.request("POST", path, body);
        serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1)
            .unwrap_or_else(|_| panic!("{reply}"))
    }

    pub fn mark(&self, student: &str, item: &str, points: &str, comment: &str) -> Value {
        self.post("mark", &self.draft(student, item, points, comment))
    }
}

/// With no chance to tidy up, since a kill must lose nothing.
impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// For what the server does by itself.
pub fn eventually(holds: impl Fn() -> bool) {
    let mut tries = (0..1200).inspect(|_| std::thread::sleep(Duration::from_millis(50)));
    assert!(tries.any(|_| holds()));
}
