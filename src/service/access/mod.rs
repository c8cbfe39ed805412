//! The one place that decides who may do what.
//!
//! ```text
//! Caller ─ Granted::load ─ Granted<T, P> ─ Access<P> ─┬─ begin_edit, begin_own_data ─ Tx
//!    │                                                ├─ permit_reveal ─ RevealPermit
//!    └─ Person, Administrator                         └─ AccessWatch
//! ```
//!
//! Each type on the right is a proof. Only this module makes one, so a use case that takes one
//! cannot be reached without the check.

mod account;
mod granted;
mod guarded_store;
mod permission;
mod reveal;
mod watch;
mod workspace;

pub use self::{
    account::{Administrator, Person},
    granted::{Granted, Guarded, Reach, within},
    guarded_store::GuardedStore,
    permission::{AtLeast, Edit, Execute, Own, Permission, View},
    watch::{AccessWatch, credential_holds},
    workspace::{Access, Context, Link},
};
