//! Lets in only the holder of the token, and only from the server's own pages.

use std::fs::File;
use std::io::Read;
use std::net::SocketAddr;

use percent_encoding::percent_decode_str;
use tiny_http::Request;

use crate::digest::{Digest, hex};
use crate::error::{Context, Result};

pub struct Gate {
    /// `127.0.0.1:PORT`
    host: String,
    /// It starts every path. A cookie would also go to whatever else listens on this machine.
    token: String,
}

impl Gate {
    pub fn new(address: SocketAddr) -> Result<Self> {
        let mut secret = [0; 16];
        let read = File::open("/dev/urandom").and_then(|mut random| random.read_exact(&mut secret));
        read.or_machine("make a token")?;
        Ok(Self {
            host: address.to_string(),
            token: hex(&secret),
        })
    }

    pub fn address(&self) -> String {
        format!("http://{}/{}/", self.host, self.token)
    }

    /// The path after the token, and the query.
    pub fn admit(&self, request: &Request) -> Option<(String, String)> {
        let values = |name: &'static str| {
            let headers = request
                .headers()
                .iter()
                .filter(move |header| header.field.equiv(name));
            headers.map(|header| header.value.as_str())
        };
        let is_own_host = values("Host").eq([&*self.host]);
        let is_own_origin =
            values("Origin").all(|origin| origin.strip_prefix("http://") == Some(&self.host));
        let (path, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
        let (token, path) = path.strip_prefix('/')?.split_once('/')?;
        // The time that comparing hashes takes tells nothing of the token.
        let [given, own] = [token, &self.token].map(|token| Digest::default().add(token).hex());
        let path = percent_decode_str(path).decode_utf8_lossy().into_owned();
        (is_own_host && is_own_origin && given == own).then(|| (path, query.to_owned()))
    }
}
