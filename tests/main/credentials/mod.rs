//! Credentials that arrive as plain text, in a file, a pasted command or an edit, end as secrets.

mod imported;
mod retyping;
mod securing;
mod the_projects_auth;

use crate::support::*;

/// A Postman collection of these requests.
fn postman(requests: &[Value]) -> String {
    let items: Vec<_> = requests
        .iter()
        .map(|request| json!({"name": "Imported", "request": request}))
        .collect();
    json!({"info": {"name": "File"}, "item": items}).to_string()
}

/// Imports a file into the world's project, and returns the first request that this makes.
fn import_into_project(world: &World, file: impl Into<Vec<u8>>) -> Value {
    world.import(&format!("projectId={}", world.project), file);
    world.items(&world.at("requests"))[0].clone()
}

fn sent_by(world: &World, request: &str) -> Seen {
    let execution = world.execute(request, json!({}));
    assert_eq!(execution["outcome"], "completed", "{}", execution["error"]);
    world.api.last()
}

fn variable_names(world: &World, scope: &str) -> Vec<String> {
    let variables = world.variables(scope);
    let variables = variables.list().iter();
    let mut names: Vec<_> = variables
        .map(|variable| variable["name"].str().to_owned())
        .collect();
    names.sort();
    names
}

fn bearer(token: &str) -> Value {
    json!({"auth": {"type": "bearer", "token": token}})
}

fn edit(world: &World, request: &str, changes: Value) -> Value {
    world.patch(&format!("/requests/{request}"), changes)
}

fn secure(client: &Client, request: &str, changes: Value) -> Value {
    let line = format!("POST /requests/{request}/secure-credentials");
    client.call(&line, changes, 200)
}
