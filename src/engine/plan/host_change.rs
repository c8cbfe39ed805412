//! Says whether a request would go to another host without one of its environments.

use crate::{
    engine::{
        parts::Address,
        variables::{Expansion, Variables, Viewpoint},
    },
    model::{Environments, HostChange, MASK, SavedRequest, Uuid},
};

#[derive(PartialEq)]
struct Host {
    /// Masked. `None` if the URL does not resolve.
    origin: Option<String>,
    /// If a secret is in the origin: the variables that the URL uses. Comparing the real origins
    /// would tell whether two secrets are equal.
    sources: Vec<Uuid>,
}

pub fn host_change(
    saved: &SavedRequest,
    environment: Uuid,
    variables: &Variables,
) -> Option<HostChange> {
    let selected = saved.request.fields.environments();
    let before = host_under(selected, saved, variables);
    let after = host_under(selected.without(environment), saved, variables);

    (before != after).then_some(HostChange {
        from: before.origin,
        to: after.origin,
    })
}

fn host_under(environments: Environments, saved: &SavedRequest, variables: &Variables) -> Host {
    let url = &saved.request.fields.url;
    let from = Viewpoint::of_request(saved, environments);

    variables.resolve_for_texts(&from, &[url], |resolver| {
        let mut expansion = Expansion::new(resolver);
        let origin = Address::masked_origin_of(url, &mut expansion);

        let mut sources = Vec::new();
        if origin.as_ref().is_some_and(|origin| origin.contains(MASK)) {
            for used in resolver.used(&expansion.findings) {
                sources.extend(used.definition.variable.map(|variable| variable.id));
            }
        }
        Host { origin, sources }
    })
}
