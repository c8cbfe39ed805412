//! Loads the script API's own modules, and nothing that a script tries to import.

use rquickjs::{
    Ctx, Error, Module,
    loader::{ImportAttributes, Loader, Resolver},
};

use crate::model::AssetFolder;

pub const MAIN_MODULE: &str = "main.js";

#[derive(Clone, Copy)]
pub struct ApiModules {
    read_file: AssetFolder,
}

impl ApiModules {
    pub fn new(folder: AssetFolder) -> Self {
        Self { read_file: folder }
    }

    fn contains(&self, name: &str) -> bool {
        !name.contains('/') && (self.read_file)(name).is_some()
    }
}

impl Resolver for ApiModules {
    fn resolve<'js>(
        &mut self,
        _context: &Ctx<'js>,
        importer: &str,
        name: &str,
        _attributes: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<String> {
        if name == MAIN_MODULE {
            return Ok(name.to_owned());
        }
        match name.strip_prefix("./") {
            Some(sibling) if self.contains(importer) => Ok(sibling.to_owned()),
            _ => Err(Error::new_resolving(importer, name)),
        }
    }
}

impl Loader for ApiModules {
    fn load<'js>(
        &mut self,
        context: &Ctx<'js>,
        name: &str,
        _attributes: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<Module<'js>> {
        let source = (self.read_file)(name).ok_or_else(|| Error::new_loading(name))?;
        Module::declare(context.clone(), name, source)
    }
}
