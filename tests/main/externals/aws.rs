//! AWS's names and binary secrets, and its credential chain. Every endpoint of the chain is a mock.

use base64::prelude::*;

use super::stores::*;
use crate::support::*;

const REFERENCE: &str = "aws-sm://eu-west-1/shop/app";
const INSTANCE_ROLES: &str = "/latest/meta-data/iam/security-credentials/";
const INSTANCE_KEYS: &str = "/latest/meta-data/iam/security-credentials/node";
const FAR_OFF: &str = "2999-01-01T00:00:00Z";

/// Its secrets have the access key that signed for them as their value.
fn start_secrets_manager() -> Mock {
    let mock = Mock::start();
    mock.on_each("/", |seen| {
        let (_, scope) = seen.header("Authorization").split_once('=').unwrap();
        let (access_key, _) = scope.split_once('/').unwrap();
        Reply::json(json!({"SecretString": access_key}))
    });
    mock
}

fn temporary_keys(access_key: &str, expiration: &str) -> Reply {
    Reply::json(json!({
        "Code": "Success",
        "AccessKeyId": access_key,
        "SecretAccessKey": "fake-secret-key",
        "Token": "fake-session-token",
        "Expiration": expiration,
    }))
}

/// An instance's metadata, a container's endpoint at `/container`, and STS at `/sts`.
fn start_identities() -> Mock {
    let mock = Mock::start();
    mock.on("/latest/api/token", Reply::bytes("fake-metadata-token"));
    mock.on(INSTANCE_ROLES, Reply::bytes("node"));
    mock.on(INSTANCE_KEYS, temporary_keys("FAKEINSTANCE", FAR_OFF));
    mock.on("/container", temporary_keys("FAKECONTAINER", FAR_OFF));
    mock.on_each("/sts/", |seen| {
        let action = if seen.whole().contains("WebIdentityToken=fake-pod-token") {
            "AssumeRoleWithWebIdentity"
        } else {
            "AssumeRole"
        };
        Reply::bytes(format!(
            "<{action}Response><{action}Result><Credentials>\
             <AccessKeyId>FAKEOF{action}</AccessKeyId>\
             <SecretAccessKey>fake-secret-key</SecretAccessKey>\
             <SessionToken>fake-session-token</SessionToken>\
             <Expiration>{FAR_OFF}</Expiration>\
             </Credentials></{action}Result></{action}Response>"
        ))
    });
    mock
}

fn world_on(identities: &Mock, flags: &[&str], more_env: &[(&str, &str)]) -> World {
    let sts = format!("{}/sts", identities.url);
    let mut env = vec![
        ("AWS_EC2_METADATA_SERVICE_ENDPOINT", identities.url.as_str()),
        ("AWS_EC2_METADATA_DISABLED", "false"),
        ("AWS_ENDPOINT_URL_STS", sts.as_str()),
    ];
    env.extend(more_env);
    World::with(flags, &env)
}

#[test]
fn any_name_goes_to_aws_as_it_is_written() {
    let world = World::new();
    let aws = start_secrets_manager();
    connect(&world, aws_keys(&aws));

    for name in [
        "rds!db-1",
        "events!connection/a/1",
        "a/../b",
        "/a+b=c.d@e_f",
        "arn:aws:secretsmanager:eu-west-1:111122223333:secret:rds!db-1-AbCdEf",
    ] {
        sent_value(
            &world,
            &refer_to(&world, &format!("aws-sm://eu-west-1/{name}")),
        );
        assert_eq!(aws.last().text(), json!({"SecretId": name}).to_string());
    }
}

