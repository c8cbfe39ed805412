//! The values of libraries: which one wins, and whether they use each other in a loop.

mod loops;
mod ranking;
#[cfg(test)]
mod tests;

pub use self::ranking::ranked;
