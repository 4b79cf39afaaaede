import { useQuery } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useSearch } from "wouter";
import { ApiError } from "../api/client.ts";
import type { BeginSignIn } from "../api/types.ts";
import { configQuery } from "../session/api.ts";
import { Button } from "../ui/button.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { useAction } from "../ui/use-action.ts";
import { beginSignIn } from "./api.ts";

const EXPLAINED = [
  "not_invited",
  "identity_taken",
  "bad_invitation",
  "sign_in_denied",
  "no_email",
  "provider_mismatch",
];

/** The identity provider's name, if the server has one. */
export function useProvider(): string | null | undefined {
  return useQuery({ ...configQuery, enabled: false }).data?.sign_in_with;
}

/** Why the sign-in that led back to this page failed. */
export function useSignInError(): ApiError | null {
  const code = new URLSearchParams(useSearch()).get("sign_in_error");
  if (code === null) return null;
  if (code === "email_taken") return new ApiError("not_connected");
  if (code === "unavailable") return new ApiError("provider_unavailable");
  return new ApiError(EXPLAINED.includes(code) ? code : "sign_in_failed");
}

/** With no `next`, the person comes back to this page. */
export function ProviderButton(props: Partial<BeginSignIn> & { onPress?(): void }): ReactNode {
  const { t } = useTranslation();
  const name = useProvider();
  const failure = useSignInError();
  const here = /^(\/[\w-]+)+$/.test(location.pathname) ? location.pathname : "/";
  const { next = here, invitation, connect = false, onPress } = props;
  const { mutate, isPending, error } = useAction({ mutationFn: beginSignIn, onMutate: onPress });
  if (!name) return null;
  return (
    <div className="provider">
      <Button
        className="large"
        icon={KeyRound}
        busy={isPending}
        onClick={() => mutate({ next, invitation, connect })}
      >
        {t(connect ? "provider.connect" : "provider.continue", { name })}
      </Button>
      <ErrorText error={error ?? failure} />
    </div>
  );
}
