//! The native functions on which the script API in sandbox/ is built.

use std::io;

use rquickjs::{Ctx, Function, Value, context::EvalOptions};

use super::{deadline::Deadline, pipe, rejections::Rejections};
use crate::{engine::script::protocol::waits, model::AssetFolder};

pub fn install<'js>(
    context: &Ctx<'js>,
    deadline: Deadline,
    rejections: Rejections,
    libraries: AssetFolder,
) -> rquickjs::Result<()> {
    let host = move |name: String, arguments: String| call_server(&deadline, &name, &arguments);
    let library = move |context: Ctx<'js>, name: String| load_library(context, libraries, name);
    let compile = |context: Ctx<'js>, source: String, filename: String| {
        evaluate(context, source.into_bytes(), filename)
    };
    let unhandled = move || rejections.take_messages();

    let globals = context.globals();
    globals.set("__host", Function::new(context.clone(), host)?)?;
    globals.set("__library", Function::new(context.clone(), library)?)?;
    globals.set("__compile", Function::new(context.clone(), compile)?)?;
    globals.set("__drain", Function::new(context.clone(), drain_jobs)?)?;
    globals.set("__random", Function::new(context.clone(), random_hex)?)?;
    globals.set("__unhandled", Function::new(context.clone(), unhandled)?)?;
    Ok(())
}

fn call_server(deadline: &Deadline, name: &str, arguments: &str) -> rquickjs::Result<String> {
    let answer = if waits(name) {
        deadline.paused(|| exchange_lines(name, arguments))?
    } else {
        exchange_lines(name, arguments)?
    };
    Ok(answer)
}

fn exchange_lines(name: &str, arguments: &str) -> io::Result<String> {
    pipe::write_call(name, arguments)?;
    match pipe::read_line()? {
        Some(answer) => Ok(answer),
        // The server has gone, so nobody waits for the rest of the job.
        None => std::process::exit(0),
    }
}

/// Gives `undefined` for a name that is not one of the bundled libraries.
fn load_library(
    context: Ctx<'_>,
    libraries: AssetFolder,
    name: String,
) -> rquickjs::Result<Value<'_>> {
    match libraries(&format!("{name}.js")) {
        Some(source) => evaluate(context, source.into_owned(), name),
        None => Ok(Value::new_undefined(context)),
    }
}

fn evaluate(context: Ctx<'_>, source: Vec<u8>, filename: String) -> rquickjs::Result<Value<'_>> {
    let mut options = EvalOptions::default();
    // Scripts that were written for Postman do not expect strict mode.
    options.strict = false;
    options.filename = Some(filename);
    context.eval_with_options(source, options)
}

/// Runs the pending jobs of promises, and throws what one of them throws.
fn drain_jobs(context: Ctx<'_>) -> rquickjs::Result<()> {
    if let Err(failure) = context.drain_jobs() {
        let thrown = failure.into_value(&context)?;
        return Err(context.throw(thrown));
    }
    Ok(())
}

fn random_hex(byte_count: u16) -> String {
    let bytes: Vec<u8> = (0..byte_count).map(|_| rand::random()).collect();
    hex::encode(bytes)
}
