//! Finds the overrides that nothing could use, which are nearly always mistyped.

use std::collections::BTreeSet;

use super::Preparation;
use crate::{
    engine::variables::Findings,
    model::{json, template},
};

/// `findings` say which names the request itself uses.
pub fn idle_overrides(preparation: &Preparation, findings: &Findings) -> BTreeSet<String> {
    let resolver = preparation.resolver;
    let variables = preparation.variables;

    let given = variables.overrides.iter();
    let mut idle: BTreeSet<_> = given.map(|value| value.name.clone()).collect();
    for used in resolver.used(findings) {
        idle.remove(used.definition.name);
    }
    if idle.is_empty() {
        return idle;
    }

    let tree = &variables.tree;
    let logins = tree.logins.iter().map(|login| &login.request.fields);
    let mut sources = Vec::new();
    for one in logins.clone().chain([preparation.text.request]) {
        for scope in tree.scripts(one) {
            sources.extend([scope.scripts.pre.as_str(), scope.scripts.post.as_str()]);
        }
    }
    sources.retain(|source| !source.trim().is_empty());
    idle.retain(|name| !sources.iter().any(|source| source.contains(name)));

    for login in logins {
        let mut texts = json::text(login);
        texts += &json::text(tree.auth(login).auth);
        texts += &json::text(&tree.inherited_headers(login));
        for name in template::placeholder_names(&texts) {
            idle.remove(name);
        }
    }

    // A script or a login may use any variable, and through it the names in its text.
    if !sources.is_empty() || !tree.logins.is_empty() {
        let texts = resolver
            .definitions()
            .filter_map(|definition| definition.text());
        for name in texts.flat_map(template::placeholder_names) {
            idle.remove(name);
        }
    }
    idle
}
