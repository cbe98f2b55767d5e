//! See [`crate::fuzzing`].

use super::format::{Snapshot, as_written};

/// Whatever can be read is written so that it reads back the same.
pub fn snapshot(bytes: &[u8]) {
    if let Ok(snapshot) = Snapshot::parse(&as_written(bytes)) {
        let text = snapshot.to_text();
        assert_eq!(Snapshot::parse(&as_written(text.as_bytes())), Ok(snapshot));
    }
}
