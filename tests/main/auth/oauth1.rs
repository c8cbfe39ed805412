//! OAuth 1. The signatures themselves are compared with the RFC's beside the signer, and with
//! newman's in `tests/peers`.

use super::signing::*;
use crate::support::*;

fn signed_by(settings: Value) -> Value {
    let usual = json!({
        "type": "oauth1",
        "consumerKey": "app",
        "consumerSecret": "{{key}}",
        "timestamp": "7",
        "nonce": "n",
    });
    json!({"auth": merged(usual, settings)})
}

const PARAMETERS: &str = "oauth_consumer_key=app&oauth_signature_method=HMAC-SHA1\
    &oauth_timestamp=7&oauth_nonce=n&oauth_version=1.0";

/// The encoded signature of a request whose own parameters all sort before those of OAuth.
fn signature_of(method: &str, url: &str, own_parameters: &str) -> String {
    let expression = "{
        const encode = encodeURIComponent;
        const pairs = given.parameters.split('&').filter(Boolean).sort().join('&');
        const text = [given.method, given.url, pairs].map(encode).join('&');
        return encode(crypto.createHmac('sha1', encode(given.key) + '&').update(text).digest('base64'));
    }";
    let parameters = format!("{own_parameters}&{PARAMETERS}");
    let given = json!({"method": method, "url": url, "parameters": parameters, "key": SECRET});
    in_node(expression, given).str().to_owned()
}

#[test]
fn the_header_is_signed_and_shown_as_a_mask() {
    let world = world_with_a_bound_key();
    world
        .api
        .on_each("/x", |seen| Reply::bytes(seen.header("Authorization")));

    let execution = world.send(signed_by(json!({"realm": "Shop"})));

    let signature = signature_of("GET", &format!("{}/x", world.api.url), "");
    let start = r#"OAuth realm="Shop",oauth_consumer_key="app",oauth_signature_method="HMAC-SHA1",oauth_timestamp="7",oauth_nonce="n",oauth_version="1.0""#;
    assert_eq!(
        world.api.last().header("Authorization"),
        format!(r#"{start},oauth_signature="{signature}""#)
    );
    assert_eq!(
        execution["request"].header("Authorization"),
        "OAuth ********"
    );
    assert_eq!(
        execution["response"]["body"],
        format!(r#"{start},oauth_signature="********""#)
    );
    world.assert_nowhere(&signature);
}

#[test]
fn the_parameters_go_in_a_posted_form_and_otherwise_in_the_query() {
    let world = world_with_a_bound_key();
    let url = format!("{}/x", world.api.url);
    let in_body = signed_by(json!({"in": "body"}));
    let form = json!({"method": "POST", "body": {"type": "form", "fields": rows(&[("a", "1")])}});

    let execution = world.send(merged(in_body.clone(), form));
    let signature = signature_of("POST", &url, "a=1");
    assert_eq!(
        world.api.last().text(),
        format!("a=1&{PARAMETERS}&oauth_signature={signature}")
    );
    assert_eq!(execution["request"]["body"], "a=1&oauth_signature=********");

    let execution = world.send(in_body);
    let signature = signature_of("GET", &url, "");
    assert_eq!(
        world.api.last().target,
        format!("/x?{PARAMETERS}&oauth_signature={signature}")
    );
    assert_eq!(
        execution["request"]["url"],
        format!("{url}?oauth_signature=********")
    );
}

#[test]
fn a_redirect_is_signed_anew_and_another_origin_gets_nothing() {
    let world = world_with_a_bound_key();
    let other = Mock::start();
    world.api.on(
        "/x",
        Reply::redirect(302, "/moved?oauth_nonce=old&oauth_signature=old"),
    );
    world.api.on("/moved", Reply::redirect(302, &other.url));

    world.send(signed_by(json!({"in": "query"})));

    let signature = signature_of("GET", &format!("{}/moved", world.api.url), "");
    assert_eq!(
        world.api.last().target,
        format!("/moved?{PARAMETERS}&oauth_signature={signature}")
    );
    assert_eq!(other.last().target, "/");
}

#[test]
fn a_bound_secret_signs_only_for_its_host() {
    let world = world_with_a_bound_key();
    let other = Mock::start();

    let execution = world.attempt(merged(signed_by(json!({})), json!({"url": other.url})));

    assert_eq!(execution.ending(), ("blocked", "host_not_allowed"));
    other.assert_untouched();
}

#[test]
fn a_plain_text_signature_is_masked_though_it_is_encoded_twice() {
    let world = World::new();
    world.bound_secret(&world.staging, "key", "fake/secret+7 é", &world.api.url);
    world
        .api
        .on_each("/x", |seen| Reply::bytes(seen.header("Authorization")));

    world.send(signed_by(json!({"signatureMethod": "PLAINTEXT"})));

    let encoded = "fake%252Fsecret%252B7%2520%25C3%25A9";
    let seen = world.api.last();
    assert!(
        seen.header("Authorization")
            .ends_with(&format!(r#"oauth_signature="{encoded}%26""#))
    );
    world.assert_nowhere(encoded);
}

#[test]
fn each_send_has_a_nonce_of_its_own() {
    let world = world_with_a_bound_key();
    let request = signed_by(json!({"nonce": ""}));

    world.send(request.clone());
    world.send(request);

    let seen = world.api.seen();
    assert_ne!(
        seen[0].header("Authorization"),
        seen[1].header("Authorization")
    );
}

#[test]
fn a_private_key_that_is_none_blocks_the_request() {
    let world = world_with_a_bound_key();
    let settings = json!({"signatureMethod": "RSA-SHA256", "privateKey": "{{key}}"});

    let execution = world.attempt(signed_by(settings));

    let message = "OAuth 1's private key must be an RSA key of 2048 to 4096 bits, in PEM and with no passphrase.";
    assert_blocked(&execution, "auth", message);
}

#[test]
fn typed_credentials_become_secrets() {
    let world = World::new();
    let typed =
        json!({"consumerSecret": CANARY, "token": "fake-token", "tokenSecret": "fake-half"});

    let request = world.request(signed_by(typed));

    let auth = &world.get(&format!("/requests/{request}"))["auth"];
    assert_eq!(auth["consumerKey"], "app");
    assert_eq!(auth["consumerSecret"], "{{authConsumerSecret}}");
    assert_eq!(auth["token"], "{{authToken}}");
    assert_eq!(auth["tokenSecret"], "{{authTokenSecret}}");
    world.assert_nowhere(CANARY);
}

#[test]
fn curl_has_a_stand_in_and_postman_has_every_setting() {
    let world = world_with_a_bound_key();
    let settings = json!({"signatureMethod": "HMAC-SHA256", "realm": "Shop", "bodyHash": true});
    let request = world.request(signed_by(settings));

    let command = world.download(&format!("/requests/{request}/curl")).text();
    let postman = world.download(&world.at("export?format=postman")).text();
    let project = world.import("", postman)["projectId"].str().to_owned();

    assert_has_line(
        &command,
        "--header 'Authorization: OAuth {{oauthParameters}}'",
    );
    let imported = world.items(&format!("/projects/{project}/requests"));
    assert_eq!(
        imported[0]["auth"],
        world.get(&format!("/requests/{request}"))["auth"]
    );
}
