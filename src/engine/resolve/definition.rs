//! One definition of a name: the resolver's input.

use crate::{
    engine::Secret,
    model::{Binding, Level, Origin, ScriptScope, Uuid, Variable, template::Dialect},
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
    /// Set for a library's value.
    pub rank: Option<Rank>,
    /// It comes from a release.
    pub frozen: bool,
    pub author: Author,
    /// Another name that scripts find it by.
    pub alias: Option<&'a str>,
    pub bindings: Vec<Binding>,
}

/// Who supplied a definition.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::engine) enum Author {
    /// A saved variable.
    Editor,
    /// An override, or an output set by hand.
    Caller,
    Data,
    /// `pm.variables.set`.
    Script,
    /// An output of a capture, or of a script that set it in this store.
    Response(Option<ScriptScope>),
}

/// How a library's value stands against the others of its name. The greater one wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::engine) struct Rank {
    /// Every tag that it carries was asked for.
    pub candidate: bool,
    pub weight: u64,
    /// Its library's place in the walk over all of them.
    pub library: usize,
}

pub(in crate::engine) enum Text<'a> {
    Borrowed(&'a str),
    Opened(Secret),
    /// An external secret that has not been fetched, and its reference.
    Pending(&'a str),
    /// A secret that cannot be had, and why.
    Unavailable(&'a str),
}

impl<'a> Definition<'a> {
    pub fn new(name: &'a str, text: Text<'a>, level: Level) -> Self {
        Self {
            name,
            text,
            secret: false,
            enabled: true,
            literal: false,
            level,
            scope: None,
            variable: None,
            rank: None,
            frozen: false,
            author: Author::Editor,
            alias: None,
            bindings: Vec::new(),
        }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.text {
            Text::Borrowed(text) => Some(text),
            Text::Opened(secret) => Some(secret.expose()),
            Text::Pending(_) | Text::Unavailable(_) => None,
        }
    }

    /// Whether it can win.
    pub fn competes(&self) -> bool {
        self.enabled && self.rank.is_none_or(|rank| rank.candidate)
    }

    pub fn tags(&self) -> Vec<String> {
        self.variable
            .map(|variable| variable.options.tags.clone())
            .unwrap_or_default()
    }

    /// Why this one lost to `winner`, or could not win at all.
    pub fn why_not(&self, winner: Option<&Self>) -> &'static str {
        let ranks = self.rank.zip(winner.and_then(|winner| winner.rank));
        match ranks {
            _ if !self.enabled => "It is disabled.",
            _ if !self.competes() => "It carries a tag that was not asked for.",
            _ if winner.is_some_and(|winner| winner.frozen) && !self.frozen => {
                "The release has a value for this name."
            }
            Some((own, best)) if own.weight < best.weight => "Its tags weigh less.",
            Some((own, best)) if own.library < best.library => {
                "The winner's library is its descendant, or has a later name."
            }
            Some(_) => "The winner is newer.",
            None => "A stronger scope defines the name.",
        }
    }

    pub fn dialect(&self) -> Dialect {
        if self.rank.is_some() {
            Dialect::Library
        } else {
            Dialect::Standard
        }
    }

    pub fn origin(&self) -> Origin {
        let (scope_id, scope_name) = self.scope.map(|(id, name)| (id, name.to_owned())).unzip();
        Origin {
            level: self.level,
            scope_id,
            scope_name,
        }
    }
}
