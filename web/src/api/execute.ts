/** A send, followed as the server's events. */

import { createParser, type EventSourceMessage } from "eventsource-parser";
import { noticeRefusal } from "./cache";
import { api, unwrap } from "./client";
import { mayHoldLongInteger, parseExactly } from "./exactJson";
import { routeOfCall } from "./scratch";
import type { Execution, Message, ResponseHead, SendOptions, Warning } from "./types";

export interface ExecutionListener {
  started: (executionId: string) => void;
  head: (head: ResponseHead) => void;
  message: (message: Message) => void;
  /** A message for the open WebSocket was refused. */
  unsent: (refusal: Warning) => void;
}

/** The server sends a comment after 15 seconds of silence. */
const LONGEST_SILENCE_MS = 30_000;

async function openEvents(requestId: string, body: SendOptions, signal: AbortSignal) {
  const headers = { Accept: "text/event-stream" };
  const { collection, options } = routeOfCall(requestId, body);
  try {
    return await unwrap(
      api.POST(`/api/v1/${collection}/{id}/execute`, { ...options, headers, signal, parseAs: "stream" }),
    );
  } catch (error) {
    noticeRefusal(error);
    throw error;
  }
}

/** The next piece of the stream. There is none once it has ended, broken or fallen silent. */
async function readNext(reader: ReadableStreamDefaultReader<Uint8Array>) {
  const watchdog = setTimeout(() => void reader.cancel(), LONGEST_SILENCE_MS);
  try {
    return (await reader.read()).value;
  } catch {
    return undefined;
  } finally {
    clearTimeout(watchdog);
  }
}

/** A test's result may hold a number that must keep its digits. */
function parseExecution(json: string) {
  return (mayHoldLongInteger(json) ? parseExactly(json) : JSON.parse(json)) as Execution;
}

/** Gives the stored execution, or nothing if the events ended before it. It throws if the send was refused. */
export async function execute(requestId: string, body: SendOptions, listener: ExecutionListener, signal: AbortSignal) {
  let execution: Execution | undefined;

  function onEvent({ event, data }: EventSourceMessage) {
    switch (event) {
      case "started":
        return listener.started((JSON.parse(data) as { id: string }).id);
      case "head":
        return listener.head(JSON.parse(data) as ResponseHead);
      case "message":
        return listener.message(JSON.parse(data) as Message);
      case "unsent":
        return listener.unsent(JSON.parse(data) as Warning);
      case "finished":
        execution = parseExecution(data);
    }
  }

  const reader = (await openEvents(requestId, body, signal))?.getReader();
  if (!reader) return undefined;

  const parser = createParser({ onEvent });
  const decoder = new TextDecoder();
  for (let piece = await readNext(reader); piece; piece = await readNext(reader)) {
    parser.feed(decoder.decode(piece, { stream: true }));
  }
  return execution;
}
