//! Runs a collection file with no server. It writes nothing but the reports.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, anyhow, ensure};

use super::{Given, Run, pairs};
use crate::{
    cli::{
        network::Outgoing,
        read,
        report::{Reports, printable},
        serve::on_stop_signal,
    },
    engine::{Engine, Keyring, Runner},
    formats::{
        draft::{Draft, DraftVariable, Node},
        read::Purpose,
    },
    model::{
        self, Code, Fields, Request, RunReason, Upload, Uuid, VariableOptions,
        credentials::is_credential, limits, name, new_id, now,
    },
    service::sending::offline::{self, Collection},
};

#[derive(clap::Args)]
#[group(id = "file")]
pub struct Options {
    /// A file of Postman globals
    #[arg(short, long, value_name = "FILE")]
    globals: Option<PathBuf>,
    #[arg(long, value_name = "NAME=VALUE")]
    global_var: Vec<String>,
    /// The folder that uploads are read from. The collection's own unless given
    #[arg(long, value_name = "FOLDER")]
    working_dir: Option<PathBuf>,
    /// Wait between requests
    #[arg(long, default_value_t = 0, value_name = "MS")]
    delay_request: u64,
    /// The time for each request
    #[arg(long, value_parser = clap::value_parser!(u32).range(..=i64::from(limits::TIMEOUT_MS)), value_name = "MS")]
    timeout_request: Option<u32>,
    /// Cancel the run after this long
    #[arg(long, value_name = "MS")]
    timeout: Option<u64>,
    /// Do not verify TLS certificates
    #[arg(short = 'k', long)]
    insecure: bool,
    /// Do not follow redirects
    #[arg(long)]
    ignore_redirects: bool,
    #[command(flatten)]
    outgoing: Outgoing,
}

impl Options {
    /// Whether a flag was given that means nothing on a server.
    pub fn any(&self) -> bool {
        let files =
            self.globals.is_some() || !self.global_var.is_empty() || self.working_dir.is_some();
        let times =
            self.delay_request > 0 || self.timeout_request.is_some() || self.timeout.is_some();
        files || times || self.insecure || self.ignore_redirects
    }

    fn adjust(&self, request: &mut Request) {
        let settings = &mut request.settings;
        // To newman, 0 means no limit.
        let timeout = self
            .timeout_request
            .map(|ms| if ms == 0 { limits::TIMEOUT_MS } else { ms });
        settings.timeout_ms = timeout.unwrap_or(settings.timeout_ms);
        settings.verify_tls &= !self.insecure;
        settings.follow_redirects &= !self.ignore_redirects;
    }
}

pub async fn run(options: &Run) -> anyhow::Result<model::Run> {
    let engine = Engine::new(Keyring::ephemeral(), options.file.outgoing.network(false)?);
    let runner = offline::runner(&engine.keyring, load(options)?)?;
    let (reports, delay) = (
        options.reporting.open()?,
        Duration::from_millis(options.file.delay_request),
    );
    let limit = options
        .file
        .timeout
        .filter(|ms| *ms > 0)
        .map_or(Duration::MAX, Duration::from_millis);
    // On a worker, the run and its connections share one thread.
    tokio::spawn(drive(engine, runner, reports, delay, limit)).await?
}

async fn drive(
    engine: Engine,
    mut runner: Runner,
    mut reports: Reports,
    delay: Duration,
    limit: Duration,
) -> anyhow::Result<model::Run> {
    let stop = on_stop_signal()?;
    reports.start(runner.run())?;
    let steps = async {
        while let Some(records) = runner.step(&engine).await {
            records.iter().try_for_each(|record| reports.add(record))?;
            reports.flush()?;
            if !delay.is_zero() && runner.run().is_running() {
                tokio::time::sleep(delay).await;
            }
        }
        anyhow::Ok(())
    };
    match tokio::time::timeout(limit, stop.run_until_cancelled(steps)).await {
        Ok(result) => result.unwrap_or(Ok(()))?,
        Err(_) => runner.end_early(
            RunReason::Timeout,
            Some("The run took longer than --timeout allows.".into()),
        ),
    }
    runner.end_early(RunReason::Cancelled, None);
    reports.finish(runner.run())?;
    Ok(runner.run().clone())
}

fn draft(file: &Path, taken: name::FreeNames) -> anyhow::Result<Draft> {
    let draft = crate::formats::read::read(&read(file)?, Purpose::Run, taken)
        .with_context(|| file.display().to_string())?;
    for warning in draft
        .warnings
        .iter()
        .filter(|warning| warning.code == Code::NotImported)
    {
        eprintln!("warning: {}", printable(&warning.message));
    }
    Ok(draft)
}

