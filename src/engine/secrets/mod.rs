//! Secrets in memory and at rest, and the rule for where a bound one may go.

mod binding;
mod keyring;
mod secrecy;
mod secret;
mod wiper;

pub use self::{
    binding::{Route, add_bindings, binding_refusal, distinct_bindings},
    keyring::{Archived, Keyring, MasterKey},
    secrecy::Secrecy,
    secret::{RevealRight, Revealed, Secret},
    wiper::Wiper,
};
