//! Each way in which the name `text` can get its value.

use super::scene::{Attempt, Role};
use crate::support::*;

#[derive(Clone, Copy)]
pub enum Author {
    /// Saved definitions, and an editor's drafts and overrides.
    Team,
    /// An editor's value that is handled as data. It is trusted, and need not be expanded.
    EditorsData,
    /// A value from below the editor role.
    Caller,
    Response,
}

#[derive(Clone, Copy, PartialEq)]
enum UnderLimits {
    AsForARunner,
    Forbidden,
}

pub struct Source {
    pub name: &'static str,
    /// Whose text it is when a runner uses this source, if a runner may.
    as_runner: Option<Author>,
    under_limits: UnderLimits,
    /// Whose text it is when an editor or an owner does.
    as_editor: Author,
    /// Gives `text` this value, and sends a request with these fields.
    pub send: fn(&mut Attempt, &str, Value),
}

impl Source {
    /// Gives `None` for a role that may not use this source.
    pub fn author(&self, role: Role) -> Option<Author> {
        match role {
            Role::Viewer => None,
            Role::Limited if self.under_limits == UnderLimits::Forbidden => None,
            Role::Limited | Role::Runner => self.as_runner,
            Role::Editor | Role::Owner => Some(self.as_editor),
        }
    }
}

fn overriding(pairs: &[(&str, &str)]) -> Value {
    json!({"overrides": rows(pairs)})
}

