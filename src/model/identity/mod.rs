//! Who is calling, with what, and what they have done.

pub mod account;
pub mod audit;
pub mod caller_limits;
pub mod connector;
pub mod credential;
pub mod role;
pub mod sign_on;
