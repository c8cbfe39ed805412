const CryptoJS = require("crypto-js");

// Postman has version 3, and version 4.2 changed these defaults. With them, a key would come out differently.
CryptoJS.algo.PBKDF2.cfg.mixIn({ hasher: CryptoJS.algo.SHA1, iterations: 1 });

module.exports = CryptoJS;
