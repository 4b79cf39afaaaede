import { Component, type ReactNode, useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { Link, useLocation } from "wouter";
import icon from "./icon.svg";
import { Crashed } from "./page-states.tsx";
import { SettingsMenu } from "./settings-menu.tsx";

interface Props {
  navigation?: ReactNode;
  menu?: ReactNode;
  /** Stays in view however far the page is scrolled. */
  notices?: ReactNode;
  children: ReactNode;
}

export function Shell({
  navigation,
  menu = <SettingsMenu />,
  notices,
  children,
}: Props): ReactNode {
  const { t } = useTranslation();
  const [location] = useLocation();
  return (
    <div className="shell">
      <header>
        <div className="masthead">
          <Link href="/" className="brand">
            <img src={icon} alt="" width={28} height={28} />
            {t("appName")}
          </Link>
          {navigation}
          {menu}
        </div>
        <div className="notices">{notices}</div>
      </header>
      <Page key={location}>{children}</Page>
    </div>
  );
}

/** Takes focus, as a newly loaded document would, for screen readers and the scrolling keys. */
function Page({ children }: { children: ReactNode }): ReactNode {
  const ref = useRef<HTMLElement>(null);
  useEffect(() => ref.current?.focus({ preventScroll: true }), []);
  return (
    <main ref={ref} tabIndex={-1}>
      <ErrorBoundary>{children}</ErrorBoundary>
    </main>
  );
}

/** Without this, a page that throws would unmount the recorder along with itself. */
class ErrorBoundary extends Component<{ children: ReactNode }, { crashed: boolean }> {
  override state = { crashed: false };

  static getDerivedStateFromError(): { crashed: boolean } {
    return { crashed: true };
  }

  override render(): ReactNode {
    if (!this.state.crashed) return this.props.children;
    return <Crashed onRetry={() => this.setState({ crashed: false })} />;
  }
}
