const number = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const dateTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
const date = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const list = new Intl.ListFormat("en-GB");
const alternatives = new Intl.ListFormat("en-GB", { type: "disjunction" });

export function formatSize(bytes: number) {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${number.format(bytes / 1024)} KiB` : `${number.format(bytes / 1024 ** 2)} MiB`;
}

export function formatDuration(ms: number) {
  return ms < 1000 ? `${number.format(ms < 10 ? ms : Math.round(ms))} ms` : `${number.format(ms / 1000)} s`;
}

export const formatTime = (time: string) => dateTime.format(new Date(time));
export const formatDate = (time: string) => date.format(new Date(time));
export const formatList = (items: string[]) => list.format(items);
export const formatAlternatives = (items: string[]) => alternatives.format(items);
export const formatCount = (amount: number) => number.format(amount);
export const count = (amount: number, noun: string, plural = `${noun}s`) =>
  `${number.format(amount)} ${amount === 1 ? noun : plural}`;

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** A longer text ends in an ellipsis after that many characters. */
export const cutAt = (text: string, longest: number) => (text.length > longest ? `${text.slice(0, longest)}…` : text);
