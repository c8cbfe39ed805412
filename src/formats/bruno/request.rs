//! One request of a collection.

use std::collections::HashSet;

use super::{
    assertions, auth, body,
    context::Context,
    schema::{self, Call, Entry, Example, Item},
    scripts::ScriptWriter,
    tree::{self, Outer},
    url::{self, Encoding},
    variables,
};
use crate::{
    formats::{
        draft::{DraftVariable, Node},
        lenient::text,
        scope_texts, urls,
    },
    model::{
        ExampleHeader, ExampleResponse, Fields, RedirectMethod, Request, Result, Row, Settings,
    },
};

const BRUNOS_MAX_REDIRECTS: u8 = 5;

pub fn read(mut item: Item, outer: &Outer, context: &mut Context) -> Result<Node> {
    let mut request = read_call(&mut item, context)?;
    request.name = item.info.name.clone();
    request.description = tree::description(&mut item);
    request.settings = settings(item.settings.unwrap_or_default(), context);
    request.examples = item.examples.into_iter().filter_map(example).collect();

    inherit_headers(&mut request.headers, outer, context)?;
    auth::disable_replaced_header(&mut request, outer.auth);

    let mut writer = ScriptWriter::new(outer.flow);
    writer.add_runtime(&item.runtime, context);
    request.assertions = assertions::read(&item.runtime.assertions, outer.survey, &mut writer);

    let mut node = Node::new(request);
    node.environment = outer.default_environment;
    node.variables = variables::read(item.runtime.variables);
    inherit_variables(&mut node.variables, outer, context)?;

    for text in scope_texts::texts_mut(&mut node.fields) {
        variables::replace_prompts(text, context);
        writer.fill_members(variables::members_in(text, outer.survey));
    }
    if let Fields::Request(request) = &mut node.fields {
        request.scripts = writer.finish();
    }
    Ok(node)
}

/// Rows that are blank are dropped.
pub fn rows(entries: Vec<Entry>) -> Vec<Row> {
    let named = entries.into_iter().filter(|entry| !entry.name.is_empty());
    named.map(row).collect()
}

pub fn row(entry: Entry) -> Row {
    Row {
        enabled: !entry.disabled.is_set(),
        description: entry.description.into_text(),
        ..Row::new(entry.name, entry.value)
    }
}

fn read_call(item: &mut Item, context: &mut Context) -> Result<Request> {
    let encoding = match &item.settings {
        Some(settings) if settings.encode_url != "false" => Encoding::Percent,
        _ => Encoding::AsTyped,
    };
    // Early versions of the YAML format kept the auth here.
    let early_auth = item.runtime.auth.take();

    if let Some(mut call) = item.http.take() {
        call.auth = call.auth.or(early_auth);
        let body = body::read(call.body.take_chosen(), context)?;
        let request = shared_parts(call, "GET", encoding, context);
        Ok(Request { body, ..request })
    } else if let Some(mut call) = item.graphql.take() {
        call.auth = call.auth.or(early_auth);
        let body = body::graphql(call.body.take_chosen().unwrap_or_default());
        let request = shared_parts(call, "POST", encoding, context);
        Ok(Request { body, ..request })
    } else if let Some(mut call) = item.websocket.take() {
        call.auth = call.auth.or(early_auth);
        call.url = urls::websocket_url(call.url.trim());
        let messages = body::messages(std::mem::take(&mut call.body));
        let request = shared_parts(call, "GET", Encoding::AsTyped, context);
        Ok(Request {
            messages,
            ..request
        })
    } else {
        context.warn("it has no method and no URL.");
        Ok(Request::default())
    }
}

/// What all kinds of request have.
fn shared_parts<B>(
    call: Call<B>,
    usual_method: &str,
    encoding: Encoding,
    context: &mut Context,
) -> Request {
    let method = match call.method.trim() {
        "" => usual_method.to_owned(),
        given => given.to_ascii_uppercase(),
    };
    let address = url::read(&call.url, call.params, encoding, context);

    Request {
        method,
        url: address.url,
        path: address.path,
        query: address.query,
        headers: rows(call.headers),
        auth: auth::of_request(call.auth, context),
        ..Request::default()
    }
}

/// Bruno sends one header of each name: the last, of the innermost item that has it.
fn inherit_headers(headers: &mut Vec<Row>, outer: &Outer, context: &mut Context) -> Result<()> {
    let mut sent = HashSet::new();
    headers.reverse();

    for header in headers.iter_mut().filter(|header| header.enabled) {
        header.enabled = sent.insert(header.name.to_ascii_lowercase());
    }
    for header in outer
        .outwards()
        .flat_map(|outer| outer.headers.iter().rev())
    {
        let text_bytes = header.name.len() + header.value.len() + header.description.len();
        context.reading.spend(size_of::<Row>() + text_bytes)?;
        if sent.insert(header.name.to_ascii_lowercase()) {
            headers.push(header.clone());
        }
    }

    headers.reverse();
    Ok(())
}

fn inherit_variables(
    own: &mut Vec<DraftVariable>,
    outer: &Outer,
    context: &mut Context,
) -> Result<()> {
    let enabled = own.iter().filter(|variable| variable.options.enabled);
    let mut defined: HashSet<_> = enabled.map(|variable| variable.name.clone()).collect();

    for variable in outer
        .outwards()
        .flat_map(|outer| outer.strong_variables.iter().rev())
    {
        context.reading.spend(variables::size(variable))?;
        if defined.insert(variable.name.clone()) {
            own.push(variable.clone());
        }
    }
    Ok(())
}

fn settings(given: schema::Settings, context: &mut Context) -> Settings {
    let number = |text: &str| {
        text.trim()
            .parse::<f64>()
            .ok()
            .filter(|number| *number >= 0.0)
    };
    let mut settings = Settings {
        follow_redirects: given.follow_redirects != "false",
        max_redirects: BRUNOS_MAX_REDIRECTS,
        redirect_method: RedirectMethod::Get,
        ..Settings::default()
    };

    // To Bruno, 0 means that the request has no limit of its own.
    if let Some(milliseconds) = number(&given.timeout).filter(|timeout| *timeout > 0.0) {
        settings.timeout_ms = milliseconds as u32;
    }
    if let Some(count) = number(&given.max_redirects) {
        settings.max_redirects = count as u8;
        // Bruno then gives the redirect as the response.
        settings.follow_redirects &= settings.max_redirects > 0;
    }

    if !given.omit_headers.is_empty() {
        context
            .warn("default headers cannot be turned off. A header of the same name replaces one.");
    }
    settings
}

fn example(given: Example) -> Option<ExampleResponse> {
    let response = given.response?;
    let header = |entry: Entry| ExampleHeader {
        name: entry.name,
        value: entry.value,
    };

    Some(ExampleResponse {
        name: given.name,
        status: response.status.trim().parse().ok(),
        headers: response.headers.into_iter().map(header).collect(),
        body: text(&response.body.data),
    })
}
