//! What every reader makes of a file: things that have no ids yet, and warnings.

use std::fmt::Display;

use serde::Serialize;
use zeroize::Zeroizing;

use crate::model::{Code, Fields, Notice, Upload, VariableOptions, json};

/// Past this many warnings, one last warning says that there are more.
const MAX_WARNINGS: usize = 20_000;

/// How much of a name a warning quotes.
const MAX_QUOTED_CHARS: usize = 80;

/// What a file is read for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    /// To be kept on a server.
    Store,
    /// To be run once, with the results that newman would give. Its names may differ only by case.
    Run,
}

/// What a draft was read from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Format {
    Bruno,
    Curl,
    Dotenv,
    Har,
    Http,
    /// An export, or a folder of files.
    Hushpost,
    Insomnia,
    Openapi,
    Postman,
    PostmanEnvironment,
    PostmanGlobals,
}

impl Format {
    /// Its name in the API, such as `postmanGlobals`.
    pub fn name(self) -> String {
        json::word(&self)
    }

    /// Whether braces around anything but a valid name are text in it.
    pub fn has_strict_names(self) -> bool {
        matches!(
            self,
            Self::Curl | Self::Dotenv | Self::Har | Self::Hushpost | Self::Openapi
        )
    }
}

pub struct Draft {
    pub format: Format,
    pub project: Option<Node>,
    /// These belong to the project if there is one. Otherwise they go wherever the caller says.
    pub environments: Vec<Node>,
    /// The names of the libraries that the project links.
    pub libraries: Vec<String>,
    /// Bodies refer to these by id. Storing gives them new ids.
    pub uploads: Vec<Upload>,
    pub warnings: Vec<Notice>,
    /// The places where a request or an assertion is left out. A run that covers one of them
    /// would pass without having done what the file says.
    pub gaps: Vec<String>,
}

/// A project, environment, folder or request.
///
/// The position and the ids in its fields mean nothing, apart from the ids of uploads.
pub struct Node {
    pub fields: Fields,
    pub variables: Vec<DraftVariable>,
    /// The folders and requests directly inside it, in order.
    pub children: Vec<Node>,
    /// The index of the draft's environment that a request selects.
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
    pub fn new(format: Format) -> Self {
        Self {
            format,
            project: None,
            environments: Vec::new(),
            libraries: Vec::new(),
            uploads: Vec::new(),
            warnings: Vec::new(),
            gaps: Vec::new(),
        }
    }

    /// Adds a warning about the item at `place`, such as `Orders / Create`.
    ///
    /// The message must not hold a value from the file, which could be a credential.
    pub fn warn(&mut self, code: Code, place: &str, message: impl Display) {
        self.warn_of(&[], code, place, message);
    }

    /// Warns that a request or an assertion at `place` is left out.
    pub fn warn_of_gap(&mut self, place: &str, message: impl Display) {
        self.warn(Code::NotImported, place, message);
        self.gaps.push(place.to_owned());
    }

    /// Adds a warning that concerns the variables with these names.
    pub fn warn_of(&mut self, names: &[&str], code: Code, place: &str, message: impl Display) {
        if self.warnings.len() < MAX_WARNINGS {
            let notice = Notice::new(code, format!("{place}: {message}"));
            self.warnings.push(notice.naming(names.iter().copied()));
        } else if self.warnings.len() == MAX_WARNINGS {
            let message = format!("Only the first {MAX_WARNINGS} warnings are listed.");
            self.warnings.push(Notice::new(Code::NotImported, message));
        }
    }
}

/// The place of the item called `name` inside `outer`, which is empty at the top.
pub fn place(outer: &str, name: &str) -> String {
    let name = quotable(name);
    if outer.is_empty() {
        name
    } else {
        format!("{outer} / {name}")
    }
}

/// A name from a file, made short and printable so that a message can quote it.
pub fn quotable(name: &str) -> String {
    name.trim()
        .chars()
        .take(MAX_QUOTED_CHARS)
        .filter(|c| !c.is_control())
        .collect()
}

impl Node {
    pub fn new(fields: impl Into<Fields>) -> Self {
        Self {
            fields: fields.into(),
            variables: Vec::new(),
            children: Vec::new(),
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
