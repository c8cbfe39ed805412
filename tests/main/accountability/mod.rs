//! When tokens and memberships end, and what the audit log says about who did what.

mod audit;
mod endings;

use crate::support::*;

const EMAIL: &str = "owner@example.test";
const PASSWORD: &str = "fake-password-for-tests";

struct Token {
    issued: Value,
    client: Client,
}

impl Token {
    fn new(any_client: &Client, issued: Value) -> Self {
        Self {
            client: any_client.with_token(issued["token"].str()),
            issued,
        }
    }

    fn personal(creator: &Client, fields: Value) -> Self {
        Self::new(creator, creator.post("/me/tokens", fields))
    }

    fn service(creator: &Client, workspace: &str, name: &str) -> Self {
        let path = format!("/workspaces/{workspace}/tokens");
        let issued = creator.post(&path, json!({"name": name, "role": "owner"}));
        Self::new(creator, issued)
    }

    fn works(&self) -> bool {
        self.client.raw("GET /api/v1/me", &[], "").status == 200
    }

    fn path(&self) -> String {
        format!("/tokens/{}", self.issued.id())
    }
}

struct User {
    id: String,
    browser: Client,
}

fn add_user(world: &World, role: &str) -> User {
    let invited = world.post("/users", json!({"name": "Teammate", "email": EMAIL}));
    let id = invited.id();
    let membership = format!("PUT /workspaces/{}/members/{id}", world.workspace);
    world.call(&membership, json!({"role": role}), 200);

    let (_page, link) = invited["inviteUrl"].str().split_once('#').unwrap();
    let browser = world.signed_in(json!({"link": link, "password": PASSWORD}));
    User { id, browser }
}
