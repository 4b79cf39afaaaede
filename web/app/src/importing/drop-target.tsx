import { FileUp } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { useSession } from "../session/context.tsx";
import { EmptyState } from "../ui/empty-state.tsx";

/**
 * Takes files dropped anywhere in the window. The browser would otherwise leave the app for them.
 */
export function DropTarget(): ReactNode {
  const { t } = useTranslation();
  const { importer } = useSession();
  const [over, setOver] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    // Entering one element comes before leaving the last, so only a count tells when it is gone.
    let depth = 0;
    function on(type: "dragenter" | "dragover" | "dragleave" | "drop", step: number): void {
      function handle(event: DragEvent): void {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        depth = Math.max(0, depth + step);
        setOver(depth > 0);
        if (type === "drop") importer.choose(event.dataTransfer.files);
      }
      addEventListener(type, handle, { signal: listening.signal });
    }
    on("dragenter", 1);
    on("dragover", 0);
    on("dragleave", -1);
    on("drop", Number.NEGATIVE_INFINITY);
    return () => listening.abort();
  }, [importer]);

  if (!over) return null;
  return (
    <div className="drop-target">
      <EmptyState icon={FileUp} title={t("import.dropTitle")} body={t("import.dropBody")} />
    </div>
  );
}
