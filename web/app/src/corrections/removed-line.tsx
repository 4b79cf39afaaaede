import type { ReactNode, Ref } from "react";
import { useTranslation } from "react-i18next";
import { useSession } from "../session/context.tsx";
import { Button } from "../ui/button.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { useAction } from "../ui/use-action.ts";
import { writeRow } from "./api.ts";

interface Props {
  meetingId: string;
  line: { id: string; text: string };
  undoButton: Ref<HTMLButtonElement>;
  onUndone(): void;
}

/** Stands in a removed row's place until the page is left. */
export function RemovedLine({ meetingId, line, undoButton, onUndone }: Props): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const { mutate, isPending, error } = useAction({
    mutationFn: () => writeRow(user.id, meetingId, line.id, line.text, ""),
    onSuccess: onUndone,
  });
  return (
    <div className="removed-line">
      <p className="hint">{t("correction.removed")}</p>
      <Button ref={undoButton} tone="quiet" busy={isPending} onClick={() => mutate()}>
        {t("correction.undo")}
      </Button>
      <ErrorText error={error} />
    </div>
  );
}
