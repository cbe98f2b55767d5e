//! Report formats and bundles.
