/**
 * A browser has six HTTP/1.1 connections to a host for all its tabs, and a seventh call waits for ever. Each send holds
 * one while it is followed, and so does each window that is shown. The rest must stay free for the page's other calls.
 */

export const MOST_UNDER_WAY = 3;

const LOCK_NAME = "hushpost.send";

/** Tabs count each other's sends by a shared lock. Browsers offer locks only over HTTPS and on loopback. */
const locks = navigator.locks as LockManager | undefined;
let heldInThisTab = 0;

export async function isConnectionFree() {
  const held = (await locks?.query())?.held ?? [];
  const heldInAllTabs = held.filter(({ name }) => name === LOCK_NAME).length;
  return Math.max(heldInThisTab, heldInAllTabs) < MOST_UNDER_WAY;
}

export async function holdingConnection<Result>(run: () => Promise<Result>): Promise<Result> {
  heldInThisTab += 1;
  try {
    return await (locks ? locks.request(LOCK_NAME, { mode: "shared" }, run) : run());
  } finally {
    heldInThisTab -= 1;
  }
}
