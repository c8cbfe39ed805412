//! The .bru file of a request, of a folder or of the collection.

use super::{
    auth,
    blocks::{Blocks, METHODS},
    body, environment, example,
    pairs::Pair,
};
use crate::{
    formats::bruno::schema::{
        Action, Assertion, Call, Choice, Entry, Info, Item, Prose, Runtime, Script, Selector,
        Settings, Target,
    },
    model::Result,
};

pub fn folder(text: &str) -> Result<Item> {
    let blocks = Blocks::parse(text)?;
    let defaults = Runtime {
        headers: entries(&blocks, "headers"),
        auth: auth::read(&blocks, &blocks.value("auth", "mode")),
        ..runtime(&blocks)
    };

    Ok(Item {
        info: info(&blocks),
        docs: Prose::Plain(blocks.text("docs")),
        request: defaults,
        ..Item::default()
    })
}

pub fn request(text: &str) -> Result<Item> {
    let blocks = Blocks::parse(text)?;
    let mut item = Item {
        info: info(&blocks),
        docs: Prose::Plain(blocks.text("docs")),
        runtime: runtime(&blocks),
        settings: settings(&blocks),
        examples: blocks.texts("example").map(example::read).collect(),
        ..Item::default()
    };

    let is_method = |name: &&str| METHODS.contains(name) || *name == "http";
    if let Some(block) = blocks.names().filter(is_method).last() {
        let body = body::read(&blocks, &blocks.value(block, "body"));
        item.http = Some(call(&blocks, block, Choice::Only(body)));
        item.info.kind = "http".into();
    } else if blocks.has("ws") {
        item.websocket = Some(call(&blocks, "ws", body::messages(&blocks)));
        item.info.kind = "websocket".into();
    } else if blocks.has("grpc") {
        item.info.kind = "grpc".into();
    } else if blocks.has("meta") && item.info.kind.is_empty() {
        item.info.kind = "http".into();
    }
    Ok(item)
}

fn info(blocks: &Blocks) -> Info {
    Info {
        name: blocks.value("meta", "name"),
        kind: blocks.value("meta", "type"),
        seq: blocks.value("meta", "seq"),
        description: Prose::Plain(blocks.value("meta", "description")),
        tags: blocks.list("meta", "tags"),
    }
}

/// `block` is the one that holds the URL.
fn call<B>(blocks: &Blocks, block: &str, body: Choice<B>) -> Call<B> {
    let method = match block {
        "http" | "ws" => blocks.value(block, "method"),
        method => method.to_owned(),
    };

    let mut params = entries(blocks, "query");
    params.extend(entries(blocks, "params:query"));
    for entry in entries(blocks, "params:path") {
        let kind = "path".to_owned();
        params.push(Entry { kind, ..entry });
    }

    Call {
        method,
        url: blocks.value(block, "url"),
        params,
        headers: entries(blocks, "headers"),
        body,
        auth: auth::read(blocks, &blocks.value(block, "auth")),
    }
}

fn entries(blocks: &Blocks, name: &str) -> Vec<Entry> {
    blocks.pairs(name).map(Pair::to_entry).collect()
}

fn runtime(blocks: &Blocks) -> Runtime {
    let script = |kind: &str, block: &str| Script {
        kind: kind.to_owned(),
        code: blocks.text(block),
    };
    let variables = blocks.pairs("vars:pre-request").map(environment::variable);

    Runtime {
        variables: variables.collect(),
        scripts: vec![
            script("before-request", "script:pre-request"),
            script("after-response", "script:post-response"),
            script("tests", "tests"),
        ],
        assertions: blocks.pairs("assert").map(assertion).collect(),
        actions: blocks.pairs("vars:post-response").map(action).collect(),
        ..Runtime::default()
    }
}

fn assertion(pair: &Pair) -> Assertion {
    let (operator, value) = pair.value.split_once(' ').unwrap_or((&pair.value, ""));
    Assertion {
        expression: pair.name.clone(),
        operator: operator.to_owned(),
        value: value.to_owned(),
        disabled: pair.disabled.into(),
    }
}

fn action(pair: &Pair) -> Action {
    let expression = pair.value.clone();
    let name = environment::variable_name(pair);
    Action {
        phase: "after-response".into(),
        selector: Selector { expression },
        variable: Target { name },
        disabled: pair.disabled.into(),
    }
}

fn settings(blocks: &Blocks) -> Option<Settings> {
    let value = |key| blocks.value("settings", key);
    blocks.has("settings").then(|| Settings {
        // Unlike in YAML, it is off unless the file says otherwise.
        encode_url: (value("encodeUrl") == "true").to_string(),
        timeout: value("timeout"),
        follow_redirects: value("followRedirects"),
        max_redirects: value("maxRedirects"),
        omit_headers: blocks.list("settings", "omitHeaders"),
    })
}
