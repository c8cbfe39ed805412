// Turns a run into named facts, such as "Basic: request 1: header authorization", so that two runs can be compared.

import { OPENING } from "./build.js";

/** What a client says of itself and its connection. */
const OWN_HEADERS =
  /^(user-agent: (PostmanRuntime|hushpost)\/|postman-token:|cache-control: no-cache|connection: keep-alive)/i;

export class Facts {
  /** Each fact's name, with the values that it had. A case runs once in each iteration. */
  values = new Map();

  add(name, value) {
    this.values.set(name, [...(this.values.get(name) ?? []), value]);
  }

  addRequests(received) {
    let title;
    let count;
    for (const request of received) {
      if (request.target.startsWith(OPENING)) {
        title = decodeURIComponent(request.target.slice(OPENING.length));
        count = 0;
      } else {
        this.#addRequest(`${title}: request ${++count}`, request);
      }
    }
  }

  #addRequest(name, { method, target, rawHeaders, body }) {
    const boundary = /boundary=([^\n]+)/.exec(rawHeaders.join("\n"))?.[1];
    const steady = (text) => (boundary ? text.replaceAll(boundary, "BOUNDARY") : text);

    this.add(`${name}: line`, `${method} ${target}`);
    this.add(`${name}: body`, steady(body.toString("latin1")));
    for (let index = 0; index < rawHeaders.length; index += 2) {
      const header = rawHeaders[index].toLowerCase();
      const value = rawHeaders[index + 1];
      const dependsOnBoundary = boundary && header === "content-length";
      if (!OWN_HEADERS.test(`${header}: ${value}`) && !dependsOnBoundary) {
        this.add(`${name}: header ${header}`, steady(value));
      }
    }
  }

  /** A probe has its value in its name. */
  addTest(title, name, result) {
    const [expression, value] = name.split(/ → (.*)/s);
    this.add(`${title}: ${expression}`, value ?? result);
  }

  /** The request or one of its scripts failed, apart from any test. */
  addError(title) {
    this.values.set(`${title}: error`, ["yes"]);
  }
}

/** The facts that are not the same in both runs. */
export function differences(first, second) {
  const names = new Set([...first.values.keys(), ...second.values.keys()]);
  return [...names]
    .map((name) => ({ name, expected: first.values.get(name), actual: second.values.get(name) }))
    .filter((fact) => JSON.stringify(fact.expected) !== JSON.stringify(fact.actual));
}
