// Starts the programs and listeners of a test file, and stops them when the file's tests end.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

/** Each program, with the signal that ends it. */
const children = new Map();
const listeners = [];
const scratch = mkdtempSync(join(tmpdir(), "hushpost-peers-"));

function cleanUp() {
  for (const [child, signal] of children) child.kill(signal);
  for (const listener of listeners) listener.close().closeAllConnections();
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
after(cleanUp);
// A failure at a file's top level skips the hooks.
process.on("exit", cleanUp);

export const newDirectory = () => mkdtempSync(join(scratch, "dir-"));

/** The program gets none of the caller's settings, so that no real credential or proxy reaches it. */
function launch(command, args, env, stopSignal = "SIGKILL") {
  const home = newDirectory();
  const child = spawn(command, args, {
    cwd: home,
    env: { PATH: process.env.PATH, HOME: home, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  children.set(child, stopSignal);
  const program = { child, output: "", closed: once(child, "close") };
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => (program.output += text));
  }
  return program;
}

/** Runs a program to its end. */
export async function run(command, args, env) {
  const program = launch(command, args, env);
  const [status] = await program.closed;
  return { status, output: program.output };
}

/** Waits until the output matches `ready`, whose first group becomes `url`. */
export async function start(command, args, { env, ready, stopSignal = "SIGKILL" }) {
  const program = launch(command, args, env, stopSignal);
  const url = await new Promise((resolve, reject) => {
    let match;
    const look = () => {
      match ??= ready.exec(program.output);
      if (match) resolve(match[1]);
    };
    program.child.stdout.on("data", look);
    program.child.stderr.on("data", look);
    program.closed.then(() => reject(new Error(`${command} stopped:\n${program.output}`)), reject);
  });
  const stop = async () => {
    program.child.kill(stopSignal);
    await program.closed;
  };
  return { url, stop, signal: (name) => program.child.kill(name), output: () => program.output };
}

/** Asks until the answer is true. The limit only ends a hang, and is no measure of speed. */
export async function waitFor(what, probe) {
  const deadline = Date.now() + 60_000;
  while (!(await probe())) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await sleep(50);
  }
}

/** For a program that does not report a port that the system chose. */
export async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

/** Serves HTTP on a free loopback port, and gives the origin. `upgrade` takes the requests that ask for one. */
export async function listen(handler, upgrade) {
  const listener = createServer(handler).listen(0, "127.0.0.1");
  if (upgrade) listener.on("upgrade", upgrade);
  listeners.push(listener);
  await once(listener, "listening");
  return `http://127.0.0.1:${listener.address().port}`;
}

/** An API that answers with the request's headers, and remembers them. */
export async function startEcho() {
  const received = [];
  const url = await listen((request, response) => {
    received.push(request.headers);
    response.setHeader("Content-Type", "application/json").end(JSON.stringify(request.headers));
  });
  return { url, received };
}
