//! Reads .http files, as REST Client, JetBrains' HTTP client, Visual Studio and httpYac write them.
//!
//! ```text
//! text ─ syntax ─ blocks ─ names ─ request ─ draft
//! ```

mod handlers;
mod lookalikes;
mod names;
mod request;
mod syntax;
mod tags;
#[cfg(test)]
mod tests;

use std::{collections::HashMap, mem};

pub use self::syntax::recognises;
use self::{
    names::Names,
    syntax::{Block, Definition},
};
use crate::{
    formats::{
        curl,
        draft::{Draft, DraftVariable, Format, Node, quotable},
        reading::Reading,
        text::with_unix_line_ends,
        urls,
    },
    model::{Project, Request, Result, require},
};

/// Words that editors take in place of a method, for protocols other than HTTP.
const OTHER_PROTOCOLS: [&str; 4] = ["GRPC", "MQTT", "MQTTS", "AMQP"];

pub fn read(text: &str) -> Result<Draft> {
    let text = with_unix_line_ends(text);
    let blocks = syntax::split(&text)?;
    lookalikes::check(&blocks)?;

    let mut reader = Reader {
        reading: Reading::new(Format::Http),
        names: Names::of(&blocks),
        first_values: HashMap::new(),
        variables: Vec::new(),
        entries: Vec::new(),
    };
    for block in &blocks {
        reader.read_block(block)?;
    }
    require!(
        !reader.entries.is_empty(),
        "The file holds no HTTP request."
    );
    Ok(reader.into_draft())
}

struct Reader<'a> {
    reading: Reading,
    names: Names<'a>,
    /// The value that each variable is first given, as typed.
    first_values: HashMap<&'a str, &'a str>,
    /// The project's variables.
    variables: Vec<DraftVariable>,
    entries: Vec<Entry<'a>>,
}

/// A request that a later block may still ask to capture a value.
struct Entry<'a> {
    request: Request,
    variables: Vec<DraftVariable>,
    /// Its `# @name`, by which other blocks refer to it.
    name: Option<&'a str>,
}

impl<'a> Reader<'a> {
    fn read_block(&mut self, block: &Block<'a>) -> Result<()> {
        self.reading.place = match block.line {
            Some(line) => format!("Line {line}"),
            None => "Between requests".into(),
        };

        let mut variables = self.define(&block.variables);
        let captures = handlers::captures(&block.scripts, &mut self.reading);
        let mut requests = self.requests(block)?;

        // A curl command may make several requests. What the block says is about the first.
        if let Some(first) = requests.first_mut() {
            tags::apply(block, first, &mut self.reading);
            first.captures = captures;
        }
        for request in requests {
            self.entries.push(Entry {
                request,
                variables: mem::take(&mut variables),
                name: block.tag("name"),
            });
        }
        Ok(())
    }

    /// Adds new variables to the project, and returns those that change an earlier value.
    fn define(&mut self, definitions: &[Definition<'a>]) -> Vec<DraftVariable> {
        let mut changed = Vec::new();
        for definition in definitions {
            let value = self.names.respell(definition.value, &mut self.reading);
            let variable = DraftVariable::plain(definition.name, value);

            let Some(first_value) = self.first_values.get(definition.name) else {
                self.first_values.insert(definition.name, definition.value);
                self.variables.push(variable);
                continue;
            };
            if *first_value != definition.value {
                let name = quotable(definition.name);
                self.reading.warn(format!(
                    "`{name}` is defined again. The new value holds in this block alone."
                ));
                changed.push(variable);
            }
        }
        changed
    }

    fn requests(&mut self, block: &Block) -> Result<Vec<Request>> {
        let reading = &mut self.reading;
        let Some(line) = block.line else {
            if !block.tags.is_empty() {
                reading.warn("`# @…` lines that belong to no request are left out.");
            }
            return Ok(Vec::new());
        };

        if !block.command.is_empty() {
            let command = self.names.respell(&block.command.join("\n"), reading);
            return curl::embedded(&command, line, reading);
        }
        if request::is_websocket(block) {
            return Ok(vec![request::build_websocket(
                block,
                &mut self.names,
                reading,
            )]);
        }
        if is_other_protocol(block) {
            reading.warn("it is not an HTTP request, and is skipped.");
            return Ok(Vec::new());
        }
        lookalikes::warn(block, reading);
        Ok(vec![request::build(block, &mut self.names, reading)])
    }

    fn into_draft(mut self) -> Draft {
        let mut project = Node::new(Project {
            name: "HTTP file".into(),
            ..Project::default()
        });
        project.variables = self.variables;

        for mut entry in self.entries {
            if let Some(name) = entry.name {
                entry.request.captures.extend(self.names.chains.take(name));
            }
            let mut node = Node::new(entry.request);
            node.variables = entry.variables;
            project.children.push(node);
        }

        self.reading.into_draft(project)
    }
}

fn is_other_protocol(block: &Block) -> bool {
    let method = block.method.to_ascii_uppercase();
    OTHER_PROTOCOLS.contains(&method.as_str()) || urls::is_other_protocol(&block.target)
}
