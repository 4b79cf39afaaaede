import type { ReactNode } from "react";
import { Route, Switch } from "wouter";
import type { Me } from "../api/types.ts";
import { JoinedPage, JoinPage } from "../invitations/join-page.tsx";
import { ReferencePage } from "../reference/reference-page.tsx";
import { SharedPage } from "../sharing/shared-page.tsx";

/** The pages that need no login. Every other address shows the children. */
export function PublicPages({
  user,
  children,
}: {
  user: Me | null;
  children: ReactNode;
}): ReactNode {
  return (
    <Switch>
      <Route path="/join">
        <JoinPage user={user} />
      </Route>
      <Route path="/joined" component={JoinedPage} />
      <Route path="/shared" component={SharedPage} />
      <Route path="/reference" component={ReferencePage} />
      <Route>{children}</Route>
    </Switch>
  );
}
