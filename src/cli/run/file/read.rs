//! Reads a collection file, and the environments, globals and data that go with it.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::{FileOptions, uploads::LocalUploads};
use crate::{
    cli::{
        files,
        output::{printable, warn},
        run::{RunCommand, given::GivenValue},
    },
    formats::{
        self,
        draft::{Draft, DraftVariable, Node, quotable},
        read::Purpose,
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

pub fn collection(command: &RunCommand) -> anyhow::Result<Collection> {
    let environments = read_environment_flags(&command.environment)?;
    let mut values = environments.variables;
    values.extend(command.given_values()?.into_iter().map(to_variable));
    let globals = read_globals(&command.file)?;
    let data = command.data_rows()?;

    let path = Path::new(&command.target);
    let mut draft = read_draft(path, names_in_use(&values, &globals, &data))?;
    refuse_gaps(&draft, &command.folder).with_context(|| path.display().to_string())?;
    let environment = find_environment(&draft, &environments.not_files)?;
    prepare_requests(&mut draft, &command.file, path);

    Ok(Collection {
        draft,
        environment,
        values,
        globals,
        environment_name: environments.name,
        only: command.folder.clone(),
        data,
        iterations: command.iteration_count,
        bail: command.bail,
        confirm: command.confirm,
    })
}

fn read_environment_flags(flags: &[String]) -> anyhow::Result<EnvironmentFlags<'_>> {
    let mut environments = EnvironmentFlags {
        variables: Vec::new(),
        name: "Command line".to_owned(),
        not_files: Vec::new(),
    };
    for flag in flags {
        let path = Path::new(flag);
        if path.exists() {
            let node = read_environment(path)?;
            environments.name = node.fields.name().to_owned();
            environments.variables.extend(node.variables);
        } else {
            environments.not_files.push(flag);
        }
    }
    Ok(environments)
}

fn read_globals(options: &FileOptions) -> anyhow::Result<Vec<DraftVariable>> {
    let mut globals = match &options.globals {
        Some(file) => read_environment(file)?.variables,
        None => Vec::new(),
    };
    for pair in &options.global_var {
        let given = GivenValue::from_pair("--global-var", pair)?;
        globals.push(to_variable(given));
    }
    Ok(globals)
}

fn read_environment(file: &Path) -> anyhow::Result<Node> {
    let mut draft = read_draft(file, FreeNames::default())?;
    match draft.environments.pop() {
        Some(environment) if draft.project.is_none() => Ok(environment),
        _ => bail!("{} is not an environment", file.display()),
    }
}

fn read_draft(file: &Path, names_in_use: FreeNames) -> anyhow::Result<Draft> {
    let content = files::read(file)?;
    let draft = formats::read::read(&content, Purpose::Run, names_in_use)
        .with_context(|| file.display().to_string())?;

    for warning in &draft.warnings {
        if warning.code == Code::NotImported {
            warn(&warning.message);
        }
    }
    Ok(draft)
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
fn prepare_requests(draft: &mut Draft, options: &FileOptions, collection_file: &Path) {
    let mut uploads = LocalUploads::new(upload_folder(options, collection_file));

    let mut pending: Vec<&mut Node> = draft.project.iter_mut().collect();
    while let Some(node) = pending.pop() {
        if let Fields::Request(request) = &mut node.fields {
            options.apply_to(request);
            uploads.attach_to(request);
        }
        pending.extend(&mut node.children);
    }

    draft.uploads.extend(uploads.into_uploads());
}

fn upload_folder(options: &FileOptions, collection_file: &Path) -> PathBuf {
    match &options.working_dir {
        Some(folder) => folder.clone(),
        None => Path::new(".").join(collection_file).with_file_name(""),
    }
}
