//! Starts a run on a server and follows it. The secrets stay there.

mod follow;

use serde::Serialize;
use zeroize::Zeroizing;

use self::follow::Follower;
use super::{RunCommand, data::DataFile, given::GivenValue, interrupt};
use crate::{
    cli::remote::{
        RemoteError,
        target::{ChosenEnvironments, Target},
    },
    model::{Run, RunReason, Uuid, name},
};

#[derive(clap::Args)]
pub struct ServerOptions {
    /// A tag to ask of the project's libraries
    #[arg(long, value_name = "GROUP/TAG")]
    tag: Vec<String>,

    /// Use the values that this release froze
    #[arg(long, value_name = "VERSION")]
    release: Option<String>,

    /// `me` sends through your own `hushpost connect`
    #[arg(long, value_name = "WHERE", value_parser = ["server", "me"])]
    via: Option<String>,
}

impl ServerOptions {
    /// Whether a flag was given that means nothing for a file.
    pub fn any_given(&self) -> bool {
        !self.tag.is_empty() || self.release.is_some() || self.via.is_some()
    }
}

/// The body of `POST /projects/{id}/runs`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct NewRun<'a> {
    overrides: Vec<Override>,
    data_text: Option<String>,
    iterations: Option<u32>,
    bail: bool,
    confirm: bool,
    tags: &'a [String],
    only: Vec<Uuid>,
    release_id: Option<Uuid>,
    /// An older server does not know it.
    #[serde(skip_serializing_if = "Option::is_none")]
    via: Option<&'a str>,
    #[serde(flatten)]
    environments: ChosenEnvironments,
}

#[derive(Serialize)]
struct Override {
    name: String,
    value: Zeroizing<String>,
    secret: bool,
}

impl From<GivenValue> for Override {
    fn from(given: GivenValue) -> Self {
        Self {
            name: name::conform(&given.name),
            value: given.value,
            secret: given.secret,
        }
    }
}

pub async fn run(command: &RunCommand) -> anyhow::Result<Run> {
    let values = command.given_values()?;
    let location = command.iteration_data.as_deref();
    let sources = command.file.fetch_alone(location).await?;
    let data_text = DataFile::open(location, &sources)?.checked_text()?;
    let remote = command.connection.open()?;
    let target = Target::find(&remote, &command.target).await?;

    let release = command.server.release.as_deref();
    let new_run = NewRun {
        overrides: values.into_iter().map(Override::from).collect(),
        data_text,
        iterations: command.iteration_count,
        bail: command.bail,
        confirm: command.confirm,
        tags: &command.server.tag,
        only: target
            .folders_and_requests(&remote, &command.folder)
            .await?,
        release_id: target.release(&remote, release).await?,
        via: command.server.via.as_deref(),
        environments: target.environments(&remote, &command.environment).await?,
    };

    // The reports are opened first, so that nothing is sent if one cannot be written.
    let mut reports = command.reports.open()?;
    // Signals are taken over before the start, so that none can leave the run going on its own.
    let signals = interrupt::listen()?;
    let path = format!("/projects/{}/runs", target.project.id);
    let started: Run = remote.post(&path, serde_json::to_vec(&new_run)?).await?;

    reports.start(&started)?;
    let mut follower = Follower::new(&remote, &mut reports, started);
    let following = follower.follow(&signals.stop);
    let followed = signals.quit.run_until_cancelled(following).await;

    // The reports are finished whatever happened, since CI tools read them and not the exit status.
    let mut run = follower.into_run();
    match &followed {
        Some(Ok(())) => {}
        Some(Err(error)) => mark_as_lost(&mut run, error),
        None => interrupt::mark_as_quit(&mut run),
    }
    reports.finish(&run)?;

    signals.exit_if_quitting();
    followed.transpose()?;
    Ok(run)
}

/// Ends a run that could not be followed to its end.
fn mark_as_lost(run: &mut Run, error: &anyhow::Error) {
    let reason = match error.downcast_ref::<RemoteError>() {
        Some(error) if error.denies_access() => RunReason::AccessEnded,
        Some(_) => RunReason::ServerStopped,
        // The error is this command's own, such as a report that cannot be written.
        None => RunReason::Cancelled,
    };

    let cause = format!("{error:#}");
    let sentence = format!(
        "The run could not be followed to its end: {}. \
         It may have sent requests that are not in this report.",
        cause.trim_end_matches('.')
    );
    run.cancel(reason, Some(sentence));
}
