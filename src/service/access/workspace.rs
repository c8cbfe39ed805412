//! A caller's permission in one workspace, and the writes that it allows.

use std::{marker::PhantomData, ops::Deref};

use super::{AtLeast, Bounds, Edit, Execute, Permission, granted::find_visible};
use crate::{
    model::{Caller, Error, Meta, Result, Role, Uuid, require},
    service::App,
    store::{self, Db, Tx, scopes::Bin},
};

/// Proof that the caller has permission `P` in the workspace of one scope.
///
/// It derefs to its [`Context`], and never mutably, so what was checked cannot be changed.
pub struct Access<P> {
    context: Context,
    permission: PhantomData<P>,
}

/// Who is calling, and about which scope. It can be read, and proves nothing without its
/// [`Access`].
#[derive(Clone)]
pub struct Context {
    pub app: App,
    pub caller: Caller,
    /// The caller's own role, which may be above what the use case needs.
    pub role: Role,
    pub bounds: Bounds,
    /// The thing that was asked for, or the scope that holds it.
    pub scope: Meta,
    pub(in crate::service) scope_name: String,
    /// The folder or library that the scope is in.
    pub(in crate::service) scope_parent: Option<Uuid>,
    /// The workspace's generation, as read for this call.
    pub(in crate::service) generation: i64,
    /// The caller had outputs in the scope's project when the access was checked.
    pub(in crate::service) had_outputs: bool,
    /// The caller may get the secrets among flat values, whatever the role.
    pub(super) read_secrets: bool,
}

/// How an error speaks of an id in a request's body.
#[derive(Clone, Copy)]
pub struct Link {
    /// The field that holds the id.
    pub field: &'static str,
    /// What a 404 calls the thing.
    pub noun: &'static str,
    /// What the id must name, such as "a folder of this project".
    pub wanted: &'static str,
}

impl<P: Permission> Access<P> {
    /// The only way to make one. `what` is the subject of the refusal's sentence.
    pub(super) fn check(context: Context, what: &str) -> Result<Self> {
        let needed = P::ROLE;
        let held = context.role;
        if held < needed {
            let refusal = format!("{what} takes the {needed} role. Yours here is {held}.");
            return Err(Error::Forbidden(refusal));
        }
        Ok(Self {
            context,
            permission: PhantomData,
        })
    }
}

impl<P> Access<P> {
    /// For the part of a use case that takes more than the rest. `what` is the subject of the
    /// refusal's sentence, such as "Deleting a workspace".
    pub fn upgrade<Higher: Permission>(&self, what: &str) -> Result<Access<Higher>> {
        Access::check(self.context.clone(), what)
    }

    /// Refuses a limited caller. `what` is the subject of the refusal's sentence, such as "An override".
    pub fn refuse_if_limited(&self, what: &str) -> Result<()> {
        if self.bounds.is_limited() {
            return Err(Error::Forbidden(format!(
                "{what} is not allowed under your limits. Give values as a request's `inputs`."
            )));
        }
        Ok(())
    }

    /// For what reads a scope's own fields, of which a limited caller may know only the name.
    pub fn check_sees_into(&self) -> Result<()> {
        if !self.bounds.sees_into(self.scope.id) {
            return Err(Error::NotFound(self.scope.kind.noun()));
        }
        Ok(())
    }

    /// Begins a change to what the workspace shares. Such changes happen one at a time, on any
    /// replica, and each makes the cached definitions stale.
    pub async fn begin_edit(&self) -> Result<Tx>
    where
        P: AtLeast<Edit>,
    {
        self.begin_locked(Bin::Excluded).await
    }

    /// The same for a change to the bin, which the workspace itself may be in.
    pub async fn begin_bin_edit(&self) -> Result<Tx>
    where
        P: AtLeast<Edit>,
    {
        self.begin_locked(Bin::Included).await
    }

    async fn begin_locked(&self, bin: Bin) -> Result<Tx> {
        let workspace = self.scope.workspace_id;
        let tx = self.app.store.begin_in_workspace(workspace).await?;
        let generation = store::workspaces::lock_for_change(&tx, workspace).await?;

        // Another change may have deleted the scope since the access was checked.
        let others_came_first = generation != self.generation + 1;
        if others_came_first && !store::scopes::exists(&tx, self.scope.id, bin).await? {
            return Err(Error::NotFound(self.scope.kind.noun()));
        }
        Ok(tx)
    }

    /// Begins a change to what sending leaves behind: outputs, cookies and runs.
    pub async fn begin_own_data(&self) -> Result<Tx>
    where
        P: AtLeast<Execute>,
    {
        let tx = self.app.store.begin().await?;
        store::workspaces::lock_own_data(&tx, self.scope.workspace_id).await?;
        Ok(tx)
    }

    /// Begins an addition to history. Its commit may not wait for the disk, and ends no access.
    pub async fn begin_history(&self) -> Result<Tx>
    where
        P: AtLeast<Execute>,
    {
        let tx = self.app.store.begin_history().await?;
        store::workspaces::lock_own_data(&tx, self.scope.workspace_id).await?;
        Ok(tx)
    }

    /// Checks an id from a body: 404 if the caller cannot see it, and 400 unless it `fits`.
    pub async fn check_link(
        &self,
        db: &impl Db,
        id: Uuid,
        link: Link,
        fits: impl Fn(&Meta) -> bool,
    ) -> Result<()> {
        let Some(linked) = find_visible(db, &self.caller, id, Bin::Excluded).await? else {
            return Err(Error::NotFound(link.noun));
        };
        // The bounds know only this workspace, so they hide all of another in which there are limits.
        let is_elsewhere = linked.scope.meta.workspace_id != self.scope.workspace_id;
        if linked.is_limited() && (is_elsewhere || !self.bounds.sees(id)) {
            return Err(Error::NotFound(link.noun));
        }
        require!(
            fits(&linked.scope.meta),
            "`{}` must be the id of {}.",
            link.field,
            link.wanted
        );
        Ok(())
    }
}

impl<P> Deref for Access<P> {
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.context
    }
}

// A derive would ask for `P: Clone`.
impl<P> Clone for Access<P> {
    fn clone(&self) -> Self {
        Self {
            context: self.context.clone(),
            permission: PhantomData,
        }
    }
}
