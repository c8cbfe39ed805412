//! `hushpost send`: one request through a server, with curl's flags and curl's output.
//!
//! ```text
//! flags ─ Draft or Inputs ─ Call ─ follow ─ Printer ─ standard output
//!                             └─ approval ─┘
//! ```

mod approval;
mod argument;
mod call;
mod draft;
mod events;
mod follow;
mod inputs;
mod printer;
mod verdict;

use std::process::ExitCode;

use anyhow::{Context, ensure};

use self::{
    approval::Decision,
    call::Call,
    draft::DraftOptions,
    follow::{Ending, follow},
    inputs::Inputs,
    printer::{PrintOptions, Printer},
    verdict::Verdict,
};
use super::{
    EXIT_FAILED,
    output::{printable, tell},
    remote::{Connection, Remote, RemoteError, target::Target},
    signals::Signals,
};

#[derive(clap::Args)]
pub struct SendCommand {
    /// workspace/project[/folder…] to send a URL from, or workspace/project/…/request to send
    /// a saved request
    target: String,

    #[command(flatten)]
    draft: DraftOptions,

    /// An input of a saved request: path.NAME, query.NAME, headers.NAME, form.NAME, or body with
    /// JSON or @FILE
    #[arg(long, value_name = "PLACE.NAME=VALUE")]
    input: Vec<String>,

    /// An environment. It may be given twice: one of the project, and one of the workspace
    #[arg(short, long, value_name = "NAME")]
    environment: Vec<String>,

    /// `me` sends through your own `hushpost connect`
    #[arg(long, value_name = "WHERE", value_parser = ["server", "me"])]
    via: Option<String>,

    /// Allow a write under a protected environment
    #[arg(long)]
    confirm: bool,

    #[command(flatten)]
    printing: PrintOptions,

    #[command(flatten)]
    connection: Connection,
}

impl SendCommand {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let failure = match self.send().await {
            Ok(Verdict::Succeeded) => return Ok(ExitCode::SUCCESS),
            Ok(Verdict::Failed(reason)) => reason,
            // A server that is down is no fault of the command line.
            Err(error) if error.downcast_ref().is_some_and(RemoteError::may_pass) => {
                format!("{error:#}")
            }
            Err(error) => return Err(error),
        };
        tell(&format!("hushpost: {}", printable(&failure)));
        Ok(ExitCode::from(EXIT_FAILED))
    }

    async fn send(&self) -> anyhow::Result<Verdict> {
        let draft = self.draft.read()?;
        let inputs = Inputs::read(&self.input)?;
        ensure!(
            draft.is_none() || inputs.is_none(),
            "--input is for a saved request, and not for a URL"
        );

        let remote = self.connection.open()?;
        let target = Target::find(&remote, &self.target).await?;
        let path = match draft {
            Some(_) => format!("/scopes/{}", target.project_or_folder(&remote).await?),
            None => {
                let advice = "give a URL after the project or folder, or name a saved request";
                let id = target.request(&remote).await?.context(advice)?;
                format!("/requests/{id}")
            }
        };
        let call = Call {
            draft,
            inputs,
            environments: target.environments(&remote, &self.environment).await?,
            via: self.via.clone(),
            confirm: self.confirm,
            approval_id: None,
        };
        self.execute(&remote, &format!("{path}/execute"), call)
            .await
    }

    /// Makes the call, and makes it again once it has an approval that it needs.
    async fn execute(
        &self,
        remote: &Remote,
        path: &str,
        mut call: Call,
    ) -> anyhow::Result<Verdict> {
        // Signals are taken over before the start, so that none can leave the request going on.
        let signals = Signals::listen(|| ())?;
        loop {
            let mut printer = Printer::new(self.printing);
            let finished = match follow(remote, path, &call, &mut printer, &signals.stop).await? {
                Ending::Finished(finished) => finished,
                Ending::ReaderGone => return Ok(Verdict::Succeeded),
            };

            let needed = finished.needed_approval();
            let Some(id) = needed.filter(|_| needed != call.approval_id) else {
                return Ok(verdict::report(&finished, self.printing));
            };
            if call.approval_id.is_some() {
                tell("The approval no longer fits, as when the request has changed since.");
            }
            match approval::wait(remote, id, &signals.stop).await? {
                Decision::Approved => call.approval_id = Some(id),
                Decision::Refused(reason) => return Ok(Verdict::Failed(reason.to_owned())),
            }
        }
    }
}
