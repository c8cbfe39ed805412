//! Sorts requests into a folder for each tag.

use std::collections::HashMap;

use serde_json::Value;

use crate::{
    formats::{
        draft::Node,
        lenient::{list, text},
    },
    model::Folder,
};

#[derive(Default)]
pub struct Folders {
    folders: Vec<Node>,
    /// The index of each tag's folder.
    indices: HashMap<String, usize>,
    untagged: Vec<Node>,
}

impl Folders {
    /// The tags that the document declares come first, in its order.
    pub fn declared_in(doc: &Value) -> Self {
        let mut folders = Self::default();
        for tag in list(&doc["tags"]) {
            folders.find_or_add(text(&tag["name"]), text(&tag["description"]));
        }
        folders
    }

    pub fn add(&mut self, tag: Option<String>, request: Node) {
        match tag {
            Some(tag) => self.find_or_add(tag, String::new()).children.push(request),
            None => self.untagged.push(request),
        }
    }

    fn find_or_add(&mut self, name: String, description: String) -> &mut Node {
        let next = self.folders.len();
        let index = *self.indices.entry(name.clone()).or_insert(next);
        if index == next {
            self.folders.push(Node::new(Folder {
                name,
                description,
                ..Folder::default()
            }));
        }
        &mut self.folders[index]
    }

    /// The folders that hold a request, then the requests that have no tag.
    pub fn into_nodes(self) -> Vec<Node> {
        let mut nodes = self.folders;
        nodes.retain(|folder| !folder.children.is_empty());
        nodes.extend(self.untagged);
        nodes
    }
}
