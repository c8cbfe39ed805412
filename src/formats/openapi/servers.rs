//! Servers become the variable `baseUrl`.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

use super::{
    super::{
        draft::{DraftVariable, Node},
        reading::{entries, first_text, list, text, word},
        wire,
    },
    Reader,
};
use crate::model::{Environment, Result, json, name};

/// `{name}` in a server's URL or in a path.
pub static TEMPLATE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{+([^{}]+)\}+").expect("a valid pattern"));

impl Reader<'_> {
    /// The project's variables for the first server. If there are more, each also becomes an environment.
    pub(super) fn servers(&mut self) -> Result<Vec<DraftVariable>> {
        let doc = self.doc;
        let described: Vec<_> = if self.swagger {
            swagger_servers(doc)
        } else {
            list(&doc["servers"]).to_vec()
        };
        for server in described.iter().filter(|_| described.len() > 1) {
            let url = word(&server["url"]);
            let label = format!(
                "{}{}",
                url.split_inclusive("://")
                    .next()
                    .filter(|it| *it != url)
                    .unwrap_or_default(),
                wire::host_and_path(url).0
            );
            let name = first_text([&server["description"], &label.into(), &server["url"]])
                .unwrap_or_default();
            let variables = self.server(server)?;
            self.reading.draft.environments.push(Node {
                variables,
                ..Node::new(Environment {
                    name,
                    ..Environment::default()
                })
            });
        }
        self.server(described.first().unwrap_or(&Value::Null))
    }

    /// `baseUrl`, and the variables that it uses.
    pub(super) fn server(&mut self, server: &Value) -> Result<Vec<DraftVariable>> {
        self.reading.spend(json::text(server).len())?;
        // One named `baseUrl` would refer to itself.
        let rename = |name: &str| {
            if name.eq_ignore_ascii_case("baseUrl") {
                "server".into()
            } else {
                name::conform(name)
            }
        };
        let typed = word(&server["url"]).trim().trim_end_matches('/');
        let mut url = TEMPLATE
            .replace_all(typed, |found: &Captures| {
                wire::placeholder(&rename(&found[1]))
            })
            .into_owned();
        if url.starts_with("//") {
            url.insert_str(0, "https:");
        } else if url.is_empty() || url.starts_with(['/', '.']) {
            self.reading.warn(
                "the server's address is relative to the document. Define `origin`, such as https://example.com.",
            );
            url = format!("{{{{origin}}}}{}", url.trim_start_matches('.'));
        }
        let mut variables = vec![DraftVariable::plain("baseUrl", url)];
        for (name, described) in entries(&server["variables"]) {
            let mut variable =
                DraftVariable::plain(rename(name), wire::literal(&text(&described["default"])));
            variable.options.description = text(&described["description"]);
            variables.push(variable);
        }
        variables
            .iter()
            .for_each(|variable| self.names.reserve(&variable.name));
        Ok(variables)
    }
}

/// Swagger 2's host, base path and schemes, as OpenAPI 3 would write them. HTTPS comes first.
fn swagger_servers(doc: &Value) -> Vec<Value> {
    let (host, path) = (
        word(&doc["host"]),
        word(&doc["basePath"]).trim_start_matches('/'),
    );
    let offered = |scheme: &&str| list(&doc["schemes"]).iter().any(|it| it == scheme);
    let mut schemes: Vec<_> = ["https", "http"].into_iter().filter(offered).collect();
    if schemes.is_empty() || host.is_empty() {
        schemes = vec!["https"];
    }
    let origin = |scheme| {
        if host.is_empty() || host.contains("://") {
            host.into()
        } else {
            format!("{scheme}://{host}")
        }
    };
    schemes
        .into_iter()
        .map(|scheme| serde_json::json!({"url": format!("{}/{path}", origin(scheme))}))
        .collect()
}
