// The globals that Postman takes from the web platform.
exports.URL = require("core-js-pure/stable/url");
exports.URLSearchParams = require("core-js-pure/stable/url-search-params");
exports.structuredClone = require("core-js-pure/stable/structured-clone");
