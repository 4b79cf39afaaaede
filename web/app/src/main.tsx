import "./styles/index.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { queryClient } from "./api/query-client.ts";
import { App } from "./app.tsx";
import { registerServiceWorker } from "./offline/register.ts";
import { startTheme } from "./shell/theme.ts";
import { startI18n } from "./text/i18n.ts";

startTheme();
startI18n();
registerServiceWorker();

createRoot(document.getElementById("root") as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
);
