//! Takes a deleted environment from the requests that select it, and gives it back.
//!
//! Thousands of requests may select one, so each step is a single statement.

use entity::scope::{Column, Entity};
use sea_orm::{
    ColumnTrait, Condition, EntityTrait, QueryFilter,
    sea_query::{Expr, ExprTrait},
};

use crate::{
    model::{Meta, Result, Uuid, now},
    store::{Db, versions},
};

/// The two columns of a request for environments of one level.
struct Slot {
    selected: Column,
    deleted: Column,
}

impl Slot {
    fn of(environment: &Meta) -> Self {
        match environment.project_id {
            Some(_) => Self {
                selected: Column::ProjectEnvironmentId,
                deleted: Column::DeletedProjectEnvironmentId,
            },
            None => Self {
                selected: Column::WorkspaceEnvironmentId,
                deleted: Column::DeletedWorkspaceEnvironmentId,
            },
        }
    }
}

/// An environment's id goes from one column to another, in each request that has it.
struct Move {
    from: Column,
    to: Column,
}

pub async fn unselect(db: &impl Db, environment: &Meta, actor: &str) -> Result<()> {
    let slot = Slot::of(environment);
    let to_deleted = Move {
        from: slot.selected,
        to: slot.deleted,
    };
    apply(db, to_deleted, environment, actor).await
}

/// For the requests that lost it, and for which nobody has chosen since.
pub async fn select_again(db: &impl Db, environment: &Meta, actor: &str) -> Result<()> {
    let slot = Slot::of(environment);
    let to_selected = Move {
        from: slot.deleted,
        to: slot.selected,
    };
    apply(db, to_selected, environment, actor).await
}

async fn apply(db: &impl Db, step: Move, environment: &Meta, actor: &str) -> Result<()> {
    // A copy in another project or workspace has lost it too, but could not select it.
    let in_project = environment.project_id.map(|id| Column::ProjectId.eq(id));
    let requests = Condition::all()
        .add(step.from.eq(environment.id))
        .add(Column::WorkspaceId.eq(environment.workspace_id))
        .add_option(in_project);
    versions::keep_scopes(db, requests.clone()).await?;

    Entity::update_many()
        .col_expr(step.from, Expr::value(None::<Uuid>))
        .col_expr(step.to, Expr::value(environment.id))
        .col_expr(Column::Revision, Expr::col(Column::Revision).add(1))
        .col_expr(Column::UpdatedAt, Expr::value(now()))
        .col_expr(Column::UpdatedBy, Expr::value(actor))
        .filter(requests)
        .exec(db)
        .await?;
    Ok(())
}
