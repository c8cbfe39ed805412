//! Servers become the variable `baseUrl`.

use std::collections::HashMap;

use regex::Captures;
use serde_json::{Value, json};

use super::{
    context::{Context, Version},
    path::{TEMPLATE, without_stray_braces},
    reference,
};
use crate::{
    formats::{
        draft::{DraftVariable, Node},
        lenient::{entries, first_text, list, text, word},
        urls, wire,
    },
    model::{Environment, Result, credentials, json, name, template::placeholder},
};

pub struct ServerBase {
    /// What `baseUrl` holds.
    pub base_url: String,
    /// What a relative URL is resolved against. It keeps any `/` at its end.
    pub for_references: String,
}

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

    context.server_bases = vec![base(first, context)];
    for server in servers.iter().skip(1) {
        let base = base(server, context);
        context.server_bases.push(base);
    }
    Ok(())
}

/// The server's description, or else its origin, which holds no password as its URL might.
fn environment_name(server: &Value) -> String {
    let url = word(&server["url"]);
    let host = urls::host(url);
    let origin = match url.split_once("://") {
        Some((scheme, _)) => format!("{scheme}://{host}"),
        None => host.to_owned(),
    };
    first_text([&server["description"], &origin.into(), &server["url"]]).unwrap_or_default()
}

/// `baseUrl`, and the variables that it uses.
pub fn variables(server: &Value, context: &mut Context) -> Result<Vec<DraftVariable>> {
    context.reading.spend(json::text(server).len())?;

    warn_of_gaps(server, context);
    let url = base(server, context).base_url;
    let mut variables = vec![DraftVariable::plain("baseUrl", url)];
    for (name, described) in entries(&server["variables"]) {
        let value = wire::literal(&text(&described["default"]));
        let mut variable = DraftVariable::plain(variable_name(name), value);
        variable.options.description = description(described);
        variables.push(variable);
    }

    for variable in &variables {
        context.variables.reserve(&variable.name);
    }
    Ok(variables)
}

/// Its own description, and its choices.
fn description(variable: &Value) -> String {
    let mut description = text(&variable["description"]);
    let choices: Vec<_> = list(&variable["enum"]).iter().map(text).collect();
    if !choices.is_empty() {
        description += &format!(" One of: {}.", choices.join(", "));
    }
    description.trim_start().to_owned()
}

fn warn_of_gaps(server: &Value, context: &mut Context) {
    let typed = word(&server["url"]).trim();
    if context.address.is_none() && is_relative(typed) && !typed.starts_with("//") {
        context.reading.warn(
            "the server's address is relative to the document. Define `origin`, such as \
             https://example.com.",
        );
    }

    let mut names = TEMPLATE.captures_iter(typed);
    if names.any(|found| server["variables"].get(&found[1]).is_none()) {
        context.reading.warn(
            "the server's address has a name in braces that it does not declare. Fill it in, in \
             `baseUrl`.",
        );
    }
}

fn base(server: &Value, context: &Context) -> ServerBase {
    let url = whole_url(server, context);

    // A value with a slash in it decides where the origin ends, so it is filled in. It is used only
    // once, which keeps the URL from growing beyond the document.
    let mut with_slashes = HashMap::new();
    for (name, described) in entries(&server["variables"]) {
        let default = word(&described["default"]);
        if default.contains('/') {
            with_slashes.insert(placeholder(&variable_name(name)), default);
        }
    }
    let filled = TEMPLATE.replace_all(&url, |found: &Captures| {
        match with_slashes.remove(&found[0]) {
            Some(default) => default.replace(['{', '}'], ""),
            None => found[0].to_owned(),
        }
    });

    ServerBase {
        base_url: url.trim_end_matches('/').to_owned(),
        for_references: filled.into_owned(),
    }
}

/// Only a name that the server declares becomes a placeholder. Any other could be a secret's.
fn whole_url(server: &Value, context: &Context) -> String {
    let typed = match word(&server["url"]).trim() {
        "" => "/",
        typed => typed,
    };
    let url = TEMPLATE.replace_all(typed, |found: &Captures| {
        let name = &found[1];
        match server["variables"].get(name) {
            Some(_) => placeholder(&variable_name(name)),
            None => format!("<{name}>"),
        }
    });
    let url = without_stray_braces(&url);
    if !is_relative(typed) {
        return url;
    }

    // The address's login and query may be credentials, and are no part of a base.
    let document = match context.address {
        Some(address) => address.origin().ascii_serialization() + address.path(),
        None => placeholder("origin"),
    };
    reference::resolve(&document, &url)
}

/// Documents often leave out the scheme, so what starts like a host is taken for one.
fn is_relative(url: &str) -> bool {
    let first_segment = url.split('/').next().unwrap_or_default();
    let is_host = first_segment == "localhost" || first_segment.contains(['.', ':', '{']);
    url.starts_with('.') || !is_host
}

/// A server variable named `baseUrl` would make that variable refer to itself, and one named like
/// a credential could be given the value of the team's.
fn variable_name(typed: &str) -> String {
    if typed.eq_ignore_ascii_case("baseUrl") {
        "server".into()
    } else if credentials::looks_like_credential(typed) {
        name::conform(&format!("server.{typed}"))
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
    if host.is_empty() || host.contains("://") {
        return vec![json!({"url": format!("{host}/{path}")})];
    }
    if schemes.is_empty() {
        return vec![json!({"url": format!("//{host}/{path}")})];
    }

    let mut servers = Vec::new();
    for scheme in schemes {
        servers.push(json!({"url": format!("{scheme}://{host}/{path}")}));
    }
    servers
}
