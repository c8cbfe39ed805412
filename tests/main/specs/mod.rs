//! Following an OpenAPI document.

mod merging;
mod servers;
mod sources;

use crate::support::*;

/// A document whose server is the mock. `members` holds its `paths` and any others.
fn spec(world: &World, members: Value) -> Value {
    let head = json!({
        "openapi": "3.0.3",
        "info": {"title": "Pets", "version": "1"},
        "servers": [{"url": world.api.url}],
    });
    merged(head, members)
}

fn get(operation_id: &str) -> Value {
    json!({"get": {"operationId": operation_id}})
}

/// A project that follows a document.
struct Follower<'a> {
    world: &'a World,
    project: String,
}

impl<'a> Follower<'a> {
    fn imported(world: &'a World, members: Value) -> Self {
        let imported = world.import("", spec(world, members).to_string());
        let project = imported["projectId"].str().to_owned();
        Self { world, project }
    }

    #[track_caller]
    fn sync(&self, query: &str, members: Value) -> Value {
        let line = format!("POST /projects/{}/sync?{query}", self.project);
        self.world.call(&line, spec(self.world, members), 200)
    }

    fn items(&self, things: &str) -> Value {
        self.world
            .items(&format!("/projects/{}/{things}", self.project))
    }

    fn request(&self, name: &str) -> Value {
        self.items("requests").named(name).clone()
    }

    fn edit(&self, name: &str, changes: Value) {
        self.world
            .patch(&format!("/requests/{}", self.request(name).id()), changes);
    }
}

/// The names in each list of a sync's answer that is not empty.
fn names(result: &Value) -> Value {
    let mut lists = json!({});
    for list in ["added", "changed", "removed", "conflicts"] {
        if !result[list].list().is_empty() {
            lists[list] = result[list].each("name");
        }
    }
    lists
}
