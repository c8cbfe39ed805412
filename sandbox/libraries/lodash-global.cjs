// Postman's global `_` is lodash 3, which is no longer maintained. This is lodash 4 with what it renamed or split.
const _ = require("lodash");

const RENAMED = {
  all: "every",
  any: "some",
  collect: "map",
  compose: "flowRight",
  contains: "includes",
  detect: "find",
  findWhere: "find",
  foldl: "reduce",
  foldr: "reduceRight",
  include: "includes",
  indexBy: "keyBy",
  inject: "reduce",
  padLeft: "padStart",
  padRight: "padEnd",
  pairs: "toPairs",
  pluck: "map",
  select: "filter",
  sortByAll: "sortBy",
  sortByOrder: "orderBy",
  unique: "uniq",
  where: "filter",
};

const added = {};
for (const name of ["max", "min", "sum", "uniq", "omit", "pick"]) {
  const plain = _[name];
  const by = _[`${name}By`];
  const takesKeys = name === "omit" || name === "pick";
  added[name] = (subject, ...rest) =>
    typeof rest[0] === "function" || (!takesKeys && typeof rest[0] === "string")
      ? by(subject, rest[0])
      : plain(subject, ...rest);
}
for (const [old, current] of Object.entries(RENAMED)) added[old] = added[current] ?? _[current];
const { flatten, rest } = _;
added.flatten = (array, deep) => (deep === true ? _.flattenDeep(array) : flatten(array));
added.rest = (subject, start) => (typeof subject === "function" ? rest(subject, start) : _.tail(subject));
added.object = (keys, values) => (values ? _.zipObject(keys, values) : _.fromPairs(keys));

// In `_(value).…`, these give another wrapper, and the others their result.
const CHAINED =
  "collect flatten indexBy object omit pairs pick pluck rest select sortByAll sortByOrder uniq unique where".split(" ");
const [chained, unchained] = [_.pick(added, CHAINED), _.omit(added, CHAINED)];
_.mixin(chained);
_.mixin(unchained, { chain: false });
module.exports = _;
