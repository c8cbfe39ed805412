//! The reports of a run. They are given redacted records and nothing else.

mod html;
mod json;
mod junit;
mod options;
mod terminal;
mod warnings;
mod wording;

use std::{
    fs::File,
    io::{self, BufWriter},
};

use anyhow::Context;

pub use self::options::ReportOptions;
use crate::model::{Execution, Run};

/// One format of report.
trait Report: Send {
    fn start(&mut self, run: &Run) -> io::Result<()>;

    fn add(&mut self, execution: &Execution) -> io::Result<()>;

    /// Called when no more executions are waiting.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn finish(&mut self, run: &Run) -> io::Result<()>;
}

type ReportFile = BufWriter<File>;

/// All the reports that were asked for.
pub struct Reports {
    reports: Vec<Box<dyn Report>>,
    shows_bodies: bool,
}

impl Reports {
    /// Whether it is worth fetching the bodies of an execution.
    pub fn shows_bodies(&self) -> bool {
        self.shows_bodies
    }

    pub fn start(&mut self, run: &Run) -> anyhow::Result<()> {
        self.write_each(|report| report.start(run))
    }

    pub fn add(&mut self, execution: &Execution) -> anyhow::Result<()> {
        self.write_each(|report| report.add(execution))
    }

    pub fn flush(&mut self) -> anyhow::Result<()> {
        self.write_each(|report| report.flush())
    }

    pub fn finish(&mut self, run: &Run) -> anyhow::Result<()> {
        self.write_each(|report| report.finish(run))
    }

    fn write_each(
        &mut self,
        write: impl Fn(&mut dyn Report) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        for report in &mut self.reports {
            match write(report.as_mut()) {
                // A reader that has seen enough, such as `head`, does not end the run.
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
                result => result.context("cannot write a report")?,
            }
        }
        Ok(())
    }
}
