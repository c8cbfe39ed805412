// Wide collections under newman and under hushpost, as a file and after an import. The requests on the wire and the
// results of the tests must be the same, but for the differences that postman/differences.js lists.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { DIFFERENCES } from "./postman/differences.js";
import { differences } from "./postman/facts.js";
import { afterImport, asFile, underNewman, writeSuite } from "./postman/runners.js";
import { startTarget } from "./postman/target.js";
import { startHushpost } from "./support/hushpost.js";

const SUITES = readdirSync(join(import.meta.dirname, "postman/suites")).map((file) => basename(file, ".js"));

const target = await startTarget();
const server = await startHushpost({ env: { RUST_LOG: "warn" } });
const met = new Set();

/** What hushpost said of the case that a fact belongs to, and of the whole collection. */
function saidOf(fact, { said, saidOfAll }) {
  const ofCase = [...said].filter(([title]) => fact.name.startsWith(`${title}: `));
  return [...ofCase.map(([, text]) => text), saidOfAll].join("\n");
}

function assertOnlyListed(found, listed, hushpost) {
  const unexpected = [];
  for (const fact of found) {
    const known = listed.find(({ facts }) => facts.some((pattern) => pattern.test(fact.name)));
    met.add(known);
    if (!known) unexpected.push(fact);
    else if (known.says) assert.match(saidOf(fact, hushpost), known.says, `${fact.name} differs in silence`);
  }
  assert.deepEqual(unexpected, []);
}

for (const name of SUITES) {
  const suite = await import(`./postman/suites/${name}.js`);

  test(name, async (context) => {
    const files = writeSuite(name, suite, target);
    const newman = await underNewman(files, target);
    const file = await asFile(files, target);
    const imported = await afterImport(files, target, server);

    await context.test("newman reaches every case", () => {
      const names = [...newman.values.keys()];
      for (const { name } of suite.cases)
        assert.ok(
          names.some((fact) => fact.startsWith(`${name}: `)),
          name,
        );
    });
    await context.test("the file runs as under newman", () => {
      const listed = DIFFERENCES.filter(({ onlyImported }) => !onlyImported);
      assertOnlyListed(differences(newman, file.facts), listed, file);
    });
    await context.test("the import runs as the file", () => {
      const listed = DIFFERENCES.filter(({ onlyImported }) => onlyImported);
      assertOnlyListed(differences(file.facts, imported.facts), listed, imported);
    });
  });
}

test("each listed difference is still there", () => {
  const gone = DIFFERENCES.filter((difference) => !met.has(difference));
  assert.deepEqual(gone, []);
});

test("each listed difference has its row in the manual", () => {
  const manual = readFileSync(join(import.meta.dirname, "../../docs/postman.md"), "utf8");
  for (const { row } of DIFFERENCES) assert.ok(manual.includes(`\n| ${row} |`), row);
});
