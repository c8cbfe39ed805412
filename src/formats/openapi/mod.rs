//! Reads OpenAPI 3 and Swagger 2: a request for each operation, in a folder for its first tag.

mod body;
mod example;
mod parameters;
mod refs;
mod security;
mod servers;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use serde_json::Value;

use self::security::Security;
use super::{
    draft::{Draft, DraftVariable, Node, place},
    reading::{Reading, entries, first_text, list, text},
};
use crate::model::{
    Auth, Folder, KeyPlace, Project, Request, Result, Row, name::FreeNames, require,
};

const METHODS: [&str; 9] = [
    "get", "put", "post", "delete", "options", "head", "patch", "trace", "query",
];

struct Reader<'a> {
    doc: &'a Value,
    swagger: bool,
    reading: Reading,
    /// What is left for examples.
    steps: usize,
    /// The project's.
    variables: Vec<DraftVariable>,
    names: FreeNames,
    /// The variable for each part of each security scheme.
    credentials: HashMap<(String, &'static str), String>,
}

pub fn recognises(doc: &Value) -> bool {
    doc.get("openapi").or(doc.get("swagger")).is_some()
}

pub fn read(doc: &Value) -> Result<Draft> {
    let swagger = doc.get("openapi").is_none();
    let (key, major) = if swagger {
        ("swagger", "2")
    } else {
        ("openapi", "3")
    };
    require!(
        text(&doc[key]).split('.').next() == Some(major),
        "`{key}` must be a version {major}, such as {major}.0."
    );
    let is_partial =
        doc["paths"].is_null() && (doc["webhooks"].is_object() || doc["components"].is_object());
    require!(
        doc["paths"].is_object() || is_partial,
        "`paths` must be an object."
    );
    let (variables, names, credentials) = Default::default();
    let reading = Reading::new("openapi");
    let mut reader = Reader {
        doc,
        swagger,
        reading,
        steps: example::ALL_STEPS,
        variables,
        names,
        credentials,
    };
    reader.reading.place = if swagger { "host" } else { "servers" }.into();
    reader.variables = reader.servers()?;
    reader.reading.place = "security".into();
    let usual = reader.security(&doc["security"])?;
    let children = by_tag(doc, reader.operations(&usual)?);
    for (name, _) in entries(&doc["webhooks"]).chain(entries(&doc["x-webhooks"])) {
        reader.reading.place = place("webhooks", name);
        reader
            .reading
            .warn("a webhook is a call from the API, so it is skipped.");
    }
    let project = Project {
        name: first_text([&doc["info"]["title"]]).unwrap_or_else(|| "OpenAPI".into()),
        description: text(&doc["info"]["description"]),
        auth: if usual.auth == (Auth::None {}) {
            Auth::Inherit {}
        } else {
            usual.auth
        },
        ..Project::default()
    };
    let project = Node {
        variables: reader.variables,
        children,
        ..Node::new(project)
    };
    Ok(Draft {
        project: Some(project),
        ..reader.reading.draft
    })
}

impl<'a> Reader<'a> {
    /// Each with its first tag.
    fn operations(&mut self, usual: &Security) -> Result<Vec<(Option<String>, Node)>> {
        let mut operations = Vec::new();
        for (path, written) in
            entries(&self.doc["paths"]).filter(|(path, _)| !path.starts_with("x-"))
        {
            self.reading.place = place("paths", path);
            let item = self.follow(written);
            if !item.is_object() && !item.is_null() {
                self.reading.warn("it is not an object, and is skipped.");
            }
            self.reading
                .spend(item.as_object().map_or(0, |members| 8 * members.len()))?;
            let usual_methods =
                entries(item).filter(|(method, _)| METHODS.contains(&method.as_str()));
            for (method, operation) in usual_methods.chain(entries(&item["additionalOperations"])) {
                let method = method.to_ascii_uppercase();
                self.reading.place = place("", &format!("{method} {path}"));
                let tag = first_text([&operation["tags"][0]]);
                let node = self.operation(method, path, item, operation, usual)?;
                // Paths may share operations, and operations may share their security.
                self.reading.spend(
                    crate::model::json::text(&node.fields).len()
                        + tag.as_ref().map_or(0, String::len),
                )?;
                operations.push((tag, node));
            }
        }
        Ok(operations)
    }

