//! Scopes: the things that hold variables.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::{
    Auth, DateTime, Environments, Request, Result, Scripts, Uuid, json, name, new_id, now, require,
    tag,
};

/// What every scope has beside its editable fields.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Meta {
    pub id: Uuid,
    pub kind: Kind,
    pub workspace_id: Uuid,
    /// The project that holds it. A project names itself.
    pub project_id: Option<Uuid>,
    /// Rises with each change. Also the `ETag`.
    pub revision: i64,
    pub created_at: DateTime,
    pub updated_at: DateTime,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Thing<F> {
    #[serde(flatten)]
    pub meta: Meta,
    #[serde(flatten)]
    pub fields: F,
}

/// A thing of any kind.
pub type Scope = Thing<Fields>;

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[schema(as = WorkspaceFields)]
pub struct Workspace {
    pub name: String,
    pub description: String,
    /// What a tag of each group weighs. A group that is not here weighs 1.
    pub tag_weights: BTreeMap<String, u32>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[schema(as = LibraryFields)]
pub struct Library {
    pub name: String,
    pub description: String,
    pub parent_id: Option<Uuid>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[schema(as = ProjectFields)]
pub struct Project {
    pub name: String,
    pub description: String,
    pub auth: Auth,
    pub scripts: Scripts,
    pub library_ids: Vec<Uuid>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[schema(as = EnvironmentFields)]
pub struct Environment {
    pub name: String,
    pub description: String,
    /// Asked of the project's libraries while this environment is selected.
    pub tags: Vec<String>,
    /// A method other than GET, HEAD or OPTIONS needs `confirm`.
    pub protected: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[schema(as = FolderFields)]
pub struct Folder {
    pub name: String,
    pub description: String,
    pub parent_id: Option<Uuid>,
    /// Its place among the folders and requests beside it. Last unless given.
    pub position: Option<u32>,
    pub auth: Auth,
    pub scripts: Scripts,
}

/// Fields that a [`Fields`] may turn out to be.
pub trait OfKind: Sized + Into<Fields> + Send {
    const NOUN: &str;
    fn pick(fields: Fields) -> Option<Self>;
}

impl OfKind for Fields {
    const NOUN: &str = "scope";
    fn pick(fields: Fields) -> Option<Self> {
        Some(fields)
    }
}

macro_rules! kinds {
    ($($kind:ident $noun:literal),+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
        #[serde(rename_all = "camelCase")]
        pub enum Kind { $($kind),+ }

        #[derive(Clone, Debug, Serialize)]
        #[serde(untagged)]
        pub enum Fields { $($kind(Box<$kind>)),+ }

        impl Kind {
            pub fn noun(self) -> &'static str {
                match self { $(Self::$kind => $noun),+ }
            }
        }

        impl Fields {
            /// Reads a caller's input.
            pub fn read(kind: Kind, input: json::Object) -> Result<Self> {
                match kind { $(Kind::$kind => json::fields::<$kind>(input).map(Self::from)),+ }
            }

            /// Reads what was stored.
            pub fn parse(kind: Kind, text: &str) -> serde_json::Result<Self> {
                match kind { $(Kind::$kind => serde_json::from_str(text).map(Self::$kind)),+ }
            }

            pub fn kind(&self) -> Kind {
                match self { $(Self::$kind(_) => Kind::$kind),+ }
            }

            pub fn name(&self) -> &str {
                match self { $(Self::$kind(fields) => &fields.name),+ }
            }

            pub fn rename(&mut self, name: String) {
                match self { $(Self::$kind(fields) => fields.name = name),+ }
            }
        }

        $(
            impl From<$kind> for Fields {
                fn from(fields: $kind) -> Self {
                    Self::$kind(Box::new(fields))
                }
            }

            impl OfKind for $kind {
                const NOUN: &str = $noun;
                fn pick(fields: Fields) -> Option<Self> {
                    if let Fields::$kind(fields) = fields { Some(*fields) } else { None }
                }
            }
        )+
    };
}

// In the order in which they can be inserted: each refers only to those before it, or to its own kind.
kinds!(Workspace "workspace", Library "library", Project "project", Environment "environment", Folder "folder", Request "request");

/// Where a scope stands and what it selects. The database keeps these as columns, with foreign keys.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Links {
    pub parent: Option<Uuid>,
    pub position: Option<u32>,
    pub environments: Environments,
}

impl Fields {
    pub fn links(&self) -> Links {
        match self {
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
            Self::Library(library) => Links {
                parent: library.parent_id,
                ..Links::default()
            },
            _ => Links::default(),
        }
    }

