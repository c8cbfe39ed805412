//! The readers of files.

use std::collections::HashSet;

use serde_json::json;

use crate::{
    formats::{
        self,
        data::Cells,
        draft::{Draft, Node, Purpose},
        file_tree::FileTree,
        folder::{
            PROJECT_FILE, ProjectFiles,
            exchange::{Exchange, OnConflict, PushRecord},
        },
        snapshot::Snapshot,
    },
    model::{
        self,
        name::{self, FreeNames},
    },
};

pub fn curl(text: &str) {
    check_refused_or_storable(formats::curl::read(&format!("curl {text}")));
}

pub fn dotenv(text: &str) {
    check_refused_or_storable(formats::dotenv::read(text));
}

pub fn http_file(text: &str) {
    check_refused_or_storable(formats::http_file::read(text));
}

/// Reads the text as each kind of .bru file.
pub fn bru(text: &str) {
    for path in ["request.bru", "collection.bru", "environments/Local.bru"] {
        let mut files = FileTree::default();
        files.insert(formats::bruno::BRU_ROOT, "{}");
        files.insert(path, text);
        check_refused_or_storable(formats::bruno::read(&files, Purpose::Store));
    }
}

/// Reads the text as the rest of a document in YAML.
pub fn yaml(text: &str) {
    check_import(&format!("openapi: 3.1.0\n{text}"));
}

/// Reads the text as a path, and as the addresses that are resolved against each other.
pub fn openapi(text: &str) {
    let (server, reference) = text.split_once('\n').unwrap_or((text, text));
    let flows = json!({"clientCredentials": {"tokenUrl": reference}});
    let document = json!({
        "openapi": "3.1.0",
        "servers": [{"url": server, "variables": {"a": {"default": reference}}}, {"url": "/"}],
        "security": [{"login": []}],
        "components": {"securitySchemes": {"login": {"type": "oauth2", "flows": flows}}},
        "paths": {reference: {"get": {}}},
    });
    check_import(&document.to_string());
}

/// Reads the text as a URL, as lines of headers and as a form.
pub fn postman(text: &str) {
    let body = json!({"mode": "urlencoded", "urlencoded": text});
    let request = json!({"method": "POST", "url": text, "header": text, "body": body});
    check_import(&json!({"item": [{"request": request}]}).to_string());
}

/// Reads the text as a template, which may refer to the response of the request `a`.
pub fn insomnia(text: &str) {
    let request = json!({"meta": {"id": "a"}, "method": "GET", "url": text});
    let document = json!({"type": "collection.insomnia.rest/5.0", "collection": [request]});
    check_import(&document.to_string());
}

/// A data file is refused, or else it has rows. The way that cells are read changes none of that.
pub fn data(bytes: &[u8]) {
    let count_rows = |cells| {
        let data = formats::data::read(bytes, cells).ok()?;
        Some(data.rows.len())
    };
    assert_ne!(count_rows(Cells::Text), Some(0));
    assert_eq!(count_rows(Cells::Text), count_rows(Cells::Postman));

    formats::data::parsed_bytes(&String::from_utf8_lossy(bytes));
}

/// Reads the text as each kind of file in a project's folder. What is read is then written, both
/// as new files and as changes to these.
pub fn folder(text: &str) {
    for path in [
        PROJECT_FILE,
        "environments/a.yaml",
        "requests/a/_folder.yaml",
        "requests/a.yaml",
    ] {
        let mut files = FileTree::default();
        files.insert(PROJECT_FILE, "name: Shop");
        files.insert(path, text);

        let Ok(read) = ProjectFiles::read(&files) else {
            continue;
        };
        check_refused_or_storable(formats::folder::read_draft(&files));

        let mut project = read.snapshot;
        check_pull(&project, &FileTree::default());

        for entry in project.things.values_mut() {
            entry.set("description", Some(format!("Changed: {text}").into()));
        }
        check_pull(&project, &files);
    }
}

/// After a pull that overwrites, the files read as the project.
fn check_pull(project: &Snapshot, before: &FileTree) {
    let changes = exchange(project, before).pull(OnConflict::Overwrite).files;

    let mut after = FileTree::default();
    for (path, content) in before.iter().chain(changes.write.iter()) {
        if !changes.delete.iter().any(|deleted| deleted == path) {
            after.insert(path, content);
        }
    }
    assert!(exchange(project, &after).diff().comparison.is_empty());
}

fn exchange<'a>(project: &'a Snapshot, files: &'a FileTree) -> Exchange<'a> {
    let read = if formats::folder::has_content(files) {
        ProjectFiles::read(files).expect("files that can be read")
    } else {
        ProjectFiles::default()
    };
    Exchange::new(files, read, project, PushRecord::default()).expect("a sound state")
}

fn check_import(file: &str) {
    let taken = FreeNames::default();
    if let Ok(draft) = formats::read::read(file.as_bytes(), None, Purpose::Store, taken) {
        check_finished(draft);
    }
}

/// A file is refused, or else all of it passes the checks that the API makes.
fn check_refused_or_storable(read: model::Result<Draft>) {
    let Ok(mut draft) = read else {
        return;
    };
    formats::finish::finish(&mut draft, Purpose::Store, FreeNames::default());
    check_finished(draft);
}

fn check_finished(draft: Draft) {
    for node in draft.project.into_iter().chain(draft.environments) {
        check_storable(node);
    }
}

fn check_storable(mut node: Node) {
    node.fields.check().expect("fields that can be stored");

    let mut names = HashSet::new();
    for variable in &node.variables {
        assert!(name::is_variable(&variable.name));
        let is_new = names.insert(variable.name.to_ascii_lowercase());
        assert!(is_new);
    }

    for child in node.children {
        check_storable(child);
    }
}
