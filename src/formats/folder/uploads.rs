//! Reads the uploads: the files in `files`, with what the project's file says of them.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

use super::{document::Document, last_part, names, upload_name};
use crate::{
    formats::{
        file_tree::FileTree,
        lenient::{list, word},
        snapshot::content_id,
    },
    model::{Result, Upload, Uuid, now},
};

/// Each upload by its path inside `files`.
pub fn read(tree: &FileTree, project: &Document) -> Result<BTreeMap<String, Upload>> {
    let described = project.members.get("files").map(list).unwrap_or_default();
    let descriptions: HashMap<&str, &Value> = described
        .iter()
        .map(|file| (word(&file["path"]), file))
        .collect();

    let mut uploads = BTreeMap::new();
    for (path, bytes) in tree.iter() {
        let Some(inner_path) = upload_name(path) else {
            continue;
        };

        let description = descriptions.get(inner_path).copied();
        let upload = read_upload(inner_path, bytes, description.unwrap_or(&Value::Null))
            .map_err(|error| project.fault("files", format!("For {path}, {error}")))?;
        uploads.insert(inner_path.to_owned(), upload);
    }
    Ok(uploads)
}

/// Its id is its content id.
fn read_upload(path: &str, content: &[u8], description: &Value) -> Result<Upload> {
    let name = description["name"].as_str().unwrap_or(last_part(path));
    let content_type = match description["contentType"].as_str() {
        Some(given) => given.to_owned(),
        None => names::usual_content_type(path),
    };

    Upload::check(name, &content_type)?;

    let mut upload = Upload {
        id: Uuid::nil(),
        project_id: Uuid::nil(),
        name: name.to_owned(),
        content_type,
        size: content.len() as i64,
        created_at: now(),
        content: content.to_vec().into(),
    };
    upload.id = content_id(&upload);
    Ok(upload)
}
