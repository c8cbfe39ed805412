//! Steps through the run of a file, and reports each execution.

use std::time::{Duration, Instant};

use tokio::time::{sleep, timeout};

use super::exports::ScopeExport;
use crate::{
    cli::{report::Reports, run::interrupt, signals::Signals},
    engine::{Engine, Runner},
    model::{Run, RunReason},
};

pub struct FileRun {
    pub engine: Engine,
    pub runner: Runner,
    pub reports: Reports,
    pub exports: Vec<ScopeExport>,
    pub signals: Signals,
    /// The pause between requests.
    pub delay: Duration,
    pub started: Instant,
    pub time_limit: Duration,
}

impl FileRun {
    pub async fn drive(mut self) -> anyhow::Result<Run> {
        self.reports.start(self.runner.run())?;

        self.pass_interrupt_to_runner();
        let quit = self.signals.quit.clone();
        let run = match quit.run_until_cancelled(self.execute_all()).await {
            Some(result) => result?,
            None => {
                let mut run = self.runner.run().clone();
                interrupt::mark_as_quit(&mut run);
                run
            }
        };

        self.reports.finish(&run)?;
        for export in &self.exports {
            export.write(&self.runner)?;
        }
        self.signals.exit_if_quitting();
        Ok(run)
    }

    fn pass_interrupt_to_runner(&self) {
        let interrupted = self.signals.stop.clone();
        let stop_signal = self.runner.stop_signal();
        tokio::spawn(async move {
            interrupted.cancelled().await;
            stop_signal.stop(RunReason::Cancelled);
            sleep(interrupt::TIME_FOR_REQUEST_IN_FLIGHT).await;
            stop_signal.cancel(RunReason::Cancelled);
        });
    }

    /// A step is never dropped, so that each request that was sent is reported.
    async fn execute_all(&mut self) -> anyhow::Result<Run> {
        while let Some(records) = self.runner.step(&self.engine).await {
            for record in &records {
                self.reports.add(record)?;
            }
            self.reports.flush()?;

            if !self.delay.is_zero() && self.runner.run().is_running() {
                let pause = self.delay.min(self.time_left());
                timeout(pause, self.signals.stop.cancelled()).await.ok();
            }

            // This holds after the last request too: a run that was told to stop has not passed.
            if let Some(reason) = self.reason_to_stop() {
                let mut run = self.runner.run().clone();
                run.cancel(reason, Some(reason.sentence().to_owned()));
                return Ok(run);
            }
        }
        Ok(self.runner.run().clone())
    }

    fn reason_to_stop(&self) -> Option<RunReason> {
        if self.signals.stop.is_cancelled() {
            Some(RunReason::Cancelled)
        } else if self.time_left().is_zero() {
            Some(RunReason::Timeout)
        } else {
            None
        }
    }

    fn time_left(&self) -> Duration {
        self.time_limit.saturating_sub(self.started.elapsed())
    }
}
