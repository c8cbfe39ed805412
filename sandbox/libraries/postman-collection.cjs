const sdk = require("postman-collection");
const { Substitutor } = require("postman-collection/lib/superstring");

// The server makes generated values, as in any request.
const isGenerated = (name) => typeof name === "string" && name.startsWith("$");
const generate = (name) => globalThis.pm.variables.replaceIn(`{{${name}}}`);
Substitutor.DEFAULT_VARS = new Proxy(
  {},
  {
    getOwnPropertyDescriptor: (_target, name) => (isGenerated(name) ? { configurable: true } : undefined),
    get: (target, name) => (isGenerated(name) ? generate(name) : target[name]),
  },
);

// `pm.request` and its parts are not the SDK's own objects, so it gets them as a collection would have them.
const isForeign = (given) => typeof given?.toJSON === "function" && !given.constructor._postman_propertyName;

for (const { prototype } of [sdk.Request, sdk.RequestBody, sdk.Url]) {
  const { update } = prototype;
  prototype.update = function (given) {
    return update.call(this, isForeign(given) ? JSON.parse(JSON.stringify(given)) : given);
  };
}

module.exports = sdk;
