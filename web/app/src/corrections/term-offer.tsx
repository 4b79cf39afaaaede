import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { meetingQuery } from "../meeting/api.ts";
import { useMe } from "../session/use-me.ts";
import { Banner } from "../ui/banner.tsx";
import { Button } from "../ui/button.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { toast } from "../ui/toast.tsx";
import { useAction } from "../ui/use-action.ts";
import { addToVocabulary, type Correction, replaceTerm, termQuery } from "./api.ts";

interface Props {
  meetingId: string;
  correction: Correction;
  /** One of its buttons is about to go, and may have the focus. */
  onUsed(): void;
  onDismiss(): void;
}

/** Stands under a row in which one term was corrected, while there is something more to do with that. */
export function TermOffer({ meetingId, correction, onUsed, onDismiss }: Props): ReactNode {
  const { t } = useTranslation();
  const me = useMe();
  const meeting = useQuery({ ...meetingQuery(me.id, meetingId), enabled: false }).data;
  const isFinished = meeting?.state === "done" || meeting?.state === "failed";
  const term = useQuery(termQuery(me.id, meetingId, correction, isFinished)).data;
  const workspace = me.workspaces.find(({ id }) => id === meeting?.workspace_id);

  const replace = useAction({
    mutationFn: (body: { find: string; with: string }) => replaceTerm(me.id, meetingId, body),
    onSuccess: (count) => confirm(t("termOffer.replaced", { count })),
  });
  const add = useAction({
    mutationFn: (input: Parameters<typeof addToVocabulary>[1]) => addToVocabulary(me.id, input),
    onSuccess: () => confirm(t("termOffer.added")),
  });

  function confirm(text: string): void {
    toast(text);
    if (!document.activeElement?.matches("textarea, input")) onUsed();
  }

  if (!term) return null;
  const canReplace = term.count > 0 && !replace.isSuccess;
  const isKnown = (known: string): boolean => known.toLowerCase() === term.with.toLowerCase();
  const canAdd = workspace?.role === "owner" && !workspace.vocabulary.some(isKnown);
  if (!canReplace && !canAdd) return null;
  return (
    <div className="term-offer">
      <Banner
        tone="info"
        onDismiss={onDismiss}
        actions={
          <>
            {canReplace && (
              <Button
                busy={replace.isPending}
                onClick={() => replace.mutate({ find: term.find, with: term.with })}
              >
                {t("termOffer.replace", term)}
              </Button>
            )}
            {canAdd && (
              <Button
                busy={add.isPending}
                onClick={() => add.mutate({ workspace, term: term.with })}
              >
                {t("termOffer.add")}
              </Button>
            )}
          </>
        }
      >
        {t(canReplace ? "termOffer.elsewhere" : "termOffer.later", term)}{" "}
        {canAdd && meeting?.private && t("termOffer.shared")}
      </Banner>
      <ErrorText error={replace.error ?? add.error} />
    </div>
  );
}
