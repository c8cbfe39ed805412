//! Which credential goes out when a request has several.

use crate::support::*;

#[test]
fn one_authorization_header_is_sent() {
    let world = World::new();
    let basic = json!({"type": "basic", "username": "zoë", "password": "p€:1"});
    world.edit_project(json!({"auth": basic}));
    let folder = world.folder(json!({"name": "F"}));
    world.var(&world.project, "pass", "1/2@3");
    let url_with_login = world.api.url.replace("//", "//ada:{{pass}}@");

    let cases = [
        case(
            "the project's auth is inherited through a folder",
            json!({"folderId": folder}),
            vec!["Basic em/Dqzpw4oKsOjE="],
        ),
        case(
            "auth of type none inherits nothing",
            json!({"auth": {"type": "none"}}),
            vec![],
        ),
        case(
            "a typed header replaces inherited auth",
            json!({"headers": rows(&[("authorization", "Token fake")])}),
            vec!["Token fake"],
        ),
        case(
            "a login in the URL is basic auth",
            json!({"url": url_with_login, "auth": {"type": "none"}}),
            vec!["Basic YWRhOjEvMkAz"],
        ),
        case(
            "the request's auth beats a login in the URL",
            json!({"url": url_with_login, "auth": {"type": "bearer", "token": "fake"}}),
            vec!["Bearer fake"],
        ),
    ];
    check_cases(cases, |fields, expected| {
        world.send(fields);
        assert_eq!(world.api.last().all("Authorization"), expected);
    });
}
