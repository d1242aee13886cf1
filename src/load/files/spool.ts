import fs from 'node:fs';
import { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { MAX_RECORD_BYTES } from '../../core/limits.js';
import { CARRIAGE_RETURN, CLOSE_BRACE, CLOSE_BRACKET, COMMA, LINE_FEED } from '../ascii.js';
import type { Loading } from '../loading.js';
import { pastLimit } from '../refusal.js';

const INTERRUPT_POLL_MS = 100;

/** A file stream hands each small chunk to another thread and back, which takes twice as long. */
const writerTo = (descriptor: number, check?: (chunk: Buffer) => void): Writable =>
  new Writable({
    write(chunk, _, done) {
      try {
        check?.(chunk);
        fs.appendFileSync(descriptor, chunk);
        done();
      } catch (error) {
        done(error as Error);
      }
    },
  });

/** Copies a stream to a spool file. One that has gone quiet can still be cancelled. */
export async function spooled(
  stream: NodeJS.ReadableStream | AsyncIterable<Buffer>,
  loading: Loading,
  check?: (chunk: Buffer) => void,
): Promise<string> {
  const spool = loading.newSpool();
  // Once a file has been truncated, ext4 writes it to the disk as it is closed.
  const descriptor = fs.openSync(spool, 'a');
  const cancel = new AbortController();
  const poll = setInterval(() => {
    try {
      loading.store.engine.throwIfInterrupted();
    } catch (error) {
      cancel.abort(error);
    }
  }, INTERRUPT_POLL_MS);
  try {
    await pipeline(stream, writerTo(descriptor, check), { signal: cancel.signal });
    return spool;
  } catch (error) {
    throw cancel.signal.reason ?? error;
  } finally {
    clearInterval(poll);
    fs.closeSync(descriptor);
  }
}

/** The bytes that may end a record in text that begins so. Many JSON records can share one line. */
function recordEnds(start: Buffer, { options }: Loading): number[] {
  const [, opening] = /^[\s\ufeff]*([[{])/.exec(start.toString('utf8', 0, 1024)) ?? [];
  if (!opening) return [LINE_FEED, CARRIAGE_RETURN];
  return [LINE_FEED, CLOSE_BRACE, ...(opening === '[' || options.records ? [COMMA, CLOSE_BRACKET] : [])];
}

/** Like `spooled`, for what a user pipes in: a row that never ends is refused before it fills the disk. */
export function spooledInput(name: string, stream: NodeJS.ReadableStream, loading: Loading): Promise<string> {
  let ends: number[] | undefined;
  let unended = 0;
  return spooled(stream, loading, (chunk) => {
    ends ??= recordEnds(chunk, loading);
    unended = ends.some((byte) => chunk.includes(byte)) ? 0 : unended + chunk.length;
    if (unended > MAX_RECORD_BYTES) throw pastLimit({ file: name }, 'a row is longer than 100 MB, which is the limit');
  });
}
