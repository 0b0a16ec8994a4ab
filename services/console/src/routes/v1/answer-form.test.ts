import { expect, it } from "vitest";
import { answerFormOf } from "./answer-form.ts";

const withSchema = (schema) => answerFormOf({ response_format: { type: "json_schema", json_schema: { schema } } });

it("holds an answer to a schema with references, as Pydantic writes them", () => {
  const { fit } = withSchema({
    $defs: { Pet: { title: "Pet", type: "object", properties: { age: { type: "integer" } }, required: ["age"] } },
    type: "object",
    properties: { pets: { type: "array", items: { anyOf: [{ $ref: "#/$defs/Pet" }, { type: "null" }] } } },
    required: ["pets"],
    additionalProperties: false,
  });
  expect(fit('```json\n{"pets": [{"age": 3}, null]}\n```')).toBe('{"pets": [{"age": 3}, null]}');
  for (const wrong of ["{}", '{"pets": [{"age": "3"}]}', '{"pets": [], "more": 1}'])
    expect(() => fit(wrong)).toThrow("does not match the schema");
});

it("refuses a schema that cannot be checked, or not in time", () => {
  for (const schema of [{ $ref: "other.json" }, { description: "x".repeat(100_000) }])
    expect(() => withSchema(schema)).toThrow("cannot be checked");
  const slow = withSchema({ type: "object", properties: { a: { type: "string", pattern: "^(a+)+$" } } });
  expect(() => slow.fit(`{"a": "${"a".repeat(60)}!"}`)).toThrow(/cannot be checked.*timed out/);
});

it("ends an answer before the earliest stop sequence", () => {
  const { fit } = answerFormOf({ stop: ["bc", "ab", ""] });
  expect([fit("xabc"), fit("none")]).toEqual(["x", "none"]);
  expect(answerFormOf({ stop: [] })).toBeUndefined();
});
