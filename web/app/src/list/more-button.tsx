import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../ui/button.tsx";

export function MoreButton({ list }: { list: UseInfiniteQueryResult }): ReactNode {
  const { t } = useTranslation();
  if (!list.hasNextPage) return null;
  return (
    <Button className="more" busy={list.isFetchingNextPage} onClick={() => list.fetchNextPage()}>
      {t("list.more")}
    </Button>
  );
}
