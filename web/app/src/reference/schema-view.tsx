import { Fragment, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { type Field, fieldsOf, limitsOf, type Schema } from "./openapi.ts";

export function SchemaView({ schema }: { schema: Schema }): ReactNode {
  const { t } = useTranslation();
  if (schema.$ref) return <TypeLink name={schema.$ref.replace(/.*\//, "")} />;
  if (schema.properties) return <Fields fields={fieldsOf(schema)} />;
  if (schema.enum) return <code>{schema.enum.map((one) => JSON.stringify(one)).join(" | ")}</code>;

  const parts = schema.oneOf ?? schema.allOf;
  if (parts) {
    return parts.map((part, index) => (
      // biome-ignore lint/suspicious/noArrayIndexKey: the file does not change
      <Fragment key={index}>
        {index > 0 && (
          <span className="muted"> {t(schema.oneOf ? "reference.or" : "reference.and")} </span>
        )}
        <SchemaView schema={part} />
      </Fragment>
    ));
  }
  const limits = limitsOf(schema);
  return (
    <code>
      {[schema.type].flat().join(" | ")}
      {schema.items && (
        <>
          {" ["}
          <SchemaView schema={schema.items} />]
        </>
      )}
      {limits && ` (${limits})`}
    </code>
  );
}

export function Fields({ fields }: { fields: Field[] }): ReactNode {
  const { t } = useTranslation();
  return (
    <dl>
      {fields.map(({ name, in: place, required, schema, description }) => (
        <div key={name}>
          <dt>
            <code>{name}</code>{" "}
            <small>
              {[place, !required && t("reference.optional")].filter(Boolean).join(", ")}
            </small>
          </dt>
          <dd>
            {schema && <SchemaView schema={schema} />}
            <Prose text={description} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** The file's own words, which are in English and have code between backticks. */
export function Prose({ text }: { text: string | undefined }): ReactNode {
  if (!text) return null;
  return (
    <span className="hint prose" lang="en">
      {/* biome-ignore lint/suspicious/noArrayIndexKey: the file does not change */}
      {text.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
    </span>
  );
}

function TypeLink({ name }: { name: string }): ReactNode {
  const id = `type-${name}`;
  const open = (): void => document.getElementById(id)?.setAttribute("open", "");
  return (
    <a href={`#${id}`} className="text-link" onClick={open}>
      <code>{name}</code>
    </a>
  );
}
