//! What the server does for a browser. web/e2e tries the pages themselves.

use crate::support::*;

/// A new server, and the code of the sign-in link that it logged.
struct FirstStart {
    server: Server,
    code: String,
}

impl FirstStart {
    fn new() -> Self {
        let mut server = Server::start(&Home::new(), &[], &[]);
        let code = server.wait_for_log("/sign-in#");
        Self { server, code }
    }

    fn sign_in(&self) -> Answer {
        let body = json!({"link": self.code}).to_string();
        self.server.anonymous().answer("POST /sessions", body)
    }
}

#[test]
fn a_sign_in_link_is_no_token_and_works_once() {
    let start = FirstStart::new();
    let as_a_token = start.server.with_token(&start.code);
    as_a_token.call("GET /me", Value::Null, 401);

    assert_eq!(start.sign_in().status, 201);
    assert_eq!(start.sign_in().status, 401);
}

#[test]
fn the_session_cookie_is_kept_from_scripts_and_other_sites() {
    let session = FirstStart::new().sign_in();
    let attributes: Vec<_> = session.header("Set-Cookie").split("; ").collect();
    assert!(attributes.contains(&"HttpOnly"), "{attributes:?}");
    assert!(attributes.contains(&"SameSite=Strict"), "{attributes:?}");
}

#[test]
fn a_session_takes_no_write_from_another_origin() {
    let start = FirstStart::new();
    let session = start.sign_in();
    let browser = start.server.anonymous();

    let cases = [
        case("its own origin", ("Origin", browser.url.as_str()), 201),
        case("another port", ("Origin", CLOSED), 403),
        case("a sandboxed page", ("Origin", "null"), 403),
        case("a sibling site", ("Sec-Fetch-Site", "same-site"), 403),
    ];
    check_cases(cases, |header, status| {
        let headers = [("Cookie", session.cookie()), header];
        let answer = browser.raw("POST /api/v1/workspaces", &headers, r#"{"name": "W"}"#);
        assert_eq!(answer.status, status);
    });
}

#[test]
fn signing_out_ends_the_session() {
    let start = FirstStart::new();
    let session = start.sign_in();
    let browser = start.server.anonymous();
    let cookie = [("Cookie", session.cookie())];

    let signed_out = browser.raw("DELETE /api/v1/sessions/current", &cookie, "");

    assert_eq!(signed_out.status, 204);
    assert_eq!(browser.raw("GET /api/v1/me", &cookie, "").status, 401);
}

#[test]
fn the_page_cannot_be_framed() {
    let server = Server::start(&Home::sqlite(), &[], &[]);
    let page = server.anonymous().raw("GET /", &[], "");
    let policy = page.header("Content-Security-Policy");
    assert_has(policy, "frame-ancestors 'none'");
}

#[test]
fn only_the_clients_own_paths_get_the_page() {
    let server = Server::start(&Home::sqlite(), &[], &[]);
    let cases = [
        case("a request's page", "/requests/any-id", 200),
        case("a project's tab", "/projects/any-id/history", 200),
        case("a gateway's page", "/gateways/any-id", 200),
        case("the link to an approval", "/approvals/any-id", 200),
        case("the page to sign in", "/sign-in", 200),
        case("OAuth's way back", "/oauth/callback?code=fake", 200),
        case("another tool's probe", "/readyz", 404),
        case("a file that is not there", "/assets/old.js", 404),
        case("a route that is not there", "/api/v2/me", 404),
    ];
    check_cases(cases, |path, status| {
        let answer = server.anonymous().raw(&format!("GET {path}"), &[], "");
        let is_html = answer.header("Content-Type").starts_with("text/html");
        assert_eq!(answer.status, status);
        assert_eq!(is_html, status == 200);
    });
}

#[test]
fn a_stored_page_is_only_downloaded() {
    let world = World::new();
    let page = Reply::bytes("<h1>hi</h1>").header("Content-Type", "text/html");
    world.api.on("/x", page);

    let download = world.stored_body(&world.send(json!({})));

    let disposition = download.header("Content-Disposition");
    assert!(disposition.starts_with("attachment"), "{disposition}");
    assert_eq!(download.header("Content-Type"), "application/octet-stream");
    assert_eq!(download.header("X-Content-Type-Options"), "nosniff");
}
