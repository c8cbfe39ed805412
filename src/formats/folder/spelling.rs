//! Spells things as their files do, which name environments and uploads by their paths.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::{VERSION, last_part, names, read::Layout, stem_of};
use crate::{
    formats::{
        lenient::{entries, word},
        native::layout::file_holders,
        snapshot::{Entry, Snapshot, member},
    },
    model::{Kind, Uuid, json::Object},
};

/// The members of an entry that hold ids, which no file has.
const ID_MEMBERS: [&str; 3] = [member::FOLDER, member::ENVIRONMENT, member::UPLOADS];

pub struct Spelling<'a> {
    snapshot: &'a Snapshot,
    layout: &'a Layout,
    upload_paths: HashMap<Uuid, &'a str>,
}

impl<'a> Spelling<'a> {
    pub fn new(snapshot: &'a Snapshot, layout: &'a Layout) -> Self {
        let uploads = layout.uploads.iter();
        Self {
            snapshot,
            layout,
            upload_paths: uploads.map(|(path, id)| (*id, path.as_str())).collect(),
        }
    }

    /// The members of a thing's file, in their order.
    pub fn members(&self, id: Uuid) -> Object {
        let entry = &self.snapshot.things[&id];
        let mut members = self.first_members(id, entry);

        for (name, value) in entries(&entry.fields) {
            if !ID_MEMBERS.contains(&name.as_str()) {
                members.insert(name.clone(), value.clone());
            }
        }
        if entry.kind == Kind::Project
            && let Some(descriptions) = self.describe_uploads()
        {
            members.insert("files".into(), descriptions);
        }

        self.name_uploads(&mut members);
        members
    }

    /// Those that say what the thing is called, where it stands and what it selects.
    fn first_members(&self, id: Uuid, entry: &Entry) -> Object {
        let mut members = Object::new();
        if entry.kind == Kind::Project {
            members.insert("hushpost".into(), VERSION.into());
        }
        members.insert("name".into(), entry.name().into());

        if let Some(key) = &self.layout.labels[&id].key {
            members.insert("key".into(), key.as_str().into());
        }
        if let Some(position) = self.layout.position(id).to_json() {
            members.insert("position".into(), position);
        }
        if let Some(stem) = self.environment_stem(entry) {
            members.insert(member::ENVIRONMENT.into(), stem.into());
        }
        if let Some(name) = entry.fields.get(member::WORKSPACE_ENVIRONMENT) {
            members.insert(member::WORKSPACE_ENVIRONMENT.into(), name.clone());
        }
        members
    }

    fn environment_stem(&self, request: &Entry) -> Option<&'a str> {
        let id = request.link(member::ENVIRONMENT)?;
        stem_of(&self.layout.labels.get(&id)?.path)
    }

    fn name_uploads(&self, request: &mut Object) {
        for holder in file_holders(request) {
            if let Some(given) = holder.shift_remove("fileId") {
                let id: Option<Uuid> = word(&given).parse().ok();
                let path = id.and_then(|id| self.upload_paths.get(&id));
                holder.insert("upload".into(), json!(path));
            }
        }
    }

    /// Only what an upload's path does not tell.
    fn describe_uploads(&self) -> Option<Value> {
        let mut descriptions = Vec::new();

        for (path, id) in &self.layout.uploads {
            let upload = &self.snapshot.uploads[id];
            let bare = json!({"path": path});

            let mut description = bare.clone();
            if upload.name != last_part(path) {
                description["name"] = upload.name.as_str().into();
            }
            if upload.content_type != names::usual_content_type(path) {
                description["contentType"] = upload.content_type.as_str().into();
            }
            if description != bare {
                descriptions.push(description);
            }
        }
        (!descriptions.is_empty()).then(|| descriptions.into())
    }
}
