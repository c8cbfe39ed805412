interface Named {
  id: string;
  name: string;
}

const ID_CHARACTERS = 4;

/** A page shows a run of spaces as one, and none at the ends. */
const lookOf = (name: string) => name.normalize("NFKC").trim().replace(/\s+/g, " ");

/** Adds the end of its id to the name of each environment that looks like another of the list. */
export function withDistinctNames<Each extends Named>(environments: Each[]) {
  const counts = new Map<string, number>();
  for (const { name } of environments) counts.set(lookOf(name), (counts.get(lookOf(name)) ?? 0) + 1);

  return environments.map((each) =>
    counts.get(lookOf(each.name)) === 1 ? each : { ...each, name: `${each.name} #${each.id.slice(-ID_CHARACTERS)}` },
  );
}

/** Marks each of a workspace's environments that looks like one of the project's. */
export function apartFromProject<Each extends Named>(ofWorkspace: Each[], ofProject: Named[]) {
  const taken = new Set(ofProject.map(({ name }) => lookOf(name)));
  return ofWorkspace.map((each) =>
    taken.has(lookOf(each.name)) ? { ...each, name: `${each.name} (workspace)` } : each,
  );
}
