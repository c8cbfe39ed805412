//! What the document changes, and what people keep.

use super::*;

fn pets(description: &str, parameters: Value) -> Value {
    let operation =
        json!({"operationId": "listPets", "description": description, "parameters": parameters});
    json!({"paths": {"/pets": {"get": operation}}})
}

fn parameter(name: &str, example: u32) -> Value {
    json!({"name": name, "in": "query", "required": true, "example": example})
}

#[test]
fn the_documents_changes_come_and_peoples_stay() {
    let world = World::new();
    let follower = Follower::imported(
        &world,
        pets("Old", json!([parameter("limit", 1), parameter("gone", 1)])),
    );
    let mut query = follower.request("listPets")["query"].clone();
    query[0]["value"] = "50".into();
    let tests = json!([{"from": "status", "op": "eq", "value": 200}]);
    follower.edit(
        "listPets",
        json!({"name": "Ours", "query": query, "assertions": tests}),
    );

    let newer = pets("New", json!([parameter("limit", 1), parameter("page", 2)]));
    let result = follower.sync("", newer.clone());

    assert_eq!(names(&result), json!({"changed": ["Ours"]}));
    assert_eq!(
        result["changed"][0]["fields"].each("field"),
        json!(["description", "query.gone", "query.page"])
    );
    let request = follower.request("Ours");
    assert_eq!(request["description"], "New");
    assert_eq!(request["query"].each("value"), json!(["50", "2"]));
    assert_eq!(request["assertions"], tests);
    assert_eq!(names(&follower.sync("", newer)), json!({}));
}

#[test]
fn a_conflict_leaves_its_field_unless_it_is_taken() {
    let world = World::new();
    let newer = pets("Theirs", json!([parameter("page", 2)]));

    for (is_taken, description) in [(false, "Ours"), (true, "Theirs")] {
        let follower = Follower::imported(&world, pets("Old", json!([])));
        follower.edit("listPets", json!({"description": "Ours"}));

        let conflict = &follower.sync("dryRun=true", newer.clone())["conflicts"][0];
        assert_eq!(
            conflict["fields"],
            json!([{"field": "description", "current": "Ours", "incoming": "Theirs"}])
        );

        let take = format!("take={}", conflict["scopeId"].str());
        follower.sync(if is_taken { &take } else { "" }, newer.clone());
        assert_eq!(follower.request("listPets")["description"], description);
        assert_eq!(
            follower.request("listPets")["query"].each("name"),
            json!(["page"])
        );
    }
}

#[test]
fn an_operation_with_no_id_is_matched_by_its_method_and_path() {
    let world = World::new();
    let follower = Follower::imported(
        &world,
        json!({"paths": {"/pets/{id}": {"get": {"summary": "One"}}}}),
    );

    let result = follower.sync(
        "",
        json!({"paths": {"/pets/{petId}": {"get": {"summary": "One"}, "put": {}}}}),
    );

    assert_eq!(
        names(&result),
        json!({"added": ["PUT /pets/{petId}"], "changed": ["One"]})
    );
    assert_eq!(follower.request("One")["url"], "{{baseUrl}}/pets/:petId");
}

#[test]
fn a_removed_operation_is_deprecated_once_and_until_it_returns() {
    let world = World::new();
    let both = json!({"paths": {"/pets": get("listPets"), "/vets": get("listVets")}});
    let one = json!({"paths": {"/pets": get("listPets")}});
    let follower = Follower::imported(&world, both.clone());
    world.post(
        &format!("/projects/{}/requests", follower.project),
        json!({"name": "Ours", "url": "{{baseUrl}}/ours"}),
    );

    assert_eq!(
        names(&follower.sync("", one.clone())),
        json!({"removed": ["listVets"]})
    );
    assert_eq!(
        follower.items("requests").each("deprecated"),
        json!([false, true, false])
    );
    assert_eq!(names(&follower.sync("", one)), json!({}));

    assert_eq!(
        names(&follower.sync("", both)),
        json!({"changed": ["listVets"]})
    );
    assert_eq!(follower.request("listVets")["deprecated"], false);
}

