/** Reads the link that `hushpost login` prints. src/cli/login/link.rs writes it. */

export const TERMINAL_LOGIN_PATH = "/login";

const LONGEST_MACHINE_NAME = 64;

export interface TerminalLink {
  /** The SHA-256 of the terminal's token, in hex. */
  hash: string;
  /** What the terminal shows too. */
  code: string;
  tokenName: string;
}

/** Gives nothing for a link that was cut short. */
export function readTerminalLink(fragment: string): TerminalLink | undefined {
  const parts = new URLSearchParams(fragment.replace(/^#/, ""));
  const hash = parts.get("hash") ?? "";
  if (!/^[0-9a-f]{64}$/.test(hash)) return undefined;

  // Anyone can write a link, so it gets no room for a sentence of its own.
  const machine = (parts.get("machine") ?? "").replace(/[^\w.-]/g, "").slice(0, LONGEST_MACHINE_NAME);
  return {
    hash,
    code: `${hash.slice(0, 4)}-${hash.slice(4, 8)}`.toUpperCase(),
    tokenName: machine ? `Terminal on ${machine}` : "Terminal",
  };
}
