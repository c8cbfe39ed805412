//! Who is calling, and what they have done.

pub mod account;
pub mod audit;
