/** Reads a run's data file for display. The server has accepted it, and its rows are found as src/formats/data does. */

import { parse } from "csv-parse/browser/esm/sync";
import { parseKeepingNumbers } from "../api/exactJson";

export interface Cell {
  name: string;
  value: string;
}

export type DataRow = Cell[];

/** Of those that a header row uses equally often, the first wins. */
const SEPARATORS = [",", ";", "\t", "|"];

const outsideQuotes = (line: string) => line.replace(/"[^"]*"?/g, "");

function dialectOf(text: string) {
  const [first = "", second = ""] = text.split(/[\r\n]/).filter((line) => /[^\s,;|]/.test(line));
  const header = first.startsWith("sep=") ? second : first;

  const usesOf = (separator: string) => outsideQuotes(first).split(separator).length;
  const separator = SEPARATORS.reduce((best, next) => (usesOf(next) > usesOf(best) ? next : best));
  return { separator, isSpaced: outsideQuotes(header).includes(`${separator} `) };
}

/** Takes away the spaces that pad a value, after which a parser would not see a quote as one. */
function unpadded(text: string, separator: string, isSpaced: boolean) {
  const padding = isSpaced ? " *" : "";
  const value = new RegExp(`${padding}(?:((?:"[^"]*")+) *|([^${separator}\\r\\n]*))`, "g");
  return text.replace(value, "$1$2");
}

function csvRows(text: string): DataRow[] {
  const { separator, isSpaced } = dialectOf(text);
  const records = parse(unpadded(text, separator, isSpaced), {
    delimiter: separator,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    relax_quotes: true,
    raw: true,
  }) as unknown as { record: string[]; raw: string }[];

  const hasText = (cells: string[]) => cells.some((cell) => cell.trim() !== "");
  const headerIndex = records.findIndex(({ record }) => hasText(record) && record[0] !== "sep=");
  const names = records[headerIndex]?.record.map((name) => name.trim()) ?? [];

  // Spreadsheets pad a file with blank rows, but `""` is a value that someone meant.
  const rows = records.slice(headerIndex + 1).filter(({ record, raw }) => hasText(record) || raw.includes('"'));
  return rows.map(({ record }) =>
    record.map((value, column) => ({ name: names[column] ?? "", value })).filter(({ name }) => name !== ""),
  );
}

function jsonRows(text: string): DataRow[] {
  const objects = parseKeepingNumbers(text) as Record<string, unknown>[];
  const textOf = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));
  return objects.map((object) => Object.entries(object).map(([name, value]) => ({ name, value: textOf(value) })));
}

export function readDataRows(text: string) {
  return text.trimStart().startsWith("[") ? jsonRows(text) : csvRows(text);
}
