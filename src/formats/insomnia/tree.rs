//! Turns Insomnia's workspaces into a project with its folders, requests and environments.

use std::collections::HashSet;

use super::{
    WHOLE_FILE, auth, environments,
    items::{Item, Kind},
    nunjucks::Translator,
    request,
};
use crate::{
    formats::draft::{DraftVariable, Node, place, quotable},
    model::{Environment, Fields, Folder, Project, Result, Row},
};

const DEFAULT_NAME: &str = "Insomnia";

pub struct TreeReader<'a> {
    translator: &'a mut Translator,
    /// The ids of the requests read so far, in tree order.
    request_ids: Vec<String>,
    /// The names that environments other than the base one define.
    environment_variables: HashSet<String>,
    /// The headers of the folders around the item being read, outermost first.
    inherited_headers: Vec<Row>,
}

impl<'a> TreeReader<'a> {
    pub fn new(translator: &'a mut Translator) -> Self {
        Self {
            translator,
            request_ids: Vec::new(),
            environment_variables: HashSet::new(),
            inherited_headers: Vec::new(),
        }
    }

    /// One workspace is the project. Of several, each is a folder.
    pub fn project(mut self, workspaces: &[Item]) -> Result<Node> {
        let mut project = match workspaces {
            [only] => self.workspace_as_project(only)?,
            several => self.workspaces_as_folders(several)?,
        };
        // Any request may refer to any other's response, so only now are all captures known.
        let mut ids = self.request_ids.into_iter();
        add_captures(&mut project, &mut ids, self.translator);
        Ok(project)
    }

    fn workspace_as_project(&mut self, workspace: &Item) -> Result<Node> {
        let mut project = Node::new(Project {
            name: workspace_name(workspace),
            description: workspace.description(),
            ..Project::default()
        });
        project.variables = self.environments(workspace, "")?;
        project.children = self.children(workspace, "")?;
        Ok(project)
    }

    fn workspaces_as_folders(&mut self, workspaces: &[Item]) -> Result<Node> {
        let mut project = Node::new(Project {
            name: DEFAULT_NAME.into(),
            ..Project::default()
        });
        for workspace in workspaces {
            let name = workspace_name(workspace);
            let here = quotable(&name);
            let mut folder = Node::new(Folder {
                name,
                description: workspace.description(),
                ..Folder::default()
            });
            folder.variables = self.environments(workspace, &here)?;
            folder.children = self.children(workspace, &here)?;
            project.children.push(folder);
        }
        Ok(project)
    }

    /// Adds a workspace's environments to the draft, and returns its base environment's variables.
    fn environments(&mut self, workspace: &Item, outer: &str) -> Result<Vec<DraftVariable>> {
        let mut variables = Vec::new();
        for base in workspace.children_of_kind(Kind::Environment) {
            self.translator.reading.place = place(outer, &base.name());
            let data = &base.fields["data"];
            variables.extend(environments::variables(data, self.translator)?);

            for environment in base.children_of_kind(Kind::Environment) {
                self.add_environment(environment, outer)?;
            }
        }
        Ok(variables)
    }

    fn add_environment(&mut self, item: &Item, outer: &str) -> Result<()> {
        let name = place(outer, &item.name());
        self.translator.reading.place = name.clone();

        let mut environment = Node::new(Environment {
            name,
            ..Environment::default()
        });
        environment.variables = environments::variables(&item.fields["data"], self.translator)?;
        for variable in &environment.variables {
            self.environment_variables.insert(variable.name.clone());
        }
        self.translator.reading.draft.environments.push(environment);
        Ok(())
    }

    fn children(&mut self, parent: &Item, outer: &str) -> Result<Vec<Node>> {
        let mut nodes = Vec::new();
        for item in &parent.children {
            let reading = &mut self.translator.reading;
            reading.place = place(outer, &item.name_or(WHOLE_FILE));
            match item.kind {
                Kind::Request | Kind::WebSocket => nodes.push(self.request(item)?),
                Kind::Folder => nodes.push(self.folder(item)?),
                Kind::Environment if parent.kind == Kind::Workspace => {}
                Kind::Environment | Kind::Workspace => {
                    reading.warn("an environment in a folder is not imported.");
                }
                Kind::Unsupported { plural } => reading.warn(format!("{plural} are not imported.")),
                Kind::Payload | Kind::Empty => {}
            }
        }
        Ok(nodes)
    }

    fn request(&mut self, item: &Item) -> Result<Node> {
        self.request_ids.push(item.id().into());
        let request = request::read(item, &self.inherited_headers, self.translator)?;
        Ok(Node::new(request))
    }

    fn folder(&mut self, item: &Item) -> Result<Node> {
        let mut folder = Node::new(Folder {
            name: item.name(),
            description: item.description(),
            auth: auth::read(&item.fields["authentication"], self.translator),
            scripts: request::scripts(item, &mut self.translator.reading),
            ..Folder::default()
        });
        folder.variables = environments::variables(&item.fields["environment"], self.translator)?;
        self.warn_of_precedence(&folder.variables);

        let here = self.translator.reading.place.clone();
        let outer_headers = self.inherited_headers.len();
        let headers = self.translator.rows(&item.fields["headers"]);
        self.inherited_headers.extend(headers);
        folder.children = self.children(item, &here)?;
        self.inherited_headers.truncate(outer_headers);
        Ok(folder)
    }

    fn warn_of_precedence(&mut self, folder_variables: &[DraftVariable]) {
        for variable in folder_variables {
            if self.environment_variables.contains(&variable.name) {
                let name = quotable(&variable.name);
                self.translator.reading.warn(format!(
                    "an environment's `{name}` beats the folder's here, unlike in Insomnia."
                ));
            }
        }
    }
}

fn workspace_name(workspace: &Item) -> String {
    workspace.name_or(DEFAULT_NAME)
}

/// `ids` holds the id of each request at or below `node`, in tree order.
fn add_captures(
    node: &mut Node,
    ids: &mut impl Iterator<Item = String>,
    translator: &mut Translator,
) {
    if let Fields::Request(request) = &mut node.fields
        && let Some(id) = ids.next()
    {
        request.captures = translator.take_captures(&id);
    }
    for child in &mut node.children {
        add_captures(child, ids, translator);
    }
}
