/** A request as a program makes it through a gateway, which adds the secrets. */

import type { Gateway, Header, Portable, PortablePart } from "../api/types";
import { quoteForShell } from "../connector/command";
import { placeholders } from "../names/placeholders";
import { joinQuery, pathBelow, splitUrl } from "../request/urlParts";

export interface GatewayRoute {
  gateway: Pick<Gateway, "allow"> & { baseUrl: string };
  /** A call of the gateway's `url` with nothing of a caller's in it: all that it holds is added by the gateway. */
  bareCall: Portable;
}

/** The gateway looks for its token in these, and passes none of them on. */
const TOKEN_HEADERS = ["authorization", "x-api-key", "api-key"];

const TOKEN: Header = { name: "Authorization", value: "Bearer {{HUSHPOST_TOKEN}}" };

const holdsSecret = ({ value }: Header) => placeholders().test(value);

/** Gives nothing if the request's URL is not below the gateway's. */
export function throughGateway(request: Portable, { gateway, bareCall }: GatewayRoute): Portable | undefined {
  const path = pathBelow(bareCall.url, request.url);
  if (path === undefined) return undefined;

  const addedPairs = splitUrl(bareCall.url).pairs;
  const pairs = splitUrl(request.url).pairs.filter((pair) => !addedPairs.includes(pair));

  function isAddedByGateway(header: Header) {
    if (TOKEN_HEADERS.includes(header.name.toLowerCase())) return true;
    if (!holdsSecret(header)) return false;
    return gateway.allow === "saved" || bareCall.headers.some(({ name }) => name === header.name);
  }

  return {
    ...request,
    url: gateway.baseUrl + path + joinQuery(pairs),
    headers: [TOKEN, ...request.headers.filter((header) => !isAddedByGateway(header))],
    login: null,
    missingSignature: null,
    clientCertificate: false,
  };
}

/** Within a `--form`, cURL reads `;`, `,`, `@` and `<` in a text that is not in double quotes. */
const quoteForForm = (text: string) => `"${text.replace(/["\\]/g, "\\$&")}"`;

function formOption({ name, value, isFile, contentType }: PortablePart) {
  const type = contentType ? `;type=${contentType.split(";")[0]}` : "";
  // cURL ends the name at its first "=".
  const field = `${name.replaceAll("=", "%3D")}=${isFile ? "@" : ""}${quoteForForm(value)}${type}`;
  return `--form ${quoteForShell(field)}`;
}

function bodyOptions({ body }: Portable) {
  switch (body.type) {
    case "none":
      return [];
    case "text":
      return [`--data-raw ${quoteForShell(body.value)}`];
    case "file":
      return [`--data-binary ${quoteForShell(`@./${body.value}`)}`];
    case "parts":
      return body.value.map(formOption);
  }
}

/** The server writes the cURL of a request that goes to its own URL. One through a gateway needs much less. */
export function gatewayCurlOf(request: Portable) {
  const method = request.method === "HEAD" ? "--head" : `-X ${quoteForShell(request.method)}`;
  const headers = request.headers.map(({ name, value }) => (value ? `${name}: ${value}` : `${name};`));
  return [
    `curl --globoff ${method} ${quoteForShell(request.url)}`,
    ...headers.map((header) => `-H ${quoteForShell(header)}`),
    ...bodyOptions(request),
  ].join(" \\\n  ");
}
