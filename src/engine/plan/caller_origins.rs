//! Keeps a caller below editor from choosing where a request goes.

use std::collections::BTreeSet;

use url::Url;

use super::{FilledRequest, RequestText};
use crate::{
    engine::{
        parts::Address,
        variables::{
            Author, Definition, Destination, Expansion, Findings, Place, Resolver, Supplier,
            Variables, Viewpoint,
        },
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

pub fn check(
    text: RequestText,
    request: &FilledRequest,
    resolver: &Resolver,
    variables: &Variables,
    from: &Viewpoint,
    findings: &mut Findings,
) {
    let used_directly = used_names(resolver, findings, is_given_directly);
    let saved_by_scripts = used_names(resolver, findings, is_saved_for_caller);

    for target in targets(text, request) {
        if !used_directly.is_empty()
            && !stays_without(is_given_directly, target.typed, &target, variables, from)
        {
            let refusal = Notice::new(Code::HostNotAllowed, DIRECTLY);
            findings.refuse_caller(refusal.naming(&used_directly));
            continue;
        }

        let mut through_scripts = saved_by_scripts.clone();
        if target.script_wrote_it {
            through_scripts.extend(variables.script_reads.caller_values().iter().cloned());
        }
        if !through_scripts.is_empty() && !team_gives_origin(&target, variables, from) {
            let refusal = Notice::new(Code::HostNotAllowed, THROUGH_A_SCRIPT);
            findings.refuse_caller(refusal.naming(through_scripts));
        }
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

fn used_names(
    resolver: &Resolver,
    findings: &Findings,
    is_wanted: fn(&Definition) -> bool,
) -> BTreeSet<String> {
    resolver
        .used(findings)
        .filter(|used| is_wanted(used.definition))
        .map(|used| used.definition.name.to_owned())
        .collect()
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

/// Whether a typed URL leads to the target's origin when some definitions are left out.
fn stays_without(
    is_left_out: fn(&Definition) -> bool,
    typed: &str,
    target: &Target,
    variables: &Variables,
    from: &Viewpoint,
) -> bool {
    variables.resolve_without(from, is_left_out, |resolver| {
        Address::origin_of(typed, &mut Expansion::new(resolver)) == Some(target.actual.origin())
    })
}

/// Whether the saved request, a script's source or a saved variable gives the target's origin.
fn team_gives_origin(target: &Target, variables: &Variables, from: &Viewpoint) -> bool {
    let saved_url = match from.request {
        Some(saved) if target.script_wrote_it => saved.request.fields.url.as_str(),
        _ => target.typed,
    };
    let mut spelled = variables.script_reads.destinations();

    stays_without(is_callers, saved_url, target, variables, from)
        || spelled.any(|destination| destination.covers(target.actual))
        || is_in_a_saved_variable(target.actual, variables, from)
}

fn is_in_a_saved_variable(url: &Url, variables: &Variables, from: &Viewpoint) -> bool {
    let is_unsaved = |definition: &Definition| definition.supplier != Supplier::SavedVariable;
    variables.resolve_without(from, is_unsaved, |resolver| {
        let mut expansion = Expansion::new(resolver);
        resolver.winners().any(|winning| {
            let value = expansion.variable(winning.definition.name);
            Destination::parse(value.expose()).is_some_and(|destination| destination.covers(url))
        })
    })
}
