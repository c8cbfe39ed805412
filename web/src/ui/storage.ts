import { createJSONStorage } from "zustand/middleware";

/** A browser may have its storage turned off, and then even naming it throws. It may also be full. */
function guarded(open: () => Storage) {
  function attempt<Result>(action: (storage: Storage) => Result) {
    try {
      return action(open());
    } catch {
      return undefined;
    }
  }

  return {
    keys: () => attempt((storage) => Object.keys(storage)) ?? [],
    getItem: (key: string) => attempt((storage) => storage.getItem(key)) ?? null,
    removeItem: (key: string) => attempt((storage) => storage.removeItem(key)),
    /** Whether it was stored. */
    setItem(key: string, text: string) {
      const stored = attempt((storage) => {
        storage.setItem(key, text);
        return true;
      });
      return stored ?? false;
    },
  };
}

/** Shared by all tabs, and kept when the browser closes. It never throws. */
export const browserStorage = guarded(() => localStorage);

/** Of this tab alone, and kept over a reload. It never throws. */
export const tabStorage = guarded(() => sessionStorage);

/** The options of a store that the browser remembers if it can. */
export const rememberedAs = <State>(name: string) => ({
  name,
  storage: createJSONStorage<State>(() => browserStorage),
});
