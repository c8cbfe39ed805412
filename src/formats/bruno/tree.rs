//! Makes a project of a collection, and hands down to each request what its folders give it.

use serde_json::Value;

use super::{
    auth,
    context::{Context, Survey},
    environments, request,
    schema::{Config, Item, Runtime},
    scripts::{Flow, ScriptWriter},
    variables,
};
use crate::{
    formats::{
        auth::effective,
        draft::{DraftVariable, Node, place, quotable},
        lenient::{first_text, text},
    },
    model::{Auth, Folder, Project, Result, Row},
};

/// The collection or a folder, as the items in it see it.
pub struct Outer<'a> {
    pub survey: &'a Survey,
    pub flow: Flow,
    /// The position of the environment that Bruno selects unless it is told another.
    pub default_environment: Option<usize>,
    /// `None` for the collection.
    pub parent: Option<&'a Outer<'a>>,
    pub place: String,
    /// A folder has no headers here, so each request gets a copy.
    pub headers: Vec<Row>,
    pub auth: &'a Auth,
    /// In Bruno a folder's variable wins over the environment's. Here only a request's does, so
    /// each request gets a copy of those that an environment has too.
    pub strong_variables: Vec<DraftVariable>,
}

impl Outer<'_> {
    /// Itself, and then each one around it.
    pub fn outwards(&self) -> impl Iterator<Item = &Outer<'_>> {
        std::iter::successors(Some(self), |outer| outer.parent)
    }
}

pub fn read(mut collection: Item, context: &mut Context) -> Result<Node> {
    let survey = Survey::of(&collection);
    let options = std::mem::take(&mut collection.extensions.bruno);
    let flow = Flow::named(&options.scripts.flow);

    let given_environments = std::mem::take(&mut collection.config.environments);
    let default_environment = given_environments
        .iter()
        .position(|environment| environment.name == options.presets.default_environment);
    context.reading.draft.environments = environments::read(given_environments, context)?;

    context.enter("The collection");
    warn_of_network_settings(&collection.config, context);

    let mut writer = ScriptWriter::new(flow);
    writer.declare_types(&survey.typed_names);
    writer.add_runtime(&collection.request, context);
    let auth = auth::of_folder(collection.request.auth.take(), context);
    let project = Project {
        name: collection.info.name.clone(),
        description: description(&mut collection),
        auth: auth.clone(),
        scripts: writer.finish(),
        ..Project::default()
    };

    let outer = Outer {
        survey: &survey,
        flow,
        default_environment,
        parent: None,
        place: String::new(),
        headers: enabled_headers(&mut collection.request),
        auth: &auth,
        strong_variables: Vec::new(),
    };
    Ok(Node {
        variables: variables::read(collection.request.variables),
        children: read_items(collection.items, &outer, context)?,
        ..Node::new(project)
    })
}

fn read_items(items: Vec<Item>, outer: &Outer, context: &mut Context) -> Result<Vec<Node>> {
    let mut nodes = Vec::new();
    for item in items {
        context.enter(&place(&outer.place, &item.info.name));

        match item.kind().to_ascii_lowercase().as_str() {
            "folder" => nodes.push(read_folder(item, outer, context)?),
            "http" | "graphql" | "websocket" => nodes.push(request::read(item, outer, context)?),
            "grpc" => context.warn_of_gap("it is a gRPC request, and is left out."),
            "" | "app" | "script" | "mock" => context.warn("it is no request, and is left out."),
            other => {
                let kind = quotable(other);
                context.warn_of_gap(format!(
                    "its type `{kind}` is not known, so it is left out."
                ));
            }
        }
    }
    Ok(nodes)
}

fn read_folder(mut item: Item, parent: &Outer, context: &mut Context) -> Result<Node> {
    let mut writer = ScriptWriter::new(parent.flow);
    writer.add_runtime(&item.request, context);
    let auth = auth::of_folder(item.request.auth.take(), context);
    let folder = Folder {
        name: item.info.name.clone(),
        description: description(&mut item),
        auth: auth.clone(),
        scripts: writer.finish(),
        ..Folder::default()
    };

    let headers = enabled_headers(&mut item.request);
    let variables = variables::read(item.request.variables);
    let is_strong = |variable: &&DraftVariable| {
        variable.options.enabled && parent.survey.environment_names.contains(&variable.name)
    };
    let outer = Outer {
        parent: Some(parent),
        place: place(&parent.place, &item.info.name),
        headers,
        auth: effective(&auth, parent.auth),
        strong_variables: variables.iter().filter(is_strong).cloned().collect(),
        ..*parent
    };

    Ok(Node {
        variables,
        children: read_items(item.items, &outer, context)?,
        ..Node::new(folder)
    })
}

/// Takes an item's description, its docs and its tags, as one text.
pub fn description(item: &mut Item) -> String {
    let mut paragraphs = vec![
        std::mem::take(&mut item.info.description).into_text(),
        std::mem::take(&mut item.docs).into_text(),
    ];
    if !item.info.tags.is_empty() {
        paragraphs.push(format!("Tags: {}", item.info.tags.join(", ")));
    }

    paragraphs.retain(|paragraph| !paragraph.trim().is_empty());
    paragraphs.join("\n\n")
}

fn enabled_headers(defaults: &mut Runtime) -> Vec<Row> {
    let mut headers = request::rows(std::mem::take(&mut defaults.headers));
    headers.retain(|header| header.enabled);
    headers
}

fn warn_of_network_settings(config: &Config, context: &mut Context) {
    if is_in_use(&config.proxy) {
        context.warn("its proxy is left out.");
    }
    if !config.client_certificates.is_empty() {
        context.warn("its client certificates are left out.");
    }
}

/// Older files have `enabled`, and the address beside it.
fn is_in_use(proxy: &Value) -> bool {
    let is_off = text(&proxy["disabled"]) == "true"
        || text(&proxy["inherit"]) == "true"
        || matches!(text(&proxy["enabled"]).as_str(), "false" | "global");

    !is_off && first_text([&proxy["config"]["hostname"], &proxy["hostname"]]).is_some()
}
