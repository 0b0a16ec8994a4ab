// An endpoint is declared once. The console checks access and both directions against it, the OpenAPI document is
// generated from it, and the web app and the command take their types from it.
import { ROLES, type Role } from "@picofleet/protocol";
import * as z from "zod";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** A role is the least trusted one that may call. `operator` is the console's own token, and needs no database. */
export type Access = "public" | Role | "operator";

/** A response that is not one JSON value, such as a file or a stream of events. */
export interface Content {
  mediaTypes: string[];
}

export interface Endpoint {
  /** Such as `GET /api/people/:id`. */
  route: `${Method} /${string}`;
  summary: string;
  access: Access;
  /** The path's parameters, and the JSON body's fields. For GET, DELETE and uploads those are in the query instead. */
  input: z.ZodObject;
  /** Fields that it does not name are never sent. */
  output: z.ZodType | Content;
  /** The body is a file's bytes. */
  upload?: true;
  /** Of the body, if not 1 MiB. */
  maxBytes?: number;
}

export const MAX_BODY_BYTES = 2 ** 20;

export function endpoint<const Declared extends Endpoint>(declared: Declared): Declared {
  return declared;
}

export const Nothing = z.object({});

/** It reaches the database, where Postgres rejects NUL. */
export const Id = z.string().regex(/^\P{Cc}{1,1024}$/u, "must be 1 to 1024 characters, without control characters");

/** A line that a person types, such as a name. */
export const Label = z
  .string()
  .trim()
  .regex(/^\P{Cc}{1,100}$/u, "must be one line of 1 to 100 characters");

export const RoleName = z.enum(ROLES);

/** Milliseconds since the epoch. */
export const Time = z.int();

/** For a listing's input. `cursor` is the `next` of the page before. */
export const paging = { cursor: Id.optional(), limit: z.coerce.number<number>().int().min(1).max(500).default(50) };

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next: z.ZodOptional<z.ZodString> }> {
  return z.object({ items: z.array(item), next: z.string().optional() });
}
