/** Invitations, share links and API tokens: secrets that are shown once, listed and revoked. */

import type { Key } from "../api/types.ts";

export interface Keys<Kind extends Key = Key> {
  readonly kind: "invitations" | "shares" | "tokens";
  readonly queryKey: readonly string[];
  list(): Promise<{ keys: Kind[] }>;
  /** `form` has whatever else was chosen for it. */
  create(name: string, form: FormData): Promise<Kind & { token: string }>;
  revoke(id: string): Promise<unknown>;
  /** What to hand over: a link, or the token itself. */
  present(token: string): string;
}
