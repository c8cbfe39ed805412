//! One QuickJS runtime with the script API loaded, under limits on memory, stack and time.

use std::time::Duration;

use rquickjs::{Context, Ctx, Function, Module, Object, Persistent, Runtime};

use super::{
    deadline::Deadline,
    modules::{ApiModules, MAIN_MODULE},
    natives,
    rejections::Rejections,
};
use crate::{engine::workers::COMPUTING, model::Assets};

const MEMORY: usize = 64 << 20;
const STACK: usize = 2 << 20;
/// What the API gets to write its report after a script was stopped.
const TIME_TO_ABORT: Duration = Duration::from_millis(500);
const MEMORY_TO_ABORT: usize = 2 * MEMORY;

/// How a job ended. Its report is JSON.
pub enum JobEnd {
    Finished {
        report: String,
    },
    /// It ran out of time or memory, which a script cannot catch.
    Aborted {
        report: String,
    },
}

/// The functions that the API's main module exports.
struct EntryPoints {
    run: Persistent<Function<'static>>,
    abort: Persistent<Function<'static>>,
}

impl EntryPoints {
    fn load(context: &Ctx) -> rquickjs::Result<Self> {
        let main: Object = Module::import(context, MAIN_MODULE)?.finish()?;
        let run: Function = main.get("run")?;
        let abort: Function = main.get("abort")?;
        Ok(Self {
            run: Persistent::save(context, run),
            abort: Persistent::save(context, abort),
        })
    }
}

pub struct Interpreter {
    // Fields are dropped in order, and QuickJS aborts if a value outlives its runtime.
    entry_points: EntryPoints,
    context: Context,
    runtime: Runtime,
    deadline: Deadline,
}

impl Interpreter {
    pub fn new(deadline: Deadline, assets: Assets) -> rquickjs::Result<Self> {
        let runtime = Runtime::new()?;
        runtime.set_memory_limit(MEMORY);
        runtime.set_max_stack_size(STACK);

        let modules = ApiModules::new(assets.script_api);
        runtime.set_loader(modules, modules);

        let watched = deadline.clone();
        runtime.set_interrupt_handler(Some(Box::new(move || watched.has_passed())));

        let rejections = Rejections::track(&runtime);
        let context = Context::full(&runtime)?;
        let entry_points = context.with(|context| {
            natives::install(
                &context,
                deadline.clone(),
                rejections,
                assets.script_libraries,
            )?;
            EntryPoints::load(&context)
        })?;

        Ok(Self {
            entry_points,
            context,
            runtime,
            deadline,
        })
    }

    pub fn run(&self, job: String) -> rquickjs::Result<JobEnd> {
        self.deadline.start(COMPUTING);
        let end = match self.call_run(job) {
            Ok(report) => JobEnd::Finished { report },
            Err(_) => JobEnd::Aborted {
                report: self.call_abort()?,
            },
        };
        self.deadline.stop();
        Ok(end)
    }

    fn call_run(&self, job: String) -> rquickjs::Result<String> {
        self.context.with(|context| {
            let run = self.entry_points.run.clone().restore(&context)?;
            run.call((job,))
        })
    }

    /// Has the API report what the job did until it was stopped, and why it was.
    fn call_abort(&self) -> rquickjs::Result<String> {
        let out_of_time = self.deadline.has_passed();
        self.deadline.start(TIME_TO_ABORT);
        self.runtime.set_memory_limit(MEMORY_TO_ABORT);

        self.context.with(|context| {
            let exception = context.catch().into_exception();
            let thrown_message = exception.as_ref().and_then(|thrown| thrown.message());
            let stack = exception.and_then(|thrown| thrown.stack());
            let message = if out_of_time {
                format!("it computed for more than {} s", COMPUTING.as_secs())
            } else {
                thrown_message.unwrap_or_else(|| "out of memory".to_owned())
            };

            let abort = self.entry_points.abort.clone().restore(&context)?;
            abort.call((message, stack.unwrap_or_default()))
        })
    }
}