    pub fn set_links(&mut self, links: Links) {
        match self {
            Self::Library(library) => library.parent_id = links.parent,
            Self::Folder(folder) => {
                (folder.parent_id, folder.position) = (links.parent, links.position)
            }
            Self::Request(request) => {
                (request.folder_id, request.position) = (links.parent, links.position);
                request.workspace_environment_id = links.environments.workspace_environment_id;
                request.project_environment_id = links.environments.project_environment_id;
            }
            _ => {}
        }
    }

    /// Passes each id that the fields refer to through `map`.
    pub fn remap(&mut self, map: impl Fn(Uuid) -> Uuid) {
        let mut links = self.links();
        let Environments {
            workspace_environment_id,
            project_environment_id,
        } = &mut links.environments;
        for link in [
            &mut links.parent,
            workspace_environment_id,
            project_environment_id,
        ] {
            *link = link.map(&map);
        }
        self.set_links(links);
        if let Self::Project(project) = self {
            project.library_ids.iter_mut().for_each(|id| *id = map(*id));
        }
        if let Self::Request(request) = self {
            request
                .body
                .files_mut()
                .into_iter()
                .for_each(|(id, _)| *id = id.map(&map));
        }
    }

    pub fn auth_mut(&mut self) -> Option<&mut Auth> {
        match self {
            Self::Project(project) => Some(&mut project.auth),
            Self::Folder(folder) => Some(&mut folder.auth),
            Self::Request(request) => Some(&mut request.auth),
            _ => None,
        }
    }

    /// Checks all that can be checked without looking at other things, and drops repeats from lists.
    pub fn check(&mut self) -> Result<()> {
        name::check_label("name", self.name())?;
        require!(
            self.links().position.is_none_or(|at| at <= 1_000_000_000),
            "`position` is over 1,000,000,000."
        );
        match self {
            Self::Workspace(workspace) => tag::check_weights(&workspace.tag_weights)?,
            Self::Project(project) => {
                let mut seen = HashSet::new();
                project.library_ids.retain(|id| seen.insert(*id));
            }
            Self::Environment(environment) => {
                environment.tags = tag::normalize("tags", &environment.tags)?
            }
            Self::Request(request) => request.check()?,
            Self::Library(_) | Self::Folder(_) => {}
        }
        Ok(())
    }
}

impl Scope {
    /// A new scope inside `owner`, which is a workspace or a project. A workspace has no owner.
    pub fn new(owner: Option<&Meta>, fields: impl Into<Fields>) -> Self {
        let (id, time, fields) = (new_id(), now(), fields.into());
        let kind = fields.kind();
        let workspace_id = owner.map_or(id, |owner| owner.workspace_id);
        let project_id = if kind == Kind::Project {
            Some(id)
        } else {
            owner.and_then(|owner| owner.project_id)
        };
        let meta = Meta {
            id,
            kind,
            workspace_id,
            project_id,
            revision: 1,
            created_at: time,
            updated_at: time,
        };
        Self { meta, fields }
    }

    pub fn narrow<F: OfKind>(self) -> Option<Thing<F>> {
        Some(Thing {
            meta: self.meta,
            fields: F::pick(self.fields)?,
        })
    }
}

impl<F: OfKind> Thing<F> {
    pub fn widen(self) -> Scope {
        Thing {
            meta: self.meta,
            fields: self.fields.into(),
        }
    }
}

/// What would go with a scope if it were deleted.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Usage {
    pub projects: i64,
    pub environments: i64,
    pub folders: i64,
    pub requests: i64,
    pub variables: i64,
    pub executions: i64,
    pub outputs: i64,
    /// The requests that select this environment.
    pub selected_by: Vec<Selector>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Selector {
    pub id: Uuid,
    pub name: String,
    pub project_id: Uuid,
}
