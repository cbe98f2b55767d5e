//! The referee for Othello.

use super::Brief;
use crate::error::Result;
use crate::grade::Evidence;
use crate::reference::othello::Rules;

pub(super) fn judge(_brief: &Brief, _rules: &Rules) -> Result<Evidence> {
    todo!()
}
