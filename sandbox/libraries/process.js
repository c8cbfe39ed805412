// What the Node shims expect of `process`. It stays inside their bundles: scripts have none.
export const process = {
  browser: true,
  env: {},
  version: "",
  cwd: () => "/",
  nextTick: (callback, ...args) => void Promise.resolve().then(() => callback(...args)),
};
