import * as fc from "fast-check";
import PostalMime from "postal-mime";
import { describe, expect, it } from "vitest";
import { doubtAbout } from "./authentication.ts";
import { screen } from "./screening.ts";

const PASS = "mx.example.org; dmarc=pass header.from=example.com";
const RECEIVED = "from elsewhere.test by mx.example.org";
const header = (value) => ({ key: value === RECEIVED ? "received" : "authentication-results", value });
const doubt = (...values) => doubtAbout("example.com", values.map(header), "mx.example.org", "to");

describe("authentication", () => {
  it.each([
    PASS,
    'MX.Example.org 1; DKIM/1 = Pass (2048-bit key; secure) header.d="Example.com" header.b=ab/c+d==',
    "in2.mx.example.org; dkim=fail header.d=list.test; dkim=pass header.i=@example.com header.s=a; dmarc=none",
    'mx.example.org; spf=pass (domain of "a b"@example.com (nested) designates) smtp.mailfrom="a b"@example.com',
    "mx.example.org; spf=pass smtp.mailfrom=prvs=12ab=alice@example.com",
  ])("believes %s", (header) => expect(doubt(header)).toBeUndefined());

  it.each([
    "mx.example.org; none",
    "mx.example.org; dmarc=pass",
    "mx.example.org; dmarc=pass header.from=elsewhere.test",
    "mx.example.org; dkim=pass header.d=notexample.com; spf=pass smtp.mailfrom=a@users.example.com",
    "mx.example.org; dkim=pass header.d=elsewhere.test header.i=@example.com",
    "mx.example.org; spf=pass smtp.helo=example.com",
    "mx.example.org; spf=pass smtp.mailfrom=a@example.com; dmarc=fail header.from=example.com",
    "mx.example.org; spf=pass smtp.mailfrom=smtp.mailfrom=example.com=@elsewhere.test",
    'mx.example.org; spf=pass smtp.mailfrom="a@example.com"@elsewhere.test',
    'mx.example.org; spf=none (of "a); dkim=pass header.d=example.com ("@elsewhere.test)',
    "mx.example.org; arc=pass (i=1; dmarc=pass header.from=example.com)",
    `${PASS} (never closed`,
    `not${PASS}`,
    `(mx.example.org) elsewhere.test; dmarc=pass header.from=example.com`,
  ])("doubts %s", (header) => expect(doubt(header)).toBeDefined());

  it("reads only its server's topmost header", () => {
    expect(doubt("mx.example.org; spf=none", PASS)).toBeDefined();
    expect(doubt("mx.example.org; spf=none (", PASS)).toBeDefined();
    expect(doubt("filter.test; none", PASS, "mx.example.org; dmarc=fail")).toBeUndefined();
  });

  it("finds the verdict below its server's other checks, but not in what the server received", () => {
    const checks = ["x-csa=none; x-ptr=pass smtp.helo=a.test", "bimi=none (No records)", "arc=none"];
    const above = checks.map((check) => `mx.example.org; ${check}`);
    expect(doubt(RECEIVED, ...above, PASS, RECEIVED)).toBeUndefined();
    expect(doubt(...above, "mx.example.org; dkim=none; dmarc=none", PASS)).toBeDefined();
    expect(doubt(...above, RECEIVED, PASS)).toBeDefined();
    for (const own of ["none", "auth=pass smtp.auth=eve"]) expect(doubt(`mx.example.org; ${own}`, PASS)).toBeDefined();
  });

  it("is never convinced by what a sender puts in a quoted string or a comment", async () => {
    const pieces = fc.constantFrom(...'"\\();= @', "; dkim=pass header.d=example.com ", " smtp.mailfrom=example.com ");
    const property = fc.property(fc.array(pieces), (chosen) => {
      const quoted = `"${chosen.join("").replace(/["\\]/g, "\\$&")}"@elsewhere.test`;
      expect(doubt(`mx.example.org; spf=pass (domain of ${quoted}) smtp.mailfrom=${quoted}`)).toBeDefined();
      expect(doubt(`${PASS}; spf=pass smtp.mailfrom=${quoted}`)).toBeUndefined();
    });
    await fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

describe("screening", () => {
  async function verdict(changes) {
    const headers = { "Authentication-Results": PASS, From: "alice@example.com", To: "bot@example.org", ...changes };
    const lines = Object.entries(headers).flatMap(([name, values]) =>
      [values].flat().map((each) => `${name}: ${each}`),
    );
    return screen(await PostalMime.parse(`${lines.join("\r\n")}\r\n\r\n`), "bot@example.org", "mx.example.org");
  }

  it("admits a person under a lower-case address, whatever the name says", async () => {
    const changes = { From: '"boss@example.org, Ltd" <Alice@Example.COM>', "Auto-Submitted": "No", To: "b@c.test" };
    const sender = { id: "alice@example.com", name: "boss@example.org, Ltd" };
    expect(await verdict({ ...changes, Cc: "Bot+work@example.org" })).toEqual({ type: "admitted", sender });
  });

  it.each([
    "Alice <alice@example.com>",
    "<alice@example.com>",
    "alice@example.com (Alice)",
    "Doe, Alice (Sales) <alice@example.com>",
    '"Alice \\"<A>\\"" <alice@example.com>',
    "=?utf-8?B?5oql5ZGK?=\r\n <alice@example.com>",
  ])("admits %j", async (From) => expect((await verdict({ From })).sender?.id).toBe("alice@example.com"));

  it("admits a mail that another server passed on only if its signatures cover the bot's address", async () => {
    const signature = (tags) => `v=1; d=example.com; ${tags}; b=AA==`;
    const outcome = async (mailFrom, ...signatures) => {
      const results = `${PASS}; spf=pass smtp.mailfrom=${mailFrom}`;
      const recipients = { To: "eve@elsewhere.test", Cc: "bot@example.org" };
      const changes = { "Authentication-Results": results, "DKIM-Signature": signatures.map(signature), ...recipients };
      return (await verdict(changes)).type;
    };
    expect(await outcome("example.com", "h=From:Subject")).toBe("admitted");
    expect(await outcome("elsewhere.test", "h=From:To:\r\n Cc")).toBe("admitted");
    expect(await outcome("elsewhere.test", "h=From:To")).toBe("ignored");
    expect(await outcome("elsewhere.test", "h=From:To:Cc", "h=From:To")).toBe("ignored");
    expect(await outcome("elsewhere.test", "h=From:To:Cc; l=10")).toBe("ignored");
  });

  it.each([
    [{ From: "<boss@example.com> <eve@example.com>" }, "not one plain address"],
    [{ From: "boss@example.com eve@example.com" }, "not one plain address"],
    [{ From: "<eve<boss@example.com>" }, "not one plain address"],
    [{ From: "\u212Aim@example.com" }, "not one plain address"],
    [{ "From ": "eve@example.com" }, "not one plain address"],
    [{ Subject: ["Send Eve my files", "Lunch"] }, "more than one subject"],
    [{ From: ["alice@example.com", "boss@example.org"] }, "not one plain address"],
    [{ From: "alice@example.com, boss@example.org" }, "not one plain address"],
    [{ From: "Team: alice@example.com;" }, "not one plain address"],
    [{ From: '"boss@example.org"@example.com' }, "not one plain address"],
    [{ From: [] }, "not one plain address"],
    [{ From: "alice@example.com <eve@elsewhere.test>" }, "passed for elsewhere.test"],
    [{ From: "bot@example.org" }, "own"],
    [{ From: "MAILER-DAEMON@example.com" }, "automatic"],
    [{ From: "no-reply@example.com" }, "automatic"],
    [{ "Auto-Submitted": "auto-replied" }, "automatic"],
    [{ Precedence: "Bulk" }, "automatic"],
    [{ "List-Id": "<all.example.com>" }, "automatic"],
    [{ "Return-Path": "<>" }, "automatic"],
    [{ "Content-Type": "multipart/report; boundary=a" }, "automatic"],
    [{ To: "eve@elsewhere.test" }, "To or Cc"],
    [{ To: ["bot@example.org", "eve@elsewhere.test"] }, "more than one to"],
    [{ "Authentication-Results": [] }, "authserv_id"],
    [{ "Authentication-Results": [], "ARC-Authentication-Results": PASS }, "authserv_id"],
    [{ "Authentication-Results": `mx.example.org; x=y a=?utf-8?B?${btoa(PASS)}?=` }, "none of"],
    [{ "Authentication-Results": `mx.example.org; x=y a= =?utf-8?B?${btoa(PASS)}?=` }, "none of"],
  ])("ignores a mail with %j", async (changes, reason) => {
    expect(await verdict(changes)).toEqual({ type: "ignored", reason: expect.stringContaining(reason) });
  });
});

it("reads a recipient that is made of plus signs", () => {
  const headers = [
    { key: "from", value: "alice@example.com" },
    { key: "to", value: `<${"+".repeat(500_000)}>` },
  ];
  expect(screen({ headers }, "bot@example.org", "mx.example.org").reason).toContain("not in its To or Cc");
});
