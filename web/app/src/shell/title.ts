import { useEffect } from "react";
import { useTranslation } from "react-i18next";

/** In the order in which they appear in the tab's title. */
const parts = { recorder: "", page: "", app: "" };

export function useTitle(part: "recorder" | "page", text: string): void {
  const app = useTranslation().t("appName");
  useEffect(() => {
    show({ [part]: text, app });
    return () => show({ [part]: "" });
  }, [part, text, app]);
}

function show(changed: Partial<typeof parts>): void {
  document.title = Object.values(Object.assign(parts, changed)).filter(Boolean).join(" · ");
}
