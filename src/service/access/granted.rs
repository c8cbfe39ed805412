//! Finds a thing by its id, together with the caller's role in its workspace.

use std::ops::Deref;

use super::{Access, Bounds, Context, MemberKey, Permission, credential_holds};
use crate::{
    load,
    model::{
        BinEntry, Caller, Error, OfKind, Result, Role, Scope, Standing, Thing, Uuid, Variable,
    },
    service::App,
    store::{
        self, Db,
        scopes::{Bin, Located},
    },
};

/// A scope that is asked for is in memory as a row, as parsed fields, and in what is made of those.
const COPIES_OF_A_SCOPE: usize = 3;

/// A thing, with proof that the caller has permission `P` in its workspace.
pub struct Granted<T, P> {
    pub thing: T,
    access: Access<P>,
}

impl<T: Guarded, P: Permission> Granted<T, P> {
    /// 404 if the thing is not there or the caller is no member, and 403 if the role is too low.
    pub async fn load(app: &App, caller: &Caller, id: Uuid) -> Result<Self> {
        let Some((thing, Reach(context))) = T::find(app, caller, id).await? else {
            return Err(Error::NotFound(T::NOUN));
        };
        let access = Access::check(context, "This")?;
        Ok(Self { thing, access })
    }

    /// For after a wait, in which the caller's credential may have ended too.
    pub async fn load_again(self, id: Uuid) -> Result<Self> {
        if !credential_holds(&self.app, &self.caller).await? {
            return Err(Error::Unauthenticated);
        }
        Self::load(&self.app, &self.caller, id).await
    }
}

impl<T, P> Granted<T, P> {
    pub fn into_parts(self) -> (T, Access<P>) {
        (self.thing, self.access)
    }

    pub fn into_access(self) -> Access<P> {
        self.access
    }
}

impl<T, P> Deref for Granted<T, P> {
    type Target = Access<P>;

    fn deref(&self) -> &Access<P> {
        &self.access
    }
}

/// Says that the caller has some role where a thing is. It allows nothing until
/// [`Granted::load`] has compared that role with a permission.
pub struct Reach(Context);

impl Reach {
    pub fn bounds(&self) -> &Bounds {
        &self.0.bounds
    }

    pub fn role(&self) -> Role {
        self.0.role
    }
}

/// What can be asked for by id.
pub trait Guarded: Sized + Send {
    /// What a 404 calls it.
    const NOUN: &str;

    /// `None` if the thing is not there, or is in a workspace that the caller is not in.
    fn find(
        app: &App,
        caller: &Caller,
        id: Uuid,
    ) -> impl Future<Output = Result<Option<(Self, Reach)>>> + Send;
}

impl<F: OfKind> Guarded for Thing<F> {
    const NOUN: &str = F::NOUN;

    async fn find(app: &App, caller: &Caller, id: Uuid) -> Result<Option<(Self, Reach)>> {
        let Some(visible) = find_within_budget(app, caller, id).await? else {
            return Ok(None);
        };

        let reach = visible.reach(app, caller).await?;
        let thing = reach.bounds().show(visible.scope).and_then(Scope::narrow);
        Ok(thing.map(|thing| (thing, reach)))
    }
}

/// Its access is to the workspace, which may be in the bin itself.
impl Guarded for BinEntry {
    const NOUN: &str = "thing in the bin";

    async fn find(app: &App, caller: &Caller, id: Uuid) -> Result<Option<(Self, Reach)>> {
        let db = app.store.read();
        let Some(entry) = store::bin::find(db, id).await? else {
            return Ok(None);
        };
        let Some(workspace) = find_visible(db, caller, entry.workspace_id, Bin::Included).await?
        else {
            return Ok(None);
        };
        let reach = workspace.reach(app, caller).await?;
        Ok(reach.bounds().sees_in_bin(&entry).then_some((entry, reach)))
    }
}

impl Guarded for Variable {
    const NOUN: &str = "variable";

    async fn find(app: &App, caller: &Caller, id: Uuid) -> Result<Option<(Self, Reach)>> {
        let found = store::variables::find(app.store.read(), id).await?;
        let held = found.map(|variable| (variable.scope_id, variable));
        within(app, caller, held, Bounds::sees_variable).await
    }
}

/// Implements [`Guarded::find`] for a thing that a scope holds. `held` is that scope's id and the
/// thing, if the thing exists. `is_seen` says whether limits that show the scope show the thing too.
pub async fn within<T>(
    app: &App,
    caller: &Caller,
    held: Option<(Uuid, T)>,
    is_seen: impl FnOnce(&Bounds, &T) -> bool,
) -> Result<Option<(T, Reach)>> {
    let Some((scope_id, thing)) = held else {
        return Ok(None);
    };
    let found = Scope::find(app, caller, scope_id).await?;
    let reach = found
        .map(|(_scope, reach)| reach)
        .filter(|reach| is_seen(reach.bounds(), &thing));
    Ok(reach.map(|reach| (thing, reach)))
}

/// A scope in a workspace where the caller has a role.
pub(super) struct VisibleScope {
    pub scope: Scope,
    size: usize,
    standing: Standing,
    generation: i64,
    has_outputs: bool,
}

impl VisibleScope {
    fn for_caller(caller: &Caller, located: Option<Located>) -> Option<Self> {
        let located = located?;
        let standing = if caller.account.admin {
            Standing {
                role: Role::Owner,
                read_secrets: true,
                limits: None,
            }
        } else {
            located.standing?
        };
        Some(Self {
            scope: located.scope,
            size: located.size,
            standing,
            generation: located.generation,
            has_outputs: located.has_outputs,
        })
    }

    pub fn is_limited(&self) -> bool {
        self.standing.limits.is_some()
    }

    async fn reach(&self, app: &App, caller: &Caller) -> Result<Reach> {
        let member = MemberKey {
            workspace_id: self.scope.meta.workspace_id,
            account_id: caller.account.id,
        };
        let limits = self.standing.limits.clone();
        Ok(Reach(Context {
            bounds: Bounds::load(app, member, self.generation, limits).await?,
            app: app.clone(),
            caller: caller.clone(),
            role: self.standing.role,
            read_secrets: self.standing.read_secrets,
            scope: self.scope.meta.clone(),
            scope_name: self.scope.fields.name().to_owned(),
            scope_parent: self.scope.fields.links().parent,
            generation: self.generation,
            had_outputs: self.has_outputs,
        }))
    }
}

async fn find_within_budget(app: &App, caller: &Caller, id: Uuid) -> Result<Option<VisibleScope>> {
    let located = app.store.locate(id, caller).await?;
    let Some(visible) = VisibleScope::for_caller(caller, located) else {
        return Ok(None);
    };
    let bytes = visible.size * COPIES_OF_A_SCOPE;
    if load::reserve_at_once(bytes).await {
        return Ok(Some(visible));
    }

    drop(visible);
    load::reserve(bytes).await?;
    find_visible(app.store.read(), caller, id, Bin::Excluded).await
}

pub(super) async fn find_visible(
    db: &impl Db,
    caller: &Caller,
    id: Uuid,
    bin: Bin,
) -> Result<Option<VisibleScope>> {
    let located = store::scopes::locate(db, id, caller.account.id, bin).await?;
    Ok(VisibleScope::for_caller(caller, located))
}
