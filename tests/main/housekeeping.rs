//! What is deleted or too old goes in the background, and its space is given back.

use crate::support::*;

const MEBIBYTE: u64 = 1 << 20;

/// Each execution of the request that this returns stores a little over a quarter of a mebibyte.
fn bulky_request(world: &World) -> String {
    world.api.on("/bulky", Reply::bytes("a".repeat(256 << 10)));
    world.request(json!({"url": "{{base}}/bulky"}))
}

fn execute_many(world: &World, request: &str, count: usize) -> Vec<String> {
    let execute = |_| world.execute(request, json!({})).id();
    (0..count).map(execute).collect()
}

fn file_size(home: &Home) -> u64 {
    home.path("data/hushpost.db").metadata().unwrap().len()
}

#[test]
fn a_project_deleted_for_good_is_gone_at_once_and_purged_soon() {
    let world = World::new();
    let executions = execute_many(&world, &bulky_request(&world), 20);
    let upload = format!("POST {}?name=a", world.at("uploads"));
    let upload = world.answer(&upload, "content").json().id();

    world.delete_for_good("projects", &world.project);

    let cases = [
        case("the project", format!("/projects/{}", world.project), 404),
        case("its history", world.at("executions"), 404),
        case(
            "an execution",
            format!("/executions/{}", executions[0]),
            404,
        ),
        case(
            "its variables",
            format!("/scopes/{}/variables", world.project),
            404,
        ),
    ];
    check_cases(cases, |path, status| {
        world.call(&format!("GET {path}"), Value::Null, status);
    });
    world.call(&format!("DELETE /uploads/{upload}"), Value::Null, 404);
    assert_eq!(world.items(&world.in_workspace("projects")), json!([]));

    world.logged_line("purged what was deleted");
    assert_eq!(world.home.count_rows("execution"), 0);
    assert_eq!(world.home.count_rows("upload"), 0);
}

#[test]
fn sqlites_file_shrinks() {
    let world = World::on(Server::start(&Home::sqlite(), &[], &[]));
    // It takes more than the journal holds.
    execute_many(&world, &bulky_request(&world), 96);
    assert!(file_size(&world.home) > 6 * MEBIBYTE);

    world.delete_for_good("projects", &world.project);

    eventually(|| file_size(&world.home) < MEBIBYTE);
}

#[test]
fn the_size_limit_takes_the_oldest_of_the_largest_history() {
    let mut world = World::new();
    let projects = world.in_workspace("projects");
    let small_project = world.create_named(&projects, "Small");
    let fields = json!({"name": "R", "url": "{{base}}/x"});
    let small_request = world.post(&format!("/projects/{small_project}/requests"), fields);
    let oldest = world.execute(&small_request.id(), json!({}));
    let bulky = execute_many(&world, &bulky_request(&world), 8);

    world.server = Server::start(&world.home, &["--history-size", "1MiB"], &[]);

    world.logged_line("pruned history");
    let kept = world.items(&world.at("executions")).each("id");
    assert_eq!(kept, json!([bulky[7], bulky[6], bulky[5]]));
    world.stored(&oldest);
}

#[test]
fn the_size_limit_holds_while_history_grows() {
    let world = World::with(&["--history-size", "1MiB"], &[]);

    execute_many(&world, &bulky_request(&world), 8);

    eventually(|| world.home.count_rows("execution") == 3);
}
