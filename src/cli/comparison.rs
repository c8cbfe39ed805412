//! Prints how two states of a project differ.

use super::output::printable;
use crate::model::{ComparedField, ComparedThing, Comparison};

/// Past this, a first pull or push is not listed thing by thing.
const MOST_LISTED: usize = 50;
/// Of each side of one field.
const MOST_LINES: usize = 20;

/// What the two sides are called.
#[derive(Clone, Copy)]
pub struct Sides {
    pub current: &'static str,
    pub incoming: &'static str,
}

/// Every difference, with both values.
pub fn in_full(comparison: &Comparison, sides: Sides) -> String {
    let mut text = legend(sides);
    for thing in &comparison.added {
        text += &format!("only in the {}: {}\n", sides.incoming, thing.title());
    }
    for thing in &comparison.removed {
        text += &format!("only in the {}: {}\n", sides.current, thing.title());
    }
    for thing in &comparison.changed {
        text += &with_values("differs", thing);
    }
    printable(&text)
}

pub fn conflicts(comparison: &Comparison, sides: Sides) -> String {
    let things = comparison.conflicts.iter();
    let listed: String = things.map(|thing| with_values("conflict", thing)).collect();
    printable(&(legend(sides) + &listed))
}

/// A line for each thing that was changed. `removal` is the word for what happens to a removed one.
pub fn in_brief(comparison: &Comparison, removal: &str) -> String {
    let mut text = String::new();
    if comparison.added.len() <= MOST_LISTED {
        for thing in &comparison.added {
            text += &format!("added: {}\n", thing.title());
        }
    }
    for thing in &comparison.changed {
        let fields: Vec<&str> = thing
            .fields
            .iter()
            .map(|field| field.field.as_str())
            .collect();
        text += &format!("changed: {} ({})\n", thing.title(), fields.join(", "));
    }
    for thing in &comparison.removed {
        text += &format!("{removal}: {}\n", thing.title());
    }
    printable(&text)
}

pub fn counts(comparison: &Comparison, removal: &str) -> String {
    format!(
        "{} added, {} changed, {} {removal}",
        comparison.added.len(),
        comparison.changed.len(),
        comparison.removed.len()
    )
}

fn legend(sides: Sides) -> String {
    format!("- the {}\n+ the {}\n", sides.current, sides.incoming)
}

fn with_values(heading: &str, thing: &ComparedThing) -> String {
    let mut text = format!("{heading}: {}\n", thing.title());
    for field in &thing.fields {
        text += &format!("  {}\n{}", field.field, differing_lines(field));
    }
    text
}

/// Leaves out the lines with which both values start and end.
fn differing_lines(field: &ComparedField) -> String {
    let mut current = lines_of(field.current.as_deref());
    let mut incoming = lines_of(field.incoming.as_deref());

    while current
        .last()
        .is_some_and(|last| incoming.last() == Some(last))
    {
        current.pop();
        incoming.pop();
    }
    let same_start = current
        .iter()
        .zip(&incoming)
        .take_while(|(one, other)| one == other)
        .count();

    marked('-', &current[same_start..]) + &marked('+', &incoming[same_start..])
}

fn lines_of(value: Option<&str>) -> Vec<&str> {
    value.map_or(vec!["(not set)"], |text| text.split('\n').collect())
}

fn marked(mark: char, lines: &[&str]) -> String {
    let mut text = String::new();
    for line in lines.iter().take(MOST_LINES) {
        text += &format!("    {mark} {line}\n");
    }
    if lines.len() > MOST_LINES {
        text += &format!("    {mark} … and {} more lines\n", lines.len() - MOST_LINES);
    }
    text
}
