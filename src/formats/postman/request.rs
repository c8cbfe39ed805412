//! One request of a collection.

use serde_json::Value;

use super::{auth, behavior::Behavior, body, context::ItemContext, responses, rows, scripts, url};
use crate::{
    formats::lenient::{is_set, text},
    model::{Auth, Request},
};

/// The schemes of the other kinds of request that Postman can send.
const OTHER_SCHEMES: [&str; 6] = ["ws", "wss", "grpc", "grpcs", "mqtt", "mqtts"];

/// Gives nothing, with a warning, for an item that is no HTTP request.
pub fn read(
    item: &Value,
    inherited_auth: &Auth,
    behavior: &Behavior,
    context: &mut ItemContext,
) -> Option<Request> {
    let given = &item["request"];
    let address = match given {
        Value::Object(_) => url::read(&given["url"]),
        Value::String(_) => url::read(given),
        _ => {
            context.warn_of_gap("it has no request, and is left out.");
            return None;
        }
    };
    if has_other_scheme(&address.url) {
        context.warn_of_gap("it is not an HTTP request, and is left out.");
        return None;
    }

    let method = method(given);
    let mut request = Request {
        name: name(item, &method, &address.url),
        description: description(item),
        method,
        url: address.url,
        path: address.path,
        query: address.query,
        headers: rows::headers(&given["header"]),
        auth: auth::read(&given["auth"], context),
        settings: behavior.settings,
        examples: responses::read(item),
        ..Request::default()
    };
    request.body = body::read(&given["body"], &request, behavior, context);
    request.scripts = scripts::read(item, context);

    auth::disable_replaced_rows(&mut request, inherited_auth, context);
    warn_of_unread_parts(item, context);
    if address.had_trailing_space {
        context.warn("the spaces after its URL are left out.");
    }
    if address.has_empty_pair {
        context.warn("an empty part of its query, as in `a&&b` or a lone `?`, is left out.");
    }
    Some(request)
}

fn has_other_scheme(url: &str) -> bool {
    let Some((scheme, _)) = url.split_once("://") else {
        return false;
    };
    OTHER_SCHEMES.contains(&scheme.to_ascii_lowercase().as_str())
}

fn method(request: &Value) -> String {
    match text(&request["method"]).trim() {
        "" => "GET".to_owned(),
        given => given.to_ascii_uppercase(),
    }
}

/// An item with no name is called by its path. The rest of its URL may hold a credential.
fn name(item: &Value, method: &str, url: &str) -> String {
    let given = text(&item["name"]);
    if !given.trim().is_empty() {
        return given;
    }

    let after_scheme = url.split_once("://").map_or(url, |(_, rest)| rest);
    match after_scheme.split_once('/') {
        Some((_host, path)) => format!("{method} /{path}"),
        None => format!("{method} /"),
    }
}

/// Both the item and its request may have one.
fn description(item: &Value) -> String {
    let mut descriptions = vec![rows::description(item), rows::description(&item["request"])];
    descriptions.retain(|description| !description.is_empty());
    descriptions.dedup();
    descriptions.join("\n\n")
}

fn warn_of_unread_parts(item: &Value, context: &mut ItemContext) {
    let request = &item["request"];

    for key in ["proxy", "certificate"] {
        if is_set(&request[key]) {
            context.warn(format!("its {key} is left out."));
        }
    }
    if is_set(&request["event"]) {
        context.warn_if_stored(
            "a script inside `request` is left out, since Postman does not run it there.",
        );
    }
}
