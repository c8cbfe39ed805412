// Writes suites as Postman collections. A suite is a list of cases, and a case is a folder of requests.

const SCHEMA = "https://schema.getpostman.com/json/collection/v2.1.0/collection.json";

/** The path of the request that opens each case, by which the target knows whose requests follow. */
export const OPENING = "/opening/";

export const rows = (pairs) => Object.entries(pairs).map(([key, value]) => ({ key, value }));
export const auth = (type, fields = {}) => ({ type, [type]: rows(fields) });
export const raw = (text, language) => ({ mode: "raw", raw: text, options: language && { raw: { language } } });

export function events({ pre, post }) {
  const scripts = [
    { listen: "prerequest", source: pre },
    { listen: "test", source: post },
  ];
  return scripts
    .filter(({ source }) => source)
    .map(({ listen, source }) => ({ listen, script: { exec: source.split("\n") } }));
}

/** `url` is a path on the target, a whole URL or a URL in parts. */
export function request(name, url, { pre, post, behavior, ...fields } = {}) {
  return {
    name,
    event: events({ pre, post }),
    protocolProfileBehavior: behavior,
    request: {
      method: fields.body ? "POST" : "GET",
      url: typeof url === "string" && url.startsWith("/") ? `{{base}}${url}` : url,
      ...fields,
    },
  };
}

/** A case of several requests or folders. */
export const steps = (name, item, folder) => ({ name, item, ...folder });

/** A case of one request. */
export const single = (name, url, fields) => steps(name, [request(name, url, fields)]);

/** A script that reports the value of the expression on each line, as the name of a test. */
export function probes(lines) {
  const expressions = lines.split("\n").map((line) => line.trim());
  return expressions.filter(Boolean).map(probe).join("\n");
}

function probe(expression) {
  const label = JSON.stringify(`${expression} → `);
  return `
    try {
      pm.test(${label} + JSON.stringify(${expression}));
    } catch (error) {
      pm.test(${label} + "throws");
      console.warn(String(error));
    }`;
}

export function toCollection(name, { cases, collection }) {
  const opening = (title) =>
    request(`Opens ${title}`, OPENING + encodeURIComponent(title), { auth: { type: "noauth" } });
  const item = cases.flatMap((folder) => [opening(folder.name), folder]);
  return { info: { name, schema: SCHEMA }, ...collection, item };
}
