import type { Scripts } from "../api/types";

export const phases = ["pre", "post"] as const;

export const countScripts = (scripts: Scripts) => phases.filter((phase) => scripts[phase].trim()).length;
