//! What each name means: the definitions in reach, who wrote them, and the text that they expand to.
//!
//! ```text
//! Variables + Viewpoint ─ Definitions ─ Resolver ─ Expansion ─ Resolved text, and Findings
//! ```

mod cookies;
mod definition;
mod destination;
mod execution;
mod fetched;
mod flat_values;
mod given;
mod last_fetched;
mod levels;
mod libraries;
mod outputs;
mod own_values;
mod reach;
mod resolve;
mod scope_values;
mod script_reads;
mod selection;
mod set_cookie;
mod sources;

use std::{collections::BTreeMap, sync::Arc};

use self::levels::Wanted;
pub use self::{
    cookies::{CookieJar, StoredCookie, is_typed_cookie},
    definition::{Author, Definition, Placeholders, Supplier, Text},
    destination::Destination,
    execution::{ExecutionVariables, NewValue, SaveError, secrecy_by_name},
    fetched::{FetchedSecrets, LoanCheck, Located, Unavailable, locate},
    flat_values::{Values, ValuesAsk, Winners},
    given::{GivenValue, Override},
    last_fetched::LastFetched,
    levels::Viewpoint,
    outputs::{NewOutput, Outputs},
    own_values::ManualOutput,
    resolve::{
        CallerText, Context, Draws, Escape, Expansion, Findings, HandedOver, Place, PlainValues,
        Resolved, Resolver, Traced, Written, generated_names, holds_object,
    },
    script_reads::ScriptReads,
    selection::Selection,
};
use crate::{
    engine::{redact::View, secrets::Keyring},
    load,
    model::{Frozen, Limits, Tree, Uuid, template},
};

/// How far the values that a caller gives are trusted.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Trust {
    /// Below editor: their values are literal, and cannot change where a request goes.
    #[default]
    Restricted,
    /// They could as well have saved the value, so it counts as the team's text.
    Editor,
    /// Whoever runs a file on their own machine. No history is kept, and nobody has marked what is
    /// secret, so names decide that.
    Operator,
}

impl Trust {
    fn author(self) -> Author {
        match self {
            Self::Restricted => Author::Caller,
            Self::Editor | Self::Operator => Author::Team,
        }
    }
}

/// Everything that can define a name, for one preview, execution or run.
pub struct Variables {
    pub keyring: Arc<Keyring>,
    pub tree: Arc<Tree>,
    pub release: Option<Arc<Frozen>>,
    pub selection: Selection,
    /// Asked of the libraries, beside the tags of the environments.
    pub tags: Vec<String>,
    pub trust: Trust,
    pub limits: Option<Arc<Limits>>,
    pub overrides: Vec<GivenValue>,
    /// The data row of a run's current iteration.
    pub data_row: Vec<GivenValue>,
    /// What scripts set with `pm.variables.set`, by name.
    pub locals: BTreeMap<String, GivenValue>,
    pub outputs: Outputs,
    pub fetched: FetchedSecrets,
    pub script_reads: ScriptReads,
    /// A name with no value goes out as it was typed, with a warning.
    pub allow_unresolved: bool,
}

impl Variables {
    /// The saved variables alone, for a restricted caller.
    pub fn new(keyring: Arc<Keyring>, tree: Arc<Tree>) -> Self {
        Self {
            keyring,
            tree,
            release: None,
            selection: Selection::default(),
            tags: Vec::new(),
            trust: Trust::Restricted,
            limits: None,
            overrides: Vec::new(),
            data_row: Vec::new(),
            locals: BTreeMap::new(),
            outputs: Outputs::default(),
            fetched: FetchedSecrets::default(),
            script_reads: ScriptReads::default(),
            allow_unresolved: false,
        }
    }

    /// To be called after any wait, and before a script or a request gets an external secret.
    pub async fn drop_ended_loans(&mut self) {
        self.fetched.drop_ended_loans(&self.tree).await;
    }

    /// What a message calls a login. The caller's limits may hide the request.
    pub fn name_of_login<'n>(&self, name: &'n str) -> &'n str {
        match &self.limits {
            Some(limits) if limits.scope_ids.is_some() => "A login",
            _ => name,
        }
    }

    /// Whether a request may go though this name has no value. One that a login gives has to stay
    /// unresolved, since that is what has the login executed.
    pub fn may_go_unresolved(&self, name: &str) -> bool {
        self.allow_unresolved && self.tree.login_for(name).is_none()
    }

    fn may_see_environment(&self, id: Uuid) -> bool {
        self.limits
            .as_ref()
            .is_none_or(|limits| limits.allows_environment(id))
    }

    /// Whether the caller may see the library values that their selection does not ask for.
    fn may_see_other_tags(&self) -> bool {
        self.limits
            .as_ref()
            .is_none_or(|limits| limits.environment_ids.is_none())
    }

    /// How the session's records show a text.
    pub fn history_view(&self) -> View {
        match self.trust {
            Trust::Operator => View::Report,
            Trust::Restricted | Trust::Editor => View::Stored,
        }
    }

    /// Resolves the names as they stand now.
    pub fn resolve<T>(&self, from: &Viewpoint, work: impl FnOnce(&Resolver) -> T) -> T {
        self.resolve_without(from, |_| false, work)
    }

    /// Resolves the names as if some definitions were not there.
    pub fn resolve_without<T>(
        &self,
        from: &Viewpoint,
        is_left_out: impl Fn(&Definition) -> bool,
        work: impl FnOnce(&Resolver) -> T,
    ) -> T {
        let mut definitions = self.definitions(from, Wanted::All);
        definitions.retain(|definition| !is_left_out(definition));
        self.resolve_among(definitions, from, work)
    }

    /// Resolves only these names and what they use. The others may be thousands.
    pub fn resolve_names<T>(
        &self,
        from: &Viewpoint,
        names: Vec<String>,
        work: impl FnOnce(&Resolver) -> T,
    ) -> T {
        self.resolve_among(self.definitions_reached(from, names), from, work)
    }

    /// Resolves only what these texts could use.
    pub fn resolve_for_texts<T>(
        &self,
        from: &Viewpoint,
        texts: &[&str],
        work: impl FnOnce(&Resolver) -> T,
    ) -> T {
        let mut names = Vec::new();
        for text in texts {
            if template::built_names(text).next().is_some() {
                return self.resolve(from, work);
            }
            names.extend(template::placeholder_names(text).map(str::to_owned));
        }
        self.resolve_names(from, names, work)
    }

    fn resolve_among<T>(
        &self,
        mut definitions: Vec<Definition>,
        from: &Viewpoint,
        work: impl FnOnce(&Resolver) -> T,
    ) -> T {
        let mut draws = from.draws.clone();
        draws.release = self.release.clone();
        let resolver = Resolver::new(&mut definitions, draws);
        load::compute_on(resolver.longest_expansion(), || work(&resolver))
    }

    /// The names of the values that exist for this call only, sorted.
    pub fn override_names(&self) -> Vec<String> {
        let given = self
            .overrides
            .iter()
            .chain(&self.data_row)
            .chain(self.locals.values());
        let mut names: Vec<_> = given.map(|value| value.name.clone()).collect();
        names.sort();
        names.dedup();
        names
    }
}
