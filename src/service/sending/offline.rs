//! A run of a file, with no server: the same pipeline over things that live only in memory.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use crate::{
    engine::{Engine, RunPlan, Runner, Session, SessionCaller, SessionInput, Trust},
    formats::draft::{Draft, DraftVariable, Node},
    model::{
        Bundle, Environment, Error, Fields, Kind, Result, Scope, Tree, Uuid, Workspace, json,
        require,
    },
    service::transfer::bundle_builder::BundleBuilder,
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
    pub allow_unresolved: bool,
}

pub fn runner(engine: &Engine, mut collection: Collection) -> Result<Runner> {
    let mut bundle = build_bundle(engine, &mut collection)?;
    let tree = tree_of(&bundle)?;
    let project = tree.project.clone().ok_or(Error::NotFound("project"))?;
    keep_named(&mut bundle, &collection.only)?;

    let uploads = collection.draft.uploads.into_iter();
    let input = SessionInput {
        caller: SessionCaller {
            name: "hushpost run".into(),
            trust: Trust::Operator,
            confirmed: collection.confirm,
            ..SessionCaller::default()
        },
        uploads: uploads.map(|upload| (upload.id, upload)).collect(),
        allow_unresolved: collection.allow_unresolved,
        ..SessionInput::default()
    };
    let plan = RunPlan {
        name: project.fields.name,
        requests: bundle.into_requests(),
        data: collection.data,
        warnings: Vec::new(),
        iterations: collection.iterations,
        bail: collection.bail,
    };
    Runner::new(
        Session::new(engine, Arc::new(tree), input),
        project.meta.id,
        plan,
    )
}

/// Makes a workspace of the globals, with the file's project and its environments in it.
fn build_bundle(engine: &Engine, collection: &mut Collection) -> Result<Bundle> {
    let Some(project) = collection.draft.project.take() else {
        let message = "The file has no requests. An environment goes after -e.";
        return Err(Error::Invalid(message.into()));
    };
    let mut builder = BundleBuilder::new(engine.keyring());

    let mut globals = Node::new(Workspace {
        name: "Globals".into(),
        ..Workspace::default()
    });
    globals.variables = merge(collection.globals.drain(..));
    let workspace = builder.add_scope(None, globals);
    let project = builder.add_scope(Some(&workspace.meta), project);

    // The last environment holds the given values alone, for the requests that select none.
    let mut environments = std::mem::take(&mut collection.draft.environments);
    environments.push(Node::new(Environment {
        name: collection.environment_name.clone(),
        ..Environment::default()
    }));
    for mut environment in environments {
        let given = collection.values.iter().cloned();
        environment.variables = merge(environment.variables.into_iter().chain(given));
        builder.add_scope(Some(&project.meta), environment);
    }
    builder.add_contents(&project.meta, project.children, 0)?;

    select_environments(
        &mut builder.bundle,
        &builder.environment_ids,
        collection.environment,
    );
    Ok(builder.bundle)
}

/// Of several values with one name the last enabled one stays. One that replaces a secret is a secret.
fn merge(variables: impl Iterator<Item = DraftVariable>) -> Vec<DraftVariable> {
    let mut by_name: BTreeMap<String, DraftVariable> = BTreeMap::new();
    for mut variable in variables {
        let earlier = by_name.get(&variable.name);
        variable.secret |= earlier.is_some_and(|earlier| earlier.secret);
        if variable.options.enabled || earlier.is_none() {
            by_name.insert(variable.name.clone(), variable);
        }
    }
    by_name.into_values().collect()
}

/// Gives each request the chosen environment, or else its own, or else the last one.
fn select_environments(bundle: &mut Bundle, ids: &[Uuid], chosen_index: Option<usize>) {
    let chosen = chosen_index.and_then(|index| ids.get(index)).copied();
    let last = ids.last().copied();
    for scope in &mut bundle.scopes {
        if let Fields::Request(request) = &mut scope.fields {
            request.project_environment_id = chosen.or(request.project_environment_id).or(last);
        }
    }
}

fn tree_of(bundle: &Bundle) -> Result<Tree> {
    let is_in_tree = |scope: &&Scope| match &scope.fields {
        Fields::Request(request) => request.captures.iter().any(|capture| capture.auto),
        _ => true,
    };
    let with_logins = Bundle {
        scopes: bundle.scopes.iter().filter(is_in_tree).cloned().collect(),
        variables: bundle.variables.clone(),
    };
    let mut tree = Tree::new(with_logins.clone())?;
    tree.logins = with_logins.into_requests();
    Ok(tree)
}

/// With names, drops the requests that are neither named nor in a named folder.
fn keep_named(bundle: &mut Bundle, names: &[String]) -> Result<()> {
    let mut chosen = HashSet::new();
    for name in names {
        let has_name = |scope: &&Scope| {
            matches!(scope.meta.kind, Kind::Folder | Kind::Request)
                && scope.fields.name() == name.trim()
        };
        let ids: Vec<_> = bundle
            .scopes
            .iter()
            .filter(has_name)
            .map(|scope| scope.meta.id)
            .collect();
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
