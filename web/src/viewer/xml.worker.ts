import { answerWith } from "./answering";
import { readXml } from "./readXml";

answerWith(readXml);
