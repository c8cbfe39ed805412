// What xml2js takes from Node's `timers`.
const defer = (callback) => setImmediate(callback);

export { defer as setImmediate };
