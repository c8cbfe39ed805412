//! Servers become the variable `baseUrl`.

use regex::Captures;
use serde_json::{Value, json};

use super::{
    context::{Context, Version},
    path::TEMPLATE,
};
use crate::{
    formats::{
        draft::{DraftVariable, Node},
        reading::{Reading, entries, first_text, list, text, word},
        wire,
    },
    model::{Environment, Result, json, name},
};

/// Gives the project the first server's variables. Of several servers, each also becomes an
/// environment.
pub fn read_all(context: &mut Context) -> Result<()> {
    let servers = match context.version {
        Version::Swagger2 => {
            context.reading.place = "host".into();
            swagger_servers(context.doc)
        }
        Version::OpenApi3 => {
            context.reading.place = "servers".into();
            list(&context.doc["servers"]).to_vec()
        }
    };

    if servers.len() > 1 {
        for server in &servers {
            let mut environment = Node::new(Environment {
                name: environment_name(server),
                ..Environment::default()
            });
            environment.variables = variables(server, context)?;
            context.reading.draft.environments.push(environment);
        }
    }

    let first = servers.first().unwrap_or(&Value::Null);
    let defaults = variables(first, context)?;
    context.variables.extend(defaults);
    Ok(())
}

/// The server's description, or else its origin, which holds no password as its URL might.
fn environment_name(server: &Value) -> String {
    let url = word(&server["url"]);
    let host = wire::host(url);
    let origin = match url.split_once("://") {
        Some((scheme, _)) => format!("{scheme}://{host}"),
        None => host.to_owned(),
    };
    first_text([&server["description"], &origin.into(), &server["url"]]).unwrap_or_default()
}

/// `baseUrl`, and the variables that it uses.
pub fn variables(server: &Value, context: &mut Context) -> Result<Vec<DraftVariable>> {
    context.reading.spend(json::text(server).len())?;

    let url = base_url(word(&server["url"]), &mut context.reading);
    let mut variables = vec![DraftVariable::plain("baseUrl", url)];
    for (name, described) in entries(&server["variables"]) {
        let value = wire::literal(&text(&described["default"]));
        let mut variable = DraftVariable::plain(variable_name(name), value);
        variable.options.description = text(&described["description"]);
        variables.push(variable);
    }

    for variable in &variables {
        context.variables.reserve(&variable.name);
    }
    Ok(variables)
}

fn base_url(typed: &str, reading: &mut Reading) -> String {
    let trimmed = typed.trim().trim_end_matches('/');
    let url = TEMPLATE.replace_all(trimmed, |found: &Captures| {
        wire::placeholder(&variable_name(&found[1]))
    });

    if url.starts_with("//") {
        return format!("https:{url}");
    }
    if url.is_empty() || url.starts_with(['/', '.']) {
        reading.warn(
            "the server's address is relative to the document. Define `origin`, such as \
             https://example.com.",
        );
        return wire::placeholder("origin") + url.trim_start_matches('.');
    }
    url.into_owned()
}

/// A server variable named `baseUrl` would make that variable refer to itself.
fn variable_name(typed: &str) -> String {
    if typed.eq_ignore_ascii_case("baseUrl") {
        "server".into()
    } else {
        name::conform(typed)
    }
}

/// Swagger 2's host, base path and schemes, as OpenAPI 3 would write them. HTTPS comes first.
fn swagger_servers(doc: &Value) -> Vec<Value> {
    let host = word(&doc["host"]);
    let path = word(&doc["basePath"]).trim_start_matches('/');

    let offered = list(&doc["schemes"]);
    let mut schemes = vec!["https", "http"];
    schemes.retain(|scheme| offered.iter().any(|given| given == scheme));
    if schemes.is_empty() || host.is_empty() {
        schemes = vec!["https"];
    }

    let mut servers = Vec::new();
    for scheme in schemes {
        let url = if host.is_empty() || host.contains("://") {
            format!("{host}/{path}")
        } else {
            format!("{scheme}://{host}/{path}")
        };
        servers.push(json!({"url": url}));
    }
    servers
}
