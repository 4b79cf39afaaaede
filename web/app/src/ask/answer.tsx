import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Asked, Asking, Passage } from "../api/types.ts";
import { useSession } from "../session/context.tsx";
import { Button } from "../ui/button.tsx";
import { answerQuery } from "./api.ts";

interface Props {
  asking: Asking;
  found: Asked;
  /** What leads to a passage that a sentence cites. */
  citation(passage: Passage): ReactNode;
}

/** The language model's answer. It is asked for by itself, so that the passages need not wait. */
export function Answer({ asking, found, citation }: Props): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  // A running meeting's passages keep changing, and the answer stays until the question does.
  const [firstFound] = useState(found);
  const { data, isFetching, refetch } = useQuery(answerQuery(user.id, asking, firstFound));

  function content(): ReactNode {
    if (isFetching) return <p className="muted">{t("ask.writing")}</p>;
    if (!data?.answer) {
      return (
        <>
          <p className="muted">{t(`ask.unanswered.${data?.unanswered ?? "failed"}`)}</p>
          <Button onClick={() => refetch()}>{t("ask.retry")}</Button>
        </>
      );
    }
    if (data.answer.sentences.length === 0) return <p>{t("ask.notFound")}</p>;
    return data.answer.sentences.map(({ text, passages }, index) => (
      // biome-ignore lint/suspicious/noArrayIndexKey: sentences have no identity, and hold no state
      <p key={index}>
        {text}{" "}
        {passages.map((at) => (
          <span key={at}>{data.passages[at] && citation(data.passages[at])}</span>
        ))}
      </p>
    ));
  }

  return (
    <section className="answer" aria-label={t("ask.answer")}>
      <p className="eyebrow">{t("ask.answerHeading")}</p>
      <div aria-live="polite">{content()}</div>
    </section>
  );
}
