//! Reads a hushpost file.
//!
//! Unlike the other readers it is strict, so that a slip in an edited file is not lost silently.

use std::collections::HashMap;

use base64::prelude::*;
use serde_json::Value;

use super::{
    VERSION,
    layout::{self, FileUpload, LINK_FIELDS, LONG_SCOPE_TEXTS, LONG_VARIABLE_TEXTS},
    members::{JsonPath, Members},
};
use crate::{
    formats::draft::{Draft, DraftVariable, Format, Node, place, quotable},
    model::{
        Code, Error, Fields, Kind, Result, Upload, Uuid, VariableOptions, json, new_id, now,
        require,
    },
};

pub fn read(document: &Value) -> Result<Draft> {
    check_version(document)?;

    let mut file = Members {
        object: document.as_object().cloned().unwrap_or_default(),
        path: JsonPath::default(),
    };
    let mut reader = Reader::new();

    // Requests refer to uploads and environments, so those are read first.
    reader.read_uploads(&mut file)?;
    reader.read_environments(&mut file)?;
    reader.read_project(&mut file)?;
    Ok(reader.draft)
}

fn check_version(document: &Value) -> Result<()> {
    let version = document["hushpost"].as_u64().unwrap_or(0);
    require!(
        version >= 1,
        "`hushpost` must be the file's version, a whole number from 1."
    );
    require!(
        version <= VERSION,
        "The file has version {version}, and this hushpost reads up to version {VERSION}. \
         Upgrade it to import the file."
    );
    Ok(())
}

struct Reader {
    draft: Draft,
    environments: NamedList,
    uploads: NamedList,
}

impl Reader {
    fn new() -> Self {
        Self {
            draft: Draft::new(Format::Hushpost),
            environments: NamedList::new("environment"),
            uploads: NamedList::new("upload"),
        }
    }

    fn read_uploads(&mut self, file: &mut Members) -> Result<()> {
        let uploads: Vec<FileUpload> = file.take("uploads")?;
        for (index, given) in uploads.into_iter().enumerate() {
            let path = file.path.item("uploads", index);
            let upload = decode_upload(given).map_err(|error| path.fault(error))?;
            self.uploads.push(&upload.name);
            self.draft.uploads.push(upload);
        }
        Ok(())
    }

    fn read_environments(&mut self, file: &mut Members) -> Result<()> {
        for given in file.take_objects("environments")? {
            let environment = self.read_scope(Kind::Environment, given, "")?;
            self.environments.push(environment.fields.name());
            self.draft.environments.push(environment);
        }
        Ok(())
    }

    fn read_project(&mut self, file: &mut Members) -> Result<()> {
        let Some(Value::Object(object)) = file.object.shift_remove("project") else {
            let message = "`project` of the hushpost file must be an object.";
            return Err(Error::Invalid(message.into()));
        };
        file.refuse_unknown(|key| key == "hushpost")?;

        let path = file.path.member("project");
        let mut given = Members { object, path };
        self.draft.libraries = given.take("libraries")?;
        self.draft.project = Some(self.read_scope(Kind::Project, given, "")?);
        Ok(())
    }

    /// `outer_place` is the place of the folder around it, for warnings.
    fn read_scope(&mut self, kind: Kind, mut given: Members, outer_place: &str) -> Result<Node> {
        let variables = given.take_objects("variables")?;
        let items = match kind {
            Kind::Environment => Vec::new(),
            _ => given.take_objects("items")?,
        };

        refuse_link_fields(&given)?;
        let mut node = match kind {
            Kind::Request => self.read_request(given)?,
            _ => Node::new(read_fields(kind, given)?),
        };

        let here = place(outer_place, node.fields.name());
        for variable in variables {
            let variable = read_variable(variable)?;
            self.warn_if_empty_secret(&variable, &here);
            node.variables.push(variable);
        }

        let inner_place = if kind == Kind::Project { "" } else { &here };
        for item in items {
            let item_kind = if item.object.contains_key("items") {
                Kind::Folder
            } else {
                Kind::Request
            };
            let child = self.read_scope(item_kind, item, inner_place)?;
            node.children.push(child);
        }
        Ok(node)
    }

