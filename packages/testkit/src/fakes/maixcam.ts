// A MaixCAM as its program speaks: it connects, and writes JSON objects with nothing between them.
import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { onTestFinished } from "vitest";

export interface FakeCamera {
  /** Connects first if it has to. With nothing listening, the bytes are lost. */
  write(bytes: string | Buffer): Promise<void>;
  detects(fields?: { tips?: string; score?: number }): Promise<void>;
  /** The messages of the commands that it has been sent. */
  commands(): string[];
  isConnected(): boolean;
  hangUp(): void;
}

export function fakeCamera(port: number): FakeCamera {
  let socket: Socket | undefined;
  let received = "";
  const isConnected = (): boolean => socket?.writable === true;
  const hangUp = (): void => void socket?.destroy();
  onTestFinished(hangUp);

  async function write(bytes: string | Buffer): Promise<void> {
    if (!isConnected()) {
      socket = connect(port, "127.0.0.1").setEncoding("utf8");
      socket.on("error", () => undefined).on("data", (text) => (received += text));
      await once(socket, "connect").catch(() => undefined);
    }
    socket?.write(bytes);
  }

  return {
    write,
    detects({ tips = "", score = 0.9 } = {}) {
      const data = { class_name: "person", class_id: 0, score, x: 10, y: 20, w: 30, h: 40 };
      return write(JSON.stringify({ type: "person_detected", tips, timestamp: 12.5, data }));
    },
    commands: () =>
      Array.from(
        received.matchAll(/\{"type":"command",(?:"(?:[^"\\]|\\.)*"|[^"}])*\}/g),
        ([each]) => JSON.parse(each).message,
      ),
    isConnected,
    hangUp,
  };
}
