/** What the server answered for one URL. */
export interface LiveResult {
  readonly status: number;
}

/** By `Url.key`. */
export type LiveResults = ReadonlyMap<string, LiveResult>;
