//! A seeded property test: any project, pulled and pushed into an empty workspace, is the same but
//! for the values of its secrets.

use super::*;

const PROJECTS: usize = 12;

const PIECES: [&str; 24] = [
    "a",
    "Ü",
    " ",
    "\n",
    "\r\n",
    "\t",
    ": ",
    " #",
    "- ",
    "'",
    "\"",
    "\\",
    "{{x}}",
    "no",
    "0042",
    "1.10",
    "null",
    "~",
    "2026-01-02",
    "|",
    "\u{7}",
    "\u{2028}",
    "😀",
    "---",
];
const NAMES: [&str; 12] = [
    "Ping", "ping", "PING", "a/b", "..", "_folder", "1.10", "no", "CON", "日本", " x ", "#",
];

struct Maker<'a> {
    world: &'a World,
    dice: &'a mut Dice,
    project: String,
    folders: Vec<Value>,
    environments: Vec<Value>,
    uploads: Vec<String>,
}

impl Maker<'_> {
    fn several(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> Value) -> Vec<Value> {
        (0..self.dice.within(0..most + 1))
            .map(|_| make(self))
            .collect()
    }

    fn text(&mut self) -> String {
        (0..self.dice.within(0..5))
            .map(|_| self.dice.pick(&PIECES))
            .collect()
    }

    fn any_json(&mut self) -> Value {
        let exact =
            serde_json::from_str(r#"[1.10, 1e400, -0, {"": [], "no": {}, "null": null}]"#).unwrap();
        let text = self.text();
        self.dice
            .pick(&[json!(text), json!(200), json!(false), Value::Null, exact])
    }

    fn row(&mut self) -> Value {
        json!({
            "name": self.text(),
            "value": self.text(),
            "enabled": self.dice.coin(),
            "encode": self.dice.coin(),
            "description": self.text(),
            "input": self.dice.coin(),
            "schema": self.dice.coin().then(|| json!({"enum": [self.any_json()]})),
        })
    }

    fn shared_header(&mut self) -> Value {
        merged(self.row(), json!({"input": false}))
    }

    fn auth(&mut self) -> Value {
        let text = self.text();
        self.dice.pick(&[
            json!({"type": "inherit"}),
            json!({"type": "none"}),
            json!({"type": "bearer", "token": CANARY}),
            json!({"type": "basic", "username": text}),
            json!({"type": "apiKey", "name": text, "value": "{{x}}", "in": "query"}),
            json!({"type": "oauth2", "grant": "password", "scope": text}),
            json!({"type": "hmac", "message": "", "prefix": text}),
            json!({"type": "jwt", "claims": text, "expiresIn": 60}),
        ])
    }

    fn part(&mut self) -> Value {
        let file = self.dice.coin().then(|| self.dice.pick(&self.uploads));
        json!({"name": self.text(), "value": self.text(), "fileId": file})
    }

    fn body(&mut self) -> Value {
        match self.dice.within(0..7) {
            0 => json!({"type": "none"}),
            1 => json!({"type": "json", "text": self.text(), "paste": self.dice.coin()}),
            2 => json!({"type": "text", "text": self.text(), "contentType": self.text()}),
            3 => json!({"type": "form", "fields": self.several(3, Self::row)}),
            4 => json!({"type": "multipart", "fields": self.several(3, Self::part)}),
            5 => json!({"type": "graphql", "query": self.text(), "variables": self.any_json()}),
            _ => json!({"type": "file", "fileId": self.dice.pick(&self.uploads)}),
        }
    }

    fn capture(&mut self) -> Value {
        json!({
            "name": self.dice.pick(&["token", "id"]),
            "from": "json",
            "expr": "$.a",
            "secret": self.dice.pick(&[None, Some(true), Some(false)]),
            "expiresIn": self.dice.pick(&[json!(null), json!(60), json!("60"), json!("$.in")]),
        })
    }

    fn shared_fields(&mut self) -> Value {
        json!({
            "name": self.dice.pick(&NAMES),
            "description": self.text(),
            "headers": self.several(2, Self::shared_header),
        "auth": self.auth(),
            "scripts": {"pre": self.text(), "post": self.text()},
        })
    }

    fn request(&mut self) -> Value {
        let own = json!({
            "folderId": self.dice.pick(&self.folders),
            "position": self.dice.within(0..4),
            "projectEnvironmentId": self.dice.pick(&self.environments),
            "method": self.dice.pick(&["GET", "POST", "get"]),
            "url": self.text(),
            "query": self.several(3, Self::row),
            "headers": self.several(2, Self::row),
            "body": self.body(),
            "messages": self.several(2, |maker| json!({"text": maker.text(), "enabled": maker.dice.coin()})),
            "captures": self.several(2, Self::capture),
            "assertions": self.several(2, |maker| json!({"from": "body", "op": "eq", "value": maker.any_json()})),
            "examples": self.several(2, |maker| json!({"name": "E", "status": 200, "body": maker.text()})),
            "clientCertificate": self.dice.coin().then(|| json!({"certificate": self.text()})),
            "operationId": self.dice.coin().then(|| self.dice.pick(&NAMES)),
            "deprecated": self.dice.coin(),
            "settings": {
                "redirectMethod": self.dice.pick(&["get", "browser", "keep"]),
                "httpVersion": self.dice.pick(&["auto", "1.1", "2"]),
            },
        });
        merged(self.shared_fields(), own)
    }

    fn add(&mut self, things: &str, fields: Value) -> Value {
        let id = self
            .world
            .post(&format!("/projects/{}/{things}", self.project), fields)
            .id();
        self.add_variables(&id);
        id.into()
    }

    fn add_variables(&mut self, scope: &str) {
        if self.dice.coin() {
            let plain = json!({"name": "b", "value": self.text(), "literal": self.dice.coin(), "description": self.text()});
            self.world.define(scope, plain);
        }
        if self.dice.coin() {
            self.world
                .bound_secret(scope, "A", CANARY, "*.example.test");
        }
    }
}

