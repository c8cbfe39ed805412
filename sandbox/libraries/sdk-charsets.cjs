// Stands in for iconv-lite and its tables. A response that a script builds with the SDK can be in Buffer's charsets.
const { Buffer } = require("buffer");

const NAMES = { "iso-8859-1": "latin1" };
const nameOf = (charset) => NAMES[String(charset).toLowerCase()] ?? charset;

exports.encodingExists = (charset) => Buffer.isEncoding(nameOf(charset));
exports.decode = (bytes, charset) => Buffer.from(bytes).toString(nameOf(charset));
