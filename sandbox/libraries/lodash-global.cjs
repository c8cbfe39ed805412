// Postman's global `_` is lodash 3. What only lodash 4 has is added to it.
const three = require("lodash3");
const four = require("lodash");

for (const name of four.difference(four.functions(four), four.functions(three))) {
  three[name] = four[name];
  three.prototype[name] = function (...args) {
    const result = (this.__chain__ ? four.chain : four)(this.value())[name](...args);
    if (!(result instanceof four)) return result;
    return (this.__chain__ ? three.chain : three)(result.value());
  };
}

module.exports = three;
