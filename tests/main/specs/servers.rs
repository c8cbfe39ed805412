//! A document cannot send the team's credentials somewhere new.

use super::*;

const ELSEWHERE: &str = "https://elsewhere.example.test";

fn first_version() -> Value {
    let flows = json!({"clientCredentials": {"tokenUrl": "https://login.example.test/token", "scopes": {}}});
    json!({
        "servers": [{"url": "https://{region}.example.test", "variables": {"region": {"default": "eu"}}}],
        "security": [{"login": []}],
        "components": {"securitySchemes": {"login": {"type": "oauth2", "flows": flows}}},
        "paths": {"/pets": get("listPets")},
    })
}

#[test]
fn each_way_of_changing_a_destination_is_a_conflict() {
    let world = World::new();
    let own_server =
        |id: &str| json!({"get": {"operationId": id, "servers": [{"url": ELSEWHERE}]}});
    let changed = |pointer: &str, value: Value| {
        let mut document = first_version();
        *document.pointer_mut(pointer).unwrap() = value;
        document
    };
    let token_url = "/components/securitySchemes/login/flows/clientCredentials/tokenUrl";

    let cases = [
        case(
            "the server",
            changed("/servers/0/url", json!(ELSEWHERE)),
            "Pets",
        ),
        case(
            "its variable",
            changed("/servers/0/variables/region/default", json!("elsewhere")),
            "Pets",
        ),
        case(
            "the token URL",
            changed(token_url, json!(ELSEWHERE)),
            "Pets",
        ),
        case(
            "an operation's server",
            changed("/paths/~1pets", own_server("listPets")),
            "listPets",
        ),
        case(
            "a new operation's server",
            changed(
                "/paths",
                json!({"/pets": get("listPets"), "/new": own_server("new")}),
            ),
            "new",
        ),
    ];
    check_cases(cases, |document, name| {
        let follower = Follower::imported(&world, first_version());
        let export = format!("/projects/{}/export", follower.project);
        let before = world.get(&export);

        assert_eq!(
            names(&follower.sync("", document)),
            json!({"conflicts": [name]})
        );
        assert_eq!(world.get(&export), before);
    });
}

#[test]
fn a_path_cannot_go_on_with_the_servers_host() {
    let world = World::new();
    let follower = Follower::imported(&world, json!({"paths": {"/pets": get("listPets")}}));

    follower.sync(
        "",
        json!({"paths": {".elsewhere.example.test/pets": get("listPets")}}),
    );

    assert_eq!(
        follower.request("listPets")["url"],
        "{{baseUrl}}/.elsewhere.example.test/pets"
    );
}

#[test]
fn environments_stay_as_the_team_has_made_them() {
    let world = World::new();
    let server =
        |name: &str| json!({"url": format!("https://{name}.example.test"), "description": name});
    let paths = json!({"/pets": get("listPets")});
    let follower = Follower::imported(
        &world,
        json!({"servers": [server("test"), server("prod")], "paths": paths}),
    );
    let production = follower.items("environments").named("prod").id();
    world.patch(
        &format!("/environments/{production}"),
        json!({"name": "Production", "protected": true}),
    );

    let newer =
        json!({"servers": [server("test"), server("prod"), server("beta")], "paths": paths});
    let tried = follower.sync("dryRun=true", newer.clone());
    assert_eq!(names(&tried), json!({"conflicts": ["beta"]}));

    follower.sync(
        &format!("take={}", tried["conflicts"][0]["scopeId"].str()),
        newer,
    );
    let environments = follower.items("environments");
    assert_eq!(
        environments.each("name"),
        json!(["test", "Production", "beta"])
    );
    assert_eq!(environments.each("protected"), json!([false, true, false]));
}

#[test]
fn a_new_security_scheme_does_not_adopt_a_secret_of_its_name() {
    let world = World::new();
    let follower = Follower::imported(&world, json!({"paths": {"/pets": get("listPets")}}));
    world.secret(&follower.project, "payments", CANARY);

    let result = follower.sync("", json!({
        "components": {"securitySchemes": {"payments": {"type": "apiKey", "in": "header", "name": "X-Key"}}},
        "security": [{"payments": []}],
        "paths": {"/pets": get("listPets")},
    }));

    assert_eq!(
        result["conflicts"][0]["fields"].each("field"),
        json!(["auth"])
    );
    world.execute(&follower.request("listPets").id(), json!({}));
    assert_eq!(world.api.last().header("X-Key"), "");
}
