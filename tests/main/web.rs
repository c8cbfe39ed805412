use crate::support::*;

#[test]
fn a_sign_in_link_works_once_and_its_session_takes_no_write_from_elsewhere() {
    let w = World::new();
    eventually(|| w.log().contains("/sign-in#") && w.log().ends_with('\n'));
    let code = w
        .log()
        .split_once("/sign-in#")
        .unwrap()
        .1
        .lines()
        .next()
        .unwrap()
        .to_owned();
    w.with_token(&code).refused("GET /me", Value::Null, 401);

    let browser = w.with_token("");
    let sign_in = || {
        browser.raw(
            "POST /api/v1/sessions",
            &[],
            json!({"link": code}).to_string(),
        )
    };
    let set_cookie = sign_in().header("set-cookie").to_owned();
    assert!(set_cookie.contains("HttpOnly") && set_cookie.contains("SameSite=Strict"));
    assert_eq!(sign_in().status, 401);

    let cookie = ("Cookie", set_cookie.split(';').next().unwrap());
    let write = |from| {
        browser
            .raw(
                "POST /api/v1/workspaces",
                &[cookie, from],
                r#"{"name": "W"}"#,
            )
            .status
    };
    assert_eq!(
        [
            ("Origin", &*w.url),
            ("Origin", &w.api.url),
            ("Origin", "null"),
            ("Sec-Fetch-Site", "same-site")
        ]
        .map(write),
        [201, 403, 403, 403]
    );
    assert_eq!(
        browser
            .raw("DELETE /api/v1/sessions/current", &[cookie], "")
            .status,
        204
    );
    assert_eq!(browser.raw("GET /api/v1/me", &[cookie], "").status, 401);
}

#[test]
fn pages_cannot_be_framed_and_a_stored_page_is_only_downloaded() {
    let w = World::new();
    let page = w.with_token("").raw("GET /any/route", &[], "");
    assert!(
        page.status == 200
            && page
                .header("content-security-policy")
                .contains("frame-ancestors 'none'")
    );
    w.api.on(
        "/x",
        Reply::bytes("<h1>hi</h1>").header("Content-Type", "text/html"),
    );
    let download = w.raw(
        &format!("GET /api/v1/executions/{}/body", w.send(json!({})).id()),
        &[],
        "",
    );
    assert!(
        download
            .header("content-disposition")
            .starts_with("attachment")
    );
    assert_eq!(
        (
            download.header("content-type"),
            download.header("x-content-type-options")
        ),
        ("application/octet-stream", "nosniff")
    );
}
