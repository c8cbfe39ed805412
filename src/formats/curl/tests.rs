use proptest::prelude::*;
use serde_json::{Value, json};

use super::{
    super::testing::view::{requests, rows, variables, warnings},
    read, recognises,
};

fn one(command: &str) -> Value {
    let [request] = &requests(&read(command).unwrap())[..] else {
        panic!("one request from {command}")
    };
    request.clone()
}

fn error(command: &str) -> String {
    read(command).err().expect("an error").to_string()
}

#[test]
fn a_command_copied_for_bash_keeps_its_bytes() {
    let request = one(concat!(
        "curl 'https://h.test/s?f\\[a\\]=red+shoes' \\\r\n",
        r#"  -H $'X-A: it\'s \u00e9\xc3\xa9\041\ud83d\ude00' -H "X-B: \"\$a\" \q" -H 'X-Empty;' -H 'Content-Length: 3' \"#,
        "\n  -b 'a=1' -H 'content-type: application/json' --data-raw '{\"t\":\"{{name}}\"}' --compressed",
    ));
    assert_eq!(
        (&request["method"], &request["url"]),
        (&json!("POST"), &json!("https://h.test/s?f[a]=red+shoes"))
    );
    let want = [
        "X-A=it's éé!😀",
        r#"X-B="$a" \q"#,
        "X-Empty=",
        "content-type=application/json",
        "Cookie=a=1",
    ];
    assert_eq!(rows(&request["headers"]), want);
    assert_eq!(
        request["body"],
        json!({"type": "json", "text": r#"{"t":"{{\name}}"}"#})
    );
}

#[test]
fn a_command_copied_for_cmd_loses_its_carets() {
    let request = one(concat!(
        "curl ^\"https://h.test/?a=1^&b=^%^C3^%^A9^\" ^\r\n",
        "  -H \"X-A: \"\"q\"\" ^ %API_KEY%\" ^\r\n",
        "  --data-raw ^\"^{^\\^\"a^\\^\":^\r\n\r\n1^}^\"",
    ));
    assert_eq!(request["url"], "https://h.test/?a=1&b=%C3%A9");
    assert_eq!(rows(&request["headers"]), [r#"X-A="q" ^ {{API_KEY}}"#]);
    assert_eq!(request["body"]["text"], "{\"a\":\n1}");
}

#[test]
fn short_flags_combine_and_set_the_settings() {
    let request = one("curl -sSLkXPUT -m1.5 -uada:fake:1 --digest h.test");
    assert_eq!(request["method"], "PUT");
    assert_eq!(
        request["auth"],
        json!({"type": "digest", "username": "ada", "password": "fake:1"})
    );
    let want = json!({"timeoutMs": 1500, "followRedirects": true, "maxRedirects": 50, "verifyTls": false, "useCookies": false});
    assert_eq!(request["settings"], want);
    let plain = one("curl -I h.test");
    assert_eq!(
        (&plain["method"], &plain["settings"]["followRedirects"]),
        (&json!("HEAD"), &json!(false))
    );
}

#[test]
fn data_becomes_a_form_a_query_or_json() {
    let data =
        "-d a=1 --data-urlencode 'q=a&b=c' --data-urlencode 's=x y' --data-urlencode \"v=$V\"";
    let want = ["a=1", "q=a&b=c", "s=x+y", "v={{V}}"];
    assert_eq!(
        rows(&one(&format!("curl h.test {data}"))["body"]["fields"]),
        want
    );
    let get = one(&format!("curl -G h.test {data}"));
    assert_eq!(
        (&get["method"], rows(&get["query"])),
        (&json!("GET"), want.map(String::from).to_vec())
    );
    let json = one("curl --json '{\"a\":' --json 1} h.test");
    assert_eq!(json["body"]["text"], r#"{"a":1}"#);
    assert_eq!(
        rows(&json["headers"]),
        ["Content-Type=application/json", "Accept=application/json"]
    );
    assert_eq!(
        one("curl h.test --data-binary @- <<'END' | jq\n$a\nEND\n")["body"]["text"],
        "$a\n"
    );
}

#[test]
fn a_file_is_named_but_never_read() {
    let draft =
        read("curl h.test -F 'a=\"x;y\";type=text/x' -F f=@dir/a.png\ncurl h.test -d @b.json\ncurl h.test/ -T c")
            .unwrap();
    let [form, data, upload] = &requests(&draft)[..] else {
        panic!("three requests")
    };
    let [text, file] = [0, 1].map(|at| &form["body"]["fields"][at]);
    assert_eq!(
        [&text["value"], &text["contentType"], &file["fileName"]],
        ["x;y", "text/x", "dir/a.png"]
    );
    assert_eq!(
        [&data["body"]["fileName"], &upload["method"], &upload["url"]],
        ["b.json", "PUT", "h.test/c"]
    );
    assert_eq!(
        warnings(&draft).matches("an import reads no file").count(),
        3
    );
}

#[test]
fn a_script_gives_its_variables_and_each_request() {
    let script = "#!/bin/sh\nexport HOST=h.test\n$ curl \"$HOST/a\" $HOST/b > out && curl -x p.test \\ \n\
                  h.test/c?a=1&b=$(date) -H \"X-Key: ${KEY}\" --next h.test/d | jq .\nls";
    assert!(recognises(script));
    let draft = read(script).unwrap();
    let urls: Vec<_> = requests(&draft)
        .iter()
        .map(|request| request["url"].clone())
        .collect();
    assert_eq!(
        urls,
        [
            "{{HOST}}/a",
            "{{HOST}}/b",
            "h.test/c?a=1&b={{shellOutput}}",
            "h.test/d"
        ]
    );
    assert_eq!(variables(draft.project.as_ref().unwrap()), ["HOST=h.test"]);
    for want in [
        "Line 3: curl's option --proxy",
        "`KEY`",
        "`shellOutput`",
        "Line 5: a command other",
    ] {
        assert!(
            warnings(&draft).contains(want),
            "{want} in {}",
            warnings(&draft)
        );
    }
}

#[test]
fn braces_are_placeholders_where_the_command_plainly_uses_them() {
    assert_eq!(one("curl {{base}}/a -d '{{b}}'")["body"]["text"], "{{b}}");
    assert_eq!(
        one("curl h.test -H 'Authorization: Bearer {{t}}' -d '{{b}}'")["body"]["text"],
        "{{b}}"
    );
    assert_eq!(
        one(r"curl 'h.test/?q=\{\{a\}\}'")["url"],
        r"h.test/?q={{\a}}"
    );
}

#[test]
fn errors_name_the_line_and_no_value() {
    assert_eq!(
        error("\ncurl h.test -u 'fake"),
        "Line 2: a quote or bracket opens here and is never closed."
    );
    assert_eq!(
        error("curl -u fake:fake"),
        "Line 1: the curl command has no URL."
    );
    assert_eq!(
        error("curl h.test -H"),
        "Line 1: curl's option --header needs a value."
    );
    assert!(error("curl “h.test”").contains("typographic"));
    assert!(
        error(&format!(
            "curl -d {} {}",
            "a".repeat(1 << 20),
            "h ".repeat(200)
        ))
        .contains("MiB")
    );
    assert!(!recognises("curl=1\nA=/usr/bin/curl -s") && !recognises("info:\n  curl h.test"));
}

proptest! {
    #![proptest_config(crate::testing::seeded(1000))]
    #[test]
    fn no_text_makes_it_panic(
        text in r#"(curl | -[a-zA-Z] ?|--data-urlencode |<<|\$'|\{\{a\}\}|\\u|[ \n'"\\$`^%(){}<>|&;=@:a7é]){0,24}"#
    ) {
        for start in ["curl h ", "curl h -F a=", "curl ^\"h^\" "] {
            if let Ok(draft) = read(&format!("{start}{text}")) {
                prop_assert!(!requests(&draft).is_empty());
            }
        }
    }
}
