//! One person's work cannot stop another's. Nothing here is timed: `benches/run` has the figures.

mod checks;
mod memory;
mod writers;
