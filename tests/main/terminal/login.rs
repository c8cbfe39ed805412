//! `hushpost login` and `logout`.

use std::{fs, io::Write, path::PathBuf, process::Stdio};

use crate::support::*;

/// A command on a machine that has no server, and so no data directory.
fn start(home: &Home, line: &str, env: &[(&str, &str)]) -> Terminal {
    let words: Vec<_> = line.split(' ').collect();
    let mut command = home.command(&words, &[]);
    command.env_remove("HUSHPOST_DATA_DIR");
    command.env("HOME", home.path("home"));
    command.envs(env.iter().copied());
    command.stdin(Stdio::piped());
    Terminal::start(home, &mut command)
}

#[track_caller]
fn run(home: &Home, line: &str, env: &[(&str, &str)]) -> Ran {
    start(home, line, env).ended()
}

#[track_caller]
fn hash_in_link(login: &mut Terminal) -> String {
    let printed = login.wait_for_err("Waiting");
    let (_before, rest) = printed.split_once("/login#hash=").unwrap();
    rest[..64].to_owned()
}

/// Logs in, and has the person approve as the page would.
#[track_caller]
fn log_in(home: &Home, person: &Client) -> Ran {
    let mut login = start(home, &format!("login {}", person.url), &[]);
    let hash = hash_in_link(&mut login);
    person.post("/me/logins", json!({"hash": hash, "name": "Terminal"}));
    login.ended().exits(0)
}

fn token_files(home: &Home) -> Vec<PathBuf> {
    let entries = fs::read_dir(home.path("config")).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|end| end == "token"))
        .collect()
}

fn kept_token(home: &Home) -> String {
    let text = fs::read_to_string(&token_files(home)[0]).unwrap();
    text.trim().to_owned()
}

#[test]
fn an_approved_login_serves_commands_with_no_url_and_no_token() {
    let world = World::with(&[], &[("RUST_LOG", "trace")]);
    let ada = world.person("Ada", "editor").client;
    let laptop = Home::sqlite();

    let login = log_in(&laptop, &ada);

    let greeting = format!("Signed in to {} as Ada <ada@example.test>.", world.url);
    assert_has_line(&login.err, &greeting);
    let values = run(&laptop, "values Acme/Shop", &[]).exits(0);
    assert_has(&values.out, &world.api.url);

    let token = kept_token(&laptop);
    assert_absent(&token, &(login.out + &login.err));
    let listed = ada.items("/me/tokens");
    assert!(listed.named("Terminal")["expiresAt"].is_string());
    world.assert_nowhere(&token);
}

#[cfg(unix)]
#[test]
fn only_its_person_can_read_the_token() {
    use std::os::unix::fs::PermissionsExt;
    let world = World::new();
    let laptop = Home::sqlite();

    log_in(&laptop, &world);

    let mode = |path: &PathBuf| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!(mode(&token_files(&laptop)[0]), 0o600);
    assert_eq!(mode(&laptop.path("config")), 0o700);
}

#[test]
fn mcp_and_connect_use_the_login() {
    let world = World::new();
    let laptop = Home::sqlite();
    log_in(&laptop, &world.person("Ada", "editor").client);

    let mut relay = start(&laptop, "mcp", &[]);
    let question = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/list"});
    writeln!(relay.process.stdin.take().unwrap(), "{question}").unwrap();
    assert_has(&relay.ended().exits(0).out, "list_requests");

    let mut connector = start(&laptop, "connect --allow 3000", &[]);
    connector.wait_for_err(&format!("connected to {}", world.url));
}

#[test]
fn each_server_has_its_own_token_and_the_last_login_is_the_default() {
    let first = World::new();
    let second = World::new();
    let laptop = Home::sqlite();
    log_in(&laptop, &first);
    log_in(&laptop, &second);
    let values = |flags: &str| {
        run(&laptop, &format!("values Acme/Shop{flags}"), &[])
            .exits(0)
            .out
    };

    assert_has(&values(""), &second.api.url);
    assert_has(&values(&format!(" --url {}/", first.url)), &first.api.url);

    // A token that still works needs no new approval.
    run(&laptop, &format!("login {}", first.url), &[]).exits(0);
    assert_has(&values(""), &first.api.url);
}

