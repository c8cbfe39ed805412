//! Says what would fix a name that has no value.

use super::{Findings, Resolver, generated_names};
use crate::{
    engine::variables::Variables,
    model::{Environments, OutputKind, Unresolved, Uuid, now},
};

/// Finding a fix looks at every name, so only this many unresolved names get one.
const MOST_HINTS: usize = 50;

impl Findings {
    /// Gives the unresolved names their suggestions and hints.
    pub fn explain_unresolved(
        &mut self,
        resolver: &Resolver,
        variables: &Variables,
        environments: Environments,
    ) {
        let search = HintSearch {
            resolver,
            variables,
            environments,
        };
        for unresolved in self.unresolved.values_mut().take(MOST_HINTS) {
            search.explain(unresolved);
        }
    }
}

struct HintSearch<'r, 'a> {
    resolver: &'r Resolver<'a>,
    variables: &'r Variables,
    environments: Environments,
}

impl HintSearch<'_, '_> {
    fn explain(&self, unresolved: &mut Unresolved) {
        let name = unresolved.name.as_str();
        // A name that has a value is listed only in place of one inside its secret text.
        if self.resolver.find(name).is_some() {
            unresolved.hint =
                "This secret's own text uses a name that is not defined. Define that \
                name, or mark the secret literal."
                    .into();
            return;
        }
        if name.starts_with("$release.") {
            unresolved.hint = "Choose a release that has this in its data.".into();
            return;
        }
        if name.starts_with("$request.") {
            unresolved.hint = "Only an HMAC's message can use `$request.method`, `.path`, \
                `.query` and `.body`."
                .into();
            return;
        }

        if self.variables.limits.is_some() {
            unresolved.hint = "An editor has to define it.".into();
        }
        let suggestion = self.probably_meant(name);
        let hint = self
            .idle_definition(name)
            .or_else(|| self.login(name))
            .or_else(|| self.expired_output(name))
            .or_else(|| self.other_environment(name))
            .or_else(|| suggestion.as_deref().map(|meant| self.did_you_mean(meant)));
        if let Some(hint) = hint {
            unresolved.hint = hint;
        }
        unresolved.suggestion = suggestion;
    }

    fn probably_meant(&self, name: &str) -> Option<String> {
        if name.starts_with('$') {
            return nearest(name, generated_names());
        }
        let winners = self.resolver.winners();
        nearest(
            name,
            winners.map(|winning| winning.definition.name.to_owned()),
        )
    }

    fn did_you_mean(&self, meant: &str) -> String {
        let node = self
            .resolver
            .find(meant)
            .map(|index| &self.resolver.nodes[index]);
        match node.and_then(|node| node.winner?.scope) {
            Some(scope) => format!("{} defines `{meant}`.", scope.name),
            None => format!("Did you mean `{meant}`?"),
        }
    }

    fn idle_definition(&self, name: &str) -> Option<String> {
        let definitions = self.resolver.definitions_of(name);
        let definition = definitions.iter().find(|definition| !definition.hidden)?;
        let cause = if definition.unset {
            "a script unset it. Clear your outputs to have it back".into()
        } else if definition.enabled {
            format!("only for the tags {}", definition.tags().join(", "))
        } else {
            "that definition is disabled".into()
        };
        Some(format!(
            "{} defines it, but {cause}.",
            definition.scope?.name
        ))
    }

    fn login(&self, name: &str) -> Option<String> {
        let saved = self.variables.tree.login_for(name)?;
        let login = self.variables.name_of_login(&saved.request.fields.name);
        Some(format!(
            "{login} captures it, and a send executes that request first."
        ))
    }

    fn expired_output(&self, name: &str) -> Option<String> {
        let output = self
            .variables
            .outputs
            .get(self.environments, OutputKind::Value, name)?;
        let hint = "Its output has expired. Send the request that captures it again.";
        (!output.is_live(now())).then(|| hint.into())
    }

    fn other_environment(&self, name: &str) -> Option<String> {
        let tree = &self.variables.tree;
        let is_selected = |id: Uuid| {
            self.environments.workspace_environment_id == Some(id)
                || self.environments.project_environment_id == Some(id)
        };
        let defines_it = |id: Uuid| {
            let mut variables = tree.variables(id).iter();
            variables.any(|variable| variable.name == name && variable.options.enabled)
        };
        let ids = tree.environments.keys().copied();
        let oldest = ids
            .filter(|id| self.variables.may_see_environment(*id))
            .filter(|id| !is_selected(*id) && defines_it(*id))
            .min()?;
        let environment = &tree.environments[&oldest].fields.name;
        Some(format!(
            "The environment {environment} defines it, but is not selected."
        ))
    }
}

/// The same name in another case, or else the closest one within a typo or two.
fn nearest(name: &str, candidates: impl Iterator<Item = String>) -> Option<String> {
    let wanted = name.to_ascii_lowercase();
    let most_typos = (name.len() / 3).min(2);
    let typos = |candidate: &String| strsim::osa_distance(&wanted, &candidate.to_ascii_lowercase());
    candidates
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= most_typos)
        .filter(|candidate| typos(candidate) <= most_typos)
        .min_by(|left, right| typos(left).cmp(&typos(right)).then(left.cmp(right)))
}
