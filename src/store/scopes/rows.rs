//! Converts between a scope and its row.

use entity::scope::Model;

use crate::{
    model::{Environments, Fields, Links, Meta, Result, Scope, json},
    store::{from_word, unreadable},
};

pub(in crate::store) fn from_row(row: Model) -> Result<Scope> {
    let meta = Meta {
        id: row.id,
        kind: from_word(&row.kind)?,
        workspace_id: row.workspace_id,
        project_id: row.project_id,
        revision: row.revision,
        created_at: row.created_at,
        updated_at: row.updated_at,
        updated_by: row.updated_by,
        deleted_environments: Environments {
            workspace_environment_id: row.deleted_workspace_environment_id,
            project_environment_id: row.deleted_project_environment_id,
        },
    };

    // The columns win over the JSON, because foreign keys and moves change only the columns.
    let mut fields = Fields::parse(meta.kind, &row.fields).map_err(|_| unreadable())?;
    fields.set_links(Links {
        parent: row.parent_id,
        position: Some(row.position as u32),
        environments: Environments {
            workspace_environment_id: row.workspace_environment_id,
            project_environment_id: row.project_environment_id,
        },
    });

    Ok(Scope { meta, fields })
}

pub(super) fn to_row(scope: &Scope) -> Model {
    let Scope { meta, fields } = scope;
    let links = fields.links();
    let has_auto_capture = match fields {
        Fields::Request(request) => request.has_auto_capture(),
        _ => false,
    };

    Model {
        id: meta.id,
        kind: meta.kind.noun().to_owned(),
        workspace_id: meta.workspace_id,
        project_id: meta.project_id,
        parent_id: links.parent,
        workspace_environment_id: links.environments.workspace_environment_id,
        project_environment_id: links.environments.project_environment_id,
        position: links.position.unwrap_or(0) as i32,
        name: fields.name().to_owned(),
        fields: json::text(fields),
        has_auto_capture,
        revision: meta.revision,
        generation: 0,
        created_at: meta.created_at,
        updated_at: meta.updated_at,
        updated_by: meta.updated_by.clone(),
        deleted_workspace_environment_id: meta.deleted_environments.workspace_environment_id,
        deleted_project_environment_id: meta.deleted_environments.project_environment_id,
    }
}
