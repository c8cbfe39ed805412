import assert from "node:assert/strict";
import { test } from "node:test";
import { Sandbox } from "./worker.js";

const sandbox = new Sandbox({}, { body: () => '{"large":true}' });

for (const [assertion, message, response] of [
  ["pm.response.to.have.status(200).and.be.json", null],
  ["pm.response.to.have.status('OK')", null],
  ["pm.response.to.have.status(201)", "expected response to have status code 201 but got 200"],
  ["pm.response.to.not.have.status(200)", "expected response to not have status code 200"],
  ["pm.response.to.be.ok; pm.response.to.be.success; pm.response.to.not.be.error", null],
  ["pm.response.to.be.notFound", null, { status: 404, reason: "Not Found" }],
  ["pm.response.to.be.clientError", "expected response code to be 4XX but found 200"],
  ["pm.response.to.have.header('content-type', 'application/json')", null],
  ["pm.response.to.have.header('ETag')", "expected response to have header with key 'ETag'"],
  ["pm.response.to.have.body({ next: null, id: 7, tags: ['a', 'b'] }); pm.response.to.have.body(/id/)", null],
  ["pm.response.to.have.body('x')", "expected response body to equal 'x' but got 'y'", { body: "y" }],
  ["pm.response.to.be.json", "expected response body to be a valid json", { body: "<p>" }],
  ["pm.response.json()", "The response body is not valid JSON.", { body: "fake-secret" }],
  ["JSON.parse(responseBody)", "The text is not valid JSON.", { body: "fake-secret" }],
  ["pm.response.to.have.jsonBody('a', 1)", null, { body: '\ufeff{"a":1}' }],
  ["pm.response.to.have.jsonBody('tags[1]', 'b').and.jsonBody('next')", null],
  ["pm.response.to.have.jsonBody('id', 8)", 'expected response body json at "id" to contain 8 but got 7'],
  ["pm.response.to.have.jsonBody('large', true)", null, { body: null }],
  ["pm.response.to.have.jsonSchema({ required: ['id'] })", null],
  [
    "pm.expect({ a: 1 }).to.be.jsonSchema({ properties: { a: { type: 'boolean' } } })",
    "expected data to satisfy schema but found following errors: \ndata.a should be boolean",
  ],
  ["pm.response.to.have.responseTime.below(10)", "expected 12 to be below 10"],
  ["pm.response.to.be.an('object'); pm.response.to.have.property('code', 200)", null],
  ["pm.response.to.not.be.a.postmanRequest; pm.request.to.have.header('host')", null],
  ["pm.expect(pm.response).to.have.status(200).and.be.ok; pm.expect(0).to.not.be.ok", null],
  ["pm.expect(pm.response.json()).to.have.property('tags').that.includes('a').and.has.length.above(1)", null],
  ["pm.expect(1).to.be.tru", "Invalid Chai property: tru"],
  ["pm.expect(1).to.equal.true", 'Invalid Chai property: equal.true. See docs for proper usage of "equal".'],
  ["pm.response.to.be.fine", "Invalid Chai property: fine"],
  ["pm.expect({ a: 'x'.repeat(300) }).to.eql([])", `expected { a: '${"x".repeat(300)}' } to deeply equal []`],
  ["pm.expect(`fake'secret`).to.equal('')", "expected 'fake'secret' to equal ''"],
]) {
  test(assertion, async () => assert.equal(await sandbox.failure(assertion, response), message));
}

test("the legacy globals describe the response", async () => {
  const names =
    "[responseCode.code, responseBody.has('tags'), responseHeaders, postman.getResponseHeader('content-type')]";
  assert.deepEqual(await sandbox.value(names), [200, true, { "Content-Type": "application/json" }, "application/json"]);
});

test("a common test makes no host call", async () => {
  sandbox.calls.length = 0;
  assert.equal(await sandbox.failure("pm.expect(pm.response.json().id).to.equal(7)"), null);
  assert.deepEqual(sandbox.calls, []);
});
