/**
 * Files on their way to the server. A body may be edited, rearranged or left while one travels, so its place is not
 * remembered. The body or part carries a file name that no other has, and is found by that when the file arrives.
 */

import { useEffect } from "react";
import { create } from "zustand";
import type { Body, Part } from "../api/types";
import { upload } from "../api/uploads";
import type { RequestDraft } from "../request/edited";
import { toastFailure } from "../ui/toasts";

/** The fields by which a body or a part names its file. */
export type FileChoice = Pick<Part, "fileId" | "fileName">;

interface Transfer {
  requestId: string;
  /** The `fileName` of whatever waits for this file. */
  marker: string;
  /** Once the transfer has ended: the stored file, or after a failure what was there before. */
  result?: FileChoice;
}

const useTransfers = create<Transfer[]>(() => []);

function replace(old: Transfer, ...next: Transfer[]) {
  useTransfers.setState((all) => [...all.filter((each) => each !== old), ...next], true);
}

export function filesIn(body: Body): FileChoice[] {
  if (body.type === "multipart") return body.fields;
  return body.type === "file" ? [body] : [];
}

const waitsFor = (choice: FileChoice, { marker }: Transfer) => !choice.fileId && choice.fileName === marker;

function freeMarker(fileName: string, body: Body) {
  const taken = [
    ...filesIn(body).map((choice) => choice.fileName),
    ...useTransfers.getState().map((transfer) => transfer.marker),
  ];

  let marker = fileName;
  for (let copy = 2; taken.includes(marker); copy++) marker = `${fileName} (${copy})`;
  return marker;
}

export interface Destination {
  projectId: string;
  requestId: string;
  body: Body;
  /** What the body or the part holds now. */
  current: FileChoice;
}

/** Starts the upload, and gives what the body or the part is to hold meanwhile. The server sends no such body. */
export function startTransfer(file: File, { projectId, requestId, body, current }: Destination): FileChoice {
  const transfer = { requestId, marker: freeMarker(file.name, body) };
  useTransfers.setState((all) => [...all, transfer], true);

  upload(projectId, file).then(
    (stored) => replace(transfer, { ...transfer, result: { fileId: stored.id, fileName: undefined } }),
    (error: Error) => {
      toastFailure(`“${file.name}” was not uploaded. ${error.message}`);
      replace(transfer, { ...transfer, result: { fileId: current.fileId, fileName: current.fileName } });
    },
  );
  return { fileId: undefined, fileName: transfer.marker };
}

export function useIsTravelling(choice: FileChoice) {
  return useTransfers((all) => all.some((transfer) => waitsFor(choice, transfer)));
}

function withResult(body: Body, transfer: Transfer): Body {
  const { fileId, fileName } = transfer.result ?? {};
  if (body.type === "file") return { ...body, fileId: fileId ?? null, fileName: fileName ?? null };
  if (body.type !== "multipart") return body;

  const fields = body.fields.map((part) => (waitsFor(part, transfer) ? { ...part, fileId, fileName } : part));
  return { ...body, fields };
}

/** Puts each file that has arrived into the request's edits, as soon as they hold what waits for it. */
export function useArrivingFiles(draft: RequestDraft) {
  const { id, body } = draft.value;
  const arrived = useTransfers((all) =>
    all.find((transfer) => {
      const isAwaited = transfer.requestId === id && filesIn(body).some((choice) => waitsFor(choice, transfer));
      return isAwaited && transfer.result !== undefined;
    }),
  );

  useEffect(() => {
    if (!arrived) return;
    replace(arrived);
    draft.change({ body: withResult(body, arrived) });
  }, [arrived, body, draft]);
}
