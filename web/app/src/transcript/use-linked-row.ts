import { useIsFetching } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useSearchParams } from "wouter";
import type { Line } from "./timeline.ts";

export function rowLink(meetingId: string, rowId: string): string {
  return `/meetings/${meetingId}?${new URLSearchParams({ row: rowId })}`;
}

/** Goes once to the row that the address names, when nothing is left to load above it. */
export function useLinkedRow(
  meetingId: string,
  lines: readonly Line[] | undefined,
  goTo: (line: Line) => void,
): void {
  const [params] = useSearchParams();
  const [wanted, setWanted] = useState(params.get("row"));
  const loading = useIsFetching({ queryKey: ["meetings", meetingId], predicate: () => !!wanted });
  useEffect(() => {
    const line = wanted && loading === 0 && lines?.find(({ id }) => id === wanted);
    if (!line) return;
    setWanted(null);
    goTo(line);
  }, [wanted, loading, lines, goTo]);
}
