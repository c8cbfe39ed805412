//! People, their credentials and their roles.

pub mod credentials;
pub mod disabling;
mod failed_sign_ins;
mod limits;
pub mod members;
pub mod passwords;
mod policy;
pub mod rate_limits;
pub mod sign_in;
pub mod sign_on;
pub mod token_chains;
pub mod tokens;
pub mod users;

pub use self::policy::Policy;
