// Bundles each library that scripts may require into one script whose completion value is the module's exports.

import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";

const root = fileURLToPath(new URL(".", import.meta.url));
const { values } = parseArgs({ options: { outDir: { type: "string", default: "dist" } } });

/** Bundle name to entry point. runtime/libraries.js maps the names that scripts use to these. */
const LIBRARIES = {
  ajv: "ajv",
  assert: "assert",
  buffer: "buffer",
  chai: "./node_modules/chai/index.js",
  cheerio: "cheerio",
  "crypto-js": "crypto-js",
  "csv-parse": "csv-parse/lib/sync",
  events: "events",
  lodash: "lodash",
  "lodash-global": "./libraries/lodash-global.cjs",
  moment: "moment",
  path: "path-browserify",
  punycode: "punycode/punycode.js",
  querystring: "querystring-es3",
  stream: "stream",
  string_decoder: "string_decoder",
  "text-encoding": "@kayahr/text-encoding/no-encodings",
  tv4: "tv4",
  url: "url",
  util: "util",
  uuid: "./libraries/uuid.cjs",
  web: "./libraries/web.cjs",
  xml2js: "xml2js",
};

/** xml2js never uses the stream interface of its parser, and loads faster without it. */
const WITHOUT_STREAMS = ["xml2js"];

/** lodash and core-js look for these as they load. In a script they are getters that would load a library in turn. */
const HIDDEN = ["_", "Buffer", "URL", "URLSearchParams", "structuredClone", "TextEncoder", "TextDecoder"];
const GLOBAL = `Object.create(globalThis, { ${HIDDEN.map((name) => `${name}: {}`).join(", ")} })`;

await Promise.all(
  Object.entries(LIBRARIES).map(([name, entry]) =>
    build({
      absWorkingDir: root,
      stdin: { contents: `module.exports = require(${JSON.stringify(entry)});`, resolveDir: root },
      outfile: resolve(values.outDir, `${name}.js`),
      bundle: true,
      minify: true,
      format: "cjs",
      platform: "browser",
      target: "es2022",
      legalComments: "inline",
      alias: {
        stream: WITHOUT_STREAMS.includes(name) ? "./libraries/empty.cjs" : "stream-browserify",
        timers: "./libraries/timers.js",
      },
      inject: ["./libraries/process.js"],
      define: name === "web" ? { globalThis: "global" } : {},
      banner: { js: "(function (module, global) {" },
      footer: { js: `return module.exports; })({ exports: {} }, ${GLOBAL})` },
      logLevel: "error",
    }),
  ),
);
