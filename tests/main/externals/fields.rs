//! What a connection may be given.

use super::stores::*;
use crate::support::*;

#[test]
fn a_connection_that_is_unsound_is_refused_with_the_cause() {
    let world = World::new();
    let mock = Mock::start();
    let line = format!("POST {}", world.in_workspace("secret-stores"));
    let azure_at = |endpoint: &str| merged(azure(&mock), json!({"endpoint": endpoint}));
    let steerable =
        "In the host of `endpoint`, {vault} must stand first, and before a whole domain.";

    let cases = [
        case(
            "a prefix that would confine nothing",
            merged(vault_token(&mock), json!({"prefix": "vault://kv/"})),
            "`prefix` has no use when `auth` is `token`.",
        ),
        case(
            "two ways of signing in",
            merged(approle(&mock), json!({"token": "fake-token"})),
            "`token` has no use when `auth` is `approle`.",
        ),
        case(
            "the way of another kind",
            merged(vault_token(&mock), json!({"auth": "keys"})),
            "For this `kind`, `auth` must be `token`, `approle` or `kubernetes`.",
        ),
        case(
            "a loan with no prefix",
            merged(kubernetes(&mock), json!({"prefix": ""})),
            "`prefix` must be the start of a reference, such as vault://secret/data/shop/.",
        ),
        case(
            "a loan with no role",
            merged(kubernetes(&mock), json!({"role": " "})),
            "`role` is required.",
        ),
        case(
            "a role that is no ARN",
            merged(aws_chain(&mock), json!({"role": "shop"})),
            "`role` must be an ARN, such as arn:aws:iam::111122223333:role/shop.",
        ),
        case(
            "a mount that climbs",
            merged(approle(&mock), json!({"mount": "../sys"})),
            "`mount` must be a path with no `.` or `..` in it.",
        ),
        case(
            "a tenant that is a path",
            merged(azure(&mock), json!({"tenantId": "a/b"})),
            "`tenantId` must be the directory's ID or one of its domains.",
        ),
        case(
            "a vault as the host",
            azure_at("https://{vault}"),
            steerable,
        ),
        case(
            "as the domain",
            azure_at("https://{vault}.test."),
            steerable,
        ),
        case("as a part", azure_at("https://kv.{vault}.test"), steerable),
        case("twice", azure_at("https://{vault}.a.{vault}"), steerable),
    ];
    check_cases(cases, |fields, message| {
        assert_eq!(world.refused(&line, fields, 400), message);
    });

    connect(&world, azure_at("https://{vault}.vault.example.test"));
    mock.assert_untouched();
}
