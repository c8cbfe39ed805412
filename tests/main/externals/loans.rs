//! The server's own identity, which the administrator lends to one workspace.

use std::thread;

use super::stores::*;
use crate::support::*;

const LOGIN: &str = "/v1/auth/kubernetes/login";
const PATH: &str = "/v1/kv/data/shop/app";
const REFERENCE: &str = "vault://kv/data/shop/app#key";
const ENDED: &str = "The secret `key` is unavailable: the loan that it came through has ended, or \
                     its terms were changed. Only the administrator can lend the server's \
                     identity again.";
const NO_CONNECTION: &str = "the workspace has no connection to its secret store. An owner can \
                             connect one. If it had a loan of the server's identity, that has \
                             ended, and only the administrator can lend it again.";

struct Loan {
    vault: Mock,
    /// In the API.
    path: String,
}

fn lend(world: &World) -> Loan {
    world.home.write("pod-token", "fake-pod-token\n");
    let vault = Mock::start();
    let issued = json!({"auth": {"client_token": "fake-issued"}});
    vault.on(LOGIN, Reply::json(issued));
    vault.on(PATH, in_vault("fake-value"));

    let path = format!("/secret-stores/{}", connect(world, kubernetes(&vault)));
    Loan { vault, path }
}

#[test]
fn a_loan_signs_in_with_the_token_that_the_file_holds_then() {
    let world = World::new();
    let Loan { vault, path } = lend(&world);

    assert_eq!(
        sent_value(&world, &refer_to(&world, REFERENCE)),
        "fake-value"
    );
    assert_eq!(
        vault.seen()[0].text(),
        r#"{"role":"shop","jwt":"fake-pod-token"}"#
    );

    let test = || world.call(&format!("POST {path}/test"), json!({}), 200);
    world.home.write("pod-token", "fake-next-token");
    test();
    assert_has(&vault.last().text(), "fake-next-token");

    std::fs::remove_file(world.home.path("pod-token")).unwrap();
    assert_eq!(
        test()["message"],
        "The test failed: the server's Kubernetes token could not be read from \
         --kubernetes-token-file: entity not found."
    );
}

#[test]
fn an_owner_cannot_lend() {
    let world = World::new();
    let mock = Mock::start();
    let own = connect(&world, vault_token(&mock));
    let lines = [
        format!("POST {}", world.in_workspace("secret-stores")),
        format!("PUT /secret-stores/{own}"),
    ];

    for owner in [world.member("owner"), world.person("sam", "owner").client] {
        for line in &lines {
            for fields in [kubernetes(&mock), aws_chain(&mock)] {
                assert_eq!(
                    owner.refused(line, fields, 403),
                    "Lending the server's own identity takes the administrator."
                );
            }
        }
    }
}

#[test]
fn an_owner_sees_a_loan_and_can_give_it_back_but_not_change_it() {
    let world = World::new();
    let Loan { vault, path } = lend(&world);
    let owner = world.member("owner");
    let elsewhere = Mock::start();
    let replace = format!("PUT {path}");

    owner.refused(&replace, kubernetes(&elsewhere), 403);
    assert_eq!(
        owner.refused(&replace, vault_token(&elsewhere), 403),
        "Changing a loan takes the administrator."
    );

    let seen = owner.items(&world.in_workspace("secret-stores"));
    assert_eq!(seen, world.items("/loans"));
    for (field, value) in kubernetes(&vault).as_object().unwrap() {
        assert_eq!(&seen[0][field], value);
    }
    owner.delete(&path);
    assert_eq!(world.items("/loans"), json!([]));
}

#[test]
fn a_reference_outside_the_prefix_asks_the_store_nothing() {
    let world = World::new();
    let Loan { vault, .. } = lend(&world);
    connect(&world, aws_chain(&vault));

    for reference in [
        "vault://kv/data/billing/app",
        "vault://kv/data/shop-admin/app",
        "vault://kv/data/shop/%252e%252e/billing",
        "vault://auth/token/lookup-self",
        "aws-sm://us-east-1/shop/app",
        "aws-sm://eu-west-1/arn:aws:secretsmanager:eu-west-1:444455556666:secret:shop/app",
    ] {
        let request = refer_to(&world, reference);
        assert_eq!(world.preview(&request, json!({}))["ready"], false);
        assert_eq!(
            cause(&world, &request),
            "it is outside the prefix that the administrator lent to this workspace."
        );
    }

    let outside = json!({"name": "outside", "ref": "vault://kv/data/billing/app"});
    world.define(&world.project, outside);
    let reveal = world.answer(&format!("GET {}?reveal=true", world.at("values")), "");
    assert_has(&reveal.text(), "outside the prefix");
    vault.assert_untouched();
}

