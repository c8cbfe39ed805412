//! The numbers by which siblings are sorted. They have gaps, so that a move changes one file.

use serde_json::Value;

use crate::{
    formats::snapshot::longest_rising,
    model::{Error, Result},
};

/// A position has up to six decimals.
const ONE: i64 = 1_000_000;
const USUAL_GAP: i64 = 10 * ONE;
const LARGEST: f64 = 1e9;

/// In millionths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position(i64);

/// That of a file which gives none. It is high, so that such a file goes last.
impl Default for Position {
    fn default() -> Self {
        Self(1_000_000 * ONE)
    }
}

impl Position {
    pub fn read(given: &Value) -> Result<Self> {
        match given.as_f64() {
            Some(number) if number.abs() <= LARGEST => {
                Ok(Self((number * ONE as f64).round() as i64))
            }
            _ => Err(Error::Invalid(
                "`position` must be a number up to 1,000,000,000.".into(),
            )),
        }
    }

    /// `None` for the default.
    pub fn to_json(self) -> Option<Value> {
        if self == Self::default() {
            None
        } else if self.0 % ONE == 0 {
            Some((self.0 / ONE).into())
        } else {
            Some((self.0 as f64 / ONE as f64).into())
        }
    }
}

/// How a file sorts among its siblings.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank<'a> {
    pub position: Position,
    pub listed_name: &'a str,
}

/// Positions that sort siblings in the given order. As many as possible keep the one they have.
pub fn assign(ranks: &[Option<Rank>]) -> Vec<Position> {
    let staying = longest_rising(ranks);
    let mut positions: Vec<Position> = Vec::new();

    for (index, rank) in ranks.iter().enumerate() {
        let Some(rank) = rank.as_ref().filter(|_| staying.contains(&index)) else {
            continue;
        };

        // If there is no room before it, it has to move too.
        let waiting = index - positions.len();
        if let Some(between) = fit_before(positions.last().copied(), rank.position, waiting) {
            positions.extend(between);
            positions.push(rank.position);
        }
    }

    while positions.len() < ranks.len() {
        let last = positions.last().map_or(0, |position| position.0);
        positions.push(Position(last + USUAL_GAP));
    }
    positions
}

/// `count` rising positions above `low` and below `high`, as round as there is room for.
fn fit_before(low: Option<Position>, high: Position, count: usize) -> Option<Vec<Position>> {
    if count == 0 {
        return Some(Vec::new());
    }

    let gaps = count as i64 + 1;
    let low = low.map_or(high.0 - gaps * USUAL_GAP, |position| position.0);
    let widest = ((high.0 - low) / gaps).min(USUAL_GAP);
    if widest < 1 {
        return None;
    }

    let unit = 10_i64.pow(widest.ilog10());
    let gap = widest / unit * unit;
    Some((1..gaps).map(|step| Position(low + step * gap)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assigned(existing: &[Option<f64>]) -> Vec<f64> {
        let names: Vec<String> = (0..existing.len()).map(|index| index.to_string()).collect();
        let mut ranks = Vec::new();
        for (number, listed_name) in existing.iter().zip(&names) {
            let position = number.map(|number| Position::read(&number.into()).unwrap());
            ranks.push(position.map(|position| Rank {
                position,
                listed_name,
            }));
        }

        let positions = assign(&ranks).into_iter();
        positions
            .map(|position| position.0 as f64 / ONE as f64)
            .collect()
    }

    #[test]
    fn new_files_are_numbered_in_tens() {
        assert_eq!(assigned(&[None, None, None]), [10.0, 20.0, 30.0]);
    }

    #[test]
    fn a_new_file_goes_between_its_neighbours() {
        assert_eq!(
            assigned(&[None, Some(10.0), None, Some(20.0)]),
            [0.0, 10.0, 15.0, 20.0]
        );
        assert_eq!(assigned(&[Some(1.0), None, Some(2.0)]), [1.0, 1.5, 2.0]);
    }

    #[test]
    fn only_the_file_that_moved_is_renumbered() {
        assert_eq!(
            assigned(&[Some(20.0), Some(30.0), Some(10.0)]),
            [20.0, 30.0, 40.0]
        );
    }

    #[test]
    fn a_neighbour_moves_if_there_is_no_room() {
        assert_eq!(
            assigned(&[Some(5.0), None, Some(5.0), Some(8.0)]),
            [5.0, 6.0, 7.0, 8.0]
        );
    }
}
