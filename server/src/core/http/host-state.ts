import { count } from '../../base/words';
import type { Url } from '../sitemap/url';
import type { HttpFailure, HttpResponse } from '../workspace/http';
import { sleep } from '../workspace/turns';

/** Why a host gets no more requests. */
export interface Outage {
  /** The request that showed it. */
  readonly url: Url;
  /** A clause: "the connection is refused". */
  readonly cause: string;
}

/** After so many requests in a row with no answer, the fault is the host's and not its pages'. */
const MAX_UNANSWERED = 8;
/** A host that is silent for this long is given up on too, which comes first where few requests are sent at a time. */
const MAX_SILENCE = 40_000;
/** The most pauses, and the longest wait, that a host may ask for without serving anything in between. */
const MAX_PAUSES = 5;
const MAX_WAIT = 60_000;
const MAX_TRIES = 3;
/** The most URLs that may ask for a pause at each try, as each holds up all the others. */
const MAX_ALWAYS_BUSY = 10;
const FIRST_PAUSE = 1000;
/** A pause brings a host down to one request at a time, and so many answers earn it one more. */
const ANSWERS_TO_SPEED_UP = 20;

/** How one origin has been answering: when it may get the next request, and whether to give up on it. */
export class HostState {
  outage: Outage | undefined;

  private hasAnswered = false;
  private unanswered = 0;
  private silentSince: number | undefined;
  private pauses = 0;
  private pausedUntil = 0;
  private alwaysBusy = 0;
  private answersSincePause = Infinity;
  private running = 0;
  private readonly waiting: (() => void)[] = [];

  constructor(private readonly concurrency: number) {}

  /** Runs the exchange when the host is ready for it. Gives `undefined` if the host is given up on by then. */
  async inTurn<Result>(signal: AbortSignal, exchange: () => Promise<Result>): Promise<Result | undefined> {
    if (this.hasRoom) this.running++;
    else await new Promise<void>((resume) => this.waiting.push(resume));
    try {
      while (!this.outage && this.pausedUntil > Date.now()) await sleep(this.pausedUntil - Date.now(), signal);
      return this.outage ? undefined : await exchange();
    } finally {
      for (this.running--; this.waiting.length > 0 && this.hasRoom; this.running++) this.waiting.shift()?.();
    }
  }

  /** Returns whether to try again. */
  noteResponse(url: Url, response: HttpResponse, tries: number, sentAt: number): boolean {
    const now = Date.now();
    const pause = pauseAskedBy(response, tries, now);
    if (pause === undefined) {
      [this.hasAnswered, this.unanswered, this.pauses, this.silentSince] = [true, 0, 0, undefined];
      this.answersSincePause++;
      return false;
    }
    // Requests that were already on their way are told of the same pause.
    if (sentAt >= this.pausedUntil) this.pauses++;
    if (tries === MAX_TRIES) this.alwaysBusy++;
    this.silentSince ??= now;
    this.answersSincePause = 0;
    this.pausedUntil = Math.max(this.pausedUntil, now + pause);
    if (pause > MAX_WAIT) {
      const seconds = count(Math.ceil(pause / 1000), 'second');
      this.outage ??= { url, cause: `it answers ${response.statusLine}, and asks for a pause of ${seconds}` };
    } else if (
      now + pause - this.silentSince > MAX_WAIT ||
      this.pauses > MAX_PAUSES ||
      this.alwaysBusy > MAX_ALWAYS_BUSY
    ) {
      this.outage ??= { url, cause: `it keeps answering ${response.statusLine}` };
    }
    return tries < MAX_TRIES || this.outage !== undefined;
  }

  noteFailure(url: Url, { stage, message }: HttpFailure, sentAt: number): void {
    this.silentSince ??= sentAt;
    const isHopeless = stage === 'withheld' || (stage === 'connection' && !this.hasAnswered);
    const isTooLong = ++this.unanswered > 1 && Date.now() - this.silentSince >= MAX_SILENCE;
    if (isHopeless || isTooLong || this.unanswered >= MAX_UNANSWERED) this.outage ??= { url, cause: message };
  }

  private get hasRoom(): boolean {
    const earned = 1 + Math.floor(this.answersSincePause / ANSWERS_TO_SPEED_UP);
    // A silent host gets no more requests than it takes to give up on it.
    const untilOutage = this.unanswered > 0 && !this.outage ? MAX_UNANSWERED - this.unanswered : Infinity;
    return this.running < Math.min(this.concurrency, earned, untilOutage);
  }
}

/** In milliseconds. `Retry-After` holds seconds or a date. */
function pauseAskedBy({ status, headers }: HttpResponse, tries: number, now: number): number | undefined {
  if (status !== 429 && status !== 503) return undefined;
  const value = headers['retry-after']?.[0] ?? '';
  const pause = /^\d{1,9}(?:\.\d+)?$/.test(value) ? Number(value) * 1000 : Date.parse(value) - now;
  if (!Number.isNaN(pause)) return Math.max(pause, 1);
  return status === 429 ? FIRST_PAUSE * tries : undefined;
}
