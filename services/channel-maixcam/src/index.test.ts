import { describeChannelContract } from "@picofleet/testkit/channel-contract";
import { accountStarter, startChannelRig } from "@picofleet/testkit/channel-contract/rig";
import { lacks } from "@picofleet/testkit/channel-harness";
import { fakeCamera } from "@picofleet/testkit/fake-maixcam";
import { freePorts } from "@picofleet/testkit/ports";
import { describe, expect, it } from "vitest";
import { createChannel } from "./index.ts";

const ADDRESS = "127.0.0.1";

async function setUp(keys = {}, create = createChannel) {
  const [port] = await freePorts(1);
  const account = { type: "maixcam", host: ADDRESS, port, allow_from: [ADDRESS], cooldown_seconds: 0, ...keys };
  return { camera: fakeCamera(port), start: accountStarter(create, account) };
}

/** The contract compares what was said with what was heard, and a camera's only words are a detection's tips. */
function hearingTips(context) {
  const channel = createChannel(context);
  const tipsOf = ({ parts }) => [{ type: "text", text: JSON.parse(parts[0].text).tips }];
  const receive = (inbox, signal) =>
    channel.receive({ ...inbox, accept: (each, ms) => inbox.accept({ ...each, parts: tipsOf(each) }, ms) }, signal);
  return { ...channel, receive };
}

describeChannelContract("MaixCAM", async () => {
  const { camera, start } = await setUp({}, hearingTips);
  const bare = lacks("The protocol has only detections and commands");
  const unconfirmed = lacks("The camera neither waits for an answer nor sends anything again");
  return {
    start,
    direct: { kind: "direct", id: ADDRESS },
    say: (_chat, tips) => camera.detects({ tips }),
    shown: camera.commands,
    dropConnections: camera.hangUp,
    ...{ group: bare, badMarkup: bare, chatter: bare, quote: bare, echo: bare, forge: bare, rateLimitNextSend: bare },
    ...{ redeliver: unconfirmed, unacknowledged: unconfirmed, keepsMissed: unconfirmed, cutNextSend: unconfirmed },
  };
});

describe("a camera", () => {
  async function started(keys = {}) {
    const { camera, start } = await setUp(keys);
    const rig = await startChannelRig(start);
    await rig.start();
    return { camera, rig, tips: () => rig.texts().map((text) => JSON.parse(text).tips) };
  }

  it("is heard through heartbeats, broken JSON and doubtful detections, and never gives a command", async () => {
    const { camera, rig } = await started({ min_score: 0.5 });
    await camera.write('{"type":"heartbeat"}{"type":"status","data":{}}{broken}');
    await camera.detects({ score: 0.4 });
    await camera.detects({ tips: "/forget-me 人" });
    const text =
      '{"type":"person_detected","class_name":"person","class_id":0,"score":0.9,"x":10,"y":20,"w":30,"h":40,';
    await expect.poll(rig.texts).toEqual([`${text}"tips":"/forget-me 人"}`]);
    expect(rig.logLines.join()).toContain("not JSON");
  });

  it("makes one message of a run of detections, and is hung up on for an endless object", async () => {
    const { camera, rig, tips } = await started({ cooldown_seconds: 600 });
    for (const each of ["first", "second", "third"]) await camera.detects({ tips: each });
    await camera.write(`{"a":"${"x".repeat(70_000)}`);
    await expect.poll(camera.isConnected).toBe(false);
    await expect.poll(tips).toEqual(["first"]);
    expect(await rig.deliver({ kind: "direct", id: ADDRESS }, "hello")).toMatchObject({ outcome: "retry" });
    expect(tips()).toEqual(["first"]);
  });

  it("is refused at an address that is not listed", async () => {
    const { camera, rig } = await started({ allow_from: ["192.0.2.7"] });
    await camera.detects();
    await expect.poll(() => rig.logLines.join()).toContain(`Refused a connection from ${ADDRESS}`);
    await expect.poll(camera.isConnected).toBe(false);
    expect(rig.received).toEqual([]);
  });
});
