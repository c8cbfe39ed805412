import type { Scripts } from "../api/types";

/** Starting points for each script, by what they do. */
export const examples: Record<keyof Scripts, Record<string, string>> = {
  pre: {
    "Set a value for this send": 'pm.variables.set("sentAt", new Date().toISOString());',
    "Add a header": 'pm.request.headers.add({ key: "X-Trace", value: "{{$uuid}}" });',
    "Send another request":
      'pm.sendRequest(pm.variables.replaceIn("{{baseUrl}}/health"), (error, response) => {\n  console.log(error ?? response.code);\n});',
  },
  post: {
    "Test the status": 'pm.test("answers 200", () => pm.response.to.have.status(200));',
    "Test a JSON value": 'pm.test("has an id", () => {\n  pm.expect(pm.response.json()).to.have.property("id");\n});',
    "Save an output": 'pm.environment.set("id", pm.response.json().id);',
    "Choose the next request of a run": 'pm.execution.setNextRequest("Name of a request");',
  },
};
