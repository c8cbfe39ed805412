//! The editable fields of a scope of any kind, and the ids that they refer to.

use std::collections::HashSet;

use serde::Serialize;

use super::shared_headers;
use crate::model::{
    Auth, Environment, Environments, Folder, Gateway, Kind, Library, Project, Request, Result, Row,
    Uuid, Workspace, json, name, require, tag,
};

/// The database keeps a position in 32 signed bits, and needs room to shift it.
const LAST_POSITION: u32 = 1_000_000_000;

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Fields {
    Workspace(Box<Workspace>),
    Library(Box<Library>),
    Project(Box<Project>),
    Environment(Box<Environment>),
    Folder(Box<Folder>),
    Request(Box<Request>),
    Gateway(Box<Gateway>),
}

/// Where a scope stands and what it selects. The database keeps these as columns, with foreign
/// keys.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Links {
    pub parent: Option<Uuid>,
    pub position: Option<u32>,
    pub environments: Environments,
}

/// The parts of a project or a folder that go out with its requests.
pub struct Shared<'a> {
    pub auth: &'a mut Auth,
    pub headers: &'a mut Vec<Row>,
}

impl Fields {
    /// Reads a caller's input.
    pub fn read(kind: Kind, input: json::Object) -> Result<Self> {
        match kind {
            Kind::Workspace => json::fields(input).map(Self::Workspace),
            Kind::Library => json::fields(input).map(Self::Library),
            Kind::Project => json::fields(input).map(Self::Project),
            Kind::Environment => json::fields(input).map(Self::Environment),
            Kind::Folder => json::fields(input).map(Self::Folder),
            Kind::Request => json::fields(input).map(Self::Request),
            Kind::Gateway => json::fields(input).map(Self::Gateway),
        }
    }

    /// Reads what was stored.
    pub fn parse(kind: Kind, text: &str) -> serde_json::Result<Self> {
        match kind {
            Kind::Workspace => serde_json::from_str(text).map(Self::Workspace),
            Kind::Library => serde_json::from_str(text).map(Self::Library),
            Kind::Project => serde_json::from_str(text).map(Self::Project),
            Kind::Environment => serde_json::from_str(text).map(Self::Environment),
            Kind::Folder => serde_json::from_str(text).map(Self::Folder),
            Kind::Request => serde_json::from_str(text).map(Self::Request),
            Kind::Gateway => serde_json::from_str(text).map(Self::Gateway),
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Workspace(_) => Kind::Workspace,
            Self::Library(_) => Kind::Library,
            Self::Project(_) => Kind::Project,
            Self::Environment(_) => Kind::Environment,
            Self::Folder(_) => Kind::Folder,
            Self::Request(_) => Kind::Request,
            Self::Gateway(_) => Kind::Gateway,
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Workspace(workspace) => &workspace.name,
            Self::Library(library) => &library.name,
            Self::Project(project) => &project.name,
            Self::Environment(environment) => &environment.name,
            Self::Folder(folder) => &folder.name,
            Self::Request(request) => &request.name,
            Self::Gateway(gateway) => &gateway.name,
        }
    }

    pub fn rename(&mut self, name: String) {
        match self {
            Self::Workspace(workspace) => workspace.name = name,
            Self::Library(library) => library.name = name,
            Self::Project(project) => project.name = name,
            Self::Environment(environment) => environment.name = name,
            Self::Folder(folder) => folder.name = name,
            Self::Request(request) => request.name = name,
            Self::Gateway(gateway) => gateway.name = name,
        }
    }

    pub fn links(&self) -> Links {
        match self {
            Self::Library(library) => Links {
                parent: library.parent_id,
                ..Links::default()
            },
            Self::Folder(folder) => Links {
                parent: folder.parent_id,
                position: folder.position,
                ..Links::default()
            },
            Self::Request(request) => Links {
                parent: request.folder_id,
                position: request.position,
                environments: request.environments(),
            },
            Self::Gateway(gateway) => Links {
                parent: gateway.folder_id,
                position: None,
                environments: gateway.environments(),
            },
            Self::Workspace(_) | Self::Project(_) | Self::Environment(_) => Links::default(),
        }
    }

