//! The operator's own certificate authority, and client certificates.

use crate::support::*;

fn world_that_trusts(tls: &Tls) -> World {
    let home = Home::new();
    home.write("ca.pem", tls.authority.pem());
    World::on(Server::start(&home, &["--ca-cert", "ca.pem"], &[]))
}

#[test]
fn a_client_certificate_is_presented_and_its_key_is_a_secret() {
    let tls = Tls::new();
    let world = world_that_trusts(&tls);
    let identity = tls.issue();
    let key = identity.key.serialize_pem();

    let execution = world.send(json!({
        "url": tls.serve_certified_clients(),
        "clientCertificate": {"certificate": identity.certificate.pem(), "key": key},
    }));

    assert_eq!(execution["response"]["body"], "hello");
    let first_line_of_the_key = key.lines().nth(1).unwrap();
    world.assert_nowhere(first_line_of_the_key);
}

#[test]
fn a_server_that_wants_a_client_certificate_refuses_a_request_with_none() {
    let tls = Tls::new();
    let world = world_that_trusts(&tls);
    let execution = world.attempt(json!({"url": tls.serve_certified_clients()}));
    assert_eq!(execution["outcome"], "failed");
}

#[test]
fn a_bound_secret_is_a_whole_key_or_no_part_of_one() {
    let tls = Tls::new();
    let world = world_that_trusts(&tls);
    let identity = tls.issue();
    let url = tls.serve_certified_clients();
    world.bound_secret(&world.staging, "key", &identity.key.serialize_pem(), &url);
    let with_key = |key: &str| {
        world.attempt(json!({"url": url, "clientCertificate": {"certificate": identity.certificate.pem(), "key": key}}))
    };

    assert_eq!(with_key("{{key}}\n")["outcome"], "completed");
    let wrapped = with_key("-----BEGIN PRIVATE KEY-----\nMIG{{key}}\n-----END PRIVATE KEY-----");
    assert_eq!(wrapped.ending(), ("blocked", "host_not_allowed"));
}