#[test]
fn no_copy_of_a_workspace_or_a_project_has_the_loan() {
    let world = World::new();
    let Loan { vault, .. } = lend(&world);
    connect(&world, azure(&vault));
    refer_to(&world, REFERENCE);

    let copy = world.post(&world.in_workspace("duplicate"), json!({"name": "Copy"}));
    let copied = world.items(&format!("/workspaces/{}/secret-stores", copy.id()));
    assert_eq!(copied.each("kind"), json!(["azure-kv"]));

    world.create_named("/workspaces", "Imported");
    let exported = world
        .cli("export Acme/Shop --format hushpost", &[])
        .exits(0);
    world.home.write("shop.json", exported.out);
    world
        .cli("import shop.json --workspace Imported", &[])
        .exits(0);

    world.create_named("/workspaces", "Pushed");
    world.cli("pull Acme/Shop shop", &[]).exits(0);
    world.cli("push shop Pushed/Shop", &[]).exits(0);

    for workspace in ["Copy", "Imported", "Pushed"] {
        let line = format!("run {workspace}/Shop --env-var base={}", world.api.url);
        assert_has(&world.cli(&line, &[]).exits(1).out, NO_CONNECTION);
    }
    assert_eq!(world.items("/loans").list().len(), 1);
    vault.assert_untouched();
}

#[test]
fn another_workspace_cannot_link_a_library_that_uses_the_loan() {
    let world = World::new();
    lend(&world);
    let library = world.create_named(&world.in_workspace("libraries"), "Keys");
    world.define(&library, json!({"name": "key", "ref": REFERENCE}));
    let other = world.create_named("/workspaces", "Other");
    let project = world.create_named(&format!("/workspaces/{other}/projects"), "Shop");

    let link = json!({"libraryIds": [library]});

    world.refused(&format!("PATCH /projects/{project}"), link, 400);
}

#[test]
fn a_workspace_comes_back_from_the_bin_without_its_loan_and_all_is_audited() {
    let world = World::new();
    let Loan { vault, path } = lend(&world);
    let request = refer_to(&world, REFERENCE);
    let narrower = json!({"prefix": "vault://kv/data/shop/app"});
    world.call(
        &format!("PUT {path}"),
        merged(kubernetes(&vault), narrower),
        200,
    );

    world.delete(&format!("/workspaces/{}", world.workspace));
    assert_eq!(world.items("/loans"), json!([]));
    world.restore(&world.workspace);

    assert_eq!(cause(&world, &request), NO_CONNECTION);
    let log = world.items(&world.in_workspace("audit"));
    let mut entries = Vec::new();
    for entry in log.list().iter().rev() {
        if let Some(verb) = entry["action"].str().strip_prefix("secretStore.") {
            let prefix = entry["targetName"].str();
            let terms = entry["detail"].str();
            entries.push(format!("{verb} {prefix} {terms}"));
        }
    }
    let terms = format!("at {} as shop", vault.url);
    let expected = [
        format!("lend vault://kv/data/shop/ {terms}"),
        format!("endLoan vault://kv/data/shop/ {terms}"),
        format!("lend vault://kv/data/shop/app {terms}"),
        format!("endLoan vault://kv/data/shop/app {terms}"),
    ];
    assert_eq!(entries, expected);
}

#[test]
fn a_run_loses_what_it_has_fetched_when_the_loan_ends_or_changes() {
    for method in ["DELETE", "PUT"] {
        let world = World::new();
        let Loan { vault, path } = lend(&world);
        refer_to(&world, REFERENCE);
        let held = world.api.hold("/x", Reply::bytes(""));
        let run = world.post(&world.at("runs"), json!({"iterations": 3})).id();
        world.api.wait_for_requests(1);

        let narrower = merged(kubernetes(&vault), json!({"prefix": "vault://kv/other/"}));
        let answer = world.answer(&format!("{method} {path}"), narrower.to_string());
        assert!(answer.status < 300);
        drop(held);

        assert_eq!(world.ended_run(&run)["status"], "failed");
        let executions = world.items(&format!("/runs/{run}/executions"));
        let has_ended = |execution: &&Value| execution["error"]["message"] == ENDED;
        assert_eq!(executions.list().iter().filter(has_ended).count(), 2);
        assert_eq!(world.api.seen().len(), 1);
        assert_eq!(vault.paths(), [LOGIN, PATH]);
    }
}

#[test]
fn a_value_that_is_on_its_way_or_waits_for_a_script_is_not_sent_after_the_loan() {
    let waits = "pm.variables.get('key'); await pm.sendRequest('{{vault}}/wait');";
    let cases = [
        case("the store is slow", "", PATH),
        case("a script is slow", waits, "/wait"),
    ];
    check_cases(cases, |script, slow_path| {
        let world = World::new();
        let Loan { vault, path } = lend(&world);
        world.var(&world.project, "vault", &vault.url);
        let request = refer_to(&world, REFERENCE);
        let scripts = json!({"scripts": {"pre": script}});
        world.patch(&format!("/requests/{request}"), scripts);
        let held = vault.hold(slow_path, in_vault("fake-value"));

        let execution = thread::scope(|scope| {
            let executing = scope.spawn(|| world.execute(&request, json!({})));
            eventually(|| count_calls(&vault, slow_path) == 1);
            world.delete(&path);
            drop(held);
            executing.join().unwrap()
        });

        assert_eq!(execution.error_message(), ENDED);
        world.api.assert_untouched();
    });
}

#[test]
fn a_store_that_cannot_be_lent_is_not_said_to_have_been() {
    let world = World::new();

    assert_eq!(
        cause(&world, &refer_to(&world, "azure-kv://shop/app")),
        "the workspace has no connection to its secret store. An owner can connect one."
    );
}
