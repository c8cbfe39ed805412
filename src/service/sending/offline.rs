//! A run of a file, with no server: the same pipeline over things that live only in memory.

use std::{collections::HashSet, sync::Arc};

use crate::service::transfer::bundle_builder::BundleBuilder;
use crate::{
    engine::{Keyring, Outputs, RunPlan, Runner, Session},
    formats::draft::{Draft, DraftVariable, Node},
    model::{Bundle, Environment, Error, Fields, Kind, Result, Tree, Workspace, json, require},
};

pub struct Collection {
    pub draft: Draft,
    /// The one of the draft's environments that all requests run under, in place of their own.
    pub environment: Option<usize>,
    /// These join every environment, and replace its values of the same name. A later one wins.
    pub values: Vec<DraftVariable>,
    pub globals: Vec<DraftVariable>,
    /// What scripts see as the name of an environment that is made of `values` alone.
    pub environment_name: String,
    /// The names of the folders and requests to run. All of them if empty.
    pub only: Vec<String>,
    pub data: Vec<json::Object>,
    pub iterations: Option<u32>,
    pub bail: bool,
    pub confirm: bool,
}

/// A value that replaces a secret is a secret.
fn merged(all: impl Iterator<Item = DraftVariable>) -> Vec<DraftVariable> {
    let mut by_name = std::collections::BTreeMap::<String, DraftVariable>::new();
    for mut variable in all {
        let old = by_name.get(&variable.name);
        variable.secret |= old.is_some_and(|old| old.secret);
        if variable.options.enabled || old.is_none() {
            by_name.insert(variable.name.clone(), variable);
        }
    }
    by_name.into_values().collect()
}

pub fn runner(keyring: &Keyring, collection: Collection) -> Result<Runner> {
    let Collection {
        mut draft,
        environment,
        values,
        globals,
        environment_name,
        only,
        data,
        iterations,
        bail,
        confirm,
    } = collection;
    let project = draft.project.ok_or_else(|| {
        Error::Invalid("The file has no requests. An environment goes after -e.".into())
    })?;
    let mut builder = BundleBuilder::new(keyring);
    let root = Node::new(Workspace {
        name: "Globals".into(),
        ..Workspace::default()
    });
    let workspace = builder.add_scope(
        None,
        Node {
            variables: merged(globals.into_iter()),
            ..root
        },
    );
    let name = project.fields.name().to_owned();
    let added = builder.add_scope(Some(&workspace.meta), project);
    let project = added.meta;
    draft.environments.push(Node::new(Environment {
        name: environment_name,
        ..Environment::default()
    }));
    for mut node in draft.environments {
        node.variables = merged(node.variables.into_iter().chain(values.iter().cloned()));
        builder.add_scope(Some(&project), node);
    }
    builder.add_contents(&project, added.children, 0)?;

    let BundleBuilder {
        mut bundle,
        environment_ids: environments,
        ..
    } = builder;
    for scope in &mut bundle.scopes {
        if let Fields::Request(request) = &mut scope.fields {
            let chosen = environment.and_then(|index| environments.get(index).copied());
            request.project_environment_id = chosen
                .or(request.project_environment_id)
                .or(environments.last().copied());
        }
    }
    let surroundings = bundle
        .scopes
        .iter()
        .filter(|scope| scope.meta.kind != Kind::Request)
        .cloned()
        .collect();
    let mut tree = Tree::new(Bundle {
        scopes: surroundings,
        variables: bundle.variables.clone(),
    })?;
    tree.providers = providers(&bundle);
    keep_named(&mut bundle, &only)?;
    let mut session = Session::new(Arc::new(tree), "hushpost run".into(), Outputs::default());
    (session.confirm, session.offline) = (confirm, true);
    session.uploads = draft.uploads.into_iter().map(|it| (it.id, it)).collect();
    Runner::new(
        session,
        project.id,
        RunPlan {
            name,
            requests: bundle.into_requests(),
            data,
            iterations,
            bail,
        },
    )
}

fn providers(bundle: &Bundle) -> Vec<crate::model::SavedRequest> {
    let provides = |fields: &Fields| matches!(fields, Fields::Request(it) if it.captures.iter().any(|it| it.auto));
    if !bundle.scopes.iter().any(|scope| provides(&scope.fields)) {
        return Vec::new();
    }
    let mut bundle = bundle.clone();
    bundle
        .scopes
        .retain(|scope| scope.meta.kind != Kind::Request || provides(&scope.fields));
    bundle.into_requests()
}

fn keep_named(bundle: &mut Bundle, names: &[String]) -> Result<()> {
    let mut chosen = HashSet::new();
    for name in names {
        let named = bundle
            .scopes
            .iter()
            .filter(|it| it.meta.kind >= Kind::Folder && it.fields.name() == name.trim());
        let ids: Vec<_> = named.map(|scope| scope.meta.id).collect();
        require!(
            !ids.is_empty(),
            "The file has no folder or request named `{name}`."
        );
        chosen.extend(ids);
    }
    if !chosen.is_empty() {
        bundle.keep_below(&mut chosen);
    }
    Ok(())
}
