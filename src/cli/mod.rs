//! The command line.

mod data_dir;
mod exec;
mod maintenance;
mod mcp;
mod network;
mod remote;
mod report;
mod run;
mod serve;
mod target;
mod transfer;
mod values;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use tracing_subscriber::{EnvFilter, filter::filter_fn, prelude::*};

use crate::model::Assets;

#[derive(Parser)]
#[command(name = "hushpost", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Start the server and its web client
    Serve(serve::Serve),
    /// Run a project on a server, or a collection file with no server
    Run(Box<run::Run>),
    /// Bring a collection, an API description or an environment into a workspace
    Import(transfer::Import),
    /// Print a project as a file with no secret in it
    Export(transfer::Export),
    /// Speak MCP on standard input and output, and pass it on to a server
    Mcp(remote::Connection),
    /// Print a project's plain values
    Values(values::Values),
    /// Run a command with a project's values, secrets too, in its environment, and mask its output
    Exec(exec::Exec),
    /// Write a consistent copy of the SQLite database, even while the server runs
    Backup(maintenance::Backup),
    /// Manage the master key
    #[command(subcommand)]
    Key(maintenance::Key),
    /// On the server's machine: print a one-time sign-in link, for when you are locked out
    SignInLink(maintenance::SignInLink),
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the OpenAPI document of the HTTP API
    Openapi,
    /// Started by the server, to run scripts in
    #[command(hide = true)]
    ScriptWorker,
}

/// Runs the command that the process's arguments name.
pub fn main(assets: Assets) -> ExitCode {
    let command = Cli::parse().command;
    // A panic's message can quote the text that caused it, so only its place is printed.
    std::panic::set_hook(Box::new(|panic| match panic.location() {
        Some(place) => eprintln!("hushpost: internal error at {place}"),
        None => eprintln!("hushpost: internal error"),
    }));
    start_logging();
    run(command, assets).unwrap_or_else(|error| {
        eprintln!("hushpost: {error:#}");
        ExitCode::from(if error.is::<values::Unresolved>() {
            1
        } else {
            2
        })
    })
}

#[tokio::main]
async fn run(command: Command, assets: Assets) -> anyhow::Result<ExitCode> {
    match command {
        Command::Serve(serve) => serve.run(assets.web_client).await?,
        Command::Run(run) => return run.run().await,
        Command::Import(import) => import.run().await?,
        Command::Export(export) => export.run().await?,
        Command::Mcp(connection) => mcp::relay(connection.open()?).await?,
        Command::Values(values) => values.run().await?,
        Command::Exec(exec) => return exec.run().await,
        Command::Backup(backup) => backup.run().await?,
        Command::Key(key) => key.run().await?,
        Command::SignInLink(link) => link.run().await?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(
                shell,
                &mut <Cli as clap::CommandFactory>::command(),
                "hushpost",
                &mut script,
            );
            print(&String::from_utf8_lossy(&script))?;
        }
        Command::ScriptWorker => crate::engine::serve_scripts(assets)?,
        Command::Openapi => print(crate::api::document())?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Reads a file that the user named, up to the limit for imports.
fn read(file: &std::path::Path) -> anyhow::Result<Vec<u8>> {
    use std::io::Read;
    let (mut bytes, limit) = (Vec::new(), crate::model::limits::IMPORT);
    let read = std::fs::File::open(file)
        .and_then(|opened| opened.take(limit as u64 + 1).read_to_end(&mut bytes));
    anyhow::Context::with_context(read, || format!("cannot read {}", file.display()))?;
    anyhow::ensure!(
        bytes.len() <= limit,
        "{} is larger than the limit of {} MiB",
        file.display(),
        limit >> 20
    );
    Ok(bytes)
}

/// Unlike `print!`, it does not panic when the reader has gone.
fn print(text: &str) -> std::io::Result<()> {
    std::io::Write::write_all(&mut std::io::stdout(), text.as_bytes())
}

fn start_logging() {
    let level = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new("info"));
    // Libraries log URLs, headers and the database's password, so no setting lets their lines through.
    let ours = filter_fn(|event| event.target().starts_with("hushpost"));
    let colour = std::io::IsTerminal::is_terminal(&std::io::stderr());
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_ansi(colour)
        .with_target(false);
    tracing::subscriber::set_global_default(
        tracing_subscriber::registry()
            .with(level)
            .with(ours)
            .with(lines),
    )
    .ok();
}
