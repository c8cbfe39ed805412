/** The lines that point curl or an SDK at a gateway. */

import { quoteForShell } from "../connector/command";

export const clients = {
  curl: "curl",
  openAiPython: "OpenAI, Python",
  openAiNode: "OpenAI, Node",
  anthropicPython: "Anthropic, Python",
  anthropicNode: "Anthropic, Node",
};

export type Client = keyof typeof clients;

/** A JSON string is a string in Python and in JavaScript too. */
const quote = (text: string) => JSON.stringify(text);

function inPython(library: string, className: string, baseUrl: string) {
  return [
    "import os",
    `from ${library} import ${className}`,
    "",
    `client = ${className}(`,
    `    base_url=${quote(baseUrl)},`,
    `    api_key=os.environ["HUSHPOST_TOKEN"],`,
    ")",
  ].join("\n");
}

function inNode(library: string, className: string, baseUrl: string) {
  return [
    `import ${className} from ${quote(library)};`,
    "",
    `const client = new ${className}({`,
    `  baseURL: ${quote(baseUrl)},`,
    "  apiKey: process.env.HUSHPOST_TOKEN,",
    "});",
  ].join("\n");
}

/** OpenAI's SDKs expect `/v1` in their base URL, and Anthropic's add it to each path. */
export function snippetFor(client: Client, baseUrl: string, target: { endsInV1: boolean }) {
  const openAiUrl = target.endsInV1 ? baseUrl : `${baseUrl}/v1`;
  switch (client) {
    case "curl":
      return `curl ${quoteForShell(`${baseUrl}/PATH`)} \\\n  -H "Authorization: Bearer $HUSHPOST_TOKEN"`;
    case "openAiPython":
      return inPython("openai", "OpenAI", openAiUrl);
    case "openAiNode":
      return inNode("openai", "OpenAI", openAiUrl);
    case "anthropicPython":
      return inPython("anthropic", "Anthropic", baseUrl);
    case "anthropicNode":
      return inNode("@anthropic-ai/sdk", "Anthropic", baseUrl);
  }
}