#[test]
fn a_deleted_request_stays_deleted_and_a_copy_is_left_alone() {
    let world = World::new();
    let follower = Follower::imported(
        &world,
        json!({"paths": {"/pets": get("listPets"), "/vets": get("listVets")}}),
    );
    world.delete(&format!("/requests/{}", follower.request("listVets").id()));
    world.post(
        &format!("/requests/{}/duplicate", follower.request("listPets").id()),
        json!({}),
    );

    let newer = json!({"paths": {"/v2/pets": get("listPets"), "/v2/vets": get("listVets")}});
    assert_eq!(
        names(&follower.sync("", newer.clone())),
        json!({"changed": ["listPets"]})
    );
    assert_eq!(names(&follower.sync("", newer)), json!({}));

    assert_eq!(
        follower.items("requests").each("url"),
        json!(["{{baseUrl}}/v2/pets", "{{baseUrl}}/pets"])
    );
}

#[test]
fn a_new_operation_joins_its_renamed_folder_and_the_others_environment() {
    let world = World::new();
    let tagged = |id: &str, tag: &str| json!({"get": {"operationId": id, "tags": [tag]}});
    let follower = Follower::imported(
        &world,
        json!({"paths": {"/pets": tagged("listPets", "pets")}}),
    );
    let folder = follower.items("folders")[0].id();
    world.patch(&format!("/folders/{folder}"), json!({"name": "Animals"}));
    follower.edit("listPets", json!({"workspaceEnvironmentId": world.shared}));

    let paths = json!({
        "/pets": tagged("listPets", "pets"),
        "/cats": tagged("listCats", "pets"),
        "/vets": tagged("listVets", "vets"),
    });
    let result = follower.sync("", json!({"paths": paths}));

    assert_eq!(names(&result), json!({"added": ["listCats", "listVets"]}));
    assert_eq!(
        follower.items("folders").each("name"),
        json!(["Animals", "vets"])
    );
    assert_eq!(follower.request("listCats")["folderId"], folder);
    assert_eq!(
        follower.request("listCats")["workspaceEnvironmentId"],
        world.shared
    );
}

#[test]
fn with_no_base_a_differing_field_is_a_conflict() {
    let world = World::new();
    let assertions = json!([{"from": "status", "op": "eq", "value": 200}]);
    let items = json!([
        {"name": "listPets", "url": "{{baseUrl}}/pets", "assertions": assertions},
        {"name": "Toys", "url": "{{baseUrl}}/toys"},
        {"name": "Vets", "url": "{{baseUrl}}/vets"},
    ]);
    let variables = rows(&[("baseUrl", &world.api.url)]);
    let export =
        json!({"hushpost": 1, "project": {"name": "Pets", "variables": variables, "items": items}});
    let project = world.import("", export.to_string())["projectId"]
        .str()
        .to_owned();
    let follower = Follower {
        world: &world,
        project,
    };
    world.post(
        &format!("/projects/{}/requests", follower.project),
        json!({"name": "Ours", "url": "{{baseUrl}}/ours"}),
    );

    let toys = json!({"get": {"operationId": "listToys", "summary": "Toys"}});
    let result = follower.sync(
        "",
        json!({"paths": {"/v2/pets": get("listPets"), "/toys": toys}}),
    );

    assert_eq!(
        names(&result),
        json!({"changed": ["listPets", "Toys"], "removed": ["Vets"], "conflicts": ["listPets"]})
    );
    assert_eq!(
        result["conflicts"][0]["fields"].each("field"),
        json!(["url"])
    );
    assert_eq!(follower.request("listPets")["url"], "{{baseUrl}}/pets");
    assert_eq!(follower.request("listPets")["assertions"].list().len(), 1);
    assert_eq!(follower.request("Toys")["operationId"], "listToys");
}

