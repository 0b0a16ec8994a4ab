import * as declarations from "@picofleet/api";
import { hasJsonBody } from "@picofleet/api/calls";
import { type Access, type Endpoint, MAX_BODY_BYTES } from "@picofleet/api/endpoint";
import * as z from "zod";
import manifest from "../../../../package.json" with { type: "json" };

type Schema = z.core.JSONSchema.BaseSchema;

const Detail = z.string().nullable();
const ERRORS = {
  Error: z.object({ message: z.string().describe("The cause and the cure.") }),
  OpenAiError: z.object({ error: z.object({ message: z.string(), type: z.string(), param: Detail, code: Detail }) }),
};

export function openApiDocument(): object {
  const paths: Record<string, Record<string, object>> = {};
  const endpoints = Object.entries<unknown>(declarations).filter((named): named is [string, Endpoint] =>
    isEndpoint(named[1]),
  );
  for (const [name, endpoint] of endpoints.sort(([, a], [, b]) => pathOf(a).localeCompare(pathOf(b)))) {
    const path = pathOf(endpoint);
    paths[path] = { ...paths[path], [methodOf(endpoint).toLowerCase()]: operationOf(name, endpoint) };
  }
  const errors = Object.entries(ERRORS).map(([name, shape]) => [
    name,
    { description: "A refusal or a failure", content: asJson(schemaOf(shape, "output")) },
  ]);
  return {
    openapi: "3.1.0",
    info: { title: "picofleet", version: manifest.version, description: "Times are milliseconds since the epoch." },
    servers: [{ url: "/" }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: {
        token: { type: "http", scheme: "bearer", description: "An API token, which acts as its person." },
      },
      responses: Object.fromEntries(errors),
    },
  };
}

function isEndpoint(value: unknown): value is Endpoint {
  return typeof value === "object" && value !== null && "route" in value && "access" in value;
}

function methodOf({ route }: Endpoint): string {
  return route.slice(0, route.indexOf(" "));
}

function pathOf({ route }: Endpoint): string {
  return route.slice(route.indexOf("/")).replaceAll(/:(\w+)/g, "{$1}");
}

function operationOf(operationId: string, endpoint: Endpoint): object {
  const { summary, access, input, output, upload, maxBytes = MAX_BODY_BYTES } = endpoint;
  const path = pathOf(endpoint);
  const [, prefix, area] = path.split("/");
  const { properties = {}, required = [], ...rest } = schemaOf(input, "input");
  const hasJson = hasJsonBody(methodOf(endpoint), upload);
  const isInPath = (name: string): boolean => path.includes(`{${name}}`);
  const fields = Object.entries(properties);
  const json = {
    ...rest,
    properties: Object.fromEntries(fields.filter(([name]) => !isInPath(name))),
    required: required.filter((name) => !isInPath(name)),
  };
  const content = upload ? { "*/*": {} } : hasJson && asJson(json);
  return {
    operationId,
    summary,
    description: describeAccess(access),
    "x-access": access,
    tags: [prefix === "v1" ? prefix : area],
    ...(access === "public" && { security: [] }),
    parameters: fields
      .filter(([name]) => isInPath(name) || !hasJson)
      .map(([name, schema]) => ({
        name,
        in: isInPath(name) ? "path" : "query",
        required: isInPath(name) || required.includes(name),
        schema,
      })),
    ...(content && { requestBody: { description: `Up to ${maxBytes} bytes.`, required: true, content } }),
    responses: {
      200: {
        description: "Done",
        content:
          "mediaTypes" in output
            ? Object.fromEntries(output.mediaTypes.map((type) => [type, {}]))
            : asJson(schemaOf(output, "output")),
      },
      default: { $ref: `#/components/responses/${prefix === "v1" ? "OpenAiError" : "Error"}` },
    },
  };
}

function describeAccess(access: Access): string {
  if (access === "public") return "Needs no login.";
  if (access === "operator") return "Needs the console's own token.";
  return `Needs the role ${access}${access === "owner" ? "" : " or above"}.`;
}

/** A response may gain fields, so it is not closed. */
function schemaOf(shape: z.ZodType, io: "input" | "output"): Schema {
  const { $schema, ...schema } = z.toJSONSchema(shape, {
    io,
    unrepresentable: "any",
    override({ jsonSchema }) {
      if (io === "output" && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    },
  });
  return schema;
}

function asJson(schema: Schema): object {
  return { "application/json": { schema } };
}
