import { ApiError } from "../api/client.ts";

/**
 * Copies text that is still being fetched. Call it during a click: Safari allows a write to the
 * clipboard only if it begins then.
 */
export async function copyText(text: Promise<string>): Promise<void> {
  const blob = text.then((ready) => new Blob([ready], { type: "text/plain" }));
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  } catch {
    await blob;
    throw new ApiError("no_clipboard");
  }
}
