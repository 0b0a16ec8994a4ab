import type { Readable } from "node:stream";
import type { Arguments, Call, Route } from "@picofleet/api/calls";
import { OperatorError, printable } from "@picofleet/protocol";

export interface Api {
  call: Call;
  /** For an endpoint that gives a file or a stream. */
  download<R extends Route>(route: R, ...input: Arguments<R>): Promise<Readable>;
}

export interface Connection {
  call(route: Route, input?: object): Promise<unknown>;
  download(route: Route, input?: object): Promise<Readable>;
  close(): Promise<void>;
}

/** The API refused, with this HTTP status. It is 503 also where no answer came. */
export class ApiRefusal extends OperatorError {
  readonly status: number;

  constructor(status: number, message: string) {
    super(printable(message));
    this.status = status;
  }
}
