//! What every reader makes of a file: things with no ids yet, and warnings.

use zeroize::Zeroizing;

use crate::model::{Code, Fields, Notice, Traits, Upload};

#[derive(Default)]
pub struct Draft {
    /// Such as `postman` or `openapi`.
    pub format: &'static str,
    /// Its children are its folders and requests, in order.
    pub project: Option<Node>,
    /// The project's own if there is a project. Otherwise they go wherever the caller says.
    pub environments: Vec<Node>,
    /// The names of the libraries that the project links.
    pub libraries: Vec<String>,
    /// Bodies refer to these by id. Storing gives them new ones.
    pub uploads: Vec<Upload>,
    pub warnings: Vec<Notice>,
}

/// A scope. The ids and the position in its fields mean nothing, apart from those of uploads.
pub struct Node {
    pub fields: Fields,
    pub variables: Vec<DraftVariable>,
    pub children: Vec<Node>,
    /// Which of the draft's environments a request selects.
    pub environment: Option<usize>,
    /// The name of the workspace environment that a request selects.
    pub workspace_environment: Option<String>,
}

pub struct DraftVariable {
    pub name: String,
    pub value: Zeroizing<String>,
    pub secret: bool,
    pub traits: Traits,
}

impl Draft {
    /// `place` is the way to the item, such as `Orders / Create`. A message never holds a value.
    pub fn warn(&mut self, code: Code, place: &str, message: impl std::fmt::Display) {
        self.warnings.push(Notice::new(code, format!("{place}: {message}")));
    }
}

impl Node {
    pub fn new(fields: impl Into<Fields>) -> Self {
        let (variables, children) = (Vec::new(), Vec::new());
        Self { fields: fields.into(), variables, children, environment: None, workspace_environment: None }
    }
}

impl DraftVariable {
    pub fn plain(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self { name: name.into(), value: Zeroizing::new(value.into()), secret: false, traits: Traits::default() }
    }
}
