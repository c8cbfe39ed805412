import { createContext, use } from "react";

/** Turns every field below it into one that can be read and copied from, but not changed. */
export const ReadOnly = createContext(false);

export const useReadOnly = () => use(ReadOnly);
