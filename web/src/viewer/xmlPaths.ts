/** XPaths that lead to one node. They use no prefix, which only the document itself could explain. */

import type { Attr, Element } from "slimdom";

function stepTo(element: Element) {
  const { localName, namespaceURI, parentElement } = element;
  const isInNamespace = namespaceURI !== null;
  const test = isInNamespace ? `*[local-name()='${localName}']` : localName;

  const passesTest = (sibling: Element) =>
    sibling.localName === localName && (isInNamespace || sibling.namespaceURI === null);
  const alike = parentElement?.children.filter(passesTest) ?? [];
  return alike.length > 1 ? `${test}[${alike.indexOf(element) + 1}]` : test;
}

export function pathOfElement(element: Element) {
  const steps: string[] = [];
  for (let next: Element | null = element; next; next = next.parentElement) steps.push(stepTo(next));
  return `/${steps.reverse().join("/")}`;
}

function testOfAttribute({ localName, namespaceURI }: Attr, owner: Element) {
  if (namespaceURI === null) return localName;

  const isAlone = owner.attributes.filter((other) => other.localName === localName).length === 1;
  if (isAlone) return `*[local-name()='${localName}']`;

  const uri = namespaceURI.includes("'") ? `"${namespaceURI}"` : `'${namespaceURI}'`;
  return `*[local-name()='${localName}' and namespace-uri()=${uri}]`;
}

export function pathOfAttribute(attribute: Attr, owner: Element) {
  return `${pathOfElement(owner)}/@${testOfAttribute(attribute, owner)}`;
}
