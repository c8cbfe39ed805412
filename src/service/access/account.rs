//! Proofs about the caller's account, for the use cases that are in no workspace.

use std::ops::Deref;

use crate::model::{AccountKind, Caller, Error, Result};

/// A caller who is the administrator.
pub struct Administrator(Caller);

impl TryFrom<Caller> for Administrator {
    type Error = Error;

    fn try_from(caller: Caller) -> Result<Self> {
        if !caller.account.admin {
            return Err(Error::Forbidden("This takes the administrator.".into()));
        }
        Ok(Self(caller))
    }
}

impl Deref for Administrator {
    type Target = Caller;

    fn deref(&self) -> &Caller {
        &self.0
    }
}

/// A caller who is a user or the administrator, and not a service.
pub struct Person(Caller);

impl TryFrom<Caller> for Person {
    type Error = Error;

    fn try_from(caller: Caller) -> Result<Self> {
        if caller.account.kind == AccountKind::Service {
            let refusal = "A service's token acts only inside its workspace.";
            return Err(Error::Forbidden(refusal.into()));
        }
        Ok(Self(caller))
    }
}

impl Deref for Person {
    type Target = Caller;

    fn deref(&self) -> &Caller {
        &self.0
    }
}