fn environment(file: &Path) -> anyhow::Result<Node> {
    let Draft {
        project,
        mut environments,
        ..
    } = draft(file, Default::default())?;
    environments
        .pop()
        .filter(|_| project.is_none())
        .with_context(|| format!("{} is not an environment", file.display()))
}

fn variable(
    Given {
        name: typed,
        value,
        secret,
    }: Given,
) -> DraftVariable {
    let name = name::conform(&typed);
    let options = VariableOptions {
        literal: secret,
        alias: Some(typed.clone()).filter(|it| *it != name),
        ..VariableOptions::default()
    };
    DraftVariable {
        name,
        secret: secret || is_credential(&typed, &value),
        value,
        options,
    }
}

fn load(options: &Run) -> anyhow::Result<Collection> {
    let (files, names): (Vec<_>, Vec<_>) = options
        .environment
        .iter()
        .partition(|it| Path::new(it).exists());
    let (mut values, mut environment_name) = (Vec::new(), "Command line".to_owned());
    for file in files {
        let node = environment(file.as_ref())?;
        environment_name = node.fields.name().into();
        values.extend(node.variables);
    }
    values.extend(options.given()?.into_iter().map(variable));
    let mut globals = options
        .file
        .globals
        .as_deref()
        .map(environment)
        .transpose()?
        .map_or(Vec::new(), |it| it.variables);
    globals.extend(
        pairs("--global-var", &options.file.global_var)?
            .into_iter()
            .map(variable),
    );

    let (data, mut taken) = (options.data()?, name::FreeNames::default());
    values
        .iter()
        .chain(&globals)
        .map(|it| &it.name)
        .chain(data.iter().flat_map(|row| row.keys()))
        .for_each(|it| taken.reserve(it));
    let path = Path::new(&options.target);
    let mut draft = draft(path, taken)?;
    ensure!(names.len() < 2, "there is no file {}", names[0]);
    let find = |name: &&String| {
        let found = draft
            .environments
            .iter()
            .position(|it| it.fields.name().eq_ignore_ascii_case(name));
        found.with_context(|| {
            format!("{name} is neither a file nor an environment of the collection")
        })
    };
    let environment = names.first().map(find).transpose()?;

    let folder = options
        .file
        .working_dir
        .clone()
        .unwrap_or_else(|| Path::new(".").join(path).with_file_name(""));
    let mut files = Files {
        folder,
        uploads: &mut draft.uploads,
        read: HashMap::new(),
    };
    let mut open: Vec<_> = draft.project.iter_mut().collect();
    while let Some(node) = open.pop() {
        if let Fields::Request(request) = &mut node.fields {
            options.file.adjust(request);
            files.attach(request);
        }
        open.extend(&mut node.children);
    }
    let Run {
        folder,
        iteration_count,
        bail,
        confirm,
        ..
    } = options;
    let (only, iterations, bail, confirm) = (folder.clone(), *iteration_count, *bail, *confirm);
    Ok(Collection {
        draft,
        environment,
        values,
        globals,
        environment_name,
        only,
        data,
        iterations,
        bail,
        confirm,
    })
}

/// The files that a collection names, read from its folder and from nowhere else.
struct Files<'a> {
    folder: PathBuf,
    uploads: &'a mut Vec<Upload>,
    read: HashMap<String, Option<Uuid>>,
}

impl Files<'_> {
    /// A file that cannot be read fails its own request and no other.
    fn attach(&mut self, request: &mut Request) {
        for model::FileSlot {
            upload_id: id,
            file_name: path,
        } in request.body.files_mut()
        {
            let Some(path) = path.filter(|path| id.is_none() && !path.is_empty()) else {
                continue;
            };
            *id = *self.read.entry(path.into()).or_insert_with(|| {
                let warn = |error: &anyhow::Error| {
                    eprintln!("warning: {}", printable(&format!("{error:#}")))
                };
                self.uploads
                    .push(upload(&self.folder, path).inspect_err(warn).ok()?);
                self.uploads.last().map(|upload| upload.id)
            });
        }
    }
}

fn upload(folder: &Path, path: &str) -> anyhow::Result<Upload> {
    let file = folder
        .join(path.replace('\\', "/"))
        .canonicalize()
        .map_err(|error| anyhow!("cannot read {path}: {error}"))?;
    ensure!(
        file.starts_with(folder.canonicalize()?),
        "{path} is outside the collection's folder. See --working-dir"
    );
    let (content, content_type) = (
        read(&file)?,
        mime_guess::from_path(path)
            .first_or_octet_stream()
            .to_string(),
    );
    let (name, size) = (
        file.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into(),
        content.len() as i64,
    );
    Ok(Upload {
        id: new_id(),
        project_id: Uuid::nil(),
        name,
        content_type,
        size,
        created_at: now(),
        content: content.into(),
    })
}
