import { answerWith } from "./answering";
import { readJson } from "./readJson";

answerWith(readJson);
