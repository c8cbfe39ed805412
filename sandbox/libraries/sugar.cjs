// SugarJS adds its methods to the built-in types. Those that it would replace stay the language's own, so that no script
// behaves differently for what an earlier one has called.
const owners = [Array, Date, Function, Number, Object, RegExp, String].flatMap((type) => [type, type.prototype]);
const before = owners.map((owner) => Object.getOwnPropertyDescriptors(owner));

require("sugar");

owners.forEach((owner, index) => Object.defineProperties(owner, before[index]));
