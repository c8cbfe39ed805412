//! People, their credentials and their roles.

pub mod credentials;
mod failed_sign_ins;
mod limits;
pub mod members;
pub mod passwords;
pub mod rate_limits;
pub mod sign_in;
pub mod token_chains;
pub mod tokens;
pub mod users;
