import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

export interface TestFile {
  name: string;
  mimeType: string;
  buffer: Buffer;
}

export const file = (name: string, text: string, mimeType = "text/plain"): TestFile => ({
  name,
  mimeType,
  buffer: Buffer.from(text),
});

/** A Postman collection that earns each kind of warning. Its one request that can be sent is "List pets". */
export function petsCollection(baseUrl: string, apiToken = "fake-imported-token") {
  const collection = {
    info: { name: "Pets", schema: "https://schema.getpostman.com/json/collection/v2.1.0/collection.json" },
    auth: { type: "bearer", bearer: [{ key: "token", value: "{{apiToken}}" }] },
    variable: [
      { key: "base url", value: baseUrl },
      { key: "apiToken", value: apiToken },
    ],
    item: [
      { name: "List pets", request: { method: "GET", url: "{{base url}}/pets" } },
      { name: "<b>Old</b> login", request: { method: "GET", url: "{{base url}}/login", auth: { type: "ntlm" } } },
    ],
  };
  return file("pets.postman_collection.json", JSON.stringify(collection, null, 2), "application/json");
}

export function postmanEnvironment(name: string, values: Record<string, string>) {
  const rows = Object.entries(values).map(([key, value]) => ({ key, value, enabled: true }));
  const environment = { name, values: rows, _postman_variable_scope: "environment" };
  return file(`${name}.postman_environment.json`, JSON.stringify(environment), "application/json");
}

/** An OpenAPI document "Pets" with one GET for each operation id, at the path that is given for it. */
export function petsSpec(serverUrl: string, operations: Record<string, string>) {
  const paths = Object.entries(operations).map(([operationId, path]) => [path, { get: { operationId } }]);
  return {
    openapi: "3.0.3",
    info: { title: "Pets", version: "1" },
    servers: [{ url: serverUrl }],
    paths: Object.fromEntries(paths),
  };
}

/** Writes each text at its path under `folder`. */
export async function writeFolder(folder: string, texts: Record<string, string>) {
  for (const [path, text] of Object.entries(texts)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
  return folder;
}
