const uuid = require("uuid");

// Postman's module can also be called, and then gives a version 4 id.
module.exports = Object.assign(() => uuid.v4(), uuid);
