/** The completion that Enter would take. While its list waits for newer options, Enter takes none. */
export const COMPLETION = '.cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) [aria-selected="true"]';
