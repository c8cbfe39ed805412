/** Packs a Bruno folder, or one that `hushpost pull` wrote, as the one document that the server imports. */

import { formatSize } from "../ui/format";

export const MOST_BYTES = 64 * 1024 ** 2;

export interface FolderFile {
  /** From the top of the folder, such as `requests/ping.yaml`. */
  path: string;
  open: () => Promise<Blob>;
}

const SKIPPED_FOLDERS = [".git", "node_modules", ".hushpost"];
const DEFINITION = /(?:\.bru|\.ya?ml|(?:^|\/)bruno\.json)$/i;

const BRUNO_ROOTS = ["bruno.json", "opencollection.yml"];

/** Bruno reads `{{process.env.NAME}}` from this file, at the top of its folder. */
const DOTENV = ".env";

/** A browser may fail when thousands of files are open at once. */
const FILES_AT_ONCE = 64;

/** `String.fromCharCode` takes only so many arguments. */
const BYTES_AT_ONCE = 8192;

export const isSkippedFolder = (name: string) => SKIPPED_FOLDERS.includes(name);

/** Nothing else leaves the user's machine: a folder of requests often holds a whole repository. */
function wantedAmong(files: FolderFile[]) {
  const isOwnFolder = files.some(({ path }) => path === "hushpost.yaml");
  const isBrunoFolder = !isOwnFolder && files.some(({ path }) => BRUNO_ROOTS.includes(path));

  return files.filter(({ path }) => {
    if (path.split("/").some(isSkippedFolder)) return false;
    if (path === DOTENV) return isBrunoFolder;
    return DEFINITION.test(path) || (isOwnFolder && path.startsWith("files/"));
  });
}

async function base64Of(file: Blob) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  let binary = "";
  for (let start = 0; start < bytes.length; start += BYTES_AT_ONCE) {
    binary += String.fromCharCode(...bytes.subarray(start, start + BYTES_AT_ONCE));
  }
  return btoa(binary);
}

export interface PackedFolder {
  body: Blob;
  fileCount: number;
  hasDotenv: boolean;
}

export async function packFolder(files: FolderFile[]): Promise<PackedFolder> {
  const wanted = wantedAmong(files);
  if (wanted.length === 0) {
    throw new Error("It holds no .bru or YAML file, so it is not a folder of Bruno or hushpost.");
  }

  // Base64 writes three bytes as four.
  const mostBytes = (MOST_BYTES / 4) * 3;
  let size = 0;
  async function encode({ path, open }: FolderFile) {
    const file = await open();
    size += file.size;
    if (size > mostBytes) throw new Error(`A folder can hold ${formatSize(mostBytes)} at most.`);
    return [path, await base64Of(file)] as const;
  }

  const entries = [];
  for (let start = 0; start < wanted.length; start += FILES_AT_ONCE) {
    const batch = wanted.slice(start, start + FILES_AT_ONCE);
    entries.push(...(await Promise.all(batch.map(encode))));
  }

  const body = new Blob([JSON.stringify({ folder: Object.fromEntries(entries) })]);
  return { body, fileCount: wanted.length, hasDotenv: wanted.some(({ path }) => path === DOTENV) };
}
