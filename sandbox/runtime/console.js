import { current } from "./state.js";
import { show } from "./text.js";
import { watched } from "./unsupported.js";

const MAX_LINES = 1000;

/**
 * @param {string} level
 * @returns {(...values: unknown[]) => void}
 */
function writer(level) {
  return (...values) => {
    const lines = current.outcome.console;
    if (lines.length < MAX_LINES) lines.push({ level, text: values.map(show).join(" ") });
    else lines[MAX_LINES - 1] = { level: "warn", text: "The console is full: later lines were dropped." };
  };
}

export const warn = writer("warn");

export const console = watched("console", {
  log: writer("log"),
  info: writer("info"),
  debug: writer("debug"),
  warn,
  error: writer("error"),
  dir: writer("log"),
  table: writer("log"),
  clear() {
    current.outcome.console.length = 0;
  },
});
