import { CircleUserRound, Settings } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { chooseLanguage, LANGUAGES } from "../text/i18n.ts";
import { Menu, type MenuAction, MenuChoice } from "../ui/menu.tsx";
import { useSignal } from "../ui/signal.ts";
import { chooseTheme, theme } from "./theme.ts";

interface Props {
  email?: string;
  actions?: MenuAction[];
}

export function SettingsMenu({ email, actions }: Props): ReactNode {
  const { t, i18n } = useTranslation();
  return (
    <Menu
      label={t(email ? "shell.account" : "shell.settings")}
      icon={email ? CircleUserRound : Settings}
      actions={actions}
    >
      {email && <p className="menu-group menu-account">{email}</p>}
      <MenuChoice
        label={t("shell.language")}
        options={LANGUAGES}
        value={i18n.language}
        onChange={chooseLanguage}
      />
      <MenuChoice
        label={t("shell.theme")}
        options={t("shell.themes", { returnObjects: true })}
        value={useSignal(theme)}
        onChange={chooseTheme}
      />
    </Menu>
  );
}
