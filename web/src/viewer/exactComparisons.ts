/** Makes json-p3, which rounds long numbers, compare them by all their digits. */

import { jsonpath, JSONPathNodeList, type JSONPathQuery } from "json-p3";
import type { Node } from "jsonc-parser";
import { exactNumberOf, orderOfNumbers } from "./exactNumbers";

const { expressions, selectors } = jsonpath;

type Expression = jsonpath.expressions.FilterExpression;

/** The value of a node of `text`, for a query that `compareExactly` has changed. */
export function exactValueOf(node: Node, text: string): unknown {
  const children = node.children ?? [];
  if (node.type === "number") return exactNumberOf(text.slice(node.offset, node.offset + node.length));
  if (node.type === "array") return children.map((item) => exactValueOf(item, text));
  if (node.type === "object") return Object.fromEntries(children.map((member) => exactValueOf(member, text) as []));
  if (node.type === "property") return children.map((nameOrValue) => exactValueOf(nameOrValue, text));
  return node.value;
}

function operandOf(side: Expression) {
  if (side instanceof expressions.NumberLiteral) {
    const number = exactNumberOf(side.token.value);
    return () => number;
  }

  return (context: jsonpath.FilterContext) => {
    const result = side.evaluate(context);
    return result instanceof JSONPathNodeList && result.nodes.length === 1 ? result.nodes[0]?.value : result;
  };
}

function replaceComparison(comparison: jsonpath.expressions.InfixExpression) {
  const leftIn = operandOf(comparison.left);
  const rightIn = operandOf(comparison.right);

  comparison.evaluate = (context) => {
    const left = leftIn(context);
    const right = rightIn(context);
    const order = orderOfNumbers(left, right);

    if (order === undefined) return expressions.compare(left, comparison.operator, right);
    return expressions.compare(order, comparison.operator, 0);
  };
}

function partsOf(expression: Expression): Expression[] {
  if (expression instanceof expressions.LogicalExpression) return [expression.expression];
  if (expression instanceof expressions.InfixExpression) return [expression.left, expression.right];
  if (expression instanceof expressions.PrefixExpression) return [expression.right];
  if (expression instanceof expressions.FunctionExtension) return expression.args;
  if (expression instanceof expressions.FilterQuery) return filtersOf(expression.path);
  return [];
}

function filtersOf(query: JSONPathQuery): Expression[] {
  return query.segments
    .flatMap((segment) => segment.selectors)
    .filter((selector) => selector instanceof selectors.FilterSelector)
    .map((filter) => filter.expression);
}

function replaceComparisonsIn(expression: Expression) {
  if (expression instanceof expressions.InfixExpression && !expression.logical) replaceComparison(expression);
  partsOf(expression).forEach(replaceComparisonsIn);
}

/** Changes every comparison of `query`, at any depth. */
export function compareExactly(query: JSONPathQuery) {
  filtersOf(query).forEach(replaceComparisonsIn);
}
