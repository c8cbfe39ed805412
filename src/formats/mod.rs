//! Files that people bring and take away. No I/O.

pub mod data;
mod text;
