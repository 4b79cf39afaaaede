import type { ReactNode } from "react";
import type { Hit } from "../api/types.ts";

export function Marked({ parts }: { parts: Hit["parts"] }): ReactNode {
  // biome-ignore lint/suspicious/noArrayIndexKey: parts have no identity, and hold no state
  return parts.map(({ text, hit }, index) => (hit ? <mark key={index}>{text}</mark> : text));
}
