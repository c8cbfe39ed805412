//! Lists and searches history, through the summaries of its executions.

use std::ops::RangeInclusive;

use entity::{
    execution,
    execution_summary::{Column, Entity, Model},
};
use sea_orm::{
    ColumnTrait, Condition, EntityTrait, JoinType, QueryFilter, QueryOrder, QuerySelect,
    sea_query::{Expr, ExprTrait, Func, LikeExpr, Query},
};

use super::{
    Db,
    executions::{Listed, OVERRIDE_NAMES, to_listed},
    word,
};
use crate::model::{DateTime, Outcome, Result, Summary, Uuid, first_id_at, searchable};

/// Whose executions to list.
#[derive(Clone, Copy)]
pub enum HistoryOf {
    Project(Uuid),
    Request(Uuid),
    Gateway { project_id: Uuid, id: Uuid },
}

/// What an execution has to meet. The texts are [`searchable`].
pub struct Filter {
    /// Others' private executions are left out for this account. `None` lists them too.
    pub reader: Option<Uuid>,
    pub words: Vec<String>,
    pub url: Option<String>,
    pub statuses: Option<RangeInclusive<u16>>,
    pub outcome: Option<Outcome>,
    /// Each has to be the sender's name.
    pub actors: Vec<String>,
    pub environment_id: Option<Uuid>,
    pub from: Option<DateTime>,
    pub to: Option<DateTime>,
}

pub(super) fn summary_row(summary: &Summary, place: Uuid) -> Model {
    let header = &summary.header;
    Model {
        execution_id: header.id,
        place,
        project_id: header.project_id,
        request_id: header.request_id,
        gateway_id: header.gateway_id,
        workspace_environment_id: header.environments.workspace_environment_id,
        project_environment_id: header.environments.project_environment_id,
        private_to: header.private_to,
        started_at: header.started_at.timestamp_millis(),
        status: summary.status.into(),
        outcome: word(summary.outcome),
        actor: searchable(&header.actor),
        title: summary.title.clone(),
        url: summary.url.clone(),
    }
}

/// A page, newest first and without bodies. The cursor is a place in history, or an execution's id.
pub async fn list(
    db: &impl Db,
    of: HistoryOf,
    filter: &Filter,
    cursor: Option<Uuid>,
    limit: u64,
) -> Result<Vec<Listed>> {
    let of_execution = Entity::belongs_to(execution::Entity)
        .from(Column::ExecutionId)
        .to(execution::Column::Id);
    let query = Entity::find()
        .select_only()
        .column(Column::Place)
        .column(execution::Column::Record)
        .expr_as(Expr::cust(OVERRIDE_NAMES), "overrides")
        .join(JoinType::InnerJoin, of_execution.into())
        .filter(of.condition())
        .filter(filter.condition().add_option(cursor.map(is_before)))
        .order_by_desc(Column::Place)
        .limit(limit);

    let rows = query.into_tuple().all(db).await?;
    rows.into_iter().map(to_listed).collect()
}

fn is_before(cursor: Uuid) -> Expr {
    let place_of_id = Query::select()
        .column(execution::Column::StoredId)
        .from(execution::Entity)
        .and_where(execution::Column::Id.eq(cursor))
        .to_owned();
    let place = Func::coalesce([Expr::from(place_of_id), Expr::value(cursor)]);
    Expr::col((Entity, Column::Place)).lt(place)
}

impl HistoryOf {
    fn condition(self) -> Expr {
        match self {
            Self::Project(id) => Column::ProjectId.eq(id),
            Self::Request(id) => Column::RequestId.eq(id),
            Self::Gateway { project_id, id } => Column::ProjectId
                .eq(project_id)
                .and(Column::GatewayId.eq(id)),
        }
    }
}

impl Filter {
    fn condition(&self) -> Condition {
        let mut all = Condition::all();
        if let Some(reader) = self.reader {
            all = all.add(Column::PrivateTo.is_null().or(Column::PrivateTo.eq(reader)));
        }
        if let Some(statuses) = &self.statuses {
            let least = i32::from(*statuses.start());
            let most = i32::from(*statuses.end());
            all = all.add(Column::Status.between(least, most));
        }
        if let Some(outcome) = &self.outcome {
            all = all.add(Column::Outcome.eq(word(outcome)));
        }
        for actor in &self.actors {
            all = all.add(Column::Actor.eq(actor));
        }
        if let Some(id) = self.environment_id {
            let of_workspace = Column::WorkspaceEnvironmentId.eq(id);
            all = all.add(of_workspace.or(Column::ProjectEnvironmentId.eq(id)));
        }
        if let Some(from) = self.from {
            all = all.add(Column::StartedAt.gte(from.timestamp_millis()));
            // Nothing is stored before it has started, so the search can end there.
            all = all.add(Column::Place.gte(first_id_at(from)));
        }
        if let Some(to) = self.to {
            all = all.add(Column::StartedAt.lt(to.timestamp_millis()));
        }
        if let Some(url) = &self.url {
            all = all.add(holds(Column::Url, url));
        }
        for word in &self.words {
            all = all.add(holds(Column::Title, word).or(holds(Column::Url, word)));
        }
        all
    }
}

fn holds(column: Column, text: &str) -> Expr {
    let literal = text
        .replace('!', "!!")
        .replace('%', "!%")
        .replace('_', "!_");
    column.like(LikeExpr::new(format!("%{literal}%")).escape('!'))
}
