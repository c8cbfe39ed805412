//! Writes a project as a hushpost file.

use std::collections::{BTreeMap, HashMap, HashSet};

use base64::prelude::*;
use serde_json::Value;

use super::{
    VERSION,
    layout::{self, FileUpload, LINK_FIELDS, LONG_SCOPE_TEXTS, LONG_VARIABLE_TEXTS, Path},
};
use crate::{
    formats::export::{Export, Outline, file_text, plain_text},
    model::{
        Environment, Fields, Folder, Kind, Project, Request, Row, Scope, Upload, Uuid, Variable,
        VariableOptions,
        json::{Object, to_object},
    },
};

/// How many bytes make one line of 76 characters in base64.
const BYTES_PER_LINE: usize = 57;

/// The members of a request that are lists of rows.
const ROW_LISTS: [Path; 4] = ["path", "query", "headers", "body.fields"];

pub fn write(export: &Export) -> String {
    let mut uploads: Vec<_> = export.uploads.iter().collect();
    uploads.sort_by_key(|upload| upload.id);
    let writer = Writer::new(export, &uploads);

    let mut file = Object::new();
    file.insert("hushpost".into(), VERSION.into());
    if let Some(project) = export.all(Kind::Project).next() {
        file.insert("project".into(), writer.write_scope(project));
    }

    let environments = export.all(Kind::Environment);
    let environments = environments.map(|environment| writer.write_scope(environment));
    insert_unless_empty(&mut file, "environments", environments);
    insert_unless_empty(&mut file, "uploads", uploads.into_iter().map(write_upload));

    file_text(&file.into())
}

struct Writer<'a> {
    outline: Outline<'a>,
    /// The names of the things outside the project that it refers to.
    outside: &'a HashMap<Uuid, String>,
    environments: References,
    uploads: References,
    defaults: BTreeMap<Kind, Object>,
}

impl<'a> Writer<'a> {
    fn new(export: &'a Export, sorted_uploads: &[&Upload]) -> Self {
        let mut environments = References::default();
        for environment in export.all(Kind::Environment) {
            environments.push(environment.meta.id, environment.fields.name());
        }

        let mut uploads = References::default();
        for upload in sorted_uploads {
            uploads.push(upload.id, &upload.name);
        }

        let mut defaults = BTreeMap::new();
        for blank in [
            Fields::from(Project::default()),
            Fields::from(Environment::default()),
            Fields::from(Folder::default()),
            Fields::from(Request::default()),
        ] {
            let mut members = to_object(&blank);
            // A request is easier to read with its method, even if that is GET.
            members.shift_remove("method");
            defaults.insert(blank.kind(), members);
        }

        Self {
            outline: export.outline(),
            outside: &export.outside,
            environments,
            uploads,
            defaults,
        }
    }

    fn write_scope(&self, scope: &Scope) -> Value {
        let kind = scope.meta.kind;

        let mut members = to_object(&scope.fields);
        members.retain(|key, _| !LINK_FIELDS.contains(&key.as_str()));
        if let Some(defaults) = self.defaults.get(&kind) {
            drop_defaults(&mut members, defaults);
        }
        layout::split_lines(&mut members, &LONG_SCOPE_TEXTS);

        match &scope.fields {
            Fields::Project(project) => self.name_libraries(project, &mut members),
            Fields::Request(request) => {
                drop_defaults_of_rows(&mut members);
                self.name_uploads(&mut members);
                self.name_environments(request, &mut members);
            }
            _ => {}
        }

        let variables = self.outline.variables(scope).iter().copied();
        insert_unless_empty(&mut members, "variables", variables.map(write_variable));

        // `items` is written even when it is empty, because it tells a folder from a request.
        if matches!(kind, Kind::Project | Kind::Folder) {
            let items = self.outline.items(scope).iter();
            let items = items.map(|item| self.write_scope(item));
            members.insert("items".into(), items.collect());
        }
        members.into()
    }

    fn name_libraries(&self, project: &Project, members: &mut Object) {
        let ids = project.library_ids.iter();
        let names = ids.filter_map(|id| self.outside.get(id));
        insert_unless_empty(members, "libraries", names.cloned().map(Value::String));
    }

    fn name_uploads(&self, request: &mut Object) {
        for holder in layout::file_holders(request) {
            let file_id = holder.shift_remove("fileId");
            holder.retain(|_, value| !value.is_null());

            if let Some(Value::String(id)) = file_id
                && let Ok(id) = id.parse()
                && let Some(reference) = self.uploads.get(id)
            {
                holder.insert("upload".into(), reference);
            }
        }
    }

    fn name_environments(&self, request: &Request, members: &mut Object) {
        if let Some(id) = request.project_environment_id
            && let Some(reference) = self.environments.get(id)
        {
            members.insert("environment".into(), reference);
        }

        if let Some(id) = request.workspace_environment_id
            && let Some(name) = self.outside.get(&id)
        {
            members.insert("workspaceEnvironment".into(), name.as_str().into());
        }
    }
}

/// How requests refer to the entries of one list: by name, or by index if the name is taken.
#[derive(Default)]
struct References {
    by_id: HashMap<Uuid, Value>,
    names: HashSet<String>,
}

impl References {
    fn push(&mut self, id: Uuid, name: &str) {
        let is_first_of_name = self.names.insert(name.to_owned());
        let reference = if is_first_of_name {
            Value::from(name)
        } else {
            Value::from(self.by_id.len())
        };
        self.by_id.insert(id, reference);
    }

    fn get(&self, id: Uuid) -> Option<Value> {
        self.by_id.get(&id).cloned()
    }
}

fn write_variable(variable: &Variable) -> Value {
    let mut members = Object::new();
    members.insert("name".into(), variable.name.as_str().into());
    if variable.is_secret() {
        members.insert("secret".into(), true.into());
    } else {
        members.insert("value".into(), plain_text(variable).into());
    }

    members.extend(to_object(&variable.options));
    drop_defaults(&mut members, &to_object(&VariableOptions::default()));
    layout::split_lines(&mut members, &LONG_VARIABLE_TEXTS);
    members.into()
}

fn write_upload(upload: &Upload) -> Value {
    let chunks = upload.content.chunks(BYTES_PER_LINE);
    let written = FileUpload {
        name: upload.name.clone(),
        content_type: upload.content_type.clone(),
        base64: chunks.map(|chunk| BASE64_STANDARD.encode(chunk)).collect(),
    };
    to_object(&written).into()
}

fn insert_unless_empty(object: &mut Object, key: &str, items: impl Iterator<Item = Value>) {
    let items: Vec<_> = items.collect();
    if !items.is_empty() {
        object.insert(key.into(), items.into());
    }
}

/// Removes the members that equal their defaults, also inside nested objects.
fn drop_defaults(object: &mut Object, defaults: &Object) {
    object.retain(|key, value| defaults.get(key) != Some(value));

    for (key, value) in object {
        if let Value::Object(inner) = value
            && let Some(Value::Object(inner_defaults)) = defaults.get(key)
        {
            drop_defaults(inner, inner_defaults);
        }
    }
}

fn drop_defaults_of_rows(request: &mut Object) {
    let defaults = to_object(&Row::default());

    for path in ROW_LISTS {
        let Some(Value::Array(rows)) = layout::member_mut(request, path) else {
            continue;
        };
        for row in rows.iter_mut().filter_map(Value::as_object_mut) {
            drop_defaults(row, &defaults);
        }
    }
}
