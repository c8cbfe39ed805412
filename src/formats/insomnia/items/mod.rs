//! One tree for both of Insomnia's layouts: version 4 lists resources with their parents, and
//! version 5 nests them.

mod listed;
mod nested;

use serde_json::Value;

use crate::{
    formats::{
        lenient::{first_text, text, word},
        reading::Reading,
    },
    model::Result,
};

/// This is deeper than any project keeps, and shallow enough to recurse.
const DEEPEST: usize = 100;

const COOKIES: Kind = Kind::unsupported("stored cookies");
const DOCUMENTS: Kind = Kind::unsupported("API documents");
const OTHER_PROTOCOLS: Kind = Kind::unsupported("requests that are not HTTP");
const TEST_SUITES: Kind = Kind::unsupported("test suites");

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Workspace,
    Folder,
    Request,
    WebSocket,
    /// What a WebSocket has in its composer. Only version 4 exports it.
    Payload,
    Environment,
    /// `plural` is what a warning calls such items.
    Unsupported {
        plural: &'static str,
    },
    /// It is not supported either, but holds nothing that anyone would miss.
    Empty,
}

impl Kind {
    const fn unsupported(plural: &'static str) -> Self {
        Self::Unsupported { plural }
    }
}

pub struct Item<'a> {
    pub kind: Kind,
    pub fields: &'a Value,
    /// In the order in which Insomnia shows them.
    pub children: Vec<Item<'a>>,
}

/// Gives at least one workspace.
pub fn workspaces<'a>(doc: &'a Value, reading: &mut Reading) -> Result<Vec<Item<'a>>> {
    if doc.get("__export_format").is_some() {
        listed::workspaces(doc, reading)
    } else {
        Ok(vec![nested::workspace(doc)?])
    }
}

impl<'a> Item<'a> {
    fn new(kind: Kind, fields: &'a Value, mut children: Vec<Self>) -> Self {
        children.sort_by(|left, right| left.sort_key().total_cmp(&right.sort_key()));
        Self {
            kind,
            fields,
            children,
        }
    }

    fn sort_key(&self) -> f64 {
        let key = self.field("metaSortKey", "/meta/sortKey");
        text(key).parse().unwrap_or(f64::MAX)
    }

    /// A field by its name in version 4, or by its JSON pointer in version 5.
    pub fn field(&self, name: &str, pointer: &str) -> &'a Value {
        self.fields
            .get(name)
            .or_else(|| self.fields.pointer(pointer))
            .unwrap_or(&Value::Null)
    }

    pub fn id(&self) -> &'a str {
        let nested_id = word(&self.fields["meta"]["id"]);
        self.fields["_id"].as_str().unwrap_or(nested_id)
    }

    pub fn name(&self) -> String {
        self.name_or("")
    }

    pub fn name_or(&self, default: &str) -> String {
        first_text([&self.fields["name"]]).unwrap_or_else(|| default.into())
    }

    pub fn description(&self) -> String {
        let fields = self.fields;
        first_text([&fields["description"], &fields["meta"]["description"]]).unwrap_or_default()
    }

    pub fn children_of_kind(&self, kind: Kind) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.kind == kind)
    }
}
