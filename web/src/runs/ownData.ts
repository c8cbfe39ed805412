/** The data files of the runs that this page has started. They are never stored, on the server or in the browser. */

import { create } from "zustand";
import type { Execution, Run } from "../api/types";
import type { DataRow } from "./dataRows";

/** A file can be large, so only those of the latest runs are held. */
const FILES_KEPT = 5;

interface OwnData {
  runId: string;
  rows: DataRow[];
}

const useFiles = create<{ files: OwnData[] }>(() => ({ files: [] }));

export async function keepOwnData(run: Run, text: string) {
  const { readDataRows } = await import("./dataRows");
  const file = { runId: run.id, rows: readDataRows(text) };
  useFiles.setState(({ files }) => ({ files: [...files, file].slice(-FILES_KEPT) }));
}

export const forgetOwnData = () => useFiles.setState({ files: [] });

/** From 1. With more iterations than rows, the last row is used again. */
const rowNumberOf = ({ iteration }: Execution, rows: number) => Math.min((iteration ?? 0) + 1, rows);

/** Says which row of the data, or which iteration, an execution belongs to. A single pass without data needs neither. */
export function placeInRun(execution: Execution, iterations: number, rows: number) {
  const iteration = (execution.iteration ?? 0) + 1;
  if (rows === 0) return iterations > 1 ? `Iteration ${iteration}` : undefined;

  const row = rowNumberOf(execution, rows);
  return row === iteration ? `Row ${row}` : `Row ${row}, iteration ${iteration}`;
}

/** The row that `execution` was sent with, if this page gave the file. */
export function useOwnRow(execution: Execution) {
  const rows = useFiles(({ files }) => files.find(({ runId }) => runId === execution.runId)?.rows);
  if (!rows) return undefined;

  const number = rowNumberOf(execution, rows.length);
  return { number, cells: rows[number - 1] ?? [] };
}