#[test]
fn a_given_token_wins_and_no_other_server_gets_the_login() {
    let world = World::new();
    let other = Mock::start();
    let laptop = Home::sqlite();
    log_in(&laptop, &world);

    let given = [
        ("HUSHPOST_URL", &*world.url),
        ("HUSHPOST_TOKEN", "fake-wrong-token"),
    ];
    assert_eq!(
        run(&laptop, "values Acme/Shop", &given).refusal(),
        "the server answered 401 Unauthorized. The credential is missing, wrong or no longer valid."
    );

    assert_eq!(
        run(&laptop, "values Acme/Shop", &[("HUSHPOST_URL", &other.url)]).refusal(),
        format!(
            "run `hushpost login {}`, or set HUSHPOST_TOKEN to a token for the server",
            other.url
        )
    );
    other.assert_untouched();
}

#[test]
fn a_revoked_login_says_how_to_get_a_new_one() {
    let world = World::new();
    let laptop = Home::sqlite();
    log_in(&laptop, &world);

    world.delete(&format!("/tokens/{}", world.items("/me/tokens")[0].id()));

    assert_eq!(
        run(&laptop, "values Acme/Shop", &[]).refusal(),
        "the server answered 401 Unauthorized. Your login has ended. Run `hushpost login` again."
    );
    log_in(&laptop, &world);
    run(&laptop, "values Acme/Shop", &[]).exits(0);
}

#[test]
fn logout_revokes_the_token_and_forgets_it() {
    let world = World::new();
    let laptop = Home::sqlite();
    log_in(&laptop, &world);
    let token = kept_token(&laptop);

    let logout = run(&laptop, "logout", &[]).exits(0);

    assert_eq!(logout.err, format!("Signed out of {}.\n", world.url));
    assert_eq!(world.with_token(&token).answer("GET /me", "").status, 401);
    assert!(!holds(&laptop.disk(), &token));
    assert_eq!(
        run(&laptop, "logout", &[]).refusal(),
        "no server is known from an earlier login. Give its URL"
    );
}

#[test]
fn logout_forgets_the_token_of_a_server_that_is_down_and_says_that_it_lives() {
    let mut world = World::new();
    let laptop = Home::sqlite();
    log_in(&laptop, &world);
    world.server.kill();

    let refusal = run(&laptop, "logout", &[]).refusal();

    assert_has(
        &refusal,
        "the token is gone from this machine, but is not revoked.",
    );
    assert!(token_files(&laptop).is_empty());
}

#[test]
fn a_server_without_the_page_is_refused_before_a_link_is_printed() {
    let older = Mock::start();
    older.on("/login", Reply::bytes("").status(404));

    let login = run(&Home::sqlite(), &format!("login {}", older.url), &[]).exits(2);

    let expected = format!(
        "hushpost: {} has no page to sign a terminal in: it answered 404 Not Found. Check the \
         URL. For an older hushpost, set HUSHPOST_TOKEN\n",
        older.url
    );
    assert_eq!(login.err, expected);
}

#[test]
fn a_hash_is_approved_once_by_a_person_and_is_no_credential() {
    let world = World::new();
    let ada = world.person("Ada", "viewer").client;
    let hash = "ab".repeat(32);
    let approval = json!({"hash": hash, "name": "Terminal"});

    assert_eq!(
        world
            .member("owner")
            .refused("POST /me/logins", approval.clone(), 403),
        "A service's token acts only inside its workspace."
    );
    assert_eq!(
        ada.refused("POST /me/logins", json!({"hash": "abcd", "name": "T"}), 400),
        "`hash` must be a SHA-256 in hex."
    );
    ada.post("/me/logins", approval.clone());
    assert_eq!(
        world.refused("POST /me/logins", approval, 409),
        "This login has been approved already."
    );
    assert_eq!(world.with_token(&hash).answer("GET /me", "").status, 401);
}

#[test]
fn a_login_that_a_token_approved_ends_with_that_token() {
    let world = World::new();
    let ada = world.person("Ada", "editor").client;
    let laptop = Home::sqlite();
    log_in(&laptop, &ada);

    ada.delete(&format!(
        "/tokens/{}",
        ada.items("/me/tokens").named("T").id()
    ));

    let kept = world.with_token(&kept_token(&laptop));
    assert_eq!(kept.answer("GET /me", "").status, 401);
}
