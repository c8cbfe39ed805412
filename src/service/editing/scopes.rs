//! Creating, listing, changing and deleting scopes of every kind.

use super::{credentials::lift_on_save, libraries, links, positions};
use crate::{
    model::{
        AuditAction, AuditTarget, Bundle, Caller, Error, Fields, Kind, List, Result, Scope, Thing,
        Usage, Variable, credentials::Places, json, tree_order,
    },
    service::{
        App, Expected,
        access::{Access, Edit, Granted, Own, Person, View},
        identity::members,
    },
    store::{self, Tx, scopes::Part},
};

pub async fn create_workspace(app: &App, founder: &Person, input: json::Object) -> Result<Scope> {
    let mut workspace = Scope::new(None, Fields::read(Kind::Workspace, input)?);
    workspace.fields.check()?;

    let tx = app.store.begin_outside_workspace().await?;
    insert(&tx, &workspace, Vec::new()).await?;
    members::add_founder(&tx, founder, workspace.meta.id).await?;
    tx.commit().await?;
    Ok(workspace)
}

/// The workspaces in which the caller has a role, oldest first.
pub async fn list_workspaces(app: &App, caller: &Caller) -> Result<List<Scope>> {
    let db = app.store.read();
    let mut workspaces = store::scopes::list(db, Part::Workspaces).await?;

    if !caller.account.admin {
        let roles = store::members::roles(db, caller.account.id).await?;
        workspaces.retain(|workspace| roles.contains_key(&workspace.meta.id));
    }
    Ok(List { items: workspaces })
}

/// Creates a scope in `owner`, which is a workspace or a project.
pub async fn create<F>(
    owner: Granted<Thing<F>, Edit>,
    kind: Kind,
    input: json::Object,
) -> Result<Scope> {
    let access = owner.into_access();
    let mut scope = Scope::new(Some(&access.scope), Fields::read(kind, input)?);
    scope.fields.check()?;

    let tx = access.begin_edit().await?;
    links::check(&tx, &access, &scope).await?;
    positions::take(&tx, &mut scope).await?;

    let variables = lift_on_save(&tx, &access, &mut scope, None, Places::Certain).await?;
    insert(&tx, &scope, variables).await?;
    tx.commit().await?;
    Ok(scope)
}

async fn insert(tx: &Tx, scope: &Scope, variables: Vec<Variable>) -> Result<()> {
    let scopes = vec![scope.clone()];
    store::scopes::insert(tx, &Bundle { scopes, variables }).await
}

/// Folders and requests come in tree order, and other things oldest first.
pub async fn list<F>(owner: Granted<Thing<F>, View>, kind: Kind) -> Result<List<Scope>> {
    let access = owner.into_access();

    // The order of requests depends on the folders that hold them.
    let part = match kind {
        Kind::Request => Part::Contents(&access.scope),
        _ => Part::Owned(&access.scope, kind),
    };
    if kind == Kind::Request {
        access.reserve_memory_for(part).await?;
    }
    let mut scopes = store::scopes::list(access.app.store.read(), part).await?;
    if kind.has_position() {
        scopes = tree_order(scopes);
    }

    scopes.retain(|scope| scope.meta.kind == kind);
    Ok(List { items: scopes })
}

/// Replaces the fields that `patch` names.
pub async fn update<F>(
    granted: Granted<Thing<F>, Edit>,
    expected: Expected,
    patch: json::Object,
) -> Result<Scope> {
    let access = granted.into_access();
    let mut update = PendingUpdate::begin(&access, &expected, patch).await?;
    let variables = update.lift_credentials(&access, Places::Certain).await?;
    update.commit(&access, &variables).await
}

/// A change to a scope that has been checked and is not stored yet. Until it commits, a use case
/// may move the scope's credentials into variables.
pub(super) struct PendingUpdate {
    pub tx: Tx,
    /// The scope as it is stored.
    pub old: Scope,
    /// The scope as it will be stored.
    pub scope: Scope,
}

impl PendingUpdate {
    pub async fn begin(
        access: &Access<Edit>,
        expected: &Expected,
        patch: json::Object,
    ) -> Result<Self> {
        let tx = access.begin_edit().await?;
        let old = read_expected(&tx, access, expected).await?;

        let mut scope = patched(&old, patch)?;
        links::check(&tx, access, &scope).await?;
        positions::follow_move(&tx, &old, &mut scope).await?;

        Ok(Self { tx, old, scope })
    }

