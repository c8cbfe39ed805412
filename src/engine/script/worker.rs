//! The worker process. QuickJS has no file, socket or process of its own, and gets none here.

use std::{
    io::{self, BufRead, Write},
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use rquickjs::{
    Context, Ctx, Error, Function, Module, Object, Persistent, Runtime, Value,
    context::EvalOptions,
    loader::{ImportAttributes, Loader, Resolver},
};

use super::COMPUTING;
use crate::model::{AssetFolder, Assets};

const MEMORY: usize = 64 << 20;
const SCRIPT_STACK: usize = 2 << 20;
/// QuickJS aborts the process if its own limit is above the thread's.
const THREAD_STACK: usize = 16 << 20;

/// When the job in hand runs out of time.
#[derive(Clone, Default)]
struct Deadline(Arc<Mutex<Option<Instant>>>);

impl Deadline {
    fn set(&self, budget: Option<Duration>) {
        *self.0.lock() = budget.map(|budget| Instant::now() + budget);
    }

    fn passed_by(&self, margin: Duration) -> bool {
        self.0
            .lock()
            .is_some_and(|deadline| Instant::now() > deadline + margin)
    }
}

/// Serves jobs from standard input until it ends.
pub fn serve_scripts(assets: Assets) -> io::Result<()> {
    let deadline = Deadline::default();
    let watched = deadline.clone();
    // QuickJS cannot interrupt a native loop. The server kills such a worker, and this does if the server has died.
    std::thread::spawn(move || {
        while !watched.passed_by(Duration::from_secs(3)) {
            std::thread::sleep(Duration::from_secs(1));
        }
        std::process::exit(1);
    });
    let serve = move || {
        while serve_one_session(&deadline, assets)
            .map_err(|error| io::Error::other(error.to_string()))?
        {}
        Ok(())
    };
    std::thread::Builder::new()
        .stack_size(THREAD_STACK)
        .spawn(serve)?
        .join()
        .map_err(|_| io::ErrorKind::Other)?
}

/// Returns whether there is more input. Nothing of the runtime outlives this.
fn serve_one_session(deadline: &Deadline, assets: Assets) -> rquickjs::Result<bool> {
    let runtime = Runtime::new()?;
    runtime.set_memory_limit(MEMORY);
    runtime.set_max_stack_size(SCRIPT_STACK);
    runtime.set_loader(Modules(assets.script_api), Modules(assets.script_api));
    let watched = deadline.clone();
    runtime.set_interrupt_handler(Some(Box::new(move || watched.passed_by(Duration::ZERO))));
    let context = Context::full(&runtime)?;
    let [run, abort] = context.with(|context| {
        add_natives(&context, deadline.clone(), assets.script_libraries)?;
        let main: Object = Module::import(&context, "main.js")?.finish()?;
        rquickjs::Result::Ok(
            [main.get("run")?, main.get("abort")?]
                .map(|it: Function| Persistent::save(&context, it)),
        )
    })?;
    loop {
        let Some(job) = read_line()? else {
            return Ok(false);
        };
        if job.trim().is_empty() {
            return Ok(true);
        }
        deadline.set(Some(COMPUTING));
        let result =
            context.with(|context| run.clone().restore(&context)?.call::<_, String>((job,)));
        let stopped = result.is_err();
        // Running out of time or memory cannot be caught in a script, so it ends up here.
        let done = result.or_else(|_| {
            let late = deadline.passed_by(Duration::ZERO);
            deadline.set(Some(Duration::from_millis(500)));
            runtime.set_memory_limit(2 * MEMORY);
            context.with(|context| {
                let thrown = context.catch().into_exception();
                let (message, stack) = thrown
                    .map(|it| (it.message(), it.stack()))
                    .unwrap_or_default();
                let message = if late {
                    format!("it computed for more than {} s", COMPUTING.as_secs())
                } else {
                    message.unwrap_or("out of memory".into())
                };
                abort
                    .clone()
                    .restore(&context)?
                    .call((message, stack.unwrap_or_default()))
            })
        })?;
        deadline.set(None);
        write_line(format!("{{\"done\":{done}}}\n"))?;
        if stopped {
            // Nothing more runs in this context. The reset that follows it finds a new one, and is harmless.
            return Ok(true);
        }
    }
}

fn add_natives<'js>(
    context: &Ctx<'js>,
    deadline: Deadline,
    libraries: AssetFolder,
) -> rquickjs::Result<()> {
    let host = move |name: String, arguments: String| -> rquickjs::Result<String> {
        let left = deadline
            .0
            .lock()
            .map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let waits = super::waits(&name);
        if waits {
            deadline.set(None);
        }
        write_line(format!(
            "{{\"call\":{},\"args\":{arguments}}}\n",
            serde_json::Value::from(name)
        ))?;
        let answer = read_line()?.unwrap_or_else(|| std::process::exit(0));
        if waits {
            deadline.set(left);
        }
        Ok(answer)
    };
    let library = move |context: Ctx<'js>, name: String| match libraries(&format!("{name}.js")) {
        Some(file) => evaluate(context, file.into_owned(), name),
        None => Ok(Value::new_undefined(context)),
    };
    let compile = |context: Ctx<'js>, source: String, filename: String| {
        evaluate(context, source.into_bytes(), filename)
    };
    let drain = |context: Ctx<'js>| {
        context
            .drain_jobs()
            .or_else(|failed| Err(context.throw(failed.into_value(&context)?)))
    };
    let random = |count: u16| hex::encode((0..count).map(|_| rand::random()).collect::<Vec<u8>>());
    let globals = context.globals();
    globals.set("__host", Function::new(context.clone(), host)?)?;
    globals.set("__library", Function::new(context.clone(), library)?)?;
    globals.set("__compile", Function::new(context.clone(), compile)?)?;
    globals.set("__drain", Function::new(context.clone(), drain)?)?;
    globals.set("__random", Function::new(context.clone(), random)?)
}

/// Not in strict mode, as Postman's scripts are not.
fn evaluate(context: Ctx<'_>, source: Vec<u8>, filename: String) -> rquickjs::Result<Value<'_>> {
    let mut options = EvalOptions::default();
    (options.strict, options.filename) = (false, Some(filename));
    context.eval_with_options(source, options)
}

fn read_line() -> io::Result<Option<String>> {
    io::stdin().lock().lines().next().transpose()
}

fn write_line(line: String) -> io::Result<()> {
    io::stdout().lock().write_all(line.as_bytes())
}

/// Loads the API's own modules, and nothing that a script tries to import.
struct Modules(AssetFolder);

impl Resolver for Modules {
    fn resolve<'js>(
        &mut self,
        _: &Ctx<'js>,
        base: &str,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<String> {
        let own = name
            .strip_prefix("./")
            .filter(|_| !base.contains('/') && self.0(base).is_some());
        own.or((name == "main.js").then_some(name))
            .map(Into::into)
            .ok_or_else(|| Error::new_resolving(base, name))
    }
}

impl Loader for Modules {
    fn load<'js>(
        &mut self,
        context: &Ctx<'js>,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<Module<'js>> {
        Module::declare(
            context.clone(),
            name,
            self.0(name).ok_or_else(|| Error::new_loading(name))?,
        )
    }
}
