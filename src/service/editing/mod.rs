//! Reading and changing what a workspace holds.

pub mod credentials;
pub mod duplicate;
mod libraries;
pub mod links;
pub(super) mod mentions;
mod positions;
pub mod releases;
pub mod scopes;
pub mod secret_stores;
pub mod uploads;
pub mod variables;