    fn operation(
        &mut self,
        method: String,
        path: &str,
        item: &'a Value,
        operation: &'a Value,
        usual: &Security,
    ) -> Result<Node> {
        let summary = first_text([&operation["summary"], &operation["operationId"]]);
        let mut request = Request {
            name: summary.unwrap_or_else(|| format!("{method} {path}")),
            description: first_text([&operation["description"], &item["description"]])
                .unwrap_or_default(),
            method,
            ..Request::default()
        };
        let parameters = self.parameters(item, operation)?.into_iter();
        let (in_body, others): (Vec<_>, Vec<_>) =
            parameters.partition(|it| it["in"] == "body" || it["in"] == "formData");
        for parameter in others {
            self.add_parameter(parameter, &mut request)?;
        }
        request.body = if in_body.is_empty() {
            self.request_body(operation)
        } else {
            self.parameter_body(operation, &in_body)
        }?;
        if super::wire::header(&request.headers, "Accept").is_none() {
            request.headers.extend(self.accept(operation));
        }

        let own = operation
            .get("security")
            .map(|alternatives| self.security(alternatives))
            .transpose()?;
        secure(&mut request, own.as_ref().unwrap_or(usual), &usual.auth);
        let mut variables = parameters::set_url(&mut request, path);
        if let Some(server) = operation["servers"].get(0).or(item["servers"].get(0)) {
            variables.extend(self.server(server)?);
        }
        if entries(&operation["callbacks"]).next().is_some() {
            self.reading
                .warn("its callbacks are calls from the API, so they are skipped.");
        }
        Ok(Node {
            variables,
            ..Node::new(request)
        })
    }
}

/// Sets the auth unless it is the project's, adds the other keys, and joins the cookies into one header.
fn secure(request: &mut Request, security: &Security, inherited: &Auth) {
    if security.auth != *inherited {
        request.auth = security.auth.clone();
    }
    // Documents often repeat the auth's header as a parameter, whose example would replace the credential.
    let header = match &security.auth {
        Auth::None {} => None,
        Auth::ApiKey(key) => Some(key.name.as_str()),
        _ => Some("Authorization"),
    };
    for row in request.headers.iter_mut().chain(&mut request.query) {
        row.enabled &= header.is_none_or(|name| !row.name.eq_ignore_ascii_case(name));
    }
    for key in &security.keys {
        let rows = if key.place == KeyPlace::Query {
            &mut request.query
        } else {
            &mut request.headers
        };
        rows.push(Row::new(&key.name, &key.value));
    }
    let cookies = request
        .headers
        .extract_if(.., |row| row.enabled && row.name == "Cookie");
    let cookies: Vec<_> = cookies.map(|row| row.value).collect();
    request
        .headers
        .extend((!cookies.is_empty()).then(|| Row::new("Cookie", cookies.join("; "))));
}

/// Folders in the order in which the document lists its tags, then the requests that have none.
fn by_tag(doc: &Value, operations: Vec<(Option<String>, Node)>) -> Vec<Node> {
    let (mut folders, mut positions, mut untagged) = (Vec::new(), HashMap::new(), Vec::new());
    let mut position = |folders: &mut Vec<Node>, name: String, description: String| {
        *positions.entry(name.clone()).or_insert_with(|| {
            folders.push(Node::new(Folder {
                name,
                description,
                ..Folder::default()
            }));
            folders.len() - 1
        })
    };
    for tag in list(&doc["tags"]) {
        position(&mut folders, text(&tag["name"]), text(&tag["description"]));
    }
    for (tag, node) in operations {
        match tag.map(|tag| position(&mut folders, tag, String::new())) {
            Some(at) => folders[at].children.push(node),
            None => untagged.push(node),
        }
    }
    folders
        .into_iter()
        .filter(|folder| !folder.children.is_empty())
        .chain(untagged)
        .collect()
}
