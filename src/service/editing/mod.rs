//! Reading and changing what a workspace holds.

pub mod duplicate;
pub mod libraries;
pub mod links;
pub mod releases;
pub mod scopes;
pub mod secret_stores;
pub mod uploads;
pub mod variables;