pub const SOURCES: &[Source] = &[
    Source {
        name: "a saved variable",
        as_runner: Some(Author::Team),
        under_limits: UnderLimits::AsForARunner,
        as_editor: Author::Team,
        send: |attempt, text, fields| {
            attempt.save_variable("text", text);
            let request = attempt.save_request(fields);
            attempt.execute(&request, json!({}));
        },
    },
    Source {
        name: "a draft",
        as_runner: None,
        under_limits: UnderLimits::Forbidden,
        as_editor: Author::Team,
        send: |attempt, text, fields| {
            let typed_in = fields
                .to_string()
                .replace("{{text}}", text)
                .replace("pm.variables.get('text')", &format!("'{text}'"));
            let draft: Value = serde_json::from_str(&typed_in).unwrap();
            let request = attempt.save_request(json!({}));
            attempt.execute(&request, json!({"draft": draft}));
        },
    },
    Source {
        name: "an override",
        as_runner: Some(Author::Caller),
        under_limits: UnderLimits::Forbidden,
        as_editor: Author::Team,
        send: |attempt, text, fields| {
            let request = attempt.save_request(fields);
            attempt.execute(&request, overriding(&[("text", text)]));
        },
    },
    Source {
        name: "a data row",
        as_runner: Some(Author::Caller),
        under_limits: UnderLimits::Forbidden,
        as_editor: Author::EditorsData,
        send: |attempt, text, fields| {
            attempt.save_request(fields);
            attempt.run(json!({"data": [{"text": text}]}));
        },
    },
    Source {
        name: "an output set by hand",
        as_runner: Some(Author::Caller),
        under_limits: UnderLimits::Forbidden,
        as_editor: Author::EditorsData,
        send: |attempt, text, fields| {
            let request = attempt.save_request(fields);
            attempt.set_output("text", text);
            attempt.execute(&request, json!({}));
        },
    },
    Source {
        name: "an override that a script copied",
        as_runner: Some(Author::Caller),
        under_limits: UnderLimits::Forbidden,
        as_editor: Author::EditorsData,
        send: |attempt, text, fields| {
            attempt.save_first_script("pm.variables.set('text', pm.variables.get('given'));");
            let request = attempt.save_request(fields);
            attempt.execute(&request, overriding(&[("given", text)]));
        },
    },
    Source {
        name: "two overrides that a script joined",
        as_runner: Some(Author::Caller),
        under_limits: UnderLimits::Forbidden,
        as_editor: Author::EditorsData,
        send: |attempt, text, fields| {
            attempt.save_first_script(
                "pm.variables.set('text', pm.variables.get('head') + pm.variables.get('tail'));",
            );
            // The cut is inside any placeholder, so that neither part spells it.
            let (head, tail) = text.split_at(text.len().saturating_sub(3));
            let request = attempt.save_request(fields);
            attempt.execute(&request, overriding(&[("head", head), ("tail", tail)]));
        },
    },
    Source {
        name: "an override that an earlier script saved",
        as_runner: Some(Author::Caller),
        under_limits: UnderLimits::Forbidden,
        as_editor: Author::EditorsData,
        send: |attempt, text, fields| {
            let earlier = attempt.save_request(json!({
                "url": "{{base}}/source",
                "scripts": {"post": "pm.environment.set('text', pm.variables.get('given'));"},
            }));
            let request = attempt.save_request(fields);
            attempt.execute(&earlier, overriding(&[("given", text)]));
            attempt.execute(&request, json!({}));
        },
    },
    Source {
        name: "an input that a script copied",
        as_runner: Some(Author::Caller),
        under_limits: UnderLimits::AsForARunner,
        as_editor: Author::Response,
        send: |attempt, text, mut fields| {
            attempt.save_first_script("pm.variables.set('text', pm.request.headers.get('X-Given')); pm.request.removeHeader('X-Given');");
            let saved = fields["headers"].as_array().cloned().unwrap_or_default();
            fields["headers"] = [saved, vec![input("X-Given", json!({}))]].concat().into();
            let request = attempt.save_request(fields);
            attempt.execute(&request, json!({"inputs": {"headers": {"X-Given": text}}}));
        },
    },
    Source {
        name: "a response that was captured",
        as_runner: Some(Author::Response),
        under_limits: UnderLimits::AsForARunner,
        as_editor: Author::Response,
        send: |attempt, text, fields| {
            attempt.serve(text);
            let earlier = attempt.save_request(json!({
                "url": "{{base}}/source",
                "captures": [{"name": "text", "from": "json", "expr": "$.text"}],
            }));
            let request = attempt.save_request(fields);
            attempt.execute(&earlier, json!({}));
            attempt.execute(&request, json!({}));
        },
    },
    Source {
        name: "a response that an earlier script saved",
        as_runner: Some(Author::Response),
        under_limits: UnderLimits::AsForARunner,
        as_editor: Author::Response,
        send: |attempt, text, fields| {
            attempt.serve(text);
            let earlier = attempt.save_request(json!({
                "url": "{{base}}/source",
                "scripts": {"post": "pm.environment.set('text', pm.response.json().text);"},
            }));
            let request = attempt.save_request(fields);
            attempt.execute(&earlier, json!({}));
            attempt.execute(&request, json!({}));
        },
    },
    Source {
        name: "a response that a script fetched",
        as_runner: Some(Author::Response),
        under_limits: UnderLimits::AsForARunner,
        as_editor: Author::Response,
        send: |attempt, text, fields| {
            attempt.serve(text);
            attempt.save_first_script(
                "const reply = await pm.sendRequest('{{base}}/source');
                 pm.variables.set('text', reply.json().text);",
            );
            let request = attempt.save_request(fields);
            attempt.execute(&request, json!({}));
        },
    },
    Source {
        name: "a response behind a name that a script saved for the collection",
        as_runner: Some(Author::Response),
        under_limits: UnderLimits::AsForARunner,
        as_editor: Author::Response,
        send: |attempt, text, fields| {
            attempt.serve(text);
            let post = "pm.globals.set('inner', pm.response.json().text);
                pm.collectionVariables.set('text', '{{inner}}');";
            let earlier = attempt.save_request(json!({
                "url": "{{base}}/source",
                "scripts": {"post": post},
            }));
            let request = attempt.save_request(fields);
            attempt.execute(&earlier, json!({}));
            attempt.execute(&request, json!({}));
        },
    },
];
