import { useQuery } from "@tanstack/react-query";
import { Check, Send } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Meeting } from "../api/types.ts";
import { useSession } from "../session/context.tsx";
import { Button } from "../ui/button.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { useAction } from "../ui/use-action.ts";
import { chatQuery, postToChat } from "./api.ts";
import { DeliveryFailure } from "./delivery-failure.tsx";

/** For minutes that were corrected after they were posted, or that were private then. */
export function PostToChat({ meeting }: { meeting: Meeting }): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const connected = useQuery(chatQuery(user.id, meeting.id)).data?.connected;
  const post = useAction({ mutationFn: () => postToChat(user.id, meeting.id) });
  if (!connected || meeting.private || meeting.state !== "done") return null;
  const isPosted = post.data === null;
  return (
    <div className="post-to-chat" aria-live="polite">
      <Button
        icon={isPosted ? Check : Send}
        busy={post.isPending || isPosted}
        onClick={() => post.mutate()}
      >
        {t(isPosted ? "webhook.posted" : "webhook.post")}
      </Button>
      <ErrorText error={post.error} />
      <DeliveryFailure failure={post.data} />
    </div>
  );
}
