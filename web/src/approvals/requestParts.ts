/** Cuts a request into parts that are shown apart, so that a long one cannot push another out of sight. */

import type { Approval } from "../api/types";

export interface Line {
  text: string;
  /** The caller gave this value. */
  isChosen: boolean;
}

export interface Part {
  title: string;
  lines: Line[];
}

const ADDRESS = /^(?<origin>[^/?]*(?:\/\/[^/?]*)?)(?<path>[^?]*)(?:\?(?<query>.*))?$/s;

function nameOfPair(pair: string) {
  const [name = ""] = new URLSearchParams(pair).keys();
  return name;
}

export function partsOf({ request, inputs, gatewayId }: Approval): Part[] {
  const { origin = "", path = "", query = "" } = ADDRESS.exec(request.url)?.groups ?? {};
  const chosen = inputs.map((input) => input.toLowerCase());
  const isChosen = (input: string) => chosen.includes(input.toLowerCase());
  const isAnyChosen = (place: string) => chosen.some((input) => input.startsWith(`${place}.`));

  const isThroughGateway = Boolean(gatewayId);
  const isPathChosen = isThroughGateway || isAnyChosen("path");
  const isBodyChosen = isThroughGateway || isChosen("body") || isAnyChosen("form");

  const pairs = query.split("&").map((pair) => ({
    text: pair,
    isChosen: isThroughGateway || isChosen(`query.${nameOfPair(pair)}`),
  }));
  const headers = request.headers.map(({ name, value }) => ({
    text: `${name}: ${value}`,
    isChosen: isChosen(`headers.${name}`),
  }));
  const messages = (request.messages ?? []).map((text) => ({ text, isChosen: false }));

  const parts: Part[] = [
    { title: "Method and host", lines: [{ text: `${request.method} ${origin}`, isChosen: false }] },
    { title: "Path", lines: [{ text: path, isChosen: isPathChosen }] },
    { title: "Query", lines: pairs },
    { title: "Headers", lines: headers },
    { title: "Body", lines: [{ text: request.body ?? "", isChosen: isBodyChosen }] },
    { title: "Messages", lines: messages },
  ];
  return parts.filter(({ lines }) => lines.some(({ text }) => text !== ""));
}

/** How many characters are left out if each line is cut at `limit`. */
export function countHidden(parts: Part[], limit: number) {
  const lines = parts.flatMap((part) => part.lines);
  return lines.reduce((sum, { text }) => sum + Math.max(0, text.length - limit), 0);
}
