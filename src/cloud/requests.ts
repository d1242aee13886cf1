// Time limits, retries and cancellation for requests. Google's clients have too few of the second, and none of the others.
import { AsyncLocalStorage } from 'node:async_hooks';
import { subscribe } from 'node:diagnostics_channel';
import { setMaxListeners } from 'node:events';
import type { ClientRequest } from 'node:http';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { DuckblindError } from '../core/errors.js';
import { causeOf, type Fault, faultError, faultOf, isPassing, isUnreachable } from './faults.js';

export const DEFAULT_STALL_MS = 120_000;

export interface Patience {
  /** How long a request may go without progress. All other waits are in proportion to it. */
  readonly stallMs: number;
  readonly signal: AbortSignal;
  /** Told the cause, such as `503 backendError`, before each pause. */
  readonly onRetry?: ((cause: string) => void) | undefined;
}

export interface Attempt {
  readonly signal: AbortSignal;
  /** Shows that the request is getting on. */
  readonly progressed: () => void;
  /** For a reply that is still being read after the attempt. A client may not pass on that it broke off. */
  readonly onCutOff: (listener: () => void) => void;
}

const LONGEST_PAUSE = 60;
/** By default ten minutes, as in Google's Python client. */
const STALLS_TO_GIVE_UP = 5;
/** If nothing has ever answered, the machine is more likely offline than the service down. */
const STALLS_TO_GIVE_UP_UNREACHED = 0.125;

type Connection = Socket | ClientRequest;

interface Watch {
  readonly open: Set<Connection>;
  readonly onCutOff: (() => void)[];
}

/** A client does not hand out its connections, least of all one on which a proxy is silent. Node announces them. */
const watches = new AsyncLocalStorage<Watch>();

function note(connection: Connection): void {
  const open = watches.getStore()?.open;
  if (open?.add(connection)) connection.once('close', () => open.delete(connection));
}

function noteRequest(request: ClientRequest): void {
  note(request);
  const listeners = watches.getStore()?.onCutOff;
  if (!listeners?.length) return;
  request.once('response', (response) =>
    response.once('close', () => {
      if (!response.complete) for (const listener of listeners) listener();
    }),
  );
}

subscribe('net.client.socket', (message) => note((message as { socket: Socket }).socket));
subscribe('http.client.request.start', (message) => noteRequest((message as { request: ClientRequest }).request));

export class Requests {
  /** How often something has been tried again. */
  retries = 0;
  readonly #patience: Patience;
  readonly #explain: (fault: Fault) => DuckblindError;
  readonly #open = new Set<Connection>();
  readonly #closing = new AbortController();
  readonly #signal: AbortSignal;
  #isReached = false;

  /** `explain` words a fault that did not pass in time. */
  constructor(patience: Patience, explain: (fault: Fault) => DuckblindError) {
    this.#patience = patience;
    this.#explain = explain;
    this.#signal = AbortSignal.any([patience.signal, this.#closing.signal]);
    // Each request that is under way listens.
    setMaxListeners(0, this.#signal);
  }

  /** One attempt, which fails with ETIMEDOUT once it stalls. */
  async limited<T>(send: (attempt: Attempt) => Promise<T>): Promise<T> {
    this.#signal.throwIfAborted();
    const attempt = new AbortController();
    const { signal } = attempt;
    const givenUp = new Promise<never>((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
    const timer = setTimeout(() => attempt.abort(faultError({ code: 'ETIMEDOUT' })), this.#patience.stallMs);
    const cancel = (): void => attempt.abort(this.#signal.reason);
    this.#signal.addEventListener('abort', cancel);
    try {
      const watch: Watch = { open: this.#open, onCutOff: [] };
      const sending = watches.run(watch, send, {
        signal,
        progressed: () => timer.refresh(),
        onCutOff: (listener) => watch.onCutOff.push(listener),
      });
      return await Promise.race([givenUp, sending]);
    } finally {
      clearTimeout(timer);
      this.#signal.removeEventListener('abort', cancel);
    }
  }

  /** Repeats `attempt` while it fails for a passing reason. It is told whether it has failed before. */
  async retrying<T>(attempt: (isRepeat: boolean) => Promise<T>): Promise<T> {
    const backOff = this.backOff();
    for (let isRepeat = false; ; isRepeat = true) {
      try {
        const result = await attempt(isRepeat);
        this.#isReached = true;
        return result;
      } catch (error) {
        const fault = faultOf(error);
        if (error instanceof DuckblindError || !isPassing(fault)) throw error;
        if (!(await backOff(fault))) throw this.#explain(fault);
      }
    }
  }

  /** A function to call after each failure of one thing. It waits, longer each time, or says false for giving up. */
  backOff(): (fault: Fault) => Promise<boolean> {
    let firstFailure: number | undefined;
    let failures = 0;
    return async (fault) => {
      const { stallMs, onRetry } = this.#patience;
      firstFailure ??= Date.now();
      const stalls = isUnreachable(fault) && !this.#isReached ? STALLS_TO_GIVE_UP_UNREACHED : STALLS_TO_GIVE_UP;
      if (Date.now() - firstFailure > stalls * stallMs) return false;
      this.retries++;
      onRetry?.(causeOf(fault));
      // Workers that failed together must not all come back together.
      await this.pause(Math.min(2 ** failures++, LONGEST_PAUSE) * (0.5 + Math.random() / 2));
      return true;
    };
  }

  /** Whoever will not wait long for a reply will not wait long between attempts either. */
  pause(seconds: number): Promise<void> {
    const haste = Math.min(1, this.#patience.stallMs / DEFAULT_STALL_MS);
    return sleep(seconds * 1000 * haste, undefined, { signal: this.#signal });
  }

  /** Ends what is still open, which would keep the process alive. */
  close(): void {
    this.#closing.abort();
    for (const connection of this.#open) connection.on('error', () => {}).destroy();
  }
}
