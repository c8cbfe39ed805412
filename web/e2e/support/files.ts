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
