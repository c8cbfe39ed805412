//! The one place that decides who may do what.

use std::{marker::PhantomData, ops::Deref};

use super::App;
use crate::{
    model::{
        AccountKind, Caller, Error, Meta, OfKind, Result, Role, Standing, Thing, Uuid, Variable,
    },
    store::{self, Db},
};

/// The least role that a use case needs.
pub trait Permission: Send + Sync {
    const ROLE: Role;
}

pub struct View;
pub struct Execute;
pub struct Edit;
pub struct Own;

impl Permission for View {
    const ROLE: Role = Role::Viewer;
}

impl Permission for Execute {
    const ROLE: Role = Role::Runner;
}

impl Permission for Edit {
    const ROLE: Role = Role::Editor;
}

impl Permission for Own {
    const ROLE: Role = Role::Owner;
}

/// A thing, with proof that the caller has permission `P` in its workspace. Only [`Granted::load`] makes one.
pub struct Granted<T, P> {
    pub thing: T,
    access: Access,
    permission: PhantomData<P>,
}

/// A caller's standing in the workspace of one scope.
#[derive(Clone)]
pub struct Access {
    pub app: App,
    pub caller: Caller,
    pub role: Role,
    /// May get the real values of secrets among flat values, whatever the role.
    pub read_secrets: bool,
    /// The thing itself, or the scope that holds it.
    pub scope: Meta,
    pub(super) generation: i64,
}

/// What can be asked for by id.
pub trait Guarded: Sized + Send {
    const NOUN: &str;

    /// The thing and the caller's standing, or `None` if it is not there or out of reach.
    fn find(
        app: &App,
        caller: &Caller,
        id: Uuid,
    ) -> impl Future<Output = Result<Option<(Self, Access)>>> + Send;
}

impl<T: Guarded, P: Permission> Granted<T, P> {
    pub async fn load(app: &App, caller: &Caller, id: Uuid) -> Result<Self> {
        let (thing, access) = T::find(app, caller, id)
            .await?
            .ok_or(Error::NotFound(T::NOUN))?;
        access.require(P::ROLE, "This")?;
        Ok(Self {
            thing,
            access,
            permission: PhantomData,
        })
    }
}

impl<T, P> Granted<T, P> {
    pub fn into_parts(self) -> (T, Access) {
        (self.thing, self.access)
    }
}

impl<T, P> Deref for Granted<T, P> {
    type Target = Access;

    fn deref(&self) -> &Access {
        &self.access
    }
}

impl Access {
    /// For the part of a use case that takes more than the rest, such as a draft. `what` begins the sentence.
    pub fn require(&self, role: Role, what: &str) -> Result<()> {
        let refusal = || {
            Error::Forbidden(format!(
                "{what} takes the {role} role. Yours here is {}.",
                self.role
            ))
        };
        if self.role >= role {
            Ok(())
        } else {
            Err(refusal())
        }
    }

    /// Checks an id from a body: 404 if it is out of reach, 400 if it is in reach but not what `fits`.
    pub(super) async fn check_link(
        &self,
        db: &impl Db,
        id: Uuid,
        link: Link,
        fits: impl Fn(&Meta) -> bool,
    ) -> Result<()> {
        let (scope, _) = reach(db, &self.caller, id)
            .await?
            .ok_or(Error::NotFound(link.noun))?;
        crate::model::require!(
            fits(&scope.scope.meta),
            "`{}` must be the id of {}.",
            link.field,
            link.wanted
        );
        Ok(())
    }
}

/// How to speak of an id in a body.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub field: &'static str,
    pub noun: &'static str,
    pub wanted: &'static str,
}

async fn reach(
    db: &impl Db,
    caller: &Caller,
    id: Uuid,
) -> Result<Option<(store::scopes::Located, Standing)>> {
    let administrator = caller.account.admin.then_some(Standing {
        role: Role::Owner,
        read_secrets: true,
    });
    let located = store::scopes::locate(db, id, caller.account.id).await?;
    Ok(located.and_then(|located| {
        administrator
            .or(located.standing)
            .map(|standing| (located, standing))
    }))
}

pub fn require_admin(caller: &Caller) -> Result<()> {
    if caller.account.admin {
        Ok(())
    } else {
        Err(Error::Forbidden("This takes the administrator.".into()))
    }
}

pub fn require_person(caller: &Caller) -> Result<()> {
    let refusal = || Error::Forbidden("A service's token acts only inside its workspace.".into());
    if caller.account.kind == AccountKind::Service {
        Err(refusal())
    } else {
        Ok(())
    }
}

impl<F: OfKind> Guarded for Thing<F> {
    const NOUN: &str = F::NOUN;

    async fn find(app: &App, caller: &Caller, id: Uuid) -> Result<Option<(Self, Access)>> {
        let Some((located, Standing { role, read_secrets })) =
            reach(app.store.read(), caller, id).await?
        else {
            return Ok(None);
        };
        let (scope, generation) = (located.scope.meta.clone(), located.generation);
        let access = Access {
            app: app.clone(),
            caller: caller.clone(),
            role,
            read_secrets,
            scope,
            generation,
        };
        Ok(located.scope.narrow().map(|thing| (thing, access)))
    }
}

/// For a thing that lives in a scope: the caller's standing there.
pub(super) async fn within<T>(
    app: &App,
    caller: &Caller,
    found: Option<(Uuid, T)>,
) -> Result<Option<(T, Access)>> {
    let Some((scope, thing)) = found else {
        return Ok(None);
    };
    Ok(crate::model::Scope::find(app, caller, scope)
        .await?
        .map(|(_, access)| (thing, access)))
}

impl Guarded for Variable {
    const NOUN: &str = "variable";

    async fn find(app: &App, caller: &Caller, id: Uuid) -> Result<Option<(Self, Access)>> {
        let found = store::variables::find(app.store.read(), id).await?;
        within(
            app,
            caller,
            found.map(|variable| (variable.scope_id, variable)),
        )
        .await
    }
}
