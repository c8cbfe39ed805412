//! Runs a collection file with no server. It writes nothing but the files that flags ask for.

mod certificate;
mod drafts;
mod drive;
mod exports;
mod read;
mod uploads;
mod values;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use clap::value_parser;

use self::{certificate::CertificateOptions, drive::FileRun, exports::ExportOptions};
use super::{
    RunCommand, interrupt,
    sources::{self, Sources},
};
use crate::{
    cli::network::Outgoing,
    engine::{Engine, Keyring},
    model::{Run, Settings, limits},
    service::sending::offline,
};

#[derive(clap::Args)]
pub struct FileOptions {
    /// A file or URL of Postman globals
    #[arg(short, long, value_name = "FILE")]
    globals: Option<String>,

    /// A value of the globals
    #[arg(long, value_name = "NAME=VALUE")]
    global_var: Vec<String>,

    /// The folder that uploads are read from. The collection's own unless given
    #[arg(long, value_name = "FOLDER")]
    working_dir: Option<PathBuf>,

    /// Wait between requests
    #[arg(long, default_value_t = 0, value_name = "MS")]
    delay_request: u64,

    /// The time for each request
    #[arg(long, value_name = "MS")]
    #[arg(value_parser = value_parser!(u32).range(..=i64::from(limits::TIMEOUT_MS)))]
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

    /// Send a name that has no value as it is typed, as newman does, with a warning
    #[arg(long)]
    allow_unresolved: bool,

    #[command(flatten)]
    exports: ExportOptions,

    #[command(flatten)]
    certificate: CertificateOptions,

    #[command(flatten)]
    outgoing: Outgoing,
}

impl FileOptions {
    /// Whether a flag was given that means nothing on a server.
    pub fn any_given(&self) -> bool {
        self.globals.is_some()
            || !self.global_var.is_empty()
            || self.working_dir.is_some()
            || self.delay_request > 0
            || self.timeout_request.is_some()
            || self.timeout.is_some()
            || self.insecure
            || self.ignore_redirects
            || self.allow_unresolved
            || self.exports.any_given()
            || self.certificate.is_given()
    }

    /// For a run on a server, of which only the data can be at a URL.
    pub async fn fetch_alone(&self, location: Option<&str>) -> anyhow::Result<Sources> {
        match location.filter(|location| sources::is_url(location)) {
            Some(url) => self.fetch(&[url], &self.engine()?).await,
            None => Ok(Sources::default()),
        }
    }

    async fn fetch(&self, locations: &[&str], engine: &Engine) -> anyhow::Result<Sources> {
        let mut settings = Settings::default();
        self.apply_to(&mut settings);
        // --ignore-redirects is about what the collection tests.
        settings.follow_redirects = true;
        Sources::fetch(locations, engine, settings).await
    }

    fn engine(&self) -> anyhow::Result<Engine> {
        let mut network = self.outgoing.network_with_usual_proxies()?;
        self.certificate.apply_to(&mut network)?;
        Ok(Engine::new(Keyring::ephemeral(), network))
    }

    fn apply_to(&self, settings: &mut Settings) {
        match self.timeout_request {
            // To newman, 0 means no limit.
            Some(0) => settings.timeout_ms = limits::TIMEOUT_MS,
            Some(milliseconds) => settings.timeout_ms = milliseconds,
            None => {}
        }
        // The run waits for its request in flight, so no request may take longer than the run.
        if let Ok(limit_ms) = u32::try_from(self.time_limit().as_millis()) {
            settings.timeout_ms = settings.timeout_ms.min(limit_ms);
        }
        if self.insecure {
            settings.verify_tls = false;
        }
        if self.ignore_redirects {
            settings.follow_redirects = false;
        }
    }

    fn time_limit(&self) -> Duration {
        match self.timeout {
            None | Some(0) => Duration::MAX,
            Some(milliseconds) => Duration::from_millis(milliseconds),
        }
    }
}

pub async fn run(command: &RunCommand) -> anyhow::Result<Run> {
    let options = &command.file;
    let engine = options.engine()?;
    let sources = options.fetch(&locations(command), &engine).await?;
    let collection = read::collection(command, &sources)?;
    let exports = options.exports.prepare(&collection)?;
    let runner = offline::runner(&engine, collection)?;

    let file_run = FileRun {
        engine,
        runner,
        exports,
        reports: command.reports.open()?,
        signals: interrupt::listen()?,
        delay: Duration::from_millis(options.delay_request),
        started: Instant::now(),
        time_limit: options.time_limit(),
    };
    // As a task, the run shares a thread with its connections, which saves a wake-up per request.
    tokio::spawn(file_run.drive()).await?
}

/// All that the command names and that may be a file or a URL.
fn locations(command: &RunCommand) -> Vec<&str> {
    let mut locations = vec![command.target.as_str()];
    locations.extend(command.environment.iter().map(String::as_str));
    locations.extend(command.file.globals.as_deref());
    locations.extend(command.iteration_data.as_deref());
    locations
}
