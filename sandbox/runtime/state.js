// The job at hand. Everything else in the runtime is built once and reads this.

export const current = {
  job: /** @type {Job} */ ({}),
  /** The one of its scripts that is running. */
  script: /** @type {Script} */ ({}),
  outcome: /** @type {Outcome} */ ({}),
  /** What has been built on demand for this job. @type {Record<string, any>} */
  built: {},
};

/** Thrown by `pm.execution.skipRequest()` to end the script where it stands. */
export const SKIP = Symbol("skip");
