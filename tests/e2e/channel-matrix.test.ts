import { startFakeMatrix } from "@picofleet/testkit/fake-matrix";
import { MATRIX_BOT } from "@picofleet/testkit/fake-matrix/rooms";
import { expect, it } from "vitest";
import { echo, startEdge } from "./deployment.ts";

it("accepts an invitation on Matrix, and answers the message that came with it", async () => {
  const matrix = await startFakeMatrix();
  const alice = "@alice:example.org";
  const account = { homeserver: matrix.url, access_token: "${MATRIX_ACCESS_TOKEN}", allow_from: [alice] };
  await startEdge(echo, { config: { channels: { matrix: account } }, env: { MATRIX_ACCESS_TOKEN: matrix.token } });
  await expect.poll(() => matrix.requests.some(({ path }) => path.endsWith("/sync"))).toBe(true);

  const room = matrix.rooms.create([alice]);
  matrix.rooms.setMember(room, MATRIX_BOT, "invite", alice);
  matrix.rooms.say(room, alice, "**hello**");
  await expect
    .poll(() => matrix.rooms.shown(room))
    .toMatchObject([{ body: "re: hello", formatted_body: "re: <b>hello</b>" }]);
});
