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
//!
//! An access also holds the caller's [`Bounds`]. What they hide is never granted, and a use case that
//! lists things has to ask them of each.

mod account;
mod bounds;
mod granted;
mod guarded_store;
mod permission;
mod recent_reads;
mod reveal;
mod sight;
mod visible_page;
mod watch;
mod workspace;

pub(in crate::service) use self::bounds::{Limited, MemberKey};
pub use self::{
    account::{Administrator, Person},
    bounds::Bounds,
    granted::{Granted, Guarded, Reach, within},
    guarded_store::GuardedStore,
    permission::{AtLeast, Edit, Execute, Own, Permission, View},
    visible_page::{PageQuery, visible_page},
    watch::{AccessWatch, credential_holds},
    workspace::{Access, Context, Link},
};