    /// Gives the new secrets for the credentials that are typed at these places.
    pub async fn lift_credentials(
        &mut self,
        access: &Access<Edit>,
        places: Places,
    ) -> Result<Vec<Variable>> {
        let previous = Some(&self.old.fields);
        lift_on_save(&self.tx, access, &mut self.scope, previous, places).await
    }

    /// Stores the scope, together with the variables that are new in it.
    pub async fn commit(self, access: &Access<Edit>, new_variables: &[Variable]) -> Result<Scope> {
        let Self { tx, old, scope } = self;
        store::scopes::update(&tx, &scope).await?;
        store::variables::insert(&tx, new_variables).await?;

        if let Some(action) = protection_change(&old.fields, &scope.fields) {
            access.audit(&tx, action, audit_target(&scope)).await?;
        }
        if scope.meta.kind == Kind::Library && has_new_parent(&old.fields, &scope.fields) {
            libraries::check_loops(&tx, access, None).await?;
        }

        tx.commit().await?;
        Ok(scope)
    }
}

/// The next revision of a scope.
fn patched(old: &Scope, patch: json::Object) -> Result<Scope> {
    let gives_position = patch.contains_key("position");
    let mut fields = Fields::read(old.meta.kind, json::patched(&old.fields, patch))?;

    // What moves to another folder goes last there, unless the patch says where.
    if has_new_parent(&old.fields, &fields) && !gives_position {
        fields.set_position(None);
    }
    fields.check()?;

    let mut meta = old.meta.clone();
    meta.touch();
    Ok(Scope { meta, fields })
}

fn has_new_parent(old: &Fields, new: &Fields) -> bool {
    old.links().parent != new.links().parent
}

fn protection_change(old: &Fields, new: &Fields) -> Option<AuditAction> {
    let (Fields::Environment(old), Fields::Environment(new)) = (old, new) else {
        return None;
    };

    if new.protected == old.protected {
        None
    } else if new.protected {
        Some(AuditAction::EnvironmentProtect)
    } else {
        Some(AuditAction::EnvironmentUnprotect)
    }
}

/// Deletes a scope and all that it holds. That may include secrets, so it is always audited.
pub async fn delete<F>(granted: Granted<Thing<F>, Edit>, expected: Expected) -> Result<()> {
    let access = granted.into_access();
    let kind = access.scope.kind;
    if kind == Kind::Workspace {
        access.upgrade::<Own>("Deleting a workspace")?;
    }

    let tx = access.begin_edit().await?;
    let scope = read_expected(&tx, &access, &expected).await?;
    if matches!(kind, Kind::Workspace | Kind::Project | Kind::Environment) {
        // Outputs go with these.
        store::workspaces::lock_own_data(&tx, scope.meta.workspace_id).await?;
    }
    if kind == Kind::Library {
        libraries::detach(&tx, &scope.meta).await?;
    }

    store::scopes::delete(&tx, &scope.meta).await?;
    positions::leave(&tx, &scope).await?;
    if kind == Kind::Workspace {
        store::members::remove_idle_services(&tx).await?;
    }

    access
        .audit(&tx, AuditAction::delete(kind), audit_target(&scope))
        .await?;
    tx.commit().await?;

    if matches!(kind, Kind::Workspace | Kind::Project) {
        access.app.housekeeper.wake();
    }
    Ok(())
}

pub async fn usage(granted: Granted<Scope, View>) -> Result<Usage> {
    store::scopes::usage(granted.app.store.read(), &granted.scope).await
}

/// Reads the scope again, now that nobody else can change it, and refuses a revision that the
/// caller does not expect.
async fn read_expected(tx: &Tx, access: &Access<Edit>, expected: &Expected) -> Result<Scope> {
    let Some(scope) = store::scopes::find(tx, access.scope.id).await? else {
        return Err(Error::NotFound(access.scope.kind.noun()));
    };
    expected.check(scope.meta.revision)?;
    Ok(scope)
}

fn audit_target(scope: &Scope) -> AuditTarget {
    AuditTarget::new(scope.meta.id, scope.fields.name())
}
