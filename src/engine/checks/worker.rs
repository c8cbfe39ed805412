//! The worker process for checks. It reads a job from a line, and writes a line for each answer.

use std::{
    io::{self, BufRead, Write},
    process,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

use super::{
    path_functions,
    question::{Question, answer_all},
    subject::Subject,
};
use crate::{
    engine::workers::COMPUTING,
    model::{JsonSize, json},
};

/// A job may take this much memory, and so many times its body as parsed JSON.
const BASE_MEMORY: usize = 128 << 20;
const COPIES_OF_THE_BODY: usize = 3;

const WATCH_INTERVAL: Duration = Duration::from_millis(20);
/// Longer than the server waits, which may itself have died.
const LONGEST_JOB: Duration = COMPUTING.saturating_mul(2);

#[derive(Serialize, Deserialize)]
pub(super) struct Job<'a, Questions> {
    pub questions: Questions,
    pub subject: Subject<'a>,
}

/// Serves jobs from standard input until it ends.
pub fn serve_checks() -> io::Result<()> {
    for line in io::stdin().lock().lines() {
        let line = line?;
        // An empty line asks it to forget the last session.
        if line.is_empty() {
            path_functions::forget_patterns();
            continue;
        }

        let job = serde_json::from_str(&line)?;
        drop(line);
        answer_under_watch(job)?;
    }
    Ok(())
}

fn answer_under_watch(job: Job<Vec<Question>>) -> io::Result<()> {
    let parsed_body = JsonSize::of(job.subject.body.as_bytes()).parsed_bytes();
    let most_memory = BASE_MEMORY + parsed_body * COPIES_OF_THE_BODY;

    let (_until_done, done) = mpsc::channel();
    thread::spawn(move || watch(&done, most_memory));

    let questions: Vec<_> = job.questions.iter().collect();
    for answer in answer_all(&questions, &job.subject) {
        let line = json::text(&answer) + "\n";
        io::stdout().lock().write_all(line.as_bytes())?;
    }
    Ok(())
}

/// Ends the process if the job takes too much before the sender of `done` is dropped.
fn watch(done: &mpsc::Receiver<()>, most_memory: usize) {
    let start = Instant::now();
    while done.recv_timeout(WATCH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        let memory = memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem);
        if memory > most_memory || start.elapsed() > LONGEST_JOB {
            process::exit(1);
        }
    }
}
