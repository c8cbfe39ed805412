//! The worker process. QuickJS has no file, socket or process of its own, and gets none here.

mod deadline;
mod interpreter;
mod modules;
mod natives;
mod pipe;
mod rejections;

use std::{io, thread};

use self::{
    deadline::Deadline,
    interpreter::{Interpreter, JobEnd},
};
use crate::model::Assets;

/// QuickJS aborts the process if its own stack limit is above the thread's.
const THREAD_STACK: usize = 16 << 20;

/// Serves jobs from standard input until it ends.
pub fn serve_scripts(assets: Assets) -> io::Result<()> {
    let deadline = Deadline::default();
    deadline.start_watchdog();

    let serving = thread::Builder::new()
        .stack_size(THREAD_STACK)
        .spawn(move || serve_sessions(&deadline, assets))?;
    serving.join().map_err(|_| io::ErrorKind::Other)?
}

fn serve_sessions(deadline: &Deadline, assets: Assets) -> io::Result<()> {
    loop {
        match serve_session(deadline, assets) {
            Ok(SessionEnd::Reset) => {}
            Ok(SessionEnd::InputClosed) => return Ok(()),
            Err(error) => return Err(io::Error::other(error.to_string())),
        }
    }
}

enum SessionEnd {
    Reset,
    InputClosed,
}

/// Runs the jobs of one lease in one interpreter, of which nothing outlives the session.
fn serve_session(deadline: &Deadline, assets: Assets) -> rquickjs::Result<SessionEnd> {
    let interpreter = Interpreter::new(deadline.clone(), assets)?;

    while let Some(job) = pipe::read_line()? {
        if job.trim().is_empty() {
            return Ok(SessionEnd::Reset);
        }

        match interpreter.run(job)? {
            JobEnd::Finished { report } => pipe::write_done(&report)?,
            JobEnd::Aborted { report } => {
                pipe::write_done(&report)?;
                // This interpreter cannot be used again. The server's own reset, which follows,
                // finds a new one and does no harm.
                return Ok(SessionEnd::Reset);
            }
        }
    }
    Ok(SessionEnd::InputClosed)
}