fn make_project(world: &World, dice: &mut Dice) -> String {
    let mut maker = Maker {
        world,
        dice,
        project: String::new(),
        folders: vec![Value::Null],
        environments: vec![Value::Null],
        uploads: Vec::new(),
    };
    maker.project = world
        .post(&world.in_workspace("projects"), maker.shared_fields())
        .id();
    maker.add_variables(&maker.project.clone());

    for query in [
        "name=a.png&contentType=image/png",
        "name=A.png",
        "name=..%2F.hidden",
    ] {
        let line = format!("POST /projects/{}/uploads?{query}", maker.project);
        let upload = world.answer(&line, maker.text()).json();
        maker.uploads.push(upload.id());
    }
    for name in &NAMES[..maker.dice.within(0..4)] {
        let fields = json!({"name": name, "protected": maker.dice.coin(), "tags": ["Region/EU"]});
        let environment = maker.add("environments", fields);
        maker.environments.push(environment);
    }
    for _ in 0..maker.dice.within(0..6) {
        let parent = json!({"parentId": maker.dice.pick(&maker.folders)});
        let fields = merged(maker.shared_fields(), parent);
        let folder = maker.add("folders", fields);
        maker.folders.push(folder);
    }
    for _ in 0..10 {
        let fields = maker.request();
        maker.add("requests", fields);
    }
    maker.project
}

/// The export, which is written by other code than the files. Files give no order to these two lists.
fn exported(world: &World, project: &str) -> Value {
    let mut export = world.get(&format!("/projects/{project}/export"));
    export["project"]["name"].take();

    for list in ["environments", "uploads"] {
        if let Some(items) = export[list].as_array_mut() {
            items.sort_by_key(|item| item["name"].to_string());
        }
    }
    export
}

#[test]
fn any_project_is_the_same_after_a_pull_and_a_push() {
    let world = World::new();
    let mut dice = Dice::seeded();

    for _ in 0..PROJECTS {
        let original = make_project(&world, &mut dice);
        let workspace = world.create_named("/workspaces", "Empty");

        world
            .cli(&format!("pull Acme/{original} shop"), &[])
            .exits(0);
        world
            .cli(&format!("push shop {workspace}/Copy"), &[])
            .exits(0);

        let copy = world.items(&format!("/workspaces/{workspace}/projects"))[0].id();
        assert_eq!(exported(&world, &copy), exported(&world, &original));

        let shop = Checkout::empty(&world, "shop");
        let files = shop.files();
        world
            .cli(&format!("diff shop Acme/{original}"), &[])
            .exits(0);
        world
            .cli(&format!("pull {workspace}/Copy shop"), &[])
            .exits(0);
        assert_eq!(shop.files(), files);
        assert!(!holds(&world.home.disk(), CANARY));
        shop.delete("");
    }
}
