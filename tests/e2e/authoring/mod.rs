//! Writing suites: YAML, diagnostics, snapshots and the authors' tools.
