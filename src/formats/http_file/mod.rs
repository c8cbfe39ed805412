//! Reads .http files, as REST Client, JetBrains' HTTP client, Visual Studio and httpYac write them.

mod blocks;
mod names;
mod request;
#[cfg(test)]
mod tests;

use std::{collections::HashMap, sync::LazyLock};

use regex::Regex;

pub use self::blocks::recognises;
use self::{blocks::Block, names::Names};
use super::{
    chain, curl,
    draft::{Draft, DraftVariable, Node, place},
    reading::Reading,
    wire,
};
use crate::model::{Capture, Project, Request, Result, Source, require};

pub fn read(text: &str) -> Result<Draft> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut blocks = blocks::split(&text)?;
    let (mut reading, mut names) = (Reading::new("http"), Names::of(&blocks));
    let mut project = Node::new(Project {
        name: "HTTP file".into(),
        ..Project::default()
    });
    let (mut defined, mut made) = (HashMap::new(), Vec::new());
    for block in &mut blocks {
        reading.place = if block.line > 0 {
            format!("Line {}", block.line)
        } else {
            "Between requests".into()
        };
        let mut own = Vec::new();
        for &(name, value) in &block.variables {
            let variable = DraftVariable::plain(name, names.respell(value, &mut reading));
            match defined.get(name) {
                None => {
                    defined.insert(name, value);
                    project.variables.push(variable);
                }
                Some(first) if *first == value => {}
                Some(_) => {
                    let name = place("", name);
                    reading.warn(format_args!(
                        "`{name}` is defined again. The new value holds in this block alone."
                    ));
                    own.push(variable);
                }
            }
        }
        let mut captures = captures(&block.scripts, &mut reading);
        for mut request in requests(block, &mut names, &mut reading)? {
            request.captures = std::mem::take(&mut captures);
            made.push((request, std::mem::take(&mut own), block.tag("name")));
        }
    }
    require!(!made.is_empty(), "The file holds no HTTP request.");
    for (mut request, variables, name) in made {
        request
            .captures
            .extend(name.map(|name| names.chains.take(name)).unwrap_or_default());
        project.children.push(Node {
            variables,
            ..Node::new(request)
        });
    }
    Ok(Draft {
        project: Some(project),
        ..reading.draft
    })
}

fn requests(block: &mut Block, names: &mut Names, reading: &mut Reading) -> Result<Vec<Request>> {
    let other = [
        "WEBSOCKET",
        "WS",
        "WSS",
        "GRPC",
        "SSE",
        "MQTT",
        "MQTTS",
        "AMQP",
    ];
    let mut requests = if !block.command.is_empty() {
        curl::embedded(
            &names.respell(&block.command.join("\n"), reading),
            block.line,
            reading,
        )?
    } else if block.method.is_empty() {
        if !block.tags.is_empty() {
            reading.warn("`# @…` lines that belong to no request are left out.");
        }
        Vec::new()
    } else if other.iter().any(|it| it.eq_ignore_ascii_case(block.method))
        || wire::is_other_protocol(&block.target)
    {
        reading.warn("it is not an HTTP request, and is skipped.");
        Vec::new()
    } else {
        block.target = names.respell(&block.target, reading);
        block
            .headers
            .iter_mut()
            .for_each(|(_, value)| *value = names.respell(value, reading));
        let body = names.respell(block.body.join("\n").trim_end(), reading);
        let request = request::build(block, &body.lines().collect::<Vec<_>>(), reading);
        vec![Request {
            name: wire::label(&request.method, &request.url),
            ..request
        }]
    };
    requests
        .first_mut()
        .into_iter()
        .for_each(|request| describe(request, block, reading));
    Ok(requests)
}

/// Applies the block's title, comments and `# @…` lines.
fn describe(request: &mut Request, block: &Block, reading: &mut Reading) {
    let titles = [block.tag("title"), Some(block.title), block.tag("name")];
    if let Some(title) = titles.into_iter().flatten().find(|title| !title.is_empty()) {
        request.name = title.into();
    }
    let notes = block
        .comments
        .iter()
        .copied()
        .chain(block.tag("description"));
    request.description = notes.collect::<Vec<_>>().join("\n");
    for &(tag, value) in &block.tags {
        match tag {
            "name" | "title" | "description" | "ref" => {}
            "no-redirect" => request.settings.follow_redirects = false,
            "no-cookie-jar" => request.settings.use_cookies = false,
            "no-reject-unauthorized" => request.settings.verify_tls = false,
            "timeout" if let Some(time) = milliseconds(value) => request.settings.timeout_ms = time,
            "forceRef" => reading.warn(
                "the request that `@forceRef` names is sent first only if a value is missing.",
            ),
            _ => reading.warn(format_args!("`@{}` is not carried over.", place("", tag))),
        }
    }
}

/// JetBrains counts in seconds unless told otherwise.
fn milliseconds(typed: &str) -> Option<u32> {
    let number = typed.trim_end_matches(char::is_alphabetic);
    let (_, unit) = [("ms", 1), ("", 1000), ("s", 1000), ("m", 60_000)]
        .into_iter()
        .find(|it| it.0 == &typed[number.len()..])?;
    number.trim().parse::<u32>().ok()?.checked_mul(unit)
}

/// Scripts use each editor's own API. Only JetBrains' way to keep a value from a response has a counterpart.
fn captures(script: &[&str], reading: &mut Reading) -> Vec<Capture> {
    static KEEP: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r#"^client\.global\.set\(\s*["']([^"']+)["']\s*,\s*response\.(?:body([\w.\[\]"'-]*)|headers\.valueOf\(["']([\w-]+)["']\))\s*\)$"#,
        )
        .expect("a valid pattern")
    });
    let code = script.iter().map(|line| {
        line.trim_start_matches(['>', ' '])
            .trim_start_matches("{%")
            .trim_end_matches("%}")
    });
    let statements = code
        .filter(|line| !line.starts_with("//"))
        .flat_map(|line| line.split(';'))
        .map(str::trim);
    let mut captures = Vec::new();
    for statement in statements.filter(|statement| !statement.is_empty()) {
        let capture = KEEP.captures(statement).and_then(|found| {
            let capture = match found.get(2) {
                Some(path) => chain::capture(Source::Json, &format!("${}", path.as_str())),
                None => chain::capture(Source::Header, &found[3]),
            };
            Some(chain::named(capture?, found[1].into()))
        });
        if capture.is_none() {
            reading.warn("its script, assertion or response file is left out, apart from the values that it keeps.");
        }
        captures.extend(capture);
    }
    captures
}
