//! People, their credentials and their roles.

pub mod credits;
pub mod members;
pub mod passwords;
pub mod sign_in;
pub mod tokens;
pub mod users;
