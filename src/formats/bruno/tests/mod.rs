mod bru;
mod folders;
mod yaml;

use crate::{
    formats::{
        draft::{Draft, Purpose},
        file_tree::FileTree,
        read::read_folder,
    },
    model::{Result, name::FreeNames},
};

const BRU_ROOT: (&str, &str) = ("bruno.json", r#"{"version": "1", "name": "Shop"}"#);
const YAML_ROOT: (&str, &str) = ("opencollection.yml", "info:\n  name: Shop\n");

/// Each file is a path with its text.
fn try_import(files: &[(&str, &str)]) -> Result<Draft> {
    let mut tree = FileTree::default();
    for (path, text) in files {
        tree.insert(*path, *text);
    }
    read_folder(&tree, Purpose::Store, FreeNames::default())
}

fn import(files: &[(&str, &str)]) -> Draft {
    try_import(files).unwrap()
}

fn refusal(files: &[(&str, &str)]) -> String {
    match try_import(files) {
        Ok(_) => panic!("the folder was read"),
        Err(error) => error.to_string(),
    }
}
