//! One definition of a name: the resolver's input.

use crate::{
    engine::Secret,
    model::{Level, Origin, Uuid, Variable, template::Dialect},
};

pub(in crate::engine) struct Definition<'a> {
    pub name: &'a str,
    pub text: Text<'a>,
    pub secret: bool,
    pub enabled: bool,
    pub literal: bool,
    pub level: Level,
    /// The id and name of the scope that holds it.
    pub scope: Option<(Uuid, &'a str)>,
    pub variable: Option<&'a Variable>,
}

pub(in crate::engine) enum Text<'a> {
    Borrowed(&'a str),
    Opened(Secret),
    /// A secret that cannot be had, and why.
    Unavailable(&'a str),
}

impl<'a> Definition<'a> {
    pub fn new(name: &'a str, text: Text<'a>, level: Level) -> Self {
        Self { name, text, secret: false, enabled: true, literal: false, level, scope: None, variable: None }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.text {
            Text::Borrowed(text) => Some(text),
            Text::Opened(secret) => Some(secret.expose()),
            Text::Unavailable(_) => None,
        }
    }

    /// Whether it can win.
    pub fn competes(&self) -> bool {
        self.enabled
    }

    pub fn dialect(&self) -> Dialect {
        Dialect::Standard
    }

    pub fn origin(&self) -> Origin {
        let (scope_id, scope_name) = self.scope.map(|(id, name)| (id, name.to_owned())).unzip();
        Origin { level: self.level, scope_id, scope_name }
    }
}
