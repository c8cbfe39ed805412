//! Steps through the run of a file, and reports each execution.

use std::time::Duration;

use tokio::time::sleep;

use crate::{
    cli::{report::Reports, signals::on_stop_signal},
    engine::{Engine, Runner},
    model::{Run, RunReason},
};

pub struct FileRun {
    pub engine: Engine,
    pub runner: Runner,
    pub reports: Reports,
    /// The pause between requests.
    pub delay: Duration,
    pub time_limit: Duration,
}

impl FileRun {
    pub async fn drive(mut self) -> anyhow::Result<Run> {
        let stop = on_stop_signal()?;
        let overdue = sleep(self.time_limit);
        self.reports.start(self.runner.run())?;

        tokio::select! {
            result = self.execute_all() => result?,
            () = stop.cancelled() => self.runner.end_early(RunReason::Cancelled, None),
            () = overdue => {
                let sentence = "The run took longer than --timeout allows.";
                self.runner.end_early(RunReason::Timeout, Some(sentence.into()));
            }
        }

        let run = self.runner.run().clone();
        self.reports.finish(&run)?;
        Ok(run)
    }

    async fn execute_all(&mut self) -> anyhow::Result<()> {
        while let Some(records) = self.runner.step(&self.engine).await {
            for record in &records {
                self.reports.add(record)?;
            }
            self.reports.flush()?;

            if !self.delay.is_zero() && self.runner.run().is_running() {
                sleep(self.delay).await;
            }
        }
        Ok(())
    }
}
