import { create } from "zustand";

/** In a narrow window the sidebar is a drawer over the page. */
export const useDrawer = create(() => ({ isOpen: false }));

export const closeDrawer = () => useDrawer.setState({ isOpen: false });