#[test]
fn a_binary_secret_is_decoded_if_it_is_text() {
    let world = World::new();
    let aws = Mock::start();
    connect(&world, aws_keys(&aws));
    let binary = |bytes: &[u8]| Reply::json(json!({"SecretBinary": BASE64_STANDARD.encode(bytes)}));

    aws.on("/", binary(br#"{"a": "fake-decoded"}"#));
    let with_key = refer_to(&world, &format!("{REFERENCE}#a"));
    assert_eq!(sent_value(&world, &with_key), "fake-decoded");

    aws.on("/", binary(b"\xFF\xFE"));
    assert_eq!(
        cause(&world, &refer_to(&world, REFERENCE)),
        "it is binary, and a variable can hold only UTF-8 text."
    );
}

#[test]
fn the_chain_finds_each_source_of_keys() {
    let identities = start_identities();
    let container = format!("{}/container", identities.url);
    let cases = [
        case(
            "the environment",
            vec![
                ("AWS_ACCESS_KEY_ID", "FAKEENVIRONMENT"),
                ("AWS_SECRET_ACCESS_KEY", "fake-secret-key"),
            ],
            "FAKEENVIRONMENT",
        ),
        case("a profile", vec![("AWS_PROFILE", "keys")], "FAKEPROFILE"),
        case("a program", vec![("AWS_PROFILE", "program")], "FAKEPROGRAM"),
        case(
            "a web identity",
            vec![
                ("AWS_WEB_IDENTITY_TOKEN_FILE", "pod-token"),
                ("AWS_ROLE_ARN", AWS_ROLE),
            ],
            "FAKEOFAssumeRoleWithWebIdentity",
        ),
        case(
            "a container",
            vec![("AWS_CONTAINER_CREDENTIALS_FULL_URI", container.as_str())],
            "FAKECONTAINER",
        ),
        case("an instance", vec![], "FAKEINSTANCE"),
    ];
    check_cases(cases, |env, access_key| {
        let world = world_on(&identities, &[], &env);
        let profile = "[keys]\naws_access_key_id = FAKEPROFILE\naws_secret_access_key = fake-key";
        let printed = r#"{"Version": 1, "AccessKeyId": "FAKEPROGRAM", "SecretAccessKey": "fake"}"#;
        let program = "[profile program]\ncredential_process = cat printed";
        world.home.write("aws-credentials", profile);
        world.home.write("aws-config", program);
        world.home.write("printed", printed);
        world.home.write("pod-token", "fake-pod-token");
        connect(&world, aws_chain(&start_secrets_manager()));

        assert_eq!(sent_value(&world, &refer_to(&world, REFERENCE)), access_key);
    });
}

#[test]
fn a_loan_with_a_role_reads_as_that_role_in_the_name_of_its_workspace() {
    let identities = start_identities();
    let world = world_on(&identities, &[], &[]);
    let aws = start_secrets_manager();
    connect(&world, merged(aws_chain(&aws), json!({"role": AWS_ROLE})));

    let request = refer_to(&world, REFERENCE);

    assert_eq!(sent_value(&world, &request), "FAKEOFAssumeRole");
    let assuming = identities.last();
    assert_has(assuming.header("Authorization"), "Credential=FAKEINSTANCE/");
    let query = assuming.query();
    let session = format!("hushpost-{}", world.workspace);
    assert!(query.list().contains(&json!(["RoleArn", AWS_ROLE])));
    assert!(query.list().contains(&json!(["RoleSessionName", session])));
}

#[test]
fn keys_are_kept_until_they_expire() {
    for (expiration, lookups) in [(FAR_OFF, 1), ("2001-01-01T00:00:00Z", 2)] {
        let identities = start_identities();
        identities.on(INSTANCE_KEYS, temporary_keys("FAKEINSTANCE", expiration));
        let world = world_on(&identities, &[], &[]);
        connect(&world, aws_chain(&start_secrets_manager()));
        let request = refer_to(&world, REFERENCE);

        sent_value(&world, &request);
        sent_value(&world, &request);

        assert_eq!(count_calls(&identities, INSTANCE_KEYS), lookups);
    }
}

#[test]
fn a_container_that_is_refused_does_not_act_as_its_machine() {
    let identities = start_identities();
    identities.on("/container", Reply::bytes("").status(403));
    let container = format!("{}/container", identities.url);
    let env = [("AWS_CONTAINER_CREDENTIALS_FULL_URI", container.as_str())];
    let world = world_on(&identities, &[], &env);
    connect(&world, aws_chain(&start_secrets_manager()));

    assert_eq!(
        cause(&world, &refer_to(&world, REFERENCE)),
        "the server has no AWS credentials of its own: 127.0.0.1 answered 403."
    );
    assert_eq!(identities.paths(), ["/container"]);
}

#[test]
fn the_chain_passes_the_proxy_and_the_egress_rules_but_the_loans_address_does_not() {
    let identities = start_identities();
    let proxy = Mock::start();
    let flags = ["--public-url", "http://localhost", "--proxy", &proxy.url];
    let world = world_on(&identities, &flags, &[]);
    let store = connect(&world, aws_chain(&identities));

    let test = world.call(&format!("POST /secret-stores/{store}/test"), json!({}), 200);

    assert_has(test["message"].str(), "on loopback or a private network");
    assert_eq!(identities.last().path(), INSTANCE_KEYS);
    proxy.assert_untouched();
}

#[test]
fn an_owners_connection_never_falls_back_on_the_chain() {
    let identities = start_identities();
    let world = world_on(&identities, &[], &[]);
    let line = format!("POST {}", world.in_workspace("secret-stores"));

    let fields = json!({"kind": "aws-sm", "endpoint": CLOSED});

    assert_eq!(
        world.member("owner").refused(&line, fields, 400),
        "`accessKey` must be one line of text, and not the mask."
    );
}
