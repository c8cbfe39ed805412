//! Creating, listing, changing and deleting workspaces, projects, environments, folders, requests and libraries.

use crate::service::{
    App, Expected,
    access::{Access, Edit, Granted, Own, Person, View},
    editing::libraries,
    editing::links,
    identity::members,
};
use crate::{
    engine::Keyring,
    model::{
        AuditAction, AuditTarget, Bundle, Caller, Error, Fields, Kind, Links, List, OfKind, Result,
        Role, Scope, StoredValue, Thing, Usage, Variable, VariableOptions, credentials, json,
        name::{self, FreeNames},
        now, tree_order,
    },
    store::{self, Tx, scopes::Part},
};

pub async fn create_workspace(app: &App, caller: &Person, input: json::Object) -> Result<Scope> {
    let mut workspace = Scope::new(None, Fields::read(Kind::Workspace, input)?);
    workspace.fields.check()?;
    let tx = app.store.begin_outside_workspace().await?;
    store::scopes::insert(
        &tx,
        &Bundle {
            scopes: vec![workspace.clone()],
            variables: Vec::new(),
        },
    )
    .await?;
    members::add_founder(&tx, caller, workspace.meta.id).await?;
    tx.commit().await?;
    Ok(workspace)
}

pub async fn list_workspaces(app: &App, caller: &Caller) -> Result<List<Scope>> {
    let (all, roles) = (
        store::scopes::list(app.store.read(), Part::Workspaces).await?,
        store::members::roles(app.store.read(), caller.account.id).await?,
    );
    Ok(all
        .into_iter()
        .filter(|workspace| caller.account.admin || roles.contains_key(&workspace.meta.id))
        .collect())
}

pub async fn create<F>(
    owner: Granted<Thing<F>, Edit>,
    kind: Kind,
    input: json::Object,
) -> Result<Scope> {
    let (_, access) = owner.into_parts();
    let mut scope = Scope::new(Some(&access.scope), Fields::read(kind, input)?);
    scope.fields.check()?;
    let tx = access.begin_edit().await?;
    links::check(&tx, &access, &scope).await?;
    links::place(&tx, &mut scope, None).await?;
    let variables = lift_on_save(&tx, &access, &mut scope).await?;
    store::scopes::insert(
        &tx,
        &Bundle {
            scopes: vec![scope.clone()],
            variables,
        },
    )
    .await?;
    tx.commit().await?;
    Ok(scope)
}

/// Folders and requests come in tree order, and other things oldest first.
pub async fn list<F>(owner: Granted<Thing<F>, View>, kind: Kind) -> Result<List<Scope>> {
    let (_, access) = owner.into_parts();
    let db = access.app.store.read();
    let scopes = match kind {
        Kind::Request => tree_order(store::scopes::list(db, Part::Contents(&access.scope)).await?),
        Kind::Folder => {
            tree_order(store::scopes::list(db, Part::Owned(&access.scope, kind)).await?)
        }
        _ => store::scopes::list(db, Part::Owned(&access.scope, kind)).await?,
    };
    Ok(scopes
        .into_iter()
        .filter(|scope| scope.meta.kind == kind)
        .collect())
}

