//! Reads OpenAPI 3 and Swagger 2: a request for each operation, in a folder for its first tag.

mod body;
mod context;
mod example;
mod folders;
mod input_schema;
mod inputs;
mod media;
mod operation;
mod parameters;
mod path;
mod reference;
mod responses;
mod security;
mod servers;
mod style;
#[cfg(test)]
mod tests;
mod variables;

use serde_json::Value;
use url::Url;

use self::{
    context::{Context, Version},
    folders::Folders,
    operation::Operation,
    security::Security,
};
use crate::{
    formats::{
        draft::{Draft, Node, place, quotable},
        lenient::{entries, first_text, text},
        reading::Reading,
    },
    model::{Auth, Fields, Project, Result, json, require},
};

const METHODS: [&str; 9] = [
    "get", "put", "post", "delete", "options", "head", "patch", "trace", "query",
];
/// What looking at one member of a path counts for. Many paths may refer to one large object.
const MEMBER_COST: usize = 8;

pub fn recognises(doc: &Value) -> bool {
    doc.get("openapi").is_some() || doc.get("swagger").is_some()
}

/// `address` is where the document was fetched from.
pub fn read(doc: &Value, address: Option<&Url>) -> Result<Draft> {
    let mut context = Context::new(doc, Version::of(doc)?, address);
    let is_fragment =
        doc["paths"].is_null() && (doc["webhooks"].is_object() || doc["components"].is_object());
    require!(
        doc["paths"].is_object() || is_fragment,
        "`paths` must be an object."
    );

    servers::read_all(&mut context)?;
    context.reading.place = "security".into();
    let security = Security::read(&doc["security"], &mut context)?;

    let mut folders = Folders::declared_in(doc);
    for (path, item) in entries(&doc["paths"]) {
        if !path.starts_with("x-") {
            read_path(path, item, &security, &mut folders, &mut context)?;
        }
    }
    warn_of_webhooks(doc, &mut context.reading);

    let mut project = Node::new(project_fields(doc, security));
    project.variables = context.variables.into_list();
    project.children = folders.into_nodes();

    Ok(context.reading.into_draft(project))
}

/// `security` is the document's, which an operation has unless it states its own.
fn read_path<'a>(
    path: &'a str,
    item: &'a Value,
    security: &Security,
    folders: &mut Folders,
    context: &mut Context<'a>,
) -> Result<()> {
    context.reading.place = place("paths", path);
    let item = context.follow(item);
    if !item.is_object() && !item.is_null() {
        context.reading.warn("it is not an object, and is skipped.");
    }
    context.reading.spend(MEMBER_COST * entries(item).count())?;

    let usual = entries(item).filter(|(key, _)| METHODS.contains(&key.as_str()));
    for (method, fields) in usual.chain(entries(&item["additionalOperations"])) {
        let operation = Operation {
            method: method.to_ascii_uppercase(),
            path,
            item,
            fields,
        };
        context.reading.place = quotable(&operation.label());
        let mut request = operation.read(security, context)?;
        let tag = first_text([&fields["tags"][0]]);

        // Paths may share operations, and operations may share their security.
        let size = json::text(&request.fields).len() + tag.as_ref().map_or(0, String::len);
        context.reading.spend(size)?;

        // These have a limit of their own, past which only they are left out.
        if let Fields::Request(request) = &mut request.fields {
            request.examples = responses::examples(fields, context);
        }
        folders.add(tag, request);
    }
    Ok(())
}

fn warn_of_webhooks(doc: &Value, reading: &mut Reading) {
    let count = entries(&doc["webhooks"])
        .chain(entries(&doc["x-webhooks"]))
        .count();
    if count > 0 {
        reading.place = "webhooks".into();
        reading.warn(format!(
            "a webhook is a call from the API, so it is skipped. The document has {count}."
        ));
    }
}

fn project_fields(doc: &Value, security: Security) -> Project {
    let auth = match security.auth {
        Auth::None {} => Auth::Inherit {},
        auth => auth,
    };
    Project {
        name: first_text([&doc["info"]["title"]]).unwrap_or_else(|| "OpenAPI".into()),
        description: text(&doc["info"]["description"]),
        auth,
        ..Project::default()
    }
}
