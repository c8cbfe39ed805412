// What passes between the worker and the runtime. Values that scripts hand in are `any`: they can be anything.

interface Row {
  name: string;
  value: string;
  enabled?: boolean;
  encode?: boolean;
}

type JobBody =
  | { type: "none" | "file" }
  | { type: "json" | "text"; text: string; contentType?: string; paste?: boolean }
  | { type: "form" | "multipart"; fields: Row[] }
  | { type: "graphql"; query: string; variables: string };

interface JobRequest {
  method: string;
  url: string;
  description?: string;
  path?: Row[];
  query: Row[];
  headers: Row[];
  body: JobBody;
  isGraphql?: boolean;
  auth: { type: string };
}

interface JobResponse {
  status: number;
  reason: string;
  headers: Row[];
  durationMs: number;
  size: number;
  /** Null when it is left with the host until a script reads it. */
  body: string | null;
  /** In base64, for a script's own request, if they are not those of the text. */
  bytes?: string;
}

interface Script {
  name: string;
  /** The name of the project, folder or request that has it. */
  owner: string;
  source: string;
}

interface Job {
  phase: "pre" | "post";
  scripts: Script[];
  info: {
    requestName: string;
    requestId: string;
    iteration: number;
    iterationCount: number;
    environmentName: string | null;
    likePostman: boolean;
    location: string[];
  };
  /** Null after the send, when it is left with the host until a script reads it. */
  request: JobRequest | null;
  response: JobResponse | null;
}

interface Outcome {
  request: Partial<JobRequest> | null;
  tests: { name: string; passed: boolean; message: string | null }[];
  console: { level: string; text: string }[];
  next?: string | null;
  skip?: true;
  error: null | { script: string; line: number | null; message: string };
}

interface Natives {
  __host(name: string, argsJson: string): string;
  __compile(source: string, filename: string): any;
  __library(name: string): any;
  __drain(): void;
  __random(bytes: number): string;
  __unhandled(): string[];
}

interface ErrorConstructor {
  stackTraceLimit: number;
}
