//! Writes a project as a collection of version 2.1.

mod auth;
mod checks;
mod request;

use std::collections::HashMap;

use serde_json::{Value, json};

use super::BODILESS;
use crate::{
    formats::{
        document::is_set,
        export::{Export, Outline, file_text, plain_text},
        placeholders,
    },
    model::{Auth, Body, Fields, Kind, Request, Scope, Scripts, Settings, Uuid, Variable, name},
};

const SCHEMA: &str = "https://schema.getpostman.com/json/collection/v2.1.0/collection.json";

struct Writer<'a> {
    outline: Outline<'a>,
    /// The names that variables had before an import, which the scripts still use.
    aliases: HashMap<&'a str, &'a str>,
    /// How many of the project's scopes define each name.
    definitions: HashMap<&'a str, usize>,
    uploads: HashMap<Uuid, &'a str>,
}

pub fn write(export: &Export) -> String {
    let (outline, mut aliases, mut definitions) =
        (export.outline(), HashMap::new(), HashMap::new());
    for variable in export
        .bundle
        .scopes
        .iter()
        .flat_map(|scope| outline.variables(scope))
    {
        aliases.extend(
            variable
                .options
                .alias
                .as_deref()
                .map(|alias| (variable.name.as_str(), alias)),
        );
        *definitions.entry(variable.name.as_str()).or_default() += 1;
    }
    let uploads = export
        .uploads
        .iter()
        .map(|upload| (upload.id, upload.name.as_str()))
        .collect();
    let writer = Writer {
        outline,
        aliases,
        definitions,
        uploads,
    };

    let mut shared = Vec::new();
    let project = export.all(Kind::Project).next();
    file_text(&project.map_or(Value::Null, |project| {
        writer.scope(project, &Auth::None {}, &mut shared)
    }))
}

impl Writer<'_> {
    /// `shared` gathers the collection's variables.
    fn scope(&self, scope: &Scope, inherited: &Auth, shared: &mut Vec<Value>) -> Value {
        // Postman resolves no variable of a folder or a request, so one moves to the collection if it can.
        let (hoisted, own): (Vec<&Variable>, Vec<&Variable>) =
            self.outline.variables(scope).iter().partition(|variable| {
                scope.meta.kind == Kind::Project || self.definitions[variable.name.as_str()] == 1
            });
        shared.extend(hoisted.into_iter().map(|variable| self.variable(variable)));
        let own: Vec<_> = own
            .into_iter()
            .map(|variable| self.variable(variable))
            .collect();

        let mut fields = scope.fields.clone();
        placeholders::texts_mut(&mut fields)
            .into_iter()
            .for_each(|text| self.respell(text));
        for script in placeholders::scripts_mut(&mut fields) {
            placeholders::rewrite(script, |name| self.aliases.get(name).copied());
        }
        let mut items = |auth: &Auth| -> Value {
            let auth = if *auth == (Auth::Inherit {}) {
                inherited
            } else {
                auth
            };
            self.outline
                .items(scope)
                .iter()
                .map(|item| self.scope(item, auth, shared))
                .collect()
        };
        match fields {
            Fields::Project(it) => {
                let (info, items) = (
                    json!({"name": it.name, "description": it.description, "schema": SCHEMA}),
                    items(&it.auth),
                );
                let rest = json!({"auth": auth::write(&it.auth), "event": events(&it.scripts), "variable": shared});
                object([("info", object([], info)), ("item", items)], rest)
            }
            Fields::Folder(it) => {
                let (auth, events) = (auth::write(&it.auth), events(&it.scripts));
                let rest = json!({"description": it.description, "auth": auth, "event": events, "variable": own});
                object([("name", it.name.into()), ("item", items(&it.auth))], rest)
            }
            Fields::Request(mut it) => {
                it.captures
                    .iter_mut()
                    .for_each(|capture| capture.name = self.name(&capture.name).into());
                it.scripts.post = checks::script(&it);
                let rest = json!({"event": events(&it.scripts), "protocolProfileBehavior": behavior(&it), "variable": own});
                object(
                    [
                        ("name", it.name.as_str().into()),
                        ("request", request::write(&it, inherited, &self.uploads)),
                    ],
                    rest,
                )
            }
            _ => Value::Null,
        }
    }

    fn name<'n>(&'n self, name: &'n str) -> &'n str {
        self.aliases.get(name).unwrap_or(&name)
    }

    /// Postman allows no spaces around a name, and has no `$uuid`.
    fn respell(&self, text: &mut String) {
        placeholders::rewrite(text, |inside| match inside.trim_matches([' ', '\t']) {
            "$uuid" => Some("$guid".to_owned()),
            name => name::is_variable(name.strip_prefix('$').unwrap_or(name))
                .then(|| self.name(name).to_owned()),
        });
    }

    fn variable(&self, variable: &Variable) -> Value {
        let (mut value, options) = (plain_text(variable).to_owned(), &variable.options);
        if !options.literal {
            self.respell(&mut value);
        }
        let rest = json!({"type": "string", "secret": variable.is_secret(), "disabled": !options.enabled, "description": options.description});
        object(
            [
                ("key", self.name(&variable.name).into()),
                ("value", value.into()),
            ],
            rest,
        )
    }
}

/// The members of `always`, then those of `optional` that hold something.
fn object<const N: usize>(always: [(&str, Value); N], optional: Value) -> Value {
    let Value::Object(optional) = optional else {
        return Value::Null;
    };
    let always = always
        .into_iter()
        .map(|(key, value)| (key.to_owned(), value));
    always
        .chain(optional.into_iter().filter(|(_, value)| is_set(value)))
        .collect()
}

fn events(scripts: &Scripts) -> Value {
    let event = |(listen, source): (&str, &String)| json!({"listen": listen, "script": {"type": "text/javascript", "exec": source.split('\n').collect::<Value>()}});
    [("prerequest", &scripts.pre), ("test", &scripts.post)]
        .into_iter()
        .filter(|(_, it)| !it.is_empty())
        .map(event)
        .collect()
}

fn behavior(request: &Request) -> Value {
    let Settings {
        follow_redirects,
        max_redirects,
        verify_tls,
        use_cookies,
        ..
    } = request.settings;
    let pruned = BODILESS.contains(&request.method.to_ascii_uppercase().as_str())
        && request.body != Body::None {};
    let untyped = matches!(&request.body, Body::Json(body) | Body::Text(body) if body.content_type.as_deref() == Some(""));
    [
        ("disableBodyPruning", pruned.then(|| json!(true))),
        ("followRedirects", (!follow_redirects).then(|| json!(false))),
        (
            "maxRedirects",
            (max_redirects != Settings::default().max_redirects).then(|| json!(max_redirects)),
        ),
        ("strictSSL", (!verify_tls).then(|| json!(false))),
        ("disableCookies", (!use_cookies).then(|| json!(true))),
        (
            "disabledSystemHeaders",
            untyped.then(|| json!({"content-type": true})),
        ),
    ]
    .into_iter()
    .filter_map(|(key, value)| Some((key, value?)))
    .collect()
}
