import { ApiError } from "../api/client.ts";

/** Call it from a press. Safari forgets the press while the text is fetched, unless told first. */
export async function copyText(text: Promise<string>): Promise<void> {
  const blob = text.then((ready) => new Blob([ready], { type: "text/plain" }));
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  } catch {
    await blob;
    throw new ApiError("no_clipboard");
  }
}
