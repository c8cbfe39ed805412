//! Bruno's folders, run with no server and imported. What is expected is what Bruno's CLI gives.

mod imports;
mod requests;
mod scripts;

use std::sync::Arc;

use crate::support::*;

/// The folder `shop`, whose environment Local has a mock as `host`.
struct Shop {
    home: Arc<Home>,
    api: Mock,
}

impl Shop {
    fn new() -> Self {
        let shop = Self {
            home: Home::sqlite(),
            api: Mock::start(),
        };
        let root = r#"{"version": "1", "name": "Shop", "type": "collection"}"#;
        shop.write("bruno.json", root);
        shop.write_environment("");
        shop
    }

    fn write(&self, path: &str, text: &str) {
        self.home.write(&format!("shop/{path}"), text);
    }

    fn write_environment(&self, more_lines: &str) {
        let lines = format!("host: {}\n{more_lines}", self.api.url);
        self.write("environments/Local.bru", &block("vars", &lines));
    }

    /// A GET of `target` that inherits its auth, with more blocks.
    fn write_get(&self, path: &str, target: &str, blocks: &[String]) {
        let get = block("get", &format!("url: {{{{host}}}}{target}\nauth: inherit"));
        self.write(path, &(get + &blocks.concat()));
    }

    fn run(&self) -> Ran {
        self.home.cli("run shop -e Local", &[])
    }

    fn import_into(&self, world: &World) -> Ran {
        let folder = self.home.path("shop");
        let line = format!("import {} --workspace Acme --name Bruno", folder.display());
        world.cli(&line, &[])
    }
}

fn block(name: &str, lines: &str) -> String {
    format!("{name} {{\n  {}\n}}\n\n", lines.replace('\n', "\n  "))
}
