import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Redirect, Route, Router, Switch } from "wouter";
import { AccountPage } from "./account/account-page.tsx";
import { ActionsPage } from "./action-items/actions-page.tsx";
import { Alarm } from "./alerts/alarm.tsx";
import { Banners } from "./alerts/banners.tsx";
import { loginNeeded } from "./api/client.ts";
import type { Me } from "./api/types.ts";
import { DropTarget } from "./importing/drop-target.tsx";
import { ImportDialog } from "./importing/import-dialog.tsx";
import { ListPage } from "./list/list-page.tsx";
import { MeetingPage } from "./meeting/meeting-page.tsx";
import { RecordingBar } from "./recording/recording-bar.tsx";
import { configQuery, userQuery } from "./session/api.ts";
import { SessionProvider } from "./session/context.tsx";
import { LoginAgainPage, LoginPage } from "./session/login-page.tsx";
import { SetupPage } from "./session/setup-page.tsx";
import { AccountMenu } from "./shell/account-menu.tsx";
import { Navigation } from "./shell/navigation.tsx";
import { LoadFailure, Loading, NotFound } from "./shell/page-states.tsx";
import { PublicPages } from "./shell/public-pages.tsx";
import { Shell } from "./shell/shell.tsx";
import { useSignal } from "./ui/signal.ts";
import { Toast } from "./ui/toast.tsx";
import { useHeldLocation } from "./unsaved/held-page.ts";
import { UnsavedDialog } from "./unsaved/unsaved-dialog.tsx";
import { WorkspacePage } from "./workspace/workspace-page.tsx";

/** A login is asked for in place, at the same address, so it leads to where the user was going. */
export function App(): ReactNode {
  const { data: config, error: configError, refetch: refetchConfig } = useQuery(configQuery);
  const { data: user, error: userError, refetch: refetchUser } = useQuery(userQuery);
  const expired = useSignal(loginNeeded);

  if (config === undefined || user === undefined) {
    const error = configError ?? userError;
    const retry = (): unknown => Promise.all([refetchConfig(), refetchUser()]);
    // A menu that was opened during the load would shut by itself at the end of it.
    return (
      <Shell menu={error ? undefined : null}>
        {error ? <LoadFailure error={error} onRetry={retry} /> : <Loading />}
      </Shell>
    );
  }
  if (user === null || (expired && config.setup_needed)) {
    return (
      <Shell>
        <PublicPages user={null}>{config.setup_needed ? <SetupPage /> : <LoginPage />}</PublicPages>
      </Shell>
    );
  }
  return (
    <SessionProvider key={user.id} user={user} durations={config.durations}>
      <Alarm />
      {expired ? (
        <Shell>
          <PublicPages user={null}>
            <LoginAgainPage />
          </PublicPages>
        </Shell>
      ) : (
        <Router hook={useHeldLocation}>
          <Pages user={user} />
          <UnsavedDialog />
          {user.workspaces.length > 0 && <DropTarget />}
          <ImportDialog />
          <Toast />
        </Router>
      )}
    </SessionProvider>
  );
}

function Pages({ user }: { user: Me }): ReactNode {
  const notices = (
    <>
      <RecordingBar />
      <Banners />
    </>
  );
  return (
    <Shell navigation={<Navigation />} menu={<AccountMenu />} notices={notices}>
      <PublicPages user={user}>
        <Switch>
          <Route path="/" component={ListPage} />
          <Route path="/meetings/:id">{({ id }) => <MeetingPage key={id} id={id} />}</Route>
          <Route path="/actions" component={ActionsPage} />
          <Route path="/workspaces/:id/:part?">
            {({ id, part }) => <WorkspacePage id={id} part={part} />}
          </Route>
          <Route path="/account" component={AccountPage} />
          <Route path={/^\/(login|setup)$/}>
            <Redirect to="/" replace />
          </Route>
          <Route component={NotFound} />
        </Switch>
      </PublicPages>
    </Shell>
  );
}
