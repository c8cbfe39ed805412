import { Monitor, Moon, Sun } from "lucide-react";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { Action } from "../ui/Menu";
import { rememberedAs } from "../ui/storage";

export const themes = { system: "As the system", light: "Light", dark: "Dark" };

export const useTheme = create(
  persist<{ theme: keyof typeof themes }>(() => ({ theme: "system" }), rememberedAs("hushpost.theme")),
);

export const themeActions: Action[] = [
  { label: "Light theme", icon: Sun, run: () => useTheme.setState({ theme: "light" }) },
  { label: "Dark theme", icon: Moon, run: () => useTheme.setState({ theme: "dark" }) },
  { label: "System theme", icon: Monitor, run: () => useTheme.setState({ theme: "system" }) },
];

export function followTheme() {
  const apply = () => (document.documentElement.dataset.theme = useTheme.getState().theme);
  apply();
  useTheme.subscribe(apply);
}
