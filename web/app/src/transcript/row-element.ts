export function rowElement(rowId: string): HTMLElement | null {
  return document.getElementById(`row-${rowId}`);
}

export function focusedRowId(): string | undefined {
  return document.activeElement?.closest(".row")?.id.replace("row-", "");
}

/** Brings a row into view and marks it, for the eye and for a screen reader. */
export function showRow(rowId: string): void {
  const element = rowElement(rowId);
  element?.focus({ preventScroll: true });
  element?.scrollIntoView({ block: "center" });
}
