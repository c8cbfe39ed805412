//! Showing what would be sent, and what each name means.

use super::{
    call::Call,
    session,
    target::{Opened, Target},
};
use crate::{
    engine::Redacted,
    load,
    model::{Kind, Preview, Request, Result, Scope, ScopePreview, require},
    service::access::{Granted, View},
};

pub async fn of_request(target: Target<View>) -> Result<Redacted<Preview>> {
    let Opened {
        access,
        saved,
        session,
    } = target.open_to_show().await?;
    let mut preview = load::compute_long(|| session.preview(&access.app.engine, &saved));
    preview.hide_variables(|scope| access.bounds.sees_into(scope));
    Ok(preview)
}

/// The names in reach of any scope.
pub async fn of_scope(
    scope: Granted<Scope, View>,
    mut call: Call,
) -> Result<Redacted<ScopePreview>> {
    require!(
        call.inputs.is_empty(),
        "`inputs` are for the preview of a request."
    );
    let (scope, access) = scope.into_parts();
    access.check_sees_into()?;

    // An environment is looked at with itself selected.
    let id = scope.meta.id;
    match scope.meta.kind {
        Kind::Environment if scope.meta.project_id.is_some() => {
            call.project_environment_id = Some(Some(id))
        }
        Kind::Environment => call.workspace_environment_id = Some(Some(id)),
        _ => {}
    }

    let mut names = match scope.narrow::<Request>() {
        Some(request) => {
            let saved = session::load_request(&access, request, None).await?;
            let session = session::open_to_show(&access, call, &saved).await?;
            load::compute_long(|| session.names_of_request(&saved))
        }
        None => {
            let session = session::open(&access, call).await?;
            load::compute_long(|| session.names_of_scope(id))
        }
    };
    names.hide_variables(|scope| access.bounds.sees_into(scope));
    Ok(names)
}
