//! Home-made certificates, and what an execution says of TLS.

use rcgen::{BasicConstraints, CertificateParams, DnType, IsCa, KeyPair, date_time_ymd};

use crate::support::*;

/// As `openssl req -x509` makes one: it is its own authority.
fn self_signed(common_name: &str, names: &[&str], last_year: i32) -> Identity {
    let names: Vec<_> = names.iter().map(|name| name.to_string()).collect();
    let mut params = CertificateParams::new(names).unwrap();
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    params
        .distinguished_name
        .push(DnType::CommonName, common_name);
    params.not_after = date_time_ymd(last_year, 1, 1);

    let key = KeyPair::generate().unwrap();
    let certificate = params.self_signed(&key).unwrap();
    Identity { certificate, key }
}

#[test]
fn a_self_signed_certificate_that_the_operator_gave_is_trusted_for_its_names_and_time() {
    let trusted = [
        (self_signed("Named", &["127.0.0.1"], 2999), ""),
        (self_signed("127.0.0.1", &[], 2999), ""),
        (
            self_signed("127.0.0.1", &["a.test"], 2999),
            "is for another host name",
        ),
        (self_signed("Old", &["127.0.0.1"], 2001), "has expired"),
    ];
    let home = Home::new();
    let pems = trusted
        .iter()
        .map(|(identity, _)| identity.certificate.pem());
    home.write("ca.pem", pems.collect::<String>());
    let world = World::on(Server::start(&home, &["--ca-cert", "ca.pem"], &[]));
    let stranger = (
        self_signed("Named", &["127.0.0.1"], 2999),
        "is self-signed; the operator can trust it with --ca-cert",
    );

    for (identity, fault) in trusted.into_iter().chain([stranger]) {
        let execution = world.attempt(json!({"url": identity.serve()}));

        match fault {
            "" => assert_eq!(
                execution["response"]["body"], "hello",
                "{}",
                execution["error"]
            ),
            _ => assert_eq!(
                execution.error_message(),
                format!("TLS failed: the server's certificate {fault}.")
            ),
        }
    }
}

#[test]
fn an_execution_shows_the_certificate_and_the_time_of_the_handshake() {
    let world = World::new();
    let url = self_signed("Shop", &["127.0.0.1", "a.test"], 2999).serve();

    let stored = world.stored(&world.send(json!({"url": url, "settings": {"verifyTls": false}})));

    let peer = &stored["response"]["peer"];
    assert_eq!(peer["tlsVersion"], "TLS 1.3");
    assert_eq!(peer["certificate"]["subject"], "CN=Shop");
    assert_eq!(peer["certificate"]["names"], json!(["127.0.0.1", "a.test"]));
    assert_eq!(peer["certificate"]["notAfter"], "2999-01-01T00:00:00Z");
    assert!(stored["timings"]["tlsMs"].is_number());
}

#[test]
fn a_port_that_speaks_plain_http_is_said_to() {
    let world = World::new();

    let execution = world.attempt(json!({"url": world.url.replace("http", "https")}));

    assert_eq!(
        execution.error_message(),
        "TLS failed: the answer is not TLS; the port may speak plain http."
    );
}
