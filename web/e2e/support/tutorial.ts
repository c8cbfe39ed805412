import { expect, test, type Locator, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";

const DOCS = resolve(import.meta.dirname, "../../../docs");

const sections = readFileSync(resolve(DOCS, "tutorial.md"), "utf8").split(/^## /m);

/** The titles of the tutorial's numbered sections. */
const stepTitles = sections.map((text) => text.slice(0, text.indexOf("\n"))).filter((title) => /^\d/.test(title));

/** One section of docs/tutorial.md. A test takes its words through this, and so cannot use any that the text lacks. */
class Step {
  /** What the text has in bold, in its order, and the test has not come to yet. */
  readonly labelsLeft: string[];

  constructor(private readonly text: string) {
    this.labelsLeft = [...text.matchAll(/\*\*([^*`]+)\*\*/g)].map((match) => String(match[1]));
  }

  /** The name of a control, which must be the next one that the text has in bold. */
  label = (name: string) => {
    expect(this.labelsLeft.shift(), "the next label in the tutorial").toBe(name);
    return name;
  };

  /** What the reader types or looks for, which the text has as code. */
  code = (code: string) => {
    expect(this.text).toContain(`\`${code}\``);
    return code;
  };

  /** Only `npm run screenshot` writes the file. */
  picture = async (subject: Page | Locator, file: string) => {
    expect(this.text).toContain(`](images/${file})`);
    if (test.info().project.name !== "screenshot") return;

    await expect(subject.getByRole("status", { name: "Loading", includeHidden: true })).toHaveCount(0);
    await expect(subject.locator(".toast")).toHaveCount(0);
    await subject.screenshot({ path: resolve(DOCS, "images", file), animations: "disabled" });
  };
}

/** Does the tutorial's sections in their order. It fails if a section, or a label in one, is left out. */
export async function followTutorial(steps: Record<string, (step: Step) => Promise<void>>) {
  expect(Object.keys(steps)).toEqual(stepTitles);

  for (const [title, follow] of Object.entries(steps)) {
    const step = new Step(String(sections.find((text) => text.startsWith(title))));
    await test.step(title, () => follow(step));
    expect(step.labelsLeft, `labels that “${title}” did not use`).toEqual([]);
  }
}
