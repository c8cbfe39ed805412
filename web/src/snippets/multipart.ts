import type { PortablePart } from "../api/types";
import type { Piece } from "./languages";

/** As a browser writes a name into a part's header. */
const escapeName = (name: string) => name.replace(/["\r\n]/g, encodeURIComponent);

function boundaryFor(parts: PortablePart[]) {
  let number = 0;
  const taken = new Set(parts.flatMap(({ value }) => value.match(/hushpost-boundary-\d+-/g) ?? []));
  while (taken.has(`hushpost-boundary-${number}-`)) number += 1;
  return `hushpost-boundary-${number}-7MA4YWxkTrZu0gW`;
}

function headOf({ name, value, isFile, contentType }: PortablePart) {
  const fileName = isFile ? `; filename="${escapeName(value)}"` : "";
  const type = contentType ? `Content-Type: ${contentType}\r\n` : "";
  return `Content-Disposition: form-data; name="${escapeName(name)}"${fileName}\r\n${type}\r\n`;
}

/** A multipart body, written out. The library's own forms lose repeated names, and most of them the files too. */
export function writeMultipart(parts: PortablePart[]) {
  const boundary = boundaryFor(parts);
  const pieces = parts.flatMap((part): Piece[] => {
    const head = `--${boundary}\r\n${headOf(part)}`;
    if (!part.isFile) return [{ text: `${head}${part.value}\r\n` }];
    return [{ text: head }, { fileName: part.value }, { text: "\r\n" }];
  });
  pieces.push({ text: `--${boundary}--\r\n` });
  return { contentType: `multipart/form-data; boundary=${boundary}`, pieces };
}
