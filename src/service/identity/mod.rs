//! People, their credentials and their roles.

pub mod credentials;
pub mod members;
pub mod passwords;
pub mod rate_limits;
pub mod sign_in;
pub mod tokens;
pub mod users;
