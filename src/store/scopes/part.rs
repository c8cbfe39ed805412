//! The sets of scopes that are read together, each as a condition on the table `scope`.

use entity::scope::{Column, Entity};
use sea_orm::{
    ColumnTrait, Condition,
    sea_query::{CommonTableExpression, Expr, Query, SelectStatement, UnionType, WithClause},
};

use super::hidden::is_live;
use crate::model::{Kind, Meta, ThingKind, Uuid};

/// A set of scopes, without those that are in the bin.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    Workspaces,
    /// The scopes of one kind that belong to a workspace or a project itself.
    Owned(&'a Meta, Kind),
    /// A scope and all that it holds.
    Whole(&'a Meta),
    /// What a [`crate::model::Tree`] is made of.
    Surroundings(&'a Meta),
    /// The folders and requests of the project that holds this scope.
    Contents(&'a Meta),
    /// The same, but of the requests only those that have an `auto` capture.
    Logins(&'a Meta),
    Among(&'a [Uuid]),
}

impl Part<'_> {
    pub(in crate::store) fn condition(self) -> Condition {
        self.condition_with_bin().add(is_live())
    }

    fn condition_with_bin(self) -> Condition {
        match self {
            Self::Among(ids) => Condition::all().add(Column::Id.is_in(ids.iter().copied())),
            // Only a literal lets the database use its index of workspaces.
            Self::Workspaces => Condition::all().add(Expr::cust("scope.kind = 'workspace'")),
            Self::Owned(owner, kind) => owned(owner, kind),
            Self::Whole(root) => Condition::all().add(whole(root)),
            Self::Surroundings(meta) => Condition::all().add(surroundings(meta)),
            Self::Contents(meta) => contents(meta),
            Self::Logins(meta) => {
                // Folders are read too, because they give the requests their order.
                let is_wanted = Condition::any()
                    .add(is_one_of(&[Kind::Folder]))
                    .add(Column::HasAutoCapture.eq(true));
                contents(meta).add(is_wanted)
            }
        }
    }

    /// A subquery for the ids of these scopes.
    pub(in crate::store) fn ids(self) -> SelectStatement {
        ids_where(self.condition())
    }
}

/// The requests that select an environment.
pub(super) fn selecting(environment: Uuid) -> Condition {
    Condition::any()
        .add(Column::WorkspaceEnvironmentId.eq(environment))
        .add(Column::ProjectEnvironmentId.eq(environment))
}

fn ids_where(condition: Condition) -> SelectStatement {
    Query::select()
        .column(Column::Id)
        .from(Entity)
        .cond_where(condition)
        .take()
}

fn is_one_of(kinds: &[Kind]) -> Expr {
    Column::Kind.is_in(kinds.iter().map(|kind| kind.noun()))
}

/// Matches nothing for a scope that is in no project.
fn in_project_of(meta: &Meta) -> Expr {
    Column::ProjectId.is_in(meta.project_id)
}

fn owned(owner: &Meta, kind: Kind) -> Condition {
    let of_kind = Condition::all().add(is_one_of(&[kind]));
    if owner.project_id.is_some() {
        return of_kind.add(in_project_of(owner));
    }

    // A project names itself as its project, and still belongs to the workspace.
    let in_workspace = of_kind.add(Column::WorkspaceId.eq(owner.workspace_id));
    if kind == Kind::Project {
        in_workspace
    } else {
        in_workspace.add(Column::ProjectId.is_null())
    }
}

fn whole(root: &Meta) -> Expr {
    match root.kind {
        Kind::Workspace => Column::WorkspaceId.eq(root.id),
        Kind::Project => Column::ProjectId.eq(root.id),
        Kind::Folder => Column::Id.in_subquery(with_descendants(root.id)),
        Kind::Library | Kind::Environment | Kind::Request | Kind::Gateway => Column::Id.eq(root.id),
    }
}

/// A subquery for the rows that foreign keys would remove with a scope's, in the bin or not.
pub(in crate::store) fn dependent_ids(root: Uuid, kind: ThingKind) -> SelectStatement {
    match kind {
        ThingKind::Workspace => ids_where(Condition::all().add(Column::WorkspaceId.eq(root))),
        ThingKind::Project => ids_where(Condition::all().add(Column::ProjectId.eq(root))),
        _ => with_descendants(root),
    }
}

fn with_descendants(root: Uuid) -> SelectStatement {
    const FOUND: &str = "found";

    let is_child = sea_orm::ExprTrait::equals(Expr::col((Entity, Column::ParentId)), (FOUND, "id"));
    let children = Query::select()
        .column((Entity, Column::Id))
        .from(Entity)
        .inner_join(FOUND, is_child)
        .take();

    let mut step = ids_where(Condition::all().add(Column::Id.eq(root)));
    step.union(UnionType::Distinct, children);
    let found = CommonTableExpression::new()
        .table_name(FOUND)
        .column("id")
        .query(step)
        .to_owned();
    let recursion = WithClause::new().recursive(true).cte(found).to_owned();

    Query::select()
        .with_cte(recursion)
        .column("id")
        .from(FOUND)
        .take()
}

fn surroundings(meta: &Meta) -> Expr {
    let of_workspace = Condition::all()
        .add(Column::WorkspaceId.eq(meta.workspace_id))
        .add(is_one_of(&[
            Kind::Workspace,
            Kind::Environment,
            Kind::Library,
        ]))
        .add(Column::ProjectId.is_null());
    let of_project = Condition::all().add(in_project_of(meta)).add(is_one_of(&[
        Kind::Project,
        Kind::Environment,
        Kind::Folder,
    ]));

    // In a union each half uses its own index, so no request is visited.
    let mut ids = ids_where(of_workspace);
    ids.union(UnionType::All, ids_where(of_project));
    Column::Id.in_subquery(ids)
}

fn contents(meta: &Meta) -> Condition {
    Condition::all()
        .add(in_project_of(meta))
        .add(is_one_of(&[Kind::Folder, Kind::Request]))
}
