import { Validator } from "@seriousme/openapi-schema-validator";
import { expect, it } from "vitest";
import { allRoutes } from "./index.ts";
import { openApiDocument } from "./openapi-document.ts";

const document = JSON.parse(JSON.stringify(openApiDocument()));

it("is valid OpenAPI 3.1, in which every reference leads somewhere", async () => {
  const validator = new Validator();
  expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
  expect(JSON.stringify(validator.resolveRefs())).not.toContain("$ref");
});

it("describes exactly the routes that are served, each with its role and its path's parameters", () => {
  const described = Object.entries(document.paths).flatMap(([path, operations]) =>
    Object.entries(operations).map(([method, { parameters, "x-access": access }]) => {
      const inPath = parameters.filter((each) => each.in === "path").map(({ name }) => name);
      const route = inPath.reduce((text, name) => text.replace(`{${name}}`, `:${name}`), path);
      return `${method.toUpperCase()} ${route} ${access}`;
    }),
  );
  const served = allRoutes().map(({ endpoint }) => `${endpoint.route} ${endpoint.access}`);
  expect(described.sort()).toEqual(served.sort());
});
