//! Writes a project as a collection of version 2.1.

mod auth;
mod body;
mod checks;
mod environment;
mod request;
mod responses;
mod schema;
mod url;
mod variables;

use serde_json::json;

pub use self::environment::write_environment;
use self::{
    body::UploadNames,
    schema::{Collection, Event, FolderItem, Info, Item, RequestItem, SCHEMA_URL, Script},
    variables::Variables,
};
use crate::{
    formats::{
        auth::effective,
        export::{Export, Outline, file_text},
    },
    model::{Auth, Fields, Folder, Kind, Request, Row, Scope, Scripts, inherit_headers},
};

pub fn write(export: &Export) -> String {
    let outline = export.outline();
    let mut writer = Writer {
        variables: Variables::new(export, &outline),
        upload_names: UploadNames::new(&export.uploads),
        outline: &outline,
    };

    let project = export.all(Kind::Project).next();
    let collection = project.and_then(|project| writer.write_project(project));
    file_text(&json!(collection))
}

struct Writer<'a> {
    outline: &'a Outline<'a>,
    variables: Variables<'a>,
    upload_names: UploadNames<'a>,
}

/// What the items of a project or a folder get from it.
#[derive(Clone, Copy)]
struct Inherited<'a> {
    auth: &'a Auth,
    /// Postman's folders have none, so each request gets a copy.
    headers: &'a [Row],
}

impl Writer<'_> {
    fn write_project(&mut self, scope: &Scope) -> Option<Collection> {
        let Fields::Project(project) = self.variables.respelled(&scope.fields) else {
            return None;
        };
        let own_variables = self.outline.variables(scope);
        self.variables.add_to_collection(own_variables);
        let inherited = Inherited {
            auth: &project.auth,
            headers: &project.headers,
        };
        let item = self.write_items(scope, inherited);

        Some(Collection {
            item,
            auth: auth::write(&project.auth),
            event: events(&project.scripts),
            variable: self.variables.take_collection_variables(),
            info: Info {
                name: project.name,
                description: auth::with_warning(&project.description, &project.auth),
                schema: SCHEMA_URL,
            },
        })
    }

    fn write_items(&mut self, owner: &Scope, inherited: Inherited) -> Vec<Item> {
        let mut items = Vec::new();
        for scope in self.outline.items(owner) {
            match self.variables.respelled(&scope.fields) {
                Fields::Folder(folder) => items.push(self.write_folder(scope, *folder, inherited)),
                Fields::Request(request) => {
                    items.push(self.write_request(scope, *request, inherited))
                }
                _ => {}
            }
        }
        items
    }

    fn write_folder(&mut self, scope: &Scope, mut folder: Folder, inherited: Inherited) -> Item {
        let variable = self.variables.write_own(self.outline.variables(scope));
        inherit_headers(&mut folder.headers, inherited.headers);
        let handed_down = Inherited {
            auth: effective(&folder.auth, inherited.auth),
            headers: &folder.headers,
        };
        let item = self.write_items(scope, handed_down);

        Item::Folder(Box::new(FolderItem {
            name: folder.name,
            item,
            description: auth::with_warning(&folder.description, &folder.auth),
            auth: auth::write(&folder.auth),
            event: events(&folder.scripts),
            variable,
        }))
    }

    fn write_request(&mut self, scope: &Scope, mut request: Request, inherited: Inherited) -> Item {
        inherit_headers(&mut request.headers, inherited.headers);
        request.scripts.post = checks::test_script(&request);

        Item::Request(Box::new(RequestItem {
            request: request::write(&request, inherited.auth, &self.upload_names),
            response: responses::write(&request),
            event: events(&request.scripts),
            protocol_profile_behavior: request::behavior(&request),
            variable: self.variables.write_own(self.outline.variables(scope)),
            name: request.name,
        }))
    }
}

fn events(scripts: &Scripts) -> Vec<Event> {
    let pre = event("prerequest", &scripts.pre);
    let post = event("test", &scripts.post);
    pre.into_iter().chain(post).collect()
}

fn event(listen: &'static str, source: &str) -> Option<Event> {
    if source.is_empty() {
        return None;
    }

    let script = Script {
        r#type: "text/javascript",
        exec: source.split('\n').map(str::to_owned).collect(),
    };
    Some(Event { listen, script })
}
