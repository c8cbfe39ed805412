//! The URLs of an OAuth flow, which may be relative to the server's.

use serde_json::Value;

use crate::{
    formats::{
        draft::DraftVariable,
        lenient::word,
        openapi::{context::Context, reference},
        reading::ROW_OVERHEAD,
        wire,
    },
    model::{Result, template::placeholder},
};

/// The URL under `key`, such as `tokenUrl`, in a flow of the scheme with this name.
pub fn read(scheme: &str, flow: &Value, key: &str, context: &mut Context) -> Result<String> {
    let written = word(&flow[key]).trim();
    if written.is_empty() || reference::is_absolute(written) {
        return Ok(wire::literal(written));
    }
    if let Some(known) = context.resolved_urls.get(written) {
        return Ok(known.clone());
    }

    let mut on_each_server = Vec::new();
    for server in &context.server_bases {
        let url = reference::resolve(&server.for_references, &wire::literal(written));
        context.reading.spend(ROW_OVERHEAD + url.len())?;
        on_each_server.push(url);
    }

    let url = if let Some(rest) = shared_rest(&on_each_server, context) {
        placeholder("baseUrl") + rest
    } else if on_each_server.len() == 1 {
        on_each_server.remove(0)
    } else {
        as_variable(&format!("{scheme:.200}.{key}"), on_each_server, context)
    };
    context.resolved_urls.insert(written.into(), url.clone());
    Ok(url)
}

/// What follows `baseUrl`, if that is the same on every server.
fn shared_rest<'u>(on_each_server: &'u [String], context: &Context) -> Option<&'u str> {
    let pairs = on_each_server.iter().zip(&context.server_bases);
    let mut rests = pairs.map(|(url, server)| url.strip_prefix(&server.base_url));

    let first = rests.next()??;
    (first.starts_with('/') && rests.all(|rest| rest == Some(first))).then_some(first)
}

/// Gives each server's environment its own URL, and the project the first. Returns the placeholder.
fn as_variable(wanted_name: &str, on_each_server: Vec<String>, context: &mut Context) -> String {
    let name = context.variables.claim(wanted_name);
    let default = DraftVariable::plain(&name, &on_each_server[0]);
    context.variables.extend(vec![default]);

    let environments = &mut context.reading.draft.environments;
    for (environment, url) in environments.iter_mut().zip(on_each_server) {
        environment.variables.push(DraftVariable::plain(&name, url));
    }
    placeholder(&name)
}
