use super::{BRU_ROOT, YAML_ROOT, import, refusal};
use crate::formats::{
    draft::Draft,
    testing::{self, variables, view},
};

const REQUEST: &str = "http: {url: h}";

fn top_names(draft: &Draft) -> Vec<&str> {
    let items = draft.project.iter().flat_map(|project| &project.children);
    items.map(|item| item.fields.name()).collect()
}

#[test]
fn folders_come_first_and_seq_is_a_place() {
    let draft = import(&[
        YAML_ROOT,
        ("a.yml", "info: {seq: 10}\nhttp: {url: h}"),
        ("b.yml", "info: {seq: 9}\nhttp: {url: h}"),
        ("c/r.yml", REQUEST),
        ("D/r.yml", REQUEST),
        ("e/folder.yml", "info: {name: Second, seq: 2}"),
    ]);

    assert_eq!(top_names(&draft), ["c", "Second", "D", "b", "a"]);
}

#[test]
fn yaml_wins_over_bru_files() {
    let draft = import(&[
        BRU_ROOT,
        YAML_ROOT,
        ("old.bru", "broken"),
        ("new.yml", REQUEST),
    ]);

    assert_eq!(top_names(&draft), ["new"]);
}

#[test]
fn other_tools_files_are_passed_over() {
    let draft = import(&[
        (
            "opencollection.yml",
            "extensions: {bruno: {ignore: [chart]}}",
        ),
        ("chart/values.yml", "a: ["),
        (".github/ci.yml", "a: ["),
        ("spec.yml", "info: {title: Shop}\nsettings: 1"),
    ]);

    assert!(top_names(&draft).is_empty());
    assert_eq!(
        view::warnings(&draft),
        "spec.yml: it is not one of Bruno's requests, and is left out."
    );
}

#[test]
fn a_grpc_request_is_a_gap() {
    let draft = import(&[YAML_ROOT, ("a/Call.yml", "info: {type: grpc}")]);

    assert_eq!(draft.gaps, ["a / Call"]);
}

#[test]
fn only_what_is_asked_for_is_taken_from_the_env_file() {
    let request = "http: {url: 'h/{{process.env.A}}/{{process.env.C}}'}";

    let draft = import(&[
        YAML_ROOT,
        (".env", "A=fake-a\nB=fake-b"),
        ("r.yml", request),
    ]);

    assert_eq!(
        variables(draft.project.as_ref().unwrap()),
        ["secret process.env.A=fake-a"]
    );
    assert_eq!(
        draft.warnings[0].message,
        ".env: it gives no `C`, or was not sent. Define the variable `process.env.C`."
    );
}

#[test]
fn what_scripts_lack_is_named() {
    let request = "
http: {url: h}
runtime:
  scripts:
    - type: before-request
      code: |
        // bru.cwd()
        await bru.runRequest(bru.getVar('a'));
        req.setTimeout(require('./own.js').ms + res.data);
";

    let draft = import(&[YAML_ROOT, ("r.yml", request)]);

    assert_eq!(
        view::warnings(&draft),
        "r: `bru.runRequest` is not supported. A script that reaches it fails.\n\
         r: `req.setTimeout` is not supported. A script that reaches it fails.\n\
         r: the library `./own.js` is not supported. A script that reaches it fails."
    );
}

#[test]
fn a_path_that_nests_without_end_is_refused() {
    let path = format!("{}r.yml", "a/".repeat(100_000));

    assert!(refusal(&[YAML_ROOT, (&path, REQUEST)]).ends_with("folders nest more than 64 deep."));
}

#[test]
fn a_packed_folder_cannot_name_a_path_outside_itself() {
    assert_eq!(
        testing::refusal(r#"{"folder": {"../r.bru": ""}}"#),
        "The folder cannot be read: `../r.bru` is not a path inside the folder."
    );
}
