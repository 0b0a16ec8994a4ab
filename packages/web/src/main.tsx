import "@fontsource-variable/inter/wght.css";
import "./styles/tokens.css";
import "./styles/base.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { queries } from "./lib/api.ts";
import { LANGUAGE } from "./lib/language.ts";
import { applyTheme } from "./lib/theme.ts";
import { App } from "./shell/app.tsx";

document.documentElement.lang = LANGUAGE === "zh" ? "zh-CN" : "en";
applyTheme();

createRoot(document.getElementById("app") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queries}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
