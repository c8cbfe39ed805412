//! Tells which cells of a CSV file are numbers to a script.

use std::ops::Range;

use serde_json::Number;

/// JavaScript prints the other sizes with an exponent.
const PRINTED_IN_FULL: Range<f64> = 1e-6..1e21;

/// The number, if JavaScript prints it as this very text. `0042` and `1.10` would lose digits.
pub fn without_loss(cell: &str) -> Option<Number> {
    let number: f64 = cell.parse().ok()?;
    let is_in_full = cell == "0" || PRINTED_IN_FULL.contains(&number.abs());
    if !is_in_full || number.to_string() != cell {
        return None;
    }
    cell.parse().ok()
}

pub fn is_number_to_newman(cell: &str) -> bool {
    cell.parse().is_ok_and(f64::is_finite)
}
