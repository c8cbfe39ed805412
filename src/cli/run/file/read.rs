//! Reads a collection's file or folder, and the environments, globals and data that go with it.

use std::{
    env,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use url::Url;

use super::{FileOptions, uploads::LocalUploads};
use crate::{
    cli::{
        file_tree,
        output::{printable, warn},
        run::{
            RunCommand,
            data::DataFile,
            given::GivenValue,
            sources::{self, Sources},
        },
    },
    formats::{
        self, bruno,
        data::Cells,
        draft::{Draft, DraftVariable, Format, Node, Purpose, quotable},
        file_tree::FileTree,
    },
    model::{
        Code, Fields, VariableOptions,
        credentials::is_credential,
        json,
        name::{self, FreeNames},
    },
    service::sending::offline::Collection,
};

/// What the `-e` flags give.
struct EnvironmentFlags<'a> {
    /// The variables of those that are files.
    variables: Vec<DraftVariable>,
    /// What scripts see as the environment's name.
    name: String,
    /// The others, which must name an environment of the collection.
    not_files: Vec<&'a str>,
}

pub fn collection(command: &RunCommand, sources: &Sources) -> anyhow::Result<Collection> {
    let environments = read_environment_flags(command, sources)?;
    let mut values = environments.variables;
    values.extend(command.given_values()?.into_iter().map(to_variable));
    let mut globals = read_globals(&command.file, sources)?;
    let data = DataFile::open(command.iteration_data.as_deref(), sources)?;

    let path = Path::new(&command.target);
    let taken = names_in_use(&values, &globals, &data.rows_quietly()?);
    let mut draft = if path.is_dir() {
        let files = file_tree::read_project(path)?;
        globals.splice(..0, process_variables(&files));
        read_folder_draft(path, &files, taken)?
    } else {
        read_draft(&command.target, sources, taken)?
    };
    refuse_gaps(&draft, &command.folder).with_context(|| sources::label(&command.target))?;
    let environment = find_environment(&draft, &environments.not_files)?;
    prepare_requests(&mut draft, &command.file, &command.target);
    let cells = match draft.format {
        Format::Postman => Cells::Postman,
        _ => Cells::Text,
    };

    Ok(Collection {
        draft,
        environment,
        values,
        globals,
        environment_name: environments.name,
        only: command.folder.clone(),
        data: data.rows(cells)?,
        iterations: command.iteration_count,
        bail: command.bail,
        confirm: command.confirm,
        allow_unresolved: command.file.allow_unresolved,
    })
}

fn read_environment_flags<'a>(
    command: &'a RunCommand,
    sources: &Sources,
) -> anyhow::Result<EnvironmentFlags<'a>> {
    let mut environments = EnvironmentFlags {
        variables: Vec::new(),
        name: "Command line".to_owned(),
        not_files: Vec::new(),
    };
    for flag in &command.environment {
        let path = Path::new(flag);
        if sources::is_url(flag) || (path.exists() && !path.is_dir()) {
            let node = read_environment(flag, &command.file, sources)?;
            environments.name = node.fields.name().to_owned();
            environments.variables.extend(node.variables);
        } else {
            environments.not_files.push(flag);
        }
    }
    Ok(environments)
}

fn read_globals(options: &FileOptions, sources: &Sources) -> anyhow::Result<Vec<DraftVariable>> {
    let mut globals = match &options.globals {
        Some(file) => read_environment(file, options, sources)?.variables,
        None => Vec::new(),
    };
    for pair in &options.global_var {
        let given = GivenValue::from_pair("--global-var", pair)?;
        globals.push(to_variable(given));
    }
    Ok(globals)
}

fn read_environment(
    location: &str,
    options: &FileOptions,
    sources: &Sources,
) -> anyhow::Result<Node> {
    let mut draft = read_draft(location, sources, FreeNames::default())?;
    let environment = match draft.environments.pop() {
        Some(environment) if draft.project.is_none() => environment,
        _ => bail!("{} is not an environment", sources::label(location)),
    };
    options
        .exports
        .refuse_to_wipe(location, &environment.variables)?;
    Ok(environment)
}

fn read_draft(location: &str, sources: &Sources, names_in_use: FreeNames) -> anyhow::Result<Draft> {
    let content = sources.read(location)?;
    let address = Url::parse(location)
        .ok()
        .filter(|_| sources::is_url(location));
    let draft = formats::read::read(&content, address.as_ref(), Purpose::Run, names_in_use)
        .with_context(|| sources::label(location))?;
    print_warnings(&draft);
    Ok(draft)
}

fn read_folder_draft(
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

/// The variables of this process that a Bruno collection asks for by name, and no others.
fn process_variables(files: &FileTree) -> Vec<DraftVariable> {
    let mut variables = Vec::new();
    for name in bruno::process_env::names_asked_for(files) {
        if let Ok(value) = env::var(&name) {
            variables.push(bruno::process_env::variable(&name, &value));
        }
    }
    variables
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

fn to_variable(given: GivenValue) -> DraftVariable {
    let name = name::conform(&given.name);
    let secret = given.secret || is_credential(&given.name, &given.value);
    let was_renamed = name != given.name;
    DraftVariable {
        name,
        value: given.value,
        secret,
        options: VariableOptions {
            literal: given.secret,
            alias: was_renamed.then_some(given.name),
            ..VariableOptions::default()
        },
    }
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
    let name = match names {
        [] => return Ok(None),
        [name] => name,
        [first, ..] => bail!("there is no file {first}"),
    };

    let has_name = |environment: &Node| environment.fields.name().eq_ignore_ascii_case(name);
    match draft.environments.iter().position(has_name) {
        Some(position) => Ok(Some(position)),
        None => bail!("{name} is neither a file nor an environment of the collection"),
    }
}

/// Applies the flags to each request, and reads the files that its body names.
fn prepare_requests(draft: &mut Draft, options: &FileOptions, target: &str) {
    let mut uploads = LocalUploads::new(upload_folder(options, target));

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

/// Whoever serves a collection must not be able to send away the files of the current folder.
fn upload_folder(options: &FileOptions, target: &str) -> Option<PathBuf> {
    if options.working_dir.is_some() || sources::is_url(target) {
        return options.working_dir.clone();
    }

    let path = Path::new(target);
    if path.is_dir() {
        return Some(path.to_owned());
    }
    Some(Path::new(".").join(path).with_file_name(""))
}
