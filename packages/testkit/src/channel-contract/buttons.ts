import type { Chat } from "@picofleet/protocol";
import { expect, it } from "vitest";
import { converseWith, expectShown, type Harness, has } from "../channel-harness.ts";
import { sentId } from "./rig.ts";

export interface ButtonHarness {
  /** Somebody presses the chat's newest button with that label. */
  press(chat: Chat, label: string): { senderId: string; redeliver(): void };
  /** How many presses the platform has been told were taken. */
  acknowledged(): number;
  /** Set if a press has to be answered so soon that a busy machine may reach the deadline. */
  hasDeadline?: true;
}

const BUTTONS = [
  { label: "Yes", command: "/approve 123456" },
  { label: "No", command: "/deny 123456" },
];

export function describeButtons(harness: Harness): void {
  it("hears a press as a command from whoever pressed, in the button's own chat or thread", async (test) => {
    const { platform, rig } = await converseWith("buttons", harness, test);
    const buttons = platform.buttons ?? expect.unreachable("The harness has no buttons");
    const places = [platform.direct, has(platform.group) ? platform.group : [], platform.thread ?? []].flat();
    for (const [index, place] of places.entries()) {
      await platform.say(place, `ask me ${index}`);
      await expect.poll(rig.texts).toContain(`ask me ${index}`);
      const chat = rig.received.at(-1)?.route.chat ?? place;
      await sentId(rig.deliver(chat, "May I?", { buttons: BUTTONS }));
      const { senderId } = buttons.press(chat, "No");
      const parts = [{ type: "text", text: "/deny 123456" }];
      await expect.poll(() => rig.received.at(-1)).toMatchObject({ route: { chat }, sender: { id: senderId }, parts });
      await sentId(rig.deliver(chat, "Denied.", { replyTo: rig.received.at(-1)?.messageId }));
      await expectShown(platform, chat, ["May I?", "Denied."]);
    }
  });

  it("gives each press an id of its own, and acknowledges it only once it is stored", async (test) => {
    const { platform, rig, chat } = await converseWith("buttons", harness, test);
    const buttons = platform.buttons ?? expect.unreachable("The harness has no buttons");
    await sentId(rig.deliver(chat, "May I?", { buttons: BUTTONS }));
    const confirm = rig.holdRouter();
    const first = buttons.press(chat, "Yes");
    await expect.poll(rig.texts).toContain("/approve 123456");
    if (!buttons.hasDeadline) expect(buttons.acknowledged()).toBe(0);
    confirm();
    await expect.poll(buttons.acknowledged).toBe(1);

    first.redeliver();
    buttons.press(chat, "Yes");
    await expect.poll(rig.texts).toHaveLength(3);
    buttons.press(chat, "No");
    await expect.poll(rig.texts).toEqual(["hello", "/approve 123456", "/approve 123456", "/deny 123456"]);
  });

  it("sends the text even if the platform will not take its buttons", async (test) => {
    const { platform, rig, chat } = await converseWith("buttons", harness, test);
    await sentId(rig.deliver(chat, "May I?", { buttons: [{ label: "Yes", command: "/approve ".repeat(2000) }] }));
    await expectShown(platform, chat, ["May I?"]);
  });
}
