// A run over the rows of a JSON file.

import { probes, raw, single } from "../build.js";

export const environment = { sku: "environment", colour: "red" };

export const data = {
  name: "rows.json",
  text: JSON.stringify([
    { sku: "A 1", count: 2, active: true, tags: ["a", "b"], note: 'a "b"' },
    { count: 0.5, active: false, tags: [], note: "{{colour}}" },
  ]),
};

export const cases = [
  single("Cells in a request", "/{{sku}}?count={{count}}&tags={{tags}}", {
    body: raw('{"count": {{count}}, "active": {{active}}, "note": "{{note}}"}', "json"),
  }),
  // A server masks cells in its report, so the script sends what it sees.
  single("Cells in a script", "/a", {
    body: raw("replaced"),
    pre: `
      const seen = [pm.iterationData.toObject(), pm.variables.get("sku"), pm.iterationData.has("sku"), data.count];
      pm.request.body.raw = btoa(JSON.stringify(seen));`,
    post: probes(`[iteration, pm.info.iteration, pm.info.iterationCount]`),
  }),
  single("A local value over a cell", "/{{count}}", { pre: `pm.variables.set("count", "local " + iteration);` }),
];
