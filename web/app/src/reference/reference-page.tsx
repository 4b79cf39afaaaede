import { useQuery } from "@tanstack/react-query";
import createClient from "openapi-fetch";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { answer, timedFetch } from "../api/client.ts";
import { PageHeader } from "../shell/page-header.tsx";
import { LoadFailure, Loading } from "../shell/page-states.tsx";
import { BASE_PATH, type Body, type Document, type Route, routeGroups } from "./openapi.ts";
import { Fields, Prose, SchemaView } from "./schema-view.tsx";

const FILE = "/api/v1/openapi.json";

/** The file does not describe its own route. */
const client = createClient<{
  [FILE]: { get: { responses: { 200: { content: { "application/json": Document } } } } };
}>({ fetch: timedFetch });

export function ReferencePage(): ReactNode {
  const { t } = useTranslation();
  const { data, error, refetch } = useQuery({
    queryKey: ["openapi"],
    queryFn: () => answer(client.GET(FILE), "paths"),
  });
  if (!data) return error ? <LoadFailure error={error} onRetry={refetch} /> : <Loading />;
  return (
    <div className="narrow-page reference">
      <PageHeader title={t("reference.title")} about={location.origin + BASE_PATH} />
      <p>
        {t("reference.intro")} <code>Authorization: Bearer …</code>
      </p>
      <a href={FILE} className="text-link" download>
        {t("reference.file")}
      </a>
      {routeGroups(data).map(([group, routes]) => (
        <section key={group}>
          <h2 className="eyebrow">{group}</h2>
          <div className="card">
            {routes.map((route) => (
              <RouteView key={route.method + route.path} {...route} />
            ))}
          </div>
        </section>
      ))}
      <section>
        <h2 className="eyebrow">{t("reference.types")}</h2>
        <div className="card">
          {Object.entries(data.components.schemas).map(([name, schema]) => (
            <Folded key={name} id={`type-${name}`} summary={<code>{name}</code>}>
              <Prose text={schema.description} />
              <SchemaView schema={schema} />
            </Folded>
          ))}
        </div>
      </section>
    </div>
  );
}

function RouteView({ method, path, operation }: Route): ReactNode {
  const { t } = useTranslation();
  const { summary, description, security, parameters, requestBody, responses } = operation;
  const heading = (
    <>
      <code>
        <b>{method}</b> {path}
      </code>
      <Prose text={summary} />
    </>
  );
  return (
    <Folded summary={heading}>
      <Prose text={description} />
      {security?.some((way) => Object.keys(way).length === 0) && <p>{t("reference.open")}</p>}
      {parameters && <h3>{t("reference.parameters")}</h3>}
      {parameters && <Fields fields={parameters} />}
      {requestBody && <h3>{t("reference.request")}</h3>}
      {requestBody && <BodyView {...requestBody} />}
      <h3>{t("reference.responses")}</h3>
      <dl>
        {Object.entries(responses).map(([status, body]) => (
          <div key={status}>
            <dt>{status === "default" ? t("reference.failure") : <code>{status}</code>}</dt>
            <dd>
              <BodyView {...body} />
            </dd>
          </div>
        ))}
      </dl>
    </Folded>
  );
}

function BodyView({ description, content = {} }: Body): ReactNode {
  return (
    <>
      {Object.entries(content).map(([type, { schema }]) => (
        <div key={type}>
          {schema && <SchemaView schema={schema} />} <code className="muted">{type}</code>
        </div>
      ))}
      <Prose text={description} />
    </>
  );
}

interface FoldedProps {
  id?: string;
  summary: ReactNode;
  children: ReactNode;
}

/** Its content is drawn only while it is open. */
function Folded({ id, summary, children }: FoldedProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details id={id} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {open && <div>{children}</div>}
    </details>
  );
}
