//! What limits hide. All that is outside them holds the word `Hidden`, which no reply may hold.

use crate::support::*;

struct Scene {
    world: World,
    agent: Client,
    /// The folder above the one in reach.
    outer: String,
    request: String,
    library: String,
    hidden_ids: Vec<String>,
    visible_ids: Vec<String>,
}

impl Scene {
    fn new() -> Self {
        let world = World::new();
        let outer = world.folder(
            json!({"name": "Outer", "description": "Hidden", "scripts": {"post": "// Hidden"}}),
        );
        let folder = world.folder(json!({"name": "Orders", "parentId": outer}));
        let request = world.request(json!({"folderId": folder}));
        let library = world.create_named(&world.in_workspace("libraries"), "Library");
        world.edit_project(json!({"libraryIds": [library]}));
        world.edit_staging(json!({"tags": ["Env/Staging"]}));
        let tagged = |name: &str, value: &str, tag: &str| {
            world.define(
                &library,
                json!({"name": name, "value": value, "tags": [tag]}),
            )
        };

        let project = world.create_named(&world.in_workspace("projects"), "Hidden project");
        let production = world.create_named(&world.at("environments"), "Hidden environment");
        let sibling = world.request(json!({"name": "Hidden request", "folderId": outer}));
        let deleted = world.request(json!({"name": "Hidden and deleted"}));
        world.delete(&format!("/requests/{deleted}"));
        let retagged = tagged("region", "Hidden earlier value", "Env/Old");
        world.patch(
            &format!("/variables/{retagged}"),
            json!({"value": "eu", "tags": ["Env/Staging"]}),
        );
        world.var(&production, "onlyThere", "Hidden value");

        let asked = world
            .limited(json!({"approval": "all"}))
            .execute(&sibling, json!({}));
        let under_production = json!({"projectEnvironmentId": production});
        let hidden_ids = vec![
            world.create_named(&format!("/projects/{project}/environments"), "Hidden too"),
            world.folder(json!({"name": "Hidden folder"})),
            world.create_named(&world.in_workspace("libraries"), "Hidden library"),
            world.var(&outer, "HiddenAbove", "Hidden value"),
            world.gateway(json!({"name": "Hidden gateway"})),
            world.var(&sibling, "HiddenName", "Hidden value"),
            tagged("HiddenName", "Hidden value", "Env/Production"),
            tagged("region", "Hidden value", "Env/Production"),
            world.execute(&sibling, json!({})).id(),
            world.execute(&request, under_production.clone()).id(),
            world
                .execute(&request, json!({"tags": ["Env/Production"]}))
                .id(),
            world.run(json!({"only": [sibling]})).id(),
            world
                .run(merged(under_production, json!({"only": [request]})))
                .id(),
            world
                .post(
                    &format!("/projects/{project}/releases"),
                    json!({"version": "Hidden"}),
                )
                .id(),
            world
                .post(&world.at("uploads?name=Hidden"), json!("Hidden"))
                .id(),
            asked["approvalId"].str().to_owned(),
            deleted,
            project,
            production,
            sibling,
        ];

        let limits = json!({"scopeIds": [folder], "environmentIds": [world.shared, world.staging]});
        let agent = world.limited(limits);
        let visible_ids = vec![
            world.workspace.clone(),
            world.project.clone(),
            world.staging.clone(),
            world.execute(&request, json!({})).id(),
            outer.clone(),
            folder,
            request.clone(),
            library.clone(),
            retagged,
        ];
        Self {
            world,
            agent,
            outer,
            request,
            library,
            hidden_ids,
            visible_ids,
        }
    }

    /// Each route of the document that names a thing, as `METHOD /path/{id}`.
    fn routes(&self) -> Vec<String> {
        let mut routes = Vec::new();
        for (path, operations) in self.world.get("/openapi.json")["paths"]
            .as_object()
            .unwrap()
        {
            let path = path.strip_prefix("/api/v1").unwrap();
            let methods = operations.as_object().unwrap().keys();
            routes.extend(methods.map(|method| format!("{} {path}", method.to_uppercase())));
        }
        routes.retain(|route| route.contains("{id}"));
        routes
    }
}

fn only_reads(route: &str) -> bool {
    route.starts_with("GET") || route.ends_with("/preview") || route.ends_with("/curl")
}

