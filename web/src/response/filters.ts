import { create } from "zustand";

/** The filter of each request's responses, which stays from one send to the next. It is not stored. */
const useFilters = create<Record<string, string | undefined>>(() => ({}));

export const useFilter = (requestId: string) => useFilters((filters) => filters[requestId]) ?? "";

export const setFilter = (requestId: string, filter: string) => useFilters.setState({ [requestId]: filter });

export const forgetFilters = () => useFilters.setState({}, true);
