import {
  GraphQLError,
  KnownFragmentNamesRule,
  NoUnusedFragmentsRule,
  NoUnusedVariablesRule,
  parse,
  specifiedRules,
  validate,
  type DocumentNode,
  type GraphQLSchema,
  type ValidationRule,
} from "graphql";
import { placeholdersIn, withoutPlaceholders, type Span } from "./placeholders";

export interface Problem extends Span {
  message: string;
}

/** A placeholder's value may hold the use or the definition that these look for. */
const WHOLE_DOCUMENT_RULES: ValidationRule[] = [KnownFragmentNamesRule, NoUnusedFragmentsRule, NoUnusedVariablesRule];

const BLANK_LINE = /^\s*(?:#|$)/;

function problemOf({ message, nodes, positions }: GraphQLError): Problem {
  const location = nodes?.[0]?.loc;
  if (location) return { message, from: location.start, to: location.end };

  const position = positions?.[0] ?? 0;
  return { message, from: position, to: position };
}

/** A placeholder may stand for any piece of syntax, so the parser may stumble on it or on what comes next. */
function syntaxProblems(query: string, error: GraphQLError) {
  const problem = problemOf(error);
  const isAtPlaceholder = placeholdersIn(query).some(
    ({ from, to }) => from <= problem.from && query.slice(to, problem.from).trim() === "",
  );
  return isAtPlaceholder ? [] : [problem];
}

function schemaProblems(query: string, document: DocumentNode, schema: GraphQLSchema) {
  const spans = placeholdersIn(query);
  const rules = specifiedRules.filter((rule) => spans.length === 0 || !WHOLE_DOCUMENT_RULES.includes(rule));
  const holdsPlaceholder = (problem: Problem) => spans.some(({ from, to }) => from < problem.to && to > problem.from);

  const problems = validate(schema, document, rules).map(problemOf);
  return problems.filter((problem) => !holdsPlaceholder(problem));
}

/** What is wrong with a query, whatever its `{{names}}` come to. Without a schema, only its syntax is checked. */
export function problemsIn(query: string, schema: GraphQLSchema | undefined): Problem[] {
  if (query.split("\n").every((line) => BLANK_LINE.test(line))) return [];

  try {
    const document = parse(withoutPlaceholders(query));
    return schema ? schemaProblems(query, document, schema) : [];
  } catch (error) {
    if (error instanceof GraphQLError) return syntaxProblems(query, error);
    // The parser calls itself for each level, and runs out of stack.
    return [{ message: "The query is nested too deeply to be checked.", from: 0, to: 0 }];
  }
}
