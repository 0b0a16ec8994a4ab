/** Whom to tell once a transaction has committed. A sweeper or a renewal makes up for any that is lost. */
export interface Signals {
  /** Sessions that wait for a worker. */
  sessions: string[];
  /** Chats that have replies waiting. */
  chats: string[];
  stops: { session: string; item: number }[];
  arrivals: { session: string; item: number; person: string }[];
  /** True if a job may be due sooner than before. */
  jobs?: true;
  /** True if two sides have agreed to be linked. */
  links?: true;
}

export function noSignals(): Signals {
  return { sessions: [], chats: [], stops: [], arrivals: [] };
}
