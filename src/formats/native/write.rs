//! Writes a project as a hushpost file.

use std::collections::{HashMap, HashSet};

use base64::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

use super::{LINKS, LONG_TEXTS, LONG_VARIABLE_TEXTS, VERSION, file_holders, member};
use crate::{
    formats::export::{Export, Outline, file_text, plain_text},
    model::{
        Environment, Fields, Folder, Kind, Project, Request, Row, Scope, Upload, Uuid, Variable,
        VariableOptions,
        json::{self, Object},
    },
};

/// What makes one line of 76 characters in base64.
const LINE_BYTES: usize = 57;

struct Writer<'a> {
    export: &'a Export,
    outline: Outline<'a>,
    /// How the file refers to each environment and upload.
    references: HashMap<Uuid, Value>,
    defaults: Vec<(Kind, Object)>,
}

pub fn write(export: &Export) -> String {
    let mut uploads: Vec<_> = export.uploads.iter().collect();
    uploads.sort_by_key(|upload| upload.id);
    let environments = || export.all(Kind::Environment);
    let mut references =
        references(environments().map(|scope| (scope.meta.id, scope.fields.name())));
    references.extend(self::references(
        uploads
            .iter()
            .map(|upload| (upload.id, upload.name.as_str())),
    ));
    let defaults: [Fields; 4] = [
        Project::default().into(),
        Environment::default().into(),
        Folder::default().into(),
        Request::default().into(),
    ];
    let defaults = defaults
        .iter()
        .map(|fields| (fields.kind(), object(fields)))
        .collect();
    let writer = Writer {
        export,
        outline: export.outline(),
        references,
        defaults,
    };

    let mut file = Object::from_iter([("hushpost".into(), VERSION.into())]);
    file.extend(
        export
            .all(Kind::Project)
            .map(|project| ("project".into(), writer.scope(project))),
    );
    put_list(
        &mut file,
        "environments",
        environments().map(|scope| writer.scope(scope)),
    );
    put_list(&mut file, "uploads", uploads.into_iter().map(upload));
    file_text(&file.into())
}

/// Its name, or its index where an earlier one has that name.
fn references<'a>(named: impl Iterator<Item = (Uuid, &'a str)>) -> HashMap<Uuid, Value> {
    let mut seen = HashSet::new();
    named
        .enumerate()
        .map(|(index, (id, name))| {
            (
                id,
                if seen.insert(name) {
                    name.into()
                } else {
                    index.into()
                },
            )
        })
        .collect()
}

impl Writer<'_> {
    fn scope(&self, scope: &Scope) -> Value {
        let mut out = object(&scope.fields);
        out.retain(|key, _| !LINKS.contains(&key.as_str()));
        for (_, defaults) in self
            .defaults
            .iter()
            .filter(|(kind, _)| *kind == scope.meta.kind)
        {
            drop_defaults(&mut out, defaults);
        }
        split_lines(&mut out, &LONG_TEXTS);
        let outside = |id: &Uuid| self.export.outside.get(id).map(|name| json!(name));
        match &scope.fields {
            Fields::Project(project) => put_list(
                &mut out,
                "libraries",
                project.library_ids.iter().filter_map(outside),
            ),
            Fields::Request(request) => {
                self.tidy_request(&mut out);
                let own = request
                    .project_environment_id
                    .and_then(|id| self.references.get(&id).cloned());
                out.extend(own.map(|it| ("environment".into(), it)));
                let shared = request.workspace_environment_id.as_ref().and_then(outside);
                out.extend(shared.map(|it| ("workspaceEnvironment".into(), it)));
            }
            _ => {}
        }
        put_list(
            &mut out,
            "variables",
            self.outline.variables(scope).iter().map(|it| variable(it)),
        );
        if matches!(scope.meta.kind, Kind::Project | Kind::Folder) {
            // Even if it is empty: it is what tells a folder from a request.
            out.insert(
                "items".into(),
                self.outline
                    .items(scope)
                    .iter()
                    .map(|item| self.scope(item))
                    .collect(),
            );
        }
        out.into()
    }

    fn tidy_request(&self, request: &mut Object) {
        let blank = object(&Row::default());
        for path in [&["path"][..], &["query"], &["headers"], &["body", "fields"]] {
            let rows = member(request, path)
                .and_then(Value::as_array_mut)
                .into_iter()
                .flatten();
            rows.filter_map(Value::as_object_mut)
                .for_each(|row| drop_defaults(row, &blank));
        }
        for holder in file_holders(request) {
            let id = holder
                .shift_remove("fileId")
                .and_then(|id| id.as_str()?.parse().ok());
            holder.retain(|_, value| !value.is_null());
            holder.extend(
                id.and_then(|id| self.references.get(&id))
                    .map(|it| ("upload".into(), it.clone())),
            );
        }
    }
}

fn variable(variable: &Variable) -> Value {
    let (key, value) = if variable.is_secret() {
        ("secret", true.into())
    } else {
        ("value", plain_text(variable).into())
    };
    let mut out = Object::from_iter([
        ("name".into(), variable.name.as_str().into()),
        (key.into(), value),
    ]);
    out.extend(object(&variable.options));
    drop_defaults(&mut out, &object(&VariableOptions::default()));
    split_lines(&mut out, &LONG_VARIABLE_TEXTS);
    out.into()
}

fn upload(upload: &Upload) -> Value {
    let lines: Vec<_> = upload
        .content
        .chunks(LINE_BYTES)
        .map(|chunk| BASE64_STANDARD.encode(chunk))
        .collect();
    json!({"name": upload.name, "contentType": upload.content_type, "base64": lines})
}

fn object(value: &impl Serialize) -> Object {
    json::patched(value, Object::new())
}

fn put_list(object: &mut Object, key: &str, items: impl Iterator<Item = Value>) {
    let items: Vec<_> = items.collect();
    if !items.is_empty() {
        object.insert(key.into(), items.into());
    }
}

fn drop_defaults(object: &mut Object, defaults: &Object) {
    object.retain(|key, value| key == "method" || defaults.get(key) != Some(value));
    for (key, value) in object {
        if let (Value::Object(inner), Some(Value::Object(defaults))) = (value, defaults.get(key)) {
            drop_defaults(inner, defaults);
        }
    }
}

fn split_lines(object: &mut Object, paths: &[&[&str]]) {
    for path in paths {
        if let Some(value) = member(object, path)
            && let Some(text) = value.as_str().filter(|text| text.contains('\n'))
        {
            *value = text.split('\n').collect();
        }
    }
}
