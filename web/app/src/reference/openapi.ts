/** The part of OpenAPI that the server's own file uses. */

export interface Document {
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
}

export interface Operation {
  summary?: string;
  description?: string;
  /** An empty entry means that no login is needed. */
  security?: object[];
  parameters?: Field[];
  requestBody?: Body;
  responses: Record<string, Body>;
}

export interface Body {
  description?: string;
  content?: Record<string, { schema?: Schema }>;
}

export interface Field {
  name: string;
  in?: string;
  required?: boolean;
  description?: string;
  schema?: Schema;
}

export interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  items?: Schema;
  oneOf?: Schema[];
  allOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  maxItems?: number;
}

export interface Route {
  method: string;
  path: string;
  operation: Operation;
}

export const BASE_PATH = "/api/v1";

/** Under the first word of their paths. */
export function routeGroups({ paths }: Document): [string, Route[]][] {
  const groups = new Map<string, Route[]>();
  for (const [full, operations] of Object.entries(paths)) {
    const path = full.replace(BASE_PATH, "");
    const group = `/${path.split("/")[1]}`;
    const routes = Object.entries(operations).map(([method, operation]) => ({
      method: method.toUpperCase(),
      path,
      operation,
    }));
    groups.set(group, [...(groups.get(group) ?? []), ...routes]);
  }
  return [...groups];
}

export function fieldsOf({ properties = {}, required = [] }: Schema): Field[] {
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    schema,
    required: required.includes(name),
    description: schema.description ?? schema.oneOf?.find((one) => one.description)?.description,
  }));
}

export function limitsOf(schema: Schema): string {
  return (["minimum", "maximum", "minLength", "maxLength", "maxItems"] as const)
    .flatMap((name) => (schema[name] === undefined ? [] : `${name} ${schema[name]}`))
    .join(", ");
}
