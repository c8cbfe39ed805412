//! Creating, listing and changing scopes of every kind.

use super::{credentials::lift_on_save, libraries, links, positions, write::Write};
use crate::{
    model::{
        Actor, AuditAction, AuditTarget, Bundle, Caller, Error, Fields, Kind, List, Result, Scope,
        Settings, Thing, Variable, Verb, credentials::Places, json, tree_order,
    },
    service::{
        App, Expected,
        access::{Access, Edit, Granted, Person, View},
        identity::members,
    },
    store::{self, Tx, scopes::Part},
};

pub async fn create_workspace(app: &App, founder: &Person, input: json::Object) -> Result<Scope> {
    app.policy.check_workspace_creation(&founder.account)?;
    let mut workspace = Scope::new(None, Fields::read(Kind::Workspace, input)?);
    workspace.fields.check()?;

    let tx = app.store.begin_outside_workspace().await?;
    let mut write = Write::of_new_workspace(tx, Actor::from(&founder.account));
    let workspace = insert(&mut write, workspace, Vec::new()).await?;
    members::add_founder(&write.tx, founder, workspace.meta.id).await?;
    write.commit().await?;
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
    mut input: json::Object,
) -> Result<Scope> {
    let access = owner.into_access();
    if kind == Kind::Request {
        Settings::choose_redirect_method(&mut input);
    }
    let mut scope = Scope::new(Some(&access.scope), Fields::read(kind, input)?);
    scope.fields.check()?;

    let mut write = Write::begin(&access).await?;
    links::check(&write.tx, &access, &scope).await?;
    positions::take(&write.tx, &mut scope).await?;

    let lift = lift_on_save(&mut write, &access, &mut scope, None, Places::Certain).await?;
    let secrets = lift.map(|lift| lift.new_secrets).unwrap_or_default();
    let scope = insert(&mut write, scope, secrets).await?;
    write.commit().await?;
    Ok(scope)
}

async fn insert(write: &mut Write, scope: Scope, variables: Vec<Variable>) -> Result<Scope> {
    let scopes = vec![scope];
    let mut bundle = Bundle { scopes, variables };
    write.insert(&mut bundle, Verb::Create).await?;
    Ok(bundle.scopes.remove(0))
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
    let items = access.bounds.show_all(scopes);
    Ok(List { items })
}

/// Replaces the fields that `patch` names.
pub async fn update<F>(
    granted: Granted<Thing<F>, Edit>,
    expected: Expected,
    patch: json::Object,
) -> Result<Scope> {
    let access = granted.into_access();
    let update = PendingUpdate::begin(&access, &expected).await?;
    update.commit(patch, Places::Certain).await
}

/// A scope that nobody else can change until this ends.
pub(super) struct PendingUpdate<'a> {
    access: &'a Access<Edit>,
    pub write: Write,
    /// The scope as it is stored.
    pub old: Scope,
}

impl<'a> PendingUpdate<'a> {
    pub async fn begin(access: &'a Access<Edit>, expected: &Expected) -> Result<Self> {
        let write = Write::begin(access).await?;
        let old = read_expected(&write.tx, access, expected).await?;
        Ok(Self { access, write, old })
    }

    /// Checks and stores a patch. The credentials that are typed at `places` become secrets.
    pub async fn commit(self, patch: json::Object, places: Places) -> Result<Scope> {
        let Self {
            access,
            mut write,
            old,
        } = self;

        let mut scope = patched(&old, patch)?;
        links::check(&write.tx, access, &scope).await?;
        positions::follow_move(&write.tx, &old, &mut scope).await?;

        let lift = lift_on_save(&mut write, access, &mut scope, Some(&old.fields), places).await?;
        write.update_scope(&old, &mut scope).await?;
        if let Some(lift) = lift {
            lift.finish(&mut write, &scope.meta).await?;
        }

        if let Some(action) = protection_change(&old.fields, &scope.fields) {
            access
                .audit(&write.tx, action, audit_target(&scope))
                .await?;
        }
        if scope.meta.kind == Kind::Library && has_new_parent(&old.fields, &scope.fields) {
            libraries::check_loops(&write.tx, &access.app, &scope.meta, None).await?;
        }

        write.commit().await?;
        Ok(scope)
    }
}

fn patched(old: &Scope, patch: json::Object) -> Result<Scope> {
    let mut meta = old.meta.clone();
    if chooses(&patch, "workspaceEnvironmentId") {
        meta.deleted_environments.workspace_environment_id = None;
    }
    if chooses(&patch, "projectEnvironmentId") {
        meta.deleted_environments.project_environment_id = None;
    }

    let gives_position = patch.contains_key("position");
    let mut fields = Fields::read(old.meta.kind, json::patched(&old.fields, patch))?;

    // What moves to another folder goes last there, unless the patch says where.
    if has_new_parent(&old.fields, &fields) && !gives_position {
        fields.set_position(None);
    }
    fields.check()?;
    Ok(Scope { meta, fields })
}

/// Whether a patch chooses an environment, or none. A caller who sends back what they read repeats
/// a `null` without choosing it.
fn chooses(patch: &json::Object, field: &str) -> bool {
    let is_sent_back = patch.contains_key("revision");
    patch
        .get(field)
        .is_some_and(|choice| !(choice.is_null() && is_sent_back))
}

fn has_new_parent(old: &Fields, new: &Fields) -> bool {
    old.links().parent != new.links().parent
}

pub(super) fn protection_change(old: &Fields, new: &Fields) -> Option<AuditAction> {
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

/// Reads the scope again, now that nobody else can change it, and refuses a revision that the
/// caller does not expect.
pub(super) async fn read_expected(
    tx: &Tx,
    access: &Access<Edit>,
    expected: &Expected,
) -> Result<Scope> {
    let Some(scope) = store::scopes::find(tx, access.scope.id).await? else {
        return Err(Error::NotFound(access.scope.kind.noun()));
    };
    expected.check(scope.meta.revision)?;
    Ok(scope)
}

fn audit_target(scope: &Scope) -> AuditTarget {
    AuditTarget::new(scope.meta.id, scope.fields.name())
}
