import { indentJson } from "../editor/indentJson";

self.onmessage = ({ data }: MessageEvent<string>) => self.postMessage(indentJson(data));
