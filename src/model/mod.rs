//! What hushpost stores and shows, and the rules for each. No I/O.

mod account;
mod assertion;
mod auth;
mod binding;
mod body;
mod capture;
pub mod credentials;
mod error;
mod execution;
mod external;
pub mod json;
pub mod limits;
pub mod name;
mod notice;
mod output;
mod page;
mod portable;
mod preview;
mod release;
mod request;
mod run;
mod scope;
pub mod tag;
pub mod template;
mod tree;
mod variable;

pub use self::{
    account::*, assertion::*, auth::*, binding::*, body::*, capture::*, error::*, execution::*,
    external::*, notice::*, output::*, page::*, portable::*, preview::*, release::*, request::*,
    run::*, scope::*, tree::*, variable::*,
};

pub use uuid::Uuid;
pub type DateTime = chrono::DateTime<chrono::Utc>;

/// Stands in for a secret of any length.
pub const MASK: &str = "********";

/// Ids rise with time, so they also order history.
pub fn new_id() -> Uuid {
    Uuid::now_v7()
}

/// The time, cut to what both databases keep, so that a reply equals a later read.
pub fn now() -> DateTime {
    chrono::SubsecRound::trunc_subsecs(chrono::Utc::now(), 3)
}

/// Encrypted bytes that only the keyring can open.
#[derive(Clone, Debug, Default)]
pub struct Sealed(pub Vec<u8>);
