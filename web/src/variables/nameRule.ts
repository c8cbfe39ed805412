const LONGEST_NAME = 256;

export const NAME_RULE = `A name starts with a letter or _, goes on with letters, digits, _, . or -, and has at most ${LONGEST_NAME} characters.`;

/** The server's rule, for a name that it first hears of in a preview or a send. */
export const isVariableName = (name: string) => /^[A-Za-z_][\w.-]*$/.test(name) && name.length <= LONGEST_NAME;
