//! Reading and changing what a workspace holds.

pub mod bin;
pub mod credentials;
pub mod duplicate;
mod libraries;
pub mod links;
pub(super) mod mentions;
mod positions;
pub mod releases;
pub(super) mod reshape;
pub mod scopes;
pub mod secret_stores;
pub mod uploads;
pub mod usage;
pub mod variables;
pub mod versions;
pub(super) mod write;
