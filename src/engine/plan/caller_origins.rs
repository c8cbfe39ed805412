//! Keeps a caller below editor from choosing where a request goes.

use std::collections::BTreeSet;

use url::Url;

use super::{FilledRequest, Preparation, RequestText};
use crate::{
    engine::{
        parts::Address,
        variables::{Author, Definition, Destination, Expansion, Findings, Place, Supplier},
    },
    model::{Auth, Code, Notice},
};

const DIRECTLY: &str = "Below the editor role, an override, a data row or an output set by hand \
    cannot change a request's origin.";
const THROUGH_A_SCRIPT: &str = "Below the editor role, a value cannot change a request's origin \
    through a script. Once a script has read one, requests go only to origins that a saved \
    variable or the script's own source gives. If this origin is meant, save it in a variable.";

/// A URL that the request sends something to.
struct Target<'a> {
    typed: &'a str,
    actual: &'a Url,
    script_wrote_it: bool,
}

/// Picks some of the definitions.
type Choice = fn(&Definition) -> bool;

impl Preparation<'_> {
    pub(super) fn check_caller_origins(&self, request: &FilledRequest, findings: &mut Findings) {
        let used_directly = self.used_names(is_given_directly, findings);
        let saved_by_scripts = self.used_names(is_saved_for_caller, findings);

        for target in targets(self.text, request) {
            if !used_directly.is_empty()
                && !self.stays_without(is_given_directly, target.typed, target.actual)
            {
                let refusal = Notice::new(Code::HostNotAllowed, DIRECTLY);
                findings.refuse_caller(refusal.naming(&used_directly));
                continue;
            }

            let mut through_scripts = saved_by_scripts.clone();
            if target.script_wrote_it {
                let read = self.variables.script_reads.caller_values();
                through_scripts.extend(read.iter().cloned());
            }
            if !through_scripts.is_empty() && !self.team_gives_origin(&target) {
                let refusal = Notice::new(Code::HostNotAllowed, THROUGH_A_SCRIPT);
                findings.refuse_caller(refusal.naming(through_scripts));
            }
        }
    }

    fn used_names(&self, is_wanted: Choice, findings: &Findings) -> BTreeSet<String> {
        self.resolver
            .used(findings)
            .filter(|used| is_wanted(used.definition))
            .map(|used| used.definition.name.to_owned())
            .collect()
    }

    /// Whether a typed URL leads to the origin of `actual` when some definitions are left out.
    fn stays_without(&self, is_left_out: Choice, typed: &str, actual: &Url) -> bool {
        let origin = self
            .variables
            .resolve_without(self.from, is_left_out, |resolver| {
                Address::origin_of(typed, &mut Expansion::new(resolver))
            });
        origin == Some(actual.origin())
    }

    /// Whether the saved request, a script's source or a saved variable gives the target's origin.
    fn team_gives_origin(&self, target: &Target) -> bool {
        let saved_url = match self.from.request {
            Some(saved) if target.script_wrote_it => saved.request.fields.url.as_str(),
            _ => target.typed,
        };
        let mut spelled = self.variables.script_reads.destinations();

        self.stays_without(is_callers, saved_url, target.actual)
            || spelled.any(|destination| destination.covers(target.actual))
            || self.is_in_a_saved_variable(target.actual)
    }

    fn is_in_a_saved_variable(&self, url: &Url) -> bool {
        let Self {
            variables, from, ..
        } = self;
        let is_unsaved = |definition: &Definition| definition.supplier != Supplier::SavedVariable;
        variables.resolve_without(from, is_unsaved, |resolver| {
            let mut expansion = Expansion::new(resolver);
            resolver.winners().any(|winning| {
                let value = expansion.variable(winning.definition.name);
                let destination = Destination::parse(value.expose());
                destination.is_some_and(|destination| destination.covers(url))
            })
        })
    }
}

fn is_callers(definition: &Definition) -> bool {
    definition.author == Author::Caller
}

fn is_given_directly(definition: &Definition) -> bool {
    is_callers(definition) && !definition.supplier.is_script()
}

fn is_saved_for_caller(definition: &Definition) -> bool {
    is_callers(definition) && definition.supplier.is_script()
}

/// The request's own URL, and that of its token call.
fn targets<'a>(text: RequestText<'a>, request: &'a FilledRequest) -> Vec<Target<'a>> {
    let mut targets = Vec::new();
    if let Some(actual) = request.url() {
        targets.push(Target {
            typed: &text.request.url,
            actual,
            script_wrote_it: text.script_wrote.contains(&Place::Url),
        });
    }
    if let Auth::Oauth2(oauth) = text.auth
        && let Some(source) = request.credentials.token_source()
        && let Some(actual) = &source.token_url.parsed
    {
        targets.push(Target {
            typed: &oauth.token_url,
            actual,
            script_wrote_it: text.script_wrote.contains(&Place::Auth),
        });
    }
    targets
}
