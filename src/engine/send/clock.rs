//! Ends a transfer that takes too long, or that is cancelled.

use std::{pin::pin, time::Duration};

use super::StopSignal;
use crate::{
    load::Stopwatch,
    model::{Code, Notice},
};

const LONGEST_STREAM: Duration = Duration::from_secs(60 * 60);

pub struct Clock<'a> {
    stopwatch: Stopwatch,
    timeout_ms: u32,
    /// On the stopwatch.
    deadline: Duration,
    limit: Limit,
    signal: &'a StopSignal,
}

/// What the deadline stands for.
#[derive(Clone, Copy)]
enum Limit {
    WholeExchange,
    /// That of a stream which nobody follows.
    WholeStream,
    Silence,
    /// The caller followed, and has gone.
    Unattended,
    LongestStream,
}

impl<'a> Clock<'a> {
    pub fn start(timeout_ms: u32, signal: &'a StopSignal) -> Self {
        Self {
            stopwatch: Stopwatch::start(),
            timeout_ms,
            deadline: Duration::from_millis(timeout_ms.into()),
            limit: Limit::WholeExchange,
            signal,
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.stopwatch.elapsed()
    }

    /// The response has turned out to be a stream. The deadline stands.
    pub fn note_stream(&mut self) {
        self.limit = Limit::WholeStream;
    }

    /// Something has happened while a caller follows, so the timeout starts anew.
    pub fn extend(&mut self) {
        let after_silence = self.elapsed() + Duration::from_millis(self.timeout_ms.into());
        self.deadline = after_silence.min(LONGEST_STREAM);
        self.limit = if after_silence < LONGEST_STREAM {
            Limit::Silence
        } else {
            Limit::LongestStream
        };
    }

    /// Something has happened, but the caller no longer follows. The deadline stands.
    pub fn note_unattended(&mut self) {
        self.limit = Limit::Unattended;
    }

    pub async fn watch<T>(
        &self,
        step: impl Future<Output = Result<T, Notice>> + Unpin,
    ) -> Result<T, Notice> {
        // A flood would never let the step wait.
        self.signal
            .check_not_cancelled()
            .map_err(|stop| stop.error)?;

        let in_time = pin!(self.stopwatch.within(self.deadline, step));
        match self.signal.unless_cancelled(in_time).await {
            Ok(Some(result)) => result,
            Ok(None) => Err(self.timeout()),
            Err(stop) => Err(stop.error),
        }
    }

    fn timeout(&self) -> Notice {
        let timeout_ms = self.timeout_ms;
        let message = match self.limit {
            Limit::WholeExchange => {
                format!("The whole response did not arrive within {timeout_ms} ms.")
            }
            Limit::WholeStream => format!(
                "The stream did not end within {timeout_ms} ms. \
                 If it has no end, set `closeAfter`, the most messages to wait for."
            ),
            Limit::Silence => format!("The host was silent for {timeout_ms} ms."),
            Limit::Unattended => {
                format!(
                    "The caller left, and the response did not end within {timeout_ms} ms of that."
                )
            }
            Limit::LongestStream => "The stream has lasted an hour, which is the limit.".into(),
        };
        Notice::new(Code::Timeout, message)
    }
}
