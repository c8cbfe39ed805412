//! The cookie jar, which each member has for each pair of environments.

use crate::support::*;

/// The administrator has logged in, and holds the cookie `s`.
fn logged_in() -> World {
    let world = World::new();
    let cookie = format!("s={CANARY}; Path=/");
    let reply = Reply::redirect(302, "/x").header("Set-Cookie", &cookie);
    world.api.on("/login", reply);
    world.send(json!({"url": "{{base}}/login"}));
    world
}

/// The `Cookie` header that goes out for a request with the typed cookie `a=1`.
fn cookies_sent(world: &World, client: &Client, call: Value) -> String {
    let request = world.request(json!({"headers": rows(&[("Cookie", "a=1")])}));
    client.execute(&request, call);
    world.api.last().header("Cookie").to_owned()
}

#[test]
fn a_cookie_follows_a_redirect_and_is_listed_without_its_value() {
    let world = logged_in();
    assert_eq!(world.api.last().header("Cookie"), format!("s={CANARY}"));
    assert_eq!(world.items(&world.at("cookies")).each("name"), json!(["s"]));
    world.assert_nowhere(CANARY);
}

#[test]
fn a_cookie_joins_a_typed_one_until_the_jar_is_cleared() {
    let world = logged_in();
    let sent = cookies_sent(&world, &world, json!({}));
    assert_eq!(sent, format!("a=1; s={CANARY}"));
    world.assert_nowhere(CANARY);

    world.delete(&world.at("cookies"));
    assert_eq!(cookies_sent(&world, &world, json!({})), "a=1");
}

#[test]
fn a_cookie_stays_with_its_environments() {
    let world = logged_in();
    let call = json!({"projectEnvironmentId": null});
    assert_eq!(cookies_sent(&world, &world, call), "a=1");
}

#[test]
fn a_cookie_stays_with_its_member() {
    let world = logged_in();
    let runner = world.member("runner");
    assert_eq!(cookies_sent(&world, &runner, json!({})), "a=1");
}