pub async fn update<F>(
    granted: Granted<Thing<F>, Edit>,
    expected: Expected,
    patch: json::Object,
) -> Result<Scope> {
    let (_, access) = granted.into_parts();
    let (tx, old) = lock(&access, &expected).await?;
    let placed = patch.contains_key("position");
    let mut scope = Scope {
        meta: old.meta.clone(),
        fields: Fields::read(old.meta.kind, json::patched(&old.fields, patch))?,
    };
    // Moved to another folder with no position given: it goes last there.
    if scope.fields.links().parent != old.fields.links().parent && !placed {
        scope.fields.set_links(Links {
            position: None,
            ..scope.fields.links()
        });
    }
    scope.fields.check()?;
    (scope.meta.revision, scope.meta.updated_at) = (old.meta.revision + 1, now());
    links::check(&tx, &access, &scope).await?;
    links::place(&tx, &mut scope, Some(old.fields.links())).await?;
    let variables = lift_on_save(&tx, &access, &mut scope).await?;
    store::scopes::update(&tx, &scope).await?;
    if let (Fields::Environment(new), Fields::Environment(old)) = (&scope.fields, &old.fields)
        && new.protected != old.protected
    {
        let action = if new.protected {
            AuditAction::EnvironmentProtect
        } else {
            AuditAction::EnvironmentUnprotect
        };
        access
            .audit(&tx, action, AuditTarget::new(scope.meta.id, &new.name))
            .await?;
    }
    store::variables::insert(&tx, &variables).await?;
    if scope.meta.kind == Kind::Library && scope.fields.links().parent != old.fields.links().parent
    {
        libraries::check_loops(&tx, &access, &scope.meta, None).await?;
    }
    tx.commit().await?;
    Ok(scope)
}

pub async fn delete<F>(granted: Granted<Thing<F>, Edit>, expected: Expected) -> Result<()> {
    let (_, access) = granted.into_parts();
    if access.scope.kind == Kind::Workspace {
        access.upgrade::<Own>("Deleting a workspace")?;
    }
    let (tx, scope) = lock(&access, &expected).await?;
    if scope.meta.kind == Kind::Library {
        libraries::detach(&tx, &scope.meta).await?;
    }
    store::scopes::delete(&tx, &scope.meta).await?;
    links::vacate(&tx, &scope.meta, scope.fields.links()).await?;
    if scope.meta.kind == Kind::Workspace {
        store::members::remove_idle_services(&tx).await?;
    }
    // Any secrets in it go with it.
    access
        .audit(
            &tx,
            AuditAction::delete(scope.meta.kind),
            AuditTarget::new(scope.meta.id, scope.fields.name()),
        )
        .await?;
    tx.commit().await
}

pub fn read<F: OfKind>(granted: Granted<Thing<F>, View>) -> Scope {
    granted.thing.widen()
}

pub async fn usage(scope: Granted<Scope, View>) -> Result<Usage> {
    store::scopes::usage(scope.app.store.read(), &scope.scope).await
}

/// Begins a change, and reads the scope again now that nobody else can change it.
async fn lock(access: &Access<Edit>, expected: &Expected) -> Result<(Tx, Scope)> {
    let tx = access.begin_edit().await?;
    let scope = store::scopes::find(&tx, access.scope.id)
        .await?
        .ok_or(Error::NotFound(access.scope.kind.noun()))?;
    expected.check(scope.meta.revision)?;
    Ok((tx, scope))
}

async fn lift_on_save(tx: &Tx, access: &Access<Edit>, scope: &mut Scope) -> Result<Vec<Variable>> {
    // Most saves have nothing to move, and need not read the project's names.
    if credentials::lift(&mut scope.fields.clone(), &mut FreeNames::default()).is_empty() {
        return Ok(Vec::new());
    }
    let mut names = store::variables::free_names(tx, &scope.meta).await?;
    let mut lifted = lift(&access.app.engine.keyring, scope, &mut names)?;
    for variable in &mut lifted {
        variable.options.below_owner = access.role < Role::Owner;
        access
            .audit(
                tx,
                AuditAction::VariableCreate,
                AuditTarget::new(variable.id, &variable.name),
            )
            .await?;
    }
    Ok(lifted)
}

/// Moves the credentials that were typed into a scope's fields to new secret variables of that scope.
fn lift(keyring: &Keyring, scope: &mut Scope, names: &mut FreeNames) -> Result<Vec<Variable>> {
    let variable = |credentials::Lifted { name, value }| {
        name::check_value("auth", value.len())?;
        let mut variable = Variable::new(scope.meta.id, name, VariableOptions::default());
        variable.value = StoredValue::Secret(keyring.seal(&value.into(), variable.id));
        Ok(variable)
    };
    credentials::lift(&mut scope.fields, names)
        .into_iter()
        .map(variable)
        .collect()
}