#[test]
fn a_document_that_was_imported_as_a_folder_is_followed_there() {
    let world = World::new();
    world.edit_project(json!({"auth": {"type": "bearer", "token": CANARY}}));
    world.request(json!({"name": "Ours"}));
    let first = spec(&world, json!({"paths": {"/pets": get("listPets")}}));
    world.import(&format!("projectId={}", world.project), first.to_string());
    let follower = Follower {
        world: &world,
        project: world.project.clone(),
    };

    let result = follower.sync(
        "",
        json!({"paths": {"/pets": get("listPets"), "/vets": get("listVets")}}),
    );

    assert_eq!(names(&result), json!({"added": ["listVets"]}));
    world.execute(result["added"][0]["requestId"].str(), json!({}));
    assert_eq!(world.api.last().path(), "/vets");
    assert_eq!(world.api.last().header("Authorization"), "");
}

#[test]
fn a_request_keeps_its_secret_when_another_example_comes_before_it() {
    let world = World::new();
    let login = |id: &str| {
        let content = json!({"application/json": {"example": {"password": "fake-example-1"}}});
        json!({"post": {"operationId": id, "requestBody": {"content": content}}})
    };
    let follower = Follower::imported(&world, json!({"paths": {"/login": login("logIn")}}));

    let result = follower.sync(
        "",
        json!({"paths": {"/admin": login("adminLogIn"), "/login": login("logIn")}}),
    );

    assert_eq!(names(&result), json!({"added": ["adminLogIn"]}));
}

#[test]
fn a_conflict_can_be_taken_from_a_document_that_says_the_same() {
    let world = World::new();
    let follower = Follower::imported(&world, pets("Old", json!([])));
    follower.edit("listPets", json!({"description": "Ours"}));
    follower.sync("", pets("Theirs", json!([])));

    follower.sync(
        "force=true",
        merged(pets("Theirs", json!([])), json!({"x-built": "today"})),
    );
    assert_eq!(follower.request("listPets")["description"], "Theirs");
}

#[test]
fn a_conflict_is_reported_once_and_can_be_taken_until_the_next_version() {
    let world = World::new();
    let cases = [
        case("the same document", json!([]), "Theirs"),
        case("a later one", json!([parameter("page", 2)]), "Ours"),
    ];

    check_cases(cases, |parameters, description| {
        let follower = Follower::imported(&world, pets("Old", json!([])));
        follower.edit("listPets", json!({"description": "Ours"}));
        follower.sync("", pets("Theirs", json!([])));
        assert_eq!(
            names(&follower.sync("", pets("Theirs", json!([])))),
            json!({})
        );

        follower.sync("force=true", pets("Theirs", parameters));
        assert_eq!(follower.request("listPets")["description"], description);
    });
}

#[test]
fn a_renamed_path_parameter_keeps_its_value() {
    let world = World::new();
    let follower = Follower::imported(&world, json!({"paths": {"/vets/{id}": get("getVet")}}));
    let mut path = follower.request("getVet")["path"].clone();
    path[0]["value"] = "42".into();
    follower.edit("getVet", json!({"path": path}));

    let result = follower.sync("", json!({"paths": {"/vets/{vetId}": get("getVet")}}));

    assert_eq!(names(&result), json!({"changed": ["getVet"]}));
    assert_eq!(
        follower.request("getVet")["path"].each("name"),
        json!(["vetId"])
    );
    world.execute(&follower.request("getVet").id(), json!({}));
    assert_eq!(world.api.paths(), ["/vets/42"]);
}

#[test]
fn a_document_of_another_api_gives_a_warning() {
    let world = World::new();
    let follower = Follower::imported(&world, json!({"paths": {"/pets": get("listPets")}}));

    let result = follower.sync(
        "dryRun=true",
        json!({"paths": {"/bills": get("listBills")}}),
    );

    assert_eq!(result["warnings"].each("code"), json!(["not_merged"]));
}
