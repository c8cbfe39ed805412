use serde_json::{Value, json};

use super::{BRU_ROOT, import, refusal};
use crate::formats::testing::{variables, view};

const GET: &str = "get {\n  url: http://h/\n}\n";

fn request(text: &str) -> Value {
    view::requests(&import(&[BRU_ROOT, ("r.bru", text)])).remove(0)
}

#[track_caller]
fn assert_refused(text: &str, message: &str) {
    assert_eq!(
        refusal(&[BRU_ROOT, ("a/r.bru", text)]),
        format!("a/r.bru: {message}")
    );
}

#[test]
fn pairs_may_be_disabled_quoted_and_described() {
    let headers = r#"headers {
  @description('It is: on')
  X-On: a: b
  ~X-Off: 1
  "X:\"q\"": [
  @odd: 2
}"#;

    let read = request(&format!("{GET}{headers}"));

    let expected = ["X-On=a: b", "#X-Off=1", "X:\"q\"=[", "@odd=2"];
    assert_eq!(view::rows(&read["headers"]), expected);
    assert_eq!(read["headers"][0]["description"], "It is: on");
}

#[test]
fn a_text_block_ends_only_at_a_brace_that_starts_a_line() {
    let text = "post {\n  url: h\n  body: json\n}\nbody:json {\n  {\n    \"n\": 1.10\n  }\n}\n";

    let body = &request(text)["body"];

    assert_eq!(body["text"], "{\n  \"n\": 1.10\n}");
    assert_eq!(body["paste"], true);
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let text = format!("{GET}docs {{\n  One\n\n  Two\n}}\n");
    let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));

    assert_eq!(request(&saved), request(&text));
    assert_eq!(request(&saved)["description"], "One\n\nTwo");
}

#[test]
fn blanks_after_an_opening_brace_are_not_text() {
    assert_eq!(
        request(&format!("{GET}docs {{ \n  One\n}} \n"))["description"],
        "One"
    );
}

#[test]
fn a_multipart_field_may_have_lines_a_type_and_several_files() {
    let text = "post {\n  url: h\n  body: multipartForm\n}\nbody:multipart-form {\n  \
                note: '''\n    one\n    two\n  ''' @contentType(text/x)\n  f: @file(a.txt|b.txt)\n}";

    assert_eq!(
        request(text)["body"]["fields"],
        json!([
            {"name": "note", "value": "one\ntwo", "enabled": true, "contentType": "text/x"},
            {"name": "f", "value": "", "enabled": true, "fileName": "a.txt"},
            {"name": "f", "value": "", "enabled": true, "fileName": "b.txt"},
        ])
    );
}

#[test]
fn an_example_keeps_its_response() {
    let example = r#"example {
  name: Found

  request: {
    url: http://h/
  }

  response: {
    headers: {
      X-A: 1
    }

    status: {
      code: 201
      text: Created
    }

    body: {
      type: json
      content: '''
        {
          "id": 1
        }
      '''
    }
  }
}"#;

    assert_eq!(
        request(&format!("{GET}{example}"))["examples"],
        json!([{
            "name": "Found",
            "status": 201,
            "headers": [{"name": "X-A", "value": "1"}],
            "body": "{\n  \"id\": 1\n}",
        }])
    );
}

#[test]
fn an_environment_has_secrets_types_and_what_it_extends() {
    let base = "vars {\n  a: base\n  b: base\n}\n";
    let local = "extends: Base\ncolor: red\nvars {\n  b: own\n  @object\n  \
                 c: '''\n    {\n      \"n\": 1\n    }\n  '''\n}\nvars:secret [\n  d,\n  e\n]\n";

    let draft = import(&[
        BRU_ROOT,
        ("environments/Base.bru", base),
        ("environments/Local.bru", local),
    ]);

    let expected = ["a=base", "b=own", r#"c={"n":1}"#, "secret d=", "secret e="];
    assert_eq!(variables(&draft.environments[1]), expected);
}

#[test]
fn only_an_assertion_that_means_the_same_here_leaves_the_script() {
    let assertions = "assert {\n  res.status: eq 200\n  res.body.a[0]: eq \"1\"\n  \
                      res.body.a.length: eq 1\n  ~res.status: eq 500\n}";

    let read = request(&format!("{GET}{assertions}"));

    assert_eq!(
        read["assertions"],
        json!([
            {"from": "status", "op": "eq", "value": 200},
            {"from": "json", "expr": "$.a[0]", "op": "eq", "value": "1"},
        ])
    );
    assert_eq!(
        read["scripts"]["post"],
        "// @bruno assertions\nbruno.assert(\"res.body.a.length\", \"eq 1\");\n\
         // bruno.assert(\"res.status\", \"eq 500\");\n"
    );
}

#[test]
fn a_misspelt_block_is_refused() {
    assert_refused(
        &format!("{GET}\nheders {{\n}}"),
        "Line 5 does not open one of Bruno's blocks, as `headers {` does.",
    );
}

#[test]
fn a_block_that_runs_into_the_next_is_refused() {
    assert_refused(
        &format!("headers {{\n  a: 1\n\n{GET}"),
        "Line 1 opens a block that has no `}` at the start of a line.",
    );
}

#[test]
fn a_line_that_is_no_pair_is_refused_and_is_not_quoted() {
    assert_refused(
        "headers {\n  fake-secret\n}",
        "Line 2 is not `name: value`.",
    );
}

#[test]
fn quotes_that_are_never_closed_are_refused() {
    assert_refused(
        "headers {\n  a: '''\n}",
        "Line 2 opens a `'''` that is never closed.",
    );
}
