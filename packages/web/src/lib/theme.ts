export type Theme = "system" | "light" | "dark";

export function chosenTheme(): Theme {
  return (localStorage.getItem("theme") as Theme | null) ?? "system";
}

export function applyTheme(theme: Theme = chosenTheme()): void {
  localStorage.setItem("theme", theme);
  document.documentElement.dataset.theme = theme;
}
