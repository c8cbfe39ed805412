//! The command line.

mod authorities;
mod comparison;
mod connect;
mod copy_database;
mod data_dir;
mod exec;
mod export;
mod file_tree;
mod files;
mod folder;
mod import;
mod logging;
mod login;
mod maintenance;
mod mcp;
mod network;
mod output;
mod public_url;
mod remote;
mod report;
mod run;
mod send;
mod serve;
mod signals;
mod values;

use std::{io, process::ExitCode};

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use self::output::{print, tell};
use crate::{
    api, engine, formats,
    model::{Assets, Error},
};

/// The exit status when a command did its work and the result is bad, as when a run fails.
const EXIT_FAILED: u8 = 1;
/// The exit status when a command could not do its work. clap uses it for a wrong flag too.
const EXIT_UNUSABLE: u8 = 2;

#[derive(Parser)]
#[command(name = "hushpost", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Start the server and its web client
    Serve(Box<serve::ServeOptions>),
    /// Sign in to a server through your browser, so that other commands need no token and no URL
    Login(login::Login),
    /// Revoke the token of a login, and forget it
    Logout(login::Logout),
    /// Send one request through a server, and print its response as curl does
    Send(Box<send::SendCommand>),
    /// Run a project on a server, or a collection file with no server
    Run(Box<run::RunCommand>),
    /// Bring a collection, an API description or an environment into a workspace
    Import(import::Import),
    /// Print a project as a file with no secret in it
    Export(export::Export),
    /// Write a project into a folder of YAML files, and keep what was changed there
    Pull(folder::Pull),
    /// Name each difference between a folder and a project
    Diff(folder::Diff),
    /// Apply the changes in a folder to a project
    Push(folder::Push),
    /// Print the JSON Schema of a project's files, for an editor
    Schema,
    /// Speak MCP on standard input and output, and pass it on to a server
    Mcp(mcp::Mcp),
    /// Let your own sends on a server reach what this machine reaches, such as localhost
    Connect(connect::Connect),
    /// Print a project's plain values
    Values(values::Values),
    /// Run a command with a project's values, secrets too, in its environment, and mask its output
    Exec(exec::Exec),
    /// Write a consistent copy of the SQLite database, even while the server runs
    Backup(maintenance::Backup),
    /// Copy the SQLite database, whole, into an empty PostgreSQL database
    CopyDatabase(copy_database::CopyDatabase),
    /// Manage the master key
    #[command(subcommand)]
    Key(maintenance::Key),
    /// On the server's machine: print a one-time sign-in link, for when you are locked out
    SignInLink(maintenance::SignInLink),
    /// Print completions for a shell
    Completions { shell: Shell },
    /// Print the OpenAPI document of the HTTP API
    Openapi,
    /// Started by the server, to run scripts in
    #[command(hide = true)]
    ScriptWorker,
    /// Started by the server, to run captures and assertions in
    #[command(hide = true)]
    CheckWorker,
}

/// Runs the command that the process's arguments name.
pub fn main(assets: Assets) -> ExitCode {
    let command = Cli::parse().command;
    if !matches!(command, Command::Serve(_)) {
        logging::start();
    }

    match run(command, assets) {
        Ok(code) => code,
        Err(error) => {
            tell(&format!("hushpost: {}", describe(&error)));
            if error.is::<values::Unresolved>() {
                ExitCode::from(EXIT_FAILED)
            } else {
                ExitCode::from(EXIT_UNUSABLE)
            }
        }
    }
}

/// Whoever runs a command on the database is its operator, and gets the database's own words.
fn describe(error: &anyhow::Error) -> String {
    match error.downcast_ref::<Error>() {
        Some(of_database @ Error::Database { .. }) => of_database.cause(),
        _ => format!("{error:#}"),
    }
}

#[tokio::main]
async fn run(command: Command, assets: Assets) -> anyhow::Result<ExitCode> {
    match command {
        Command::Run(run) => return run.run().await,
        Command::Send(send) => return send.run().await,
        Command::Exec(exec) => return exec.run().await,
        Command::Import(import) => return import.run().await,
        Command::Pull(pull) => return pull.run().await,
        Command::Diff(diff) => return diff.run().await,
        Command::Push(push) => return push.run().await,
        Command::Serve(options) => serve::run(*options, assets.web_client).await?,
        Command::Login(login) => login.run().await?,
        Command::Logout(logout) => logout.run().await?,
        Command::Export(export) => export.run().await?,
        Command::Mcp(mcp) => mcp.run().await?,
        Command::Connect(connect) => connect.run().await?,
        Command::Values(values) => values.run().await?,
        Command::Backup(backup) => backup.run().await?,
        Command::CopyDatabase(copy) => copy.run().await?,
        Command::Key(key) => key.run().await?,
        Command::SignInLink(link) => link.run().await?,
        Command::Completions { shell } => print_completions(shell)?,
        Command::Schema => print(&formats::folder::schema::text())?,
        Command::Openapi => print(api::document())?,
        Command::ScriptWorker => engine::serve_scripts(assets)?,
        Command::CheckWorker => engine::serve_checks()?,
    }
    Ok(ExitCode::SUCCESS)
}

fn print_completions(shell: Shell) -> io::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "hushpost", &mut script);
    print(&String::from_utf8_lossy(&script))
}
