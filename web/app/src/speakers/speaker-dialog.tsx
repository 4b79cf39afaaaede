import { ArrowRightLeft, AudioLines, Merge } from "lucide-react";
import { type ReactNode, use, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Row } from "../api/types.ts";
import { useMayEdit } from "../meeting/use-may-edit.ts";
import type { MeetingView } from "../meeting/view.ts";
import { useSession } from "../session/context.tsx";
import { duration, roundedPercent } from "../text/format.ts";
import { Banner } from "../ui/banner.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { Facts } from "../ui/facts.tsx";
import { useAction } from "../ui/use-action.ts";
import { changeSpeaker, type SpeakerChange } from "./api.ts";
import { ClaimDialog, useCanClaim } from "./claim-dialog.tsx";
import { PeopleContext } from "./context.ts";
import { MergeDialog } from "./merge-dialog.tsx";
import { NameForm, type Naming } from "./name-form.tsx";
import { nameOf, type Person, speakingAs } from "./people.ts";
import { VoiceSample } from "./voice-sample.tsx";

const NAMELESS = { name: null, user_id: null };

interface Props {
  view: MeetingView;
  rows: readonly Row[];
  speakerId: string;
  playable: boolean;
  /** Where it was opened from a paragraph: turns to giving that to somebody else. */
  onAssign: (() => void) | undefined;
  onClose(): void;
}

/** All that can be done about one speaker. Anybody may listen or say "This is me". */
export function SpeakerDialog({ speakerId, ...props }: Props): ReactNode {
  const current = use(PeopleContext).find(({ id }) => id === speakerId);
  // A speaker can be merged away while this is open. The server then passes a change on.
  const [opened] = useState(current);
  const person = current ?? opened;
  return person && <PersonDialog person={person} {...props} />;
}

function PersonDialog(props: Omit<Props, "speakerId"> & { person: Person }): ReactNode {
  const { view, rows, person, playable, onAssign, onClose } = props;
  const { t, i18n } = useTranslation();
  const { user } = useSession();
  const others = use(PeopleContext).filter(({ id }) => id !== person.id);
  const mayEdit = useMayEdit(view);
  const canClaim = useCanClaim(view, person);
  const [step, setStep] = useState<"claim" | "merge" | null>(null);
  const [same, setSame] = useState<Person>();
  const { mutate, isPending, error } = useAction({
    mutationFn: (change: SpeakerChange) => changeSpeaker(user.id, view.id, person.id, change),
  });
  const save = (change: SpeakerChange): void => mutate(change, { onSuccess: onClose });
  const { suggestion } = person;

  function offerMerge(into?: Person): void {
    setSame(into);
    setStep("merge");
  }

  function name(naming: Naming): void {
    const twin = "user_id" in naming ? speakingAs(others, naming.user_id) : undefined;
    // The server would merge the two, and that cannot be undone.
    if (twin && person.speechMs > 0) offerMerge(twin);
    else save("name" in naming && !naming.name ? NAMELESS : naming);
  }

  const spoke = {
    duration: duration(person.speechMs, i18n.language),
    share: roundedPercent(person.share, i18n.language),
  };
  const facts = [
    person.speechMs > 0 ? t("speakers.spoke", spoke) : t("speakers.silent"),
    person.recognised && t("speakers.recognised"),
  ];
  return (
    <Dialog title={nameOf(person, t)} onClose={onClose}>
      <Facts facts={facts} />
      <VoiceSample view={view} rows={rows} person={person} playable={playable} />
      {suggestion && mayEdit && (
        <Banner
          tone="info"
          actions={
            <>
              <Button busy={isPending} onClick={() => name({ user_id: suggestion.user_id })}>
                {t("speakers.accept")}
              </Button>{" "}
              <Button busy={isPending} onClick={() => save(NAMELESS)}>
                {t("speakers.decline")}
              </Button>
            </>
          }
        >
          {t("speakers.suggestion", { name: suggestion.name })}
        </Banner>
      )}
      {mayEdit && (
        <NameForm
          view={view}
          person={person}
          busy={isPending}
          onName={name}
          onUnchanged={onClose}
        />
      )}
      <ErrorText error={error} />
      <div className="speaker-actions">
        {canClaim && (
          <Button tone="quiet" icon={AudioLines} onClick={() => setStep("claim")}>
            {t("speakers.claim")}
          </Button>
        )}
        {mayEdit && others.length > 0 && (
          <Button tone="quiet" icon={Merge} onClick={() => offerMerge()}>
            {t("speakers.merge")}
          </Button>
        )}
        {mayEdit && onAssign && (
          <Button tone="quiet" icon={ArrowRightLeft} onClick={onAssign}>
            {t("speakers.assignParagraph")}
          </Button>
        )}
      </div>
      {!mayEdit && <p className="hint">{t("speakers.ownerOnly")}</p>}
      <div className="dialog-actions">
        <Button onClick={onClose}>{t("common.close")}</Button>
      </div>
      {step === "claim" && (
        <ClaimDialog
          meetingId={view.id}
          person={person}
          onDone={onClose}
          onClose={() => setStep(null)}
        />
      )}
      {step === "merge" && others.length > 0 && (
        <MergeDialog
          meetingId={view.id}
          person={person}
          others={others}
          same={same}
          onDone={onClose}
          onClose={() => setStep(null)}
        />
      )}
    </Dialog>
  );
}
