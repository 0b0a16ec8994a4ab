import { Languages, Monitor, Moon, Sun } from "lucide-react";
import { type ReactNode, useState } from "react";
import { switchLanguage, words } from "../lib/language.ts";
import { applyTheme, chosenTheme, type Theme } from "../lib/theme.ts";
import { IconButton } from "../ui/button.tsx";

const text = words({
  system: ["Theme: as the system", "主题：跟随系统"],
  light: ["Theme: light", "主题：浅色"],
  dark: ["Theme: dark", "主题：深色"],
  otherLanguage: ["切换到中文", "Switch to English"],
});

const ICONS = { system: Monitor, light: Sun, dark: Moon };
const NEXT: Record<Theme, Theme> = { system: "light", light: "dark", dark: "system" };

export function Preferences(): ReactNode {
  const [theme, setTheme] = useState(chosenTheme);
  function nextTheme(): void {
    applyTheme(NEXT[theme]);
    setTheme(NEXT[theme]);
  }
  return (
    <>
      <IconButton icon={ICONS[theme]} label={text[theme]} onClick={nextTheme} />
      <IconButton icon={Languages} label={text.otherLanguage} onClick={switchLanguage} />
    </>
  );
}
