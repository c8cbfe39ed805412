//! Connections of each kind to a mock, and requests that need a secret from one.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::support::*;

pub const AZURE_LOGIN: &str = "/fake-tenant/oauth2/v2.0/token";
pub const AWS_ROLE: &str = "arn:aws:iam::111122223333:role/shop";

pub fn vault_token(mock: &Mock) -> Value {
    json!({"kind": "vault", "url": mock.url, "token": "fake-vault-token"})
}

pub fn approle(mock: &Mock) -> Value {
    json!({"kind": "vault", "url": mock.url, "roleId": "fake-role-id", "secretId": "fake-secret-id"})
}

pub fn kubernetes(mock: &Mock) -> Value {
    json!({
        "kind": "vault",
        "url": mock.url,
        "auth": "kubernetes",
        "role": "shop",
        "prefix": "vault://kv/data/shop/",
    })
}

pub fn aws_keys(mock: &Mock) -> Value {
    json!({
        "kind": "aws-sm",
        "endpoint": mock.url,
        "accessKey": "FAKEACCESSKEY",
        "secretKey": "fake-secret-key",
    })
}

pub fn aws_chain(mock: &Mock) -> Value {
    json!({
        "kind": "aws-sm",
        "endpoint": mock.url,
        "auth": "chain",
        "prefix": "aws-sm://eu-west-1/shop/",
    })
}

pub fn azure(mock: &Mock) -> Value {
    json!({
        "kind": "azure-kv",
        "authority": mock.url,
        "endpoint": mock.url,
        "tenantId": "fake-tenant",
        "clientId": "fake-client",
        "clientSecret": "fake+client~secret",
    })
}

/// Gives the connection's id.
#[track_caller]
pub fn connect(world: &World, fields: Value) -> String {
    world
        .post(&world.in_workspace("secret-stores"), fields)
        .id()
}

/// A request that sends its variable `key` in the header `X-Key`.
#[track_caller]
pub fn refer_to(world: &World, reference: &str) -> String {
    let request = world.request(json!({"headers": rows(&[("X-Key", "{{key}}")])}));
    world.define(&request, json!({"name": "key", "ref": reference}));
    request
}

/// Executes a request of [`refer_to`], and gives the value that arrived.
#[track_caller]
pub fn sent_value(world: &World, request: &str) -> String {
    let execution = world.execute(request, json!({}));
    assert_eq!(execution["outcome"], "completed", "{}", execution["error"]);
    world.api.last().header("X-Key").to_owned()
}

/// Executes a request of [`refer_to`], which must send nothing, and gives the reason.
#[track_caller]
pub fn cause(world: &World, request: &str) -> String {
    let sent_before = world.api.seen().len();
    let execution = world.execute(request, json!({}));

    assert_eq!(execution.ending(), ("blocked", "secret_unavailable"));
    assert_eq!(world.api.seen().len(), sent_before);
    let message = execution.error_message();
    let cause = message.strip_prefix("The secret `key` is unavailable: ");
    cause.expect(message).to_owned()
}

/// What Vault answers for a secret with the one key `key`.
pub fn in_vault(value: &str) -> Reply {
    Reply::json(json!({"data": {"data": {"key": value}, "metadata": {"version": 1}}}))
}

/// Answers by the number of the call, from 1.
pub fn on_nth(mock: &Mock, path: &str, reply: impl Fn(usize) -> Reply + Send + Sync + 'static) {
    let calls = AtomicUsize::new(0);
    mock.on_each(path, move |_| {
        reply(calls.fetch_add(1, Ordering::SeqCst) + 1)
    });
}

pub fn count_calls(mock: &Mock, path: &str) -> usize {
    mock.paths().iter().filter(|seen| *seen == path).count()
}