    /// Takes the links that this kind of scope has, and ignores the others.
    pub fn set_links(&mut self, links: Links) {
        match self {
            Self::Library(library) => library.parent_id = links.parent,
            Self::Folder(folder) => {
                folder.parent_id = links.parent;
                folder.position = links.position;
            }
            Self::Request(request) => {
                request.folder_id = links.parent;
                request.position = links.position;
                request.workspace_environment_id = links.environments.workspace_environment_id;
                request.project_environment_id = links.environments.project_environment_id;
            }
            Self::Gateway(gateway) => {
                gateway.folder_id = links.parent;
                gateway.workspace_environment_id = links.environments.workspace_environment_id;
                gateway.project_environment_id = links.environments.project_environment_id;
            }
            Self::Workspace(_) | Self::Project(_) | Self::Environment(_) => {}
        }
    }

    pub fn set_position(&mut self, position: Option<u32>) {
        let mut links = self.links();
        links.position = position;
        self.set_links(links);
    }

    /// Passes each id that the fields refer to through `map`.
    pub fn remap(&mut self, map: impl Fn(Uuid) -> Uuid) {
        let remap = |link: &mut Option<Uuid>| *link = link.map(&map);

        match self {
            Self::Library(library) => remap(&mut library.parent_id),
            Self::Folder(folder) => remap(&mut folder.parent_id),
            Self::Project(project) => {
                for id in &mut project.library_ids {
                    *id = map(*id);
                }
            }
            Self::Request(request) => {
                remap(&mut request.folder_id);
                remap(&mut request.workspace_environment_id);
                remap(&mut request.project_environment_id);
                for file in request.body.files_mut() {
                    remap(file.upload_id);
                }
            }
            Self::Gateway(gateway) => {
                remap(&mut gateway.folder_id);
                remap(&mut gateway.workspace_environment_id);
                remap(&mut gateway.project_environment_id);
            }
            Self::Workspace(_) | Self::Environment(_) => {}
        }
    }

    pub fn auth_mut(&mut self) -> Option<&mut Auth> {
        match self {
            Self::Project(project) => Some(&mut project.auth),
            Self::Folder(folder) => Some(&mut folder.auth),
            Self::Request(request) => Some(&mut request.auth),
            Self::Workspace(_) | Self::Library(_) | Self::Environment(_) | Self::Gateway(_) => None,
        }
    }

    /// What a project or a folder gives to its requests.
    pub fn shared_mut(&mut self) -> Option<Shared<'_>> {
        match self {
            Self::Project(project) => Some(Shared {
                auth: &mut project.auth,
                headers: &mut project.headers,
            }),
            Self::Folder(folder) => Some(Shared {
                auth: &mut folder.auth,
                headers: &mut folder.headers,
            }),
            _ => None,
        }
    }

    /// Checks all that can be checked without looking at other things, and drops repeats from
    /// lists.
    pub fn check(&mut self) -> Result<()> {
        name::check_label("name", self.name())?;

        let position = self.links().position.unwrap_or(0);
        require!(
            position <= LAST_POSITION,
            "`position` is over 1,000,000,000."
        );

        match self {
            Self::Workspace(workspace) => tag::check_weights(&workspace.tag_weights)?,
            Self::Project(project) => {
                let mut seen = HashSet::new();
                project.library_ids.retain(|id| seen.insert(*id));
                shared_headers::check(&project.headers)?;
            }
            Self::Environment(environment) => {
                environment.tags = tag::normalize("tags", &environment.tags)?;
            }
            Self::Request(request) => request.check()?,
            Self::Gateway(gateway) => gateway.check()?,
            Self::Folder(folder) => shared_headers::check(&folder.headers)?,
            Self::Library(_) => {}
        }
        Ok(())
    }
}

/// Fields that a [`Fields`] may turn out to be.
pub trait OfKind: Sized + Into<Fields> + Send {
    const NOUN: &str;

    /// `None` if the fields are of another kind.
    fn pick(fields: Fields) -> Option<Self>;
}

impl OfKind for Fields {
    const NOUN: &str = "scope";

    fn pick(fields: Fields) -> Option<Self> {
        Some(fields)
    }
}

/// Converts between the fields of one kind and the variant of [`Fields`] that has the same name.
macro_rules! convert_kind {
    ($kind:ident) => {
        impl From<$kind> for Fields {
            fn from(fields: $kind) -> Self {
                Self::$kind(Box::new(fields))
            }
        }

        impl OfKind for $kind {
            const NOUN: &str = Kind::$kind.noun();

            fn pick(fields: Fields) -> Option<Self> {
                match fields {
                    Fields::$kind(fields) => Some(*fields),
                    _ => None,
                }
            }
        }
    };
}

convert_kind!(Workspace);
convert_kind!(Library);
convert_kind!(Project);
convert_kind!(Environment);
convert_kind!(Folder);
convert_kind!(Request);
convert_kind!(Gateway);
