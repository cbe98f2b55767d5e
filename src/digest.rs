//! SHA-256 over a sequence of parts.

use std::io::{self, Read};
use std::path::Path;

use sha2::Sha256;
use sha2::digest::Digest as _;

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[derive(Clone, Default)]
pub struct Digest(Sha256);

impl Digest {
    /// The length goes in too, so that no two sequences of parts read alike.
    pub fn add(&mut self, part: impl AsRef<[u8]>) -> &mut Self {
        let part = part.as_ref();
        self.0.update((part.len() as u64).to_le_bytes());
        self.0.update(part);
        self
    }

    pub fn hex(&self) -> String {
        hex(&self.0.clone().finalize())
    }

    /// What `sha256sum` prints for the file's first `limit` bytes.
    pub fn of_file(path: &Path, limit: u64) -> io::Result<String> {
        let mut file = std::fs::File::open(path)?.take(limit);
        let (mut digest, mut buffer) = (Self::default(), vec![0; 64 << 10]);
        loop {
            match file.read(&mut buffer)? {
                0 => return Ok(digest.hex()),
                count => digest.0.update(&buffer[..count]),
            }
        }
    }
}

/// Takes in a stream, however it is cut into pieces.
impl io::Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