    fn read_request(&self, mut given: Members) -> Result<Node> {
        let environment = match given.object.shift_remove("environment") {
            Some(reference) => Some(self.environments.index_of(&reference, &given.path)?),
            None => None,
        };
        let workspace_environment = given.take("workspaceEnvironment")?;
        self.link_uploads(&mut given)?;

        Ok(Node {
            environment,
            workspace_environment,
            ..Node::new(read_fields(Kind::Request, given)?)
        })
    }

    /// Replaces each `upload` in a request's body by the `fileId` of the upload that it names.
    fn link_uploads(&self, request: &mut Members) -> Result<()> {
        for holder in layout::file_holders(&mut request.object) {
            // An id in a file would point at another project's upload.
            holder.shift_remove("fileId");
            holder.shift_remove("file");

            if let Some(reference) = holder.shift_remove("upload") {
                let index = self.uploads.index_of(&reference, &request.path)?;
                let id = self.draft.uploads[index].id;
                holder.insert("fileId".into(), id.to_string().into());
            }
        }
        Ok(())
    }

    fn warn_if_empty_secret(&mut self, variable: &DraftVariable, place: &str) {
        let is_external = variable.options.reference.is_some();
        if !variable.secret || !variable.value.is_empty() || is_external {
            return;
        }

        let name = quotable(&variable.name);
        let message =
            format!("the secret `{name}` is empty, since an export holds no secret value.");
        self.draft
            .warn_of(&[&name], Code::NotImported, place, message);
    }
}

fn refuse_link_fields(scope: &Members) -> Result<()> {
    for field in LINK_FIELDS {
        if scope.object.contains_key(field) {
            let cause = format!("`{field}` has no meaning in a file.");
            return Err(scope.path.fault(cause));
        }
    }
    Ok(())
}

fn read_fields(kind: Kind, mut given: Members) -> Result<Fields> {
    layout::join_lines(&mut given.object, &LONG_SCOPE_TEXTS);
    Fields::read(kind, given.object).map_err(|error| given.path.fault(error))
}

fn read_variable(mut given: Members) -> Result<DraftVariable> {
    layout::join_lines(&mut given.object, &LONG_VARIABLE_TEXTS);
    let name = given.take("name")?;
    let value: String = given.take("value")?;
    let secret = given.take("secret")?;

    let known_options = json::to_object(&VariableOptions::default());
    given.refuse_unknown(|key| known_options.contains_key(key))?;
    let options = json::typed(given.object).map_err(|error| given.path.fault(error))?;

    Ok(DraftVariable {
        name,
        value: value.into(),
        secret,
        options,
    })
}

fn decode_upload(given: FileUpload) -> Result<Upload> {
    Upload::check(&given.name, &given.content_type)?;
    let Ok(content) = BASE64_STANDARD.decode(given.base64.concat()) else {
        return Err(Error::Invalid("`base64` is broken.".into()));
    };

    Ok(Upload {
        id: new_id(),
        project_id: Uuid::nil(),
        name: given.name,
        content_type: given.content_type,
        size: content.len() as i64,
        created_at: now(),
        content: content.into(),
    })
}

/// The file's environments or its uploads, to which a request refers by name or by index.
struct NamedList {
    /// The member of a request that refers to one.
    key: &'static str,
    first_by_name: HashMap<String, usize>,
    count: usize,
}

impl NamedList {
    fn new(key: &'static str) -> Self {
        Self {
            key,
            first_by_name: HashMap::new(),
            count: 0,
        }
    }

    fn push(&mut self, name: &str) {
        let first = self.first_by_name.entry(name.to_owned());
        first.or_insert(self.count);
        self.count += 1;
    }

    fn index_of(&self, reference: &Value, request: &JsonPath) -> Result<usize> {
        let index = match reference {
            Value::String(name) => self.first_by_name.get(name).copied(),
            other => other.as_u64().and_then(|index| index.try_into().ok()),
        };

        match index {
            Some(index) if index < self.count => Ok(index),
            _ => {
                let key = self.key;
                Err(request.fault(format!("`{key}` names none of the file's {key}s.")))
            }
        }
    }
}
