//! Reads a hushpost file. Unlike the other readers it is strict, so that a slip in an edited file is not lost silently.

use std::collections::HashMap;

use base64::prelude::*;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

use super::{LINKS, LONG_TEXTS, LONG_VARIABLE_TEXTS, VERSION, file_holders, member};
use crate::{
    formats::draft::{Draft, DraftVariable, Node, place},
    model::{
        Code, Error, Fields, Kind, Result, Upload, Uuid, VariableOptions,
        json::{self, Object},
        name, new_id, now, require,
    },
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct FileUpload {
    name: String,
    content_type: String,
    base64: Vec<String>,
}

#[derive(Default)]
struct Reader {
    draft: Draft,
    /// The index of the first of each name.
    environments: HashMap<String, usize>,
    uploads: HashMap<String, usize>,
}

pub fn read(doc: &Value) -> Result<Draft> {
    let version = doc["hushpost"].as_u64().unwrap_or(0);
    require!(
        version >= 1,
        "`hushpost` must be the file's version, a whole number from 1."
    );
    require!(
        version <= VERSION,
        "The file has version {version}, and this hushpost reads up to version {VERSION}. Upgrade it to import the file."
    );
    let mut file = doc.as_object().cloned().unwrap_or_default();
    let mut reader = Reader {
        draft: Draft {
            format: "hushpost",
            ..Draft::default()
        },
        ..Reader::default()
    };
    for (index, given) in take::<Vec<FileUpload>>(&mut file, "uploads", "")?
        .into_iter()
        .enumerate()
    {
        reader.uploads.entry(given.name.clone()).or_insert(index);
        reader
            .draft
            .uploads
            .push(upload(given).map_err(|error| inside(&format!("uploads[{index}]"), error))?);
    }
    for (index, given) in take_objects(&mut file, "environments", "")?
        .into_iter()
        .enumerate()
    {
        let node = reader.node(
            Kind::Environment,
            given,
            &format!("environments[{index}]"),
            "",
        )?;
        reader
            .environments
            .entry(node.fields.name().into())
            .or_insert(index);
        reader.draft.environments.push(node);
    }
    let Some(Value::Object(mut project)) = file.shift_remove("project") else {
        return Err(Error::Invalid(
            "`project` of the hushpost file must be an object.".into(),
        ));
    };
    refuse_unknown(&file, &["hushpost"], "")?;
    reader.draft.libraries = take(&mut project, "libraries", "project")?;
    let project = reader.node(Kind::Project, project, "project", "")?;
    Ok(Draft {
        project: Some(project),
        ..reader.draft
    })
}

impl Reader {
    /// `path` is where it stands in the JSON, and `outer` the place of its folder.
    fn node(&mut self, kind: Kind, mut given: Object, path: &str, outer: &str) -> Result<Node> {
        let variables = take_objects(&mut given, "variables", path)?;
        let items = if kind == Kind::Environment {
            Vec::new()
        } else {
            take_objects(&mut given, "items", path)?
        };
        let (mut environment, mut workspace_environment) = (None, None);
        if let Some(link) = LINKS.iter().find(|link| given.contains_key(**link)) {
            return Err(inside(
                path,
                Error::Invalid(format!("`{link}` has no meaning in a file.")),
            ));
        }
        if kind == Kind::Request {
            let selected = given.shift_remove("environment");
            let count = self.draft.environments.len();
            environment = selected
                .map(|it| find(&it, &self.environments, count, "environment", path))
                .transpose()?;
            workspace_environment = take(&mut given, "workspaceEnvironment", path)?;
            self.link_uploads(&mut given, path)?;
        }
        join_lines(&mut given, &LONG_TEXTS);
        let fields = Fields::read(kind, given).map_err(|error| inside(path, error))?;
        let here = place(outer, fields.name());
        let mut node = Node {
            environment,
            workspace_environment,
            ..Node::new(fields)
        };
        for (index, given) in variables.into_iter().enumerate() {
            node.variables.push(self.variable(
                given,
                &format!("{path}.variables[{index}]"),
                &here,
            )?);
        }
        for (index, item) in items.into_iter().enumerate() {
            let item_kind = if item.contains_key("items") {
                Kind::Folder
            } else {
                Kind::Request
            };
            let outer = if kind == Kind::Project { "" } else { &here };
            node.children.push(self.node(
                item_kind,
                item,
                &format!("{path}.items[{index}]"),
                outer,
            )?);
        }
        Ok(node)
    }

    fn link_uploads(&self, request: &mut Object, path: &str) -> Result<()> {
        for holder in file_holders(request) {
            // An id would point at another project's upload.
            holder.retain(|key, _| key != "fileId" && key != "file");
            if let Some(reference) = holder.shift_remove("upload") {
                let index = find(
                    &reference,
                    &self.uploads,
                    self.draft.uploads.len(),
                    "upload",
                    path,
                )?;
                holder.insert(
                    "fileId".into(),
                    self.draft.uploads[index].id.to_string().into(),
                );
            }
        }
        Ok(())
    }

    fn variable(&mut self, mut given: Object, path: &str, here: &str) -> Result<DraftVariable> {
        join_lines(&mut given, &LONG_VARIABLE_TEXTS);
        let mut variable = DraftVariable::plain(
            take::<String>(&mut given, "name", path)?,
            take::<String>(&mut given, "value", path)?,
        );
        variable.secret = take(&mut given, "secret", path)?;
        let known = json::patched(&VariableOptions::default(), Object::new());
        refuse_unknown(
            &given,
            &known.keys().map(String::as_str).collect::<Vec<_>>(),
            path,
        )?;
        variable.options = json::typed(given).map_err(|error| inside(path, error))?;
        if variable.secret && variable.value.is_empty() && variable.options.reference.is_none() {
            let name = place("", &variable.name);
            let message =
                format!("the secret `{name}` is empty, since an export holds no secret value.");
            self.draft
                .warn_of(&[&name], Code::NotImported, here, message);
        }
        Ok(variable)
    }
}

fn upload(
    FileUpload {
        name,
        content_type,
        base64,
    }: FileUpload,
) -> Result<Upload> {
    name::check_label("name", &name)?;
    require!(
        content_type.parse::<mime::Mime>().is_ok(),
        "`contentType` must be a media type, such as image/png."
    );
    let content = BASE64_STANDARD
        .decode(base64.concat())
        .map_err(|_| Error::Invalid("`base64` is broken.".into()))?;
    let (size, content) = (content.len() as i64, content.into());
    Ok(Upload {
        id: new_id(),
        project_id: Uuid::nil(),
        name,
        content_type,
        size,
        created_at: now(),
        content,
    })
}

/// The index of what is referred to by name or by index.
fn find(
    reference: &Value,
    names: &HashMap<String, usize>,
    count: usize,
    key: &str,
    path: &str,
) -> Result<usize> {
    let index = match reference {
        Value::String(name) => names.get(name).copied(),
        other => other
            .as_u64()
            .and_then(|index| index.try_into().ok())
            .filter(|index| *index < count),
    };
    index.ok_or_else(|| {
        inside(
            path,
            Error::Invalid(format!("`{key}` names none of the file's {key}s.")),
        )
    })
}

fn take<T: DeserializeOwned + Default>(object: &mut Object, key: &str, path: &str) -> Result<T> {
    let Some(value) = object.shift_remove(key) else {
        return Ok(T::default());
    };
    let mut read: HashMap<String, T> = json::typed(Object::from_iter([(key.into(), value)]))
        .map_err(|error| inside(path, error))?;
    Ok(read.remove(key).unwrap_or_default())
}

/// Moves them out. Deserializing would copy all that is inside, once for each level of folders.
fn take_objects(object: &mut Object, key: &str, path: &str) -> Result<Vec<Object>> {
    let wrong = || {
        inside(
            path,
            Error::Invalid(format!("`{key}` must be a list of objects.")),
        )
    };
    match object.shift_remove(key) {
        None => Ok(Vec::new()),
        Some(Value::Array(items)) => items
            .into_iter()
            .map(|item| {
                if let Value::Object(item) = item {
                    Ok(item)
                } else {
                    Err(wrong())
                }
            })
            .collect(),
        Some(_) => Err(wrong()),
    }
}

fn refuse_unknown(object: &Object, known: &[&str], path: &str) -> Result<()> {
    let Some(key) = object.keys().find(|key| !known.contains(&key.as_str())) else {
        return Ok(());
    };
    Err(inside(
        path,
        Error::Invalid(format!("`{}` is not a known field.", place("", key))),
    ))
}

fn inside(path: &str, error: Error) -> Error {
    let place = if path.is_empty() {
        String::new()
    } else {
        format!("`{path}` of ")
    };
    Error::Invalid(format!("In {place}the hushpost file: {error}"))
}

fn join_lines(object: &mut Object, paths: &[&[&str]]) {
    for path in paths {
        if let Some(value) = member(object, path)
            && let Some(lines) = value
                .as_array()
                .and_then(|it| it.iter().map(Value::as_str).collect::<Option<Vec<_>>>())
        {
            *value = lines.join("\n").into();
        }
    }
}