#[test]
fn every_route_answers_for_what_is_out_of_reach_as_for_what_is_not_there() {
    let scene = Scene::new();
    for route in scene.routes() {
        let ask = |id: &str| scene.agent.answer(&route.replace("{id}", id), "").json();
        let for_no_thing = ask(&uuid::Uuid::now_v7().to_string());
        for id in &scene.hidden_ids {
            assert_eq!(ask(id), for_no_thing, "{route}");
        }
    }
}

#[test]
fn no_route_tells_of_what_is_out_of_reach() {
    let scene = Scene::new();
    let mut lines = vec![
        format!("GET {}?format=postman", scene.world.at("export")),
        format!("GET {}?explain=true", scene.world.at("values/preview")),
        format!(
            "GET /variablevalues/preview?set={}&explain=true",
            scene.library
        ),
    ];
    for route in scene.routes().iter().filter(|route| only_reads(route)) {
        lines.extend(scene.visible_ids.iter().map(|id| route.replace("{id}", id)));
    }

    let mut answered = 0;
    for line in lines {
        let answer = scene.agent.answer(&line, "");
        let text = answer.text();
        assert!(!text.contains("Hidden"), "{line}: {text}");
        for id in &scene.hidden_ids {
            assert!(!text.contains(id), "{line} names {id}: {text}");
        }
        answered += usize::from(answer.status == 200);
    }
    assert!(answered > 50, "only {answered} calls were answered");

    let catalog = mcp_tool(&scene.agent, "list_requests", json!({}));
    assert_eq!(catalog["total"], 1);
    assert!(!catalog.to_string().contains("Hidden"), "{catalog}");
}

#[test]
fn what_is_in_reach_is_all_there() {
    let Scene {
        world,
        agent,
        outer,
        request,
        library,
        ..
    } = Scene::new();

    assert_eq!(
        agent.items(&world.at("folders")).each("name"),
        json!(["Outer", "Orders"])
    );
    assert_eq!(
        agent.items(&world.at("requests")).each("id"),
        json!([request])
    );
    assert_eq!(
        agent.items(&world.at("environments")).each("name"),
        json!(["Staging"])
    );
    assert_eq!(agent.variables(&library).each("value"), json!(["eu"]));
    assert_eq!(agent.items(&world.at("executions")).list().len(), 1);
    assert_eq!(agent.get(&format!("/folders/{outer}"))["description"], "");

    let export = agent.download(&world.at("export"));
    assert_eq!(world.import("", export.body)["requests"], 1);
}

#[test]
fn a_hint_names_no_environment_out_of_reach() {
    let Scene {
        world,
        agent,
        request,
        ..
    } = Scene::new();
    let url = json!({"url": "{{base}}/{{onlyThere}}"});
    world.patch(&format!("/requests/{request}"), url);

    let hints = agent.preview(&request, json!({}))["unresolved"].each("hint");

    assert_eq!(hints, json!(["An editor has to define it."]));
}

#[test]
fn a_page_of_history_is_filled_past_what_is_hidden() {
    let world = World::new();
    let request = world.request(json!({}));
    let other = world.request(json!({}));
    let agent = world.limited(json!({"scopeIds": [request]}));
    let mut ids = Vec::new();
    for _ in 0..3 {
        ids.insert(0, world.execute(&request, json!({})).id());
        world.run(json!({"only": [other], "iterations": 4}));
    }

    let first = agent.get(&world.at("executions?limit=2"));
    let rest = agent.get(&world.at(&format!(
        "executions?limit=2&cursor={}",
        first["nextCursor"].str()
    )));

    assert_eq!(first["items"].each("id"), json!(ids[..2]));
    assert_eq!(rest["items"].each("id"), json!(ids[2..]));
    assert_eq!(rest["nextCursor"], Value::Null);
}

#[test]
fn live_changes_follow_the_reach_as_it_changes() {
    let world = World::new();
    let folder = world.folder(json!({"name": "Orders"}));
    let agent = world.limited(json!({"scopeIds": [folder]}));
    let mut activity = agent.follow("/activity", &[]);
    activity.expect("ready");

    world.request(json!({"name": "Hidden"}));
    let request = world.request(json!({"name": "New", "folderId": folder}));
    assert_eq!(activity.expect("change")["targetName"], "New");

    world.patch(&format!("/requests/{request}"), json!({"folderId": null}));
    agent.refused(&format!("GET /requests/{request}"), Value::Null, 404);
}
