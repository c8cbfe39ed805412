import { buildClientSchema, type IntrospectionQuery } from "graphql";
import type { Execution } from "../api/types";

interface Reply {
  data?: Partial<IntrospectionQuery>;
  errors?: { message?: unknown }[];
}

const LONGEST_QUOTE = 300;

function parseReply(body: string | null): Reply {
  try {
    return (JSON.parse(body ?? "") as Reply | null) ?? {};
  } catch {
    return {};
  }
}

/** The schema in the reply to an introspection query. It throws an error that says why there is none. */
export function schemaIn({ response, error }: Pick<Execution, "response" | "error">) {
  if (error) throw new Error(error.message);
  if (!response) throw new Error("There was no response.");
  if (response.truncated) throw new Error("It is larger than the longest response that this hushpost server reads.");

  const { data, errors } = parseReply(response.body);
  if (data?.__schema) {
    // Many real schemas break a rule or two, and still serve for completion.
    return buildClientSchema(data as IntrospectionQuery, { assumeValid: true });
  }

  const refusal = errors?.[0]?.message;
  if (typeof refusal === "string") {
    throw new Error(`The API answered ${response.status}: ${refusal.slice(0, LONGEST_QUOTE)}`);
  }
  throw new Error(`The API answered ${response.status}, without a GraphQL schema. Check the URL and the auth.`);
}
