//! Reads a file or a folder of any format as a draft, and prints what it had to leave out.

use std::path::Path;

use anyhow::Context;
use url::Url;

use crate::{
    cli::{
        output::warn,
        run::sources::{self, Sources},
    },
    formats::{
        self,
        draft::{Draft, Purpose},
        file_tree::FileTree,
    },
    model::{Code, name::FreeNames},
};

pub fn read_file(
    location: &str,
    sources: &Sources,
    names_in_use: FreeNames,
) -> anyhow::Result<Draft> {
    let content = sources.read(location)?;
    let address = Url::parse(location)
        .ok()
        .filter(|_| sources::is_url(location));
    let draft = formats::read::read(&content, address.as_ref(), Purpose::Run, names_in_use)
        .with_context(|| sources::label(location))?;
    print_warnings(&draft);
    Ok(draft)
}

pub fn read_folder(
    folder: &Path,
    files: &FileTree,
    names_in_use: FreeNames,
) -> anyhow::Result<Draft> {
    let draft = formats::read::read_folder(files, Purpose::Run, names_in_use)
        .with_context(|| folder.display().to_string())?;
    print_warnings(&draft);
    Ok(draft)
}

fn print_warnings(draft: &Draft) {
    for warning in &draft.warnings {
        if warning.code == Code::NotImported {
            warn(&warning.message);
        }
    }
}
