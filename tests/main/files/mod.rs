//! A project as a folder of files: pull, diff, push and run.

mod bad_input;
mod by_hand;
mod merging;
mod pulling;
mod pushing;
mod round_trip;

use std::{collections::BTreeMap, fs, path::Path};

use crate::support::*;

/// A copy of the project Shop on disk.
struct Checkout<'a> {
    world: &'a World,
    name: &'static str,
}

impl<'a> Checkout<'a> {
    fn empty(world: &'a World, name: &'static str) -> Self {
        Self { world, name }
    }

    fn pulled(world: &'a World, name: &'static str) -> Self {
        let checkout = Self::empty(world, name);
        checkout.pull("").exits(0);
        checkout
    }

    /// As `git clone` would make it.
    fn cloned(&self, name: &'static str) -> Self {
        let clone = Self::empty(self.world, name);
        clone.take_files_of(self);
        clone
    }

    fn take_files_of(&self, other: &Self) {
        for (path, content) in other.files() {
            self.write(&path, content);
        }
    }

    fn pull(&self, flags: &str) -> Ran {
        self.world
            .cli(format!("pull Acme/Shop {} {flags}", self.name).trim(), &[])
    }

    fn push(&self, flags: &str) -> Ran {
        self.world
            .cli(format!("push {} Acme/Shop {flags}", self.name).trim(), &[])
    }

    fn push_as(&self, client: &Client) -> Ran {
        let line = format!("push {} Acme/Shop", self.name);
        self.world.cli(&line, &[("HUSHPOST_TOKEN", &client.token)])
    }

    fn diff(&self) -> Ran {
        self.world
            .cli(&format!("diff {} Acme/Shop", self.name), &[])
    }

    fn read(&self, path: &str) -> String {
        self.world.home.read(&format!("{}/{path}", self.name))
    }

    fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        self.world
            .home
            .write(&format!("{}/{path}", self.name), content);
    }

    #[track_caller]
    fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "no {old} in:\n{text}");
        self.write(path, text.replace(old, new));
    }

    fn delete(&self, path: &str) {
        let file = self.world.home.path(self.name).join(path);
        fs::remove_file(&file)
            .or_else(|_| fs::remove_dir_all(&file))
            .unwrap();
    }

    fn rename(&self, from: &str, to: &str) {
        self.write(to, self.read(from));
        self.delete(from);
    }

    /// What git would hold.
    fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let mut files = BTreeMap::new();
        add_files(&self.world.home.path(self.name), "", &mut files);
        files
    }

    fn paths(&self) -> Vec<String> {
        self.files().into_keys().collect()
    }

    /// The paths of the files that a pull writes or deletes.
    fn touched_by_pull(&self) -> Vec<String> {
        let before = self.files();
        self.pull("").exits(0);
        let after = self.files();

        let mut paths: Vec<String> = before.keys().chain(after.keys()).cloned().collect();
        paths.retain(|path| before.get(path) != after.get(path));
        paths.sort();
        paths.dedup();
        paths
    }
}

fn add_files(directory: &Path, prefix: &str, files: &mut BTreeMap<String, Vec<u8>>) {
    for entry in fs::read_dir(directory).unwrap().map(Result::unwrap) {
        let path = format!("{prefix}{}", entry.file_name().to_str().unwrap());
        if entry.path().is_file() {
            files.insert(path, fs::read(entry.path()).unwrap());
        } else if path != ".hushpost" {
            add_files(&entry.path(), &format!("{path}/"), files);
        }
    }
}

fn request_named(world: &World, name: &str) -> String {
    world.request(json!({"name": name}))
}

fn saved(world: &World, request: &str) -> Value {
    world.get(&format!("/requests/{request}"))
}

fn edit_request(world: &World, request: &str, changes: Value) {
    world.patch(&format!("/requests/{request}"), changes);
}

fn request_names(world: &World) -> Value {
    world.items(&world.at("requests")).each("name")
}

fn upload(world: &World, query: &str, content: &[u8]) -> String {
    let line = format!("POST {}?{query}", world.at("uploads"));
    world.answer(&line, content).json().id()
}
