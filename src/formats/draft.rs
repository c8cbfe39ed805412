//! What every reader makes of a file: things with no ids yet, and warnings.

use zeroize::Zeroizing;

use crate::model::{Code, Fields, Notice, Upload, VariableOptions};

/// Past this many, one last warning says that there are more.
const MOST_WARNINGS: usize = 20_000;
const PLACE_CHARS: usize = 80;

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

#[derive(Clone)]
pub struct DraftVariable {
    pub name: String,
    pub value: Zeroizing<String>,
    pub secret: bool,
    pub options: VariableOptions,
}

impl Draft {
    /// `place` is the way to the item, such as `Orders / Create`. A message never holds a value.
    pub fn warn(&mut self, code: Code, place: &str, message: impl std::fmt::Display) {
        self.note(Notice::new(code, format!("{place}: {message}")));
    }

    /// A warning that concerns these variables.
    pub fn warn_of(
        &mut self,
        names: &[&str],
        code: Code,
        place: &str,
        message: impl std::fmt::Display,
    ) {
        self.note(Notice::new(code, format!("{place}: {message}")).naming(names.iter().copied()));
    }

    fn note(&mut self, notice: Notice) {
        match self.warnings.len() {
            ..MOST_WARNINGS => self.warnings.push(notice),
            MOST_WARNINGS => {
                let message = format!("Only the first {MOST_WARNINGS} warnings are listed.");
                self.warnings.push(Notice::new(Code::NotImported, message));
            }
            _ => {}
        }
    }
}

/// The place of `name` inside `outer`, which is empty at the top.
pub fn place(outer: &str, name: &str) -> String {
    let name: String = name
        .trim()
        .chars()
        .take(PLACE_CHARS)
        .filter(|c| !c.is_control())
        .collect();
    if outer.is_empty() {
        name
    } else {
        format!("{outer} / {name}")
    }
}

impl Node {
    pub fn new(fields: impl Into<Fields>) -> Self {
        let (variables, children) = (Vec::new(), Vec::new());
        Self {
            fields: fields.into(),
            variables,
            children,
            environment: None,
            workspace_environment: None,
        }
    }
}

impl DraftVariable {
    pub fn plain(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            value: Zeroizing::new(value.into()),
            secret: false,
            options: VariableOptions::default(),
        }
    }
}
