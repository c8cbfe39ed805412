// Bundles each library that scripts may require into one script whose completion value is the module's exports.

import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { lighterDates, lighterSdk } from "./build-plugins.js";
import { LOCALES } from "./libraries/locales.js";

const root = fileURLToPath(new URL(".", import.meta.url));
const { values } = parseArgs({ options: { outDir: { type: "string", default: "dist" } } });

/** Bundle name to entry point. runtime/libraries.js maps the names that scripts use to these. */
const LIBRARIES = {
  ajv: "ajv",
  assert: "assert",
  buffer: "buffer",
  chai: "./node_modules/chai/index.js",
  cheerio: "cheerio",
  collator: "./libraries/collator.js",
  "crypto-js": "./libraries/crypto-js.cjs",
  "csv-parse": "csv-parse/lib/sync",
  events: "events",
  intl: "./libraries/intl.js",
  "intl-dates": "./libraries/intl-dates.js",
  "intl-numbers": "./libraries/intl-numbers.js",
  "intl-zones": "@formatjs/intl-datetimeformat/add-all-tz.js",
  lodash: "lodash",
  "lodash-global": "./libraries/lodash-global.cjs",
  moment: "moment",
  path: "path-browserify",
  "postman-collection": "./libraries/postman-collection.cjs",
  punycode: "punycode/punycode.js",
  querystring: "querystring-es3",
  stream: "stream",
  string_decoder: "string_decoder",
  sugar: "./libraries/sugar.cjs",
  "text-encoding": "@kayahr/text-encoding/no-encodings",
  tv4: "tv4",
  url: "url",
  util: "util",
  uuid: "./libraries/uuid.cjs",
  web: "./libraries/web.cjs",
  xml2js: "xml2js",
};

for (const locale of LOCALES) {
  const dataOf = (name, tag) => `@formatjs/intl-${name}/locale-data/${tag}.js`;
  LIBRARIES[`intl-numbers-${locale}`] = [dataOf("pluralrules", locale.slice(0, 2)), dataOf("numberformat", locale)];
  LIBRARIES[`intl-dates-${locale}`] = dataOf("datetimeformat", locale);
}

/** Names that a bundle gets in place of the script's globals. */
function localsOf(name) {
  if (name.startsWith("intl-")) return 'const { formatjs: Intl } = library("intl");';
  return name === "postman-collection" ? 'const { Buffer } = library("buffer");' : "";
}

/** xml2js never uses the stream interface of its parser, and loads faster without it. */
const WITHOUT_STREAMS = ["xml2js"];

/** lodash and core-js look for these as they load. In a script they are getters that would load a library in turn. */
const HIDDEN = ["_", "Buffer", "URL", "URLSearchParams", "structuredClone", "TextEncoder", "TextDecoder", "Intl"];
const GLOBAL = `Object.create(globalThis, { ${HIDDEN.map((name) => `${name}: {}`).join(", ")} })`;

const requireLine = (entry) => `module.exports = require(${JSON.stringify(entry)});`;

await Promise.all(
  Object.entries(LIBRARIES).map(([name, entry]) =>
    build({
      absWorkingDir: root,
      stdin: { contents: [entry].flat().map(requireLine).join("\n"), resolveDir: root },
      outfile: resolve(values.outDir, `${name}.js`),
      bundle: true,
      minify: true,
      format: "cjs",
      platform: "browser",
      target: "es2022",
      legalComments: "inline",
      plugins: [lighterSdk, lighterDates],
      alias: {
        path: "path-browserify",
        stream: WITHOUT_STREAMS.includes(name) ? "./libraries/empty.cjs" : "stream-browserify",
        timers: "./libraries/timers.js",
      },
      inject: ["./libraries/process.js"],
      define: name === "web" ? { globalThis: "global" } : { "globalThis.Intl": "Intl" },
      banner: { js: `(function (module, global, library) { ${localsOf(name)}` },
      footer: { js: `return module.exports; })({ exports: {} }, ${GLOBAL}, globalThis[Symbol.for("library")])` },
      logLevel: "error",
    }),
  ),
);
