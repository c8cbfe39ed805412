//! Routes for the caller's own outputs.

use axum::Json;
use utoipa_axum::routes;

use super::{
    Routes,
    extract::{Inner, Input},
    reply::{Created, NoContent},
};
use crate::{
    engine::ManualOutput,
    model::{List, OutputView, Project, Result, Thing},
    service::{
        access::{Execute, Granted, View},
        outputs,
    },
};

type InProject<P> = Granted<Thing<Project>, P>;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_outputs, set_output, clear_outputs)).routes(routes!(clear_output))
}

#[utoipa::path(get, path = "/projects/{id}/outputs", responses((status = 200, body = List<OutputView>)))]
async fn list_outputs(project: InProject<View>) -> Result<Json<List<OutputView>>> {
    outputs::list(project).await.map(Json)
}

/// Sets an output by hand: a private value in a shared environment.
#[utoipa::path(post, path = "/projects/{id}/outputs", request_body = ManualOutput, responses((status = 201, body = OutputView)))]
async fn set_output(
    project: InProject<Execute>,
    Input(output): Input<ManualOutput>,
) -> Result<Created<Json<OutputView>>> {
    outputs::set(project, output).await.map(Json).map(Created)
}

#[utoipa::path(delete, path = "/projects/{id}/outputs", responses((status = 204)))]
async fn clear_outputs(project: InProject<Execute>) -> Result<NoContent> {
    outputs::clear(project, None).await.map(Into::into)
}

#[utoipa::path(delete, path = "/projects/{id}/outputs/{outputId}", responses((status = 204)))]
async fn clear_output(project: InProject<Execute>, Inner(output): Inner) -> Result<NoContent> {
    outputs::clear(project, Some(output)).await.map(Into::into)
}
