//! One definition of a name: the resolver's input.

use std::collections::BTreeSet;

use crate::{
    engine::{
        redact::Pass,
        secrets::{Secrecy, Secret},
    },
    model::{Binding, Level, NamedScope, Origin, Output, ScriptScope, Variable, template::Dialect},
};

pub struct Definition<'a> {
    pub name: &'a str,
    pub text: Text<'a>,
    /// For an external secret that has no text here. Only the redactor reads it.
    pub last_fetched: Option<Secret>,
    pub secrecy: Secrecy,
    pub enabled: bool,
    /// A script has unset this saved variable for the caller.
    pub unset: bool,
    /// The text is JSON other than a string, from a script or a data file.
    pub is_json: bool,
    pub placeholders: Placeholders<'a>,
    pub level: Level,
    pub supplier: Supplier,
    pub author: Author,
    /// For a saved variable: the scope that holds it.
    pub scope: Option<NamedScope<'a>>,
    pub variable: Option<&'a Variable>,
    pub output: Option<&'a Output>,
    /// For a library's value.
    pub rank: Option<Rank>,
    /// It comes from a release.
    pub frozen: bool,
    /// The caller's limits keep it from them. It cannot win, and only the redactor reads it.
    pub hidden: bool,
    /// Another name that scripts find it by.
    pub alias: Option<&'a str>,
    pub bindings: Vec<Binding>,
    /// If it is bound: the pass that masks it.
    pub pass: Pass,
}

/// Who chose a text. Only the team's text can call for a secret, and a caller's cannot choose where
/// a request goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    /// A saved definition, or what an editor gave.
    Team,
    /// Someone below editor, or a script that has read such a person's value.
    Caller,
    Response,
}

/// How a definition came to be.
#[derive(Clone, Copy, PartialEq)]
pub enum Supplier {
    SavedVariable,
    Override,
    DataRow,
    /// `pm.variables.set`.
    ScriptLocal,
    HandSetOutput,
    Capture,
    ScriptOutput(ScriptScope),
}

impl Supplier {
    pub fn is_script(self) -> bool {
        matches!(self, Self::ScriptLocal | Self::ScriptOutput(_))
    }
}

/// Which placeholders in a definition's text are filled in.
#[derive(Clone, Copy)]
pub enum Placeholders<'a> {
    All,
    None,
    /// A script saved the text. A secret is filled in only for one of these names.
    SecretsOnlyFor(&'a BTreeSet<String>),
}

/// How a library's value stands against the others of its name. The greater one wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// Every tag that it carries was asked for.
    pub candidate: bool,
    pub weight: u64,
    /// Its library's place in the walk over all of them.
    pub library: usize,
}

pub enum Text<'a> {
    Borrowed(&'a str),
    Opened(Secret),
    /// An external secret that has not been fetched, and its reference.
    Pending(&'a str),
    /// A secret that cannot be had, and why.
    Unavailable(&'a str),
}

impl<'a> Definition<'a> {
    /// A plain, enabled definition that the team saved.
    pub fn new(name: &'a str, text: Text<'a>, level: Level) -> Self {
        Self {
            name,
            text,
            last_fetched: None,
            secrecy: Secrecy::Plain,
            enabled: true,
            unset: false,
            is_json: false,
            placeholders: Placeholders::All,
            level,
            supplier: Supplier::SavedVariable,
            author: Author::Team,
            scope: None,
            variable: None,
            output: None,
            rank: None,
            frozen: false,
            hidden: false,
            alias: None,
            bindings: Vec::new(),
            pass: Pass::Other,
        }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.text {
            Text::Borrowed(text) => Some(text),
            Text::Opened(secret) => Some(secret.expose()),
            Text::Pending(_) | Text::Unavailable(_) => None,
        }
    }

    /// Its text, or what an external secret was when it was last fetched.
    pub fn text_to_mask(&self) -> Option<&str> {
        let last_fetched = self.last_fetched.as_ref().map(Secret::expose);
        self.text().or(last_fetched)
    }

    pub fn is_secret(&self) -> bool {
        self.secrecy.is_secret()
    }

    pub fn is_empty_secret(&self) -> bool {
        self.is_secret() && self.text() == Some("")
    }

    pub fn is_bound(&self) -> bool {
        !self.bindings.is_empty()
    }

    /// An override or an output is as secret as the saved definitions that it stands in for.
    pub fn inherits_secrecy(&self) -> bool {
        matches!(self.level, Level::Override | Level::Output)
    }

    pub fn can_win(&self) -> bool {
        self.enabled && !self.unset && self.rank.is_none_or(|rank| rank.candidate)
    }

    /// For a saved variable: the scope in which scripts see it.
    pub fn saved_in_scope(&self) -> Option<ScriptScope> {
        ScriptScope::of_saved(self.level)
    }

    pub fn tags(&self) -> Vec<String> {
        match self.variable {
            Some(variable) => variable.options.tags.clone(),
            None => Vec::new(),
        }
    }

    /// Why this one lost to `winner`, or could not win at all.
    pub fn why_not(&self, winner: Option<&Self>) -> &'static str {
        if !self.enabled {
            return "It is disabled.";
        }
        if self.unset {
            return "A script unset it. Clear your outputs to have it back.";
        }
        if !self.can_win() {
            return "It carries a tag that was not asked for.";
        }
        if !self.frozen && winner.is_some_and(|winner| winner.frozen) {
            return "The release has a value for this name.";
        }
        let (Some(own), Some(best)) = (self.rank, winner.and_then(|winner| winner.rank)) else {
            return "A stronger scope defines the name.";
        };
        if own.weight < best.weight {
            "Its tags weigh less."
        } else if own.library < best.library {
            "The winner's library is its descendant, or has a later name."
        } else {
            "The winner is newer."
        }
    }

    pub fn dialect(&self) -> Dialect {
        match self.rank {
            Some(_) => Dialect::Library,
            None => Dialect::Standard,
        }
    }

    pub fn origin(&self) -> Origin {
        Origin {
            level: self.level,
            scope_id: self.scope.map(|scope| scope.id),
            scope_name: self.scope.map(|scope| scope.name.to_owned()),
        }
    }
}
