/** Invitations, share links and API tokens: secrets that are shown once, listed and revoked. */

import type { IssuedKey, KeyList } from "../api/types.ts";

export interface Keys {
  readonly kind: "invitations" | "shares" | "tokens";
  readonly queryKey: readonly string[];
  list(): Promise<KeyList>;
  create(name: string): Promise<IssuedKey>;
  revoke(id: string): Promise<unknown>;
  /** What to hand over: a link, or the token itself. */
  present(token: string): string;
}
