//! Puts a collection together with the values, data and uploads that the flags give it.

use std::path::Path;

use anyhow::{Context, bail};

use super::{
    FileOptions, drafts,
    uploads::{self, LocalUploads},
    values,
};
use crate::{
    cli::{
        file_tree,
        output::printable,
        run::{
            RunCommand,
            data::DataFile,
            sources::{self, Sources},
        },
    },
    formats::{
        data::Cells,
        draft::{Draft, DraftVariable, Format, Node, quotable},
    },
    model::{Fields, json, name::FreeNames},
    service::sending::offline::Collection,
};

pub fn collection(command: &RunCommand, sources: &Sources) -> anyhow::Result<Collection> {
    let given = values::environment(command, sources)?;
    let mut globals = values::globals(&command.file, sources)?;
    let data = DataFile::open(command.iteration_data.as_deref(), sources)?;
    let taken = names_in_use(&given.variables, &globals, &data.rows_without_warnings()?);

    let path = Path::new(&command.target);
    let mut draft = if path.is_dir() {
        let files = file_tree::read_project(path)?;
        // They come first, so that any other global of the same name wins.
        globals.splice(..0, values::process_variables(&files));
        drafts::read_folder(path, &files, taken)?
    } else {
        drafts::read_file(&command.target, sources, taken)?
    };

    refuse_gaps(&draft, &command.folder).with_context(|| sources::label(&command.target))?;
    let environment = find_environment(&draft, &given.not_files)?;
    prepare_requests(&mut draft, &command.file, &command.target);

    let cells = match draft.format {
        Format::Postman => Cells::Postman,
        _ => Cells::Text,
    };

    Ok(Collection {
        draft,
        environment,
        values: given.variables,
        globals,
        environment_name: given.name,
        only: command.folder.clone(),
        data: data.rows(cells)?,
        iterations: command.iteration_count,
        bail: command.bail,
        confirm: command.confirm,
        allow_unresolved: command.file.allow_unresolved,
    })
}

/// Refuses a run that would pass over a request or an assertion that could not be read. `chosen`
/// holds the names that `--folder` gives.
fn refuse_gaps(draft: &Draft, chosen: &[String]) -> anyhow::Result<()> {
    for place in &draft.gaps {
        if chosen.is_empty() || chosen.iter().any(|name| is_within(place, name)) {
            bail!(
                "a request or an assertion of `{}` cannot be run, so a pass would be untrue. \
                 Remove it, or choose other requests with --folder",
                printable(place)
            );
        }
    }
    Ok(())
}

/// Whether a place such as `Orders / Create` is, or is inside, something of this name.
fn is_within(place: &str, name: &str) -> bool {
    let whole_name = format!(" / {} / ", quotable(name));
    format!(" / {place} / ").contains(&whole_name)
}

/// The names that a secret made while reading the collection must not hide.
fn names_in_use(
    values: &[DraftVariable],
    globals: &[DraftVariable],
    data: &[json::Object],
) -> FreeNames {
    let mut names = FreeNames::default();
    for variable in values.iter().chain(globals) {
        names.reserve(&variable.name);
    }
    for row in data {
        for column in row.keys() {
            names.reserve(column);
        }
    }
    names
}

/// The position among the collection's own environments of the one that `-e` names.
fn find_environment(draft: &Draft, names: &[&str]) -> anyhow::Result<Option<usize>> {
    let mut chosen = None;
    for name in names {
        let has_name = |environment: &Node| environment.fields.name().eq_ignore_ascii_case(name);
        let Some(position) = draft.environments.iter().position(has_name) else {
            bail!("{name} is neither a file nor an environment of the collection");
        };
        if chosen.is_some() {
            bail!("-e can name only one of the collection's own environments");
        }
        chosen = Some(position);
    }
    Ok(chosen)
}

/// Applies the flags to each request, and reads the files that its body names.
fn prepare_requests(draft: &mut Draft, options: &FileOptions, target: &str) {
    let mut uploads = LocalUploads::new(uploads::folder(options.working_dir.as_deref(), target));

    let mut pending: Vec<&mut Node> = draft.project.iter_mut().collect();
    while let Some(node) = pending.pop() {
        if let Fields::Request(request) = &mut node.fields {
            options.apply_to(&mut request.settings);
            uploads.attach_to(request);
        }
        pending.extend(&mut node.children);
    }

    draft.uploads.extend(uploads.into_uploads());
}
