// Objects in Cloud Storage. Only `open` and `readText` download one: the service knows its generation and checksums.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { File, FileMetadata, GetFilesOptions, Storage } from '@google-cloud/storage';
import { causeOf, type Fault, faultError, faultOf, isPassing, setUpProblem, upon } from '../cloud/faults.js';
import { type Attempt, type Patience, Requests } from '../cloud/requests.js';
import { splitBucketPath } from '../core/bucket-path.js';
import { badOption, DuckblindError } from '../core/errors.js';
import { hashOfFile, readInTurns } from '../core/file-digest.js';
import type { Checksums, OpenedFile, Place } from './place.js';

/** The client's own limit covers a whole upload, however well it is going. */
const UPLOAD_MS = 24 * 3_600_000;

function explain(fault: Fault, name: string): DuckblindError {
  const { code, message = '' } = fault;
  const lasting = setUpProblem(fault, 'Cloud Storage');
  if (lasting) return lasting;
  if (code === 404) return new DuckblindError('NOT_FOUND', `There is no bucket ${splitBucketPath(name).bucket}`);
  if (code !== 403)
    return new DuckblindError('IO', `Cloud Storage refused a request for ${name} (${causeOf(fault)})`, {
      hint: message,
    });
  const permission = /\bstorage\.objects\.\w+/.exec(message);
  return new DuckblindError('IO', `Access to ${name} is denied${permission ? `: ${permission[0]} is missing` : ''}`, {
    hint: "The account needs roles/storage.objectViewer on the inputs' bucket, and roles/storage.objectUser on the batch's.",
  });
}

/** Compares bytes with an object by its MD5, or else by its CRC32C, which only slower JavaScript can work out. */
async function comparer({
  md5Hash,
  crc32c,
}: FileMetadata): Promise<{ update(bytes: Buffer): void; matches(): boolean }> {
  if (md5Hash) {
    const hash = createHash('md5');
    return { update: (bytes) => hash.update(bytes), matches: () => hash.digest('base64') === md5Hash };
  }
  const sum = new (await import('@google-cloud/storage')).CRC32C();
  return { update: (bytes) => sum.update(bytes), matches: () => sum.toString() === crc32c };
}

export class Buckets implements Place {
  /** Set once the service has failed for longer than we wait, which is no fault of any one file. */
  outage: DuckblindError | undefined;
  readonly #requests: Requests;
  readonly #signal: AbortSignal;
  #storage: Promise<Storage> | undefined;

  constructor(patience: Patience) {
    this.#signal = patience.signal;
    this.#requests = new Requests(patience, (fault) => {
      const hint = 'Run the same command again. What is done is kept.';
      this.outage = new DuckblindError('IO', `A request to Cloud Storage failed (${causeOf(fault)})`, { hint });
      return this.outage;
    });
  }

  async matching(pattern: string): Promise<string[]> {
    const { bucket, object } = splitBucketPath(pattern);
    const wildcard = object.search(/[*?[{]/);
    // An object that is really named report[1].csv means that object.
    if (/[^/]$/.test(object) && (await this.#metadata(pattern))) return [pattern];
    if (wildcard < 0) {
      const hint = `For the files in a folder, write '${pattern.replace(/\/*$/, '/*')}'.`;
      throw new DuckblindError('NOT_FOUND', `No such file: ${pattern}`, { hint });
    }
    const names = await this.#list(pattern, { prefix: object.slice(0, wildcard), matchGlob: object });
    if (names.length === 0) throw new DuckblindError('NOT_FOUND', `No file matches ${pattern}`);
    return names.sort(new Intl.Collator('en', { numeric: true }).compare).map((name) => `gs://${bucket}/${name}`);
  }

  async namesIn(folder: string): Promise<string[]> {
    const prefix = `${splitBucketPath(folder).object}/`;
    return (await this.#list(folder, { prefix, delimiter: '/' })).map((name) => name.slice(prefix.length));
  }

  async stampOf(file: string): Promise<string | undefined> {
    return (await this.#metadata(file))?.generation?.toString();
  }

  async holds(file: string, { md5, crc32c }: Checksums): Promise<boolean> {
    const object = await this.#metadata(file);
    return md5 && object?.md5Hash ? md5 === object.md5Hash : crc32c !== undefined && crc32c === object?.crc32c;
  }

  /** Whether there is an object with the bytes of this file of ours. */
  async isCopyOf(file: string, original: string): Promise<boolean> {
    const object = await this.#metadata(file);
    if (!object || Number(object.size) !== fs.statSync(original).size) return false;
    const comparison = await comparer(object);
    await readInTurns(original, comparison.update, () => this.#signal.throwIfAborted());
    return comparison.matches();
  }

  async open(file: string): Promise<OpenedFile | undefined> {
    const object = await this.#metadata(file);
    return (
      object && {
        source: { name: file, stream: Readable.from(this.#bytes(file, object), { objectMode: false }) },
        stamp: String(object.generation),
        checksums: async () => ({ md5: object.md5Hash, crc32c: object.crc32c }),
      }
    );
  }

  async readText(file: string): Promise<string | undefined> {
    const object = await this.#metadata(file);
    return object && (await buffer(this.#bytes(file, object))).toString();
  }

  /** Given the MD5, the service itself rejects an upload that was damaged on the way. */
  async put(draft: string, file: string): Promise<void> {
    const md5Hash = await hashOfFile(draft, 'md5', () => this.#signal.throwIfAborted());
    const target = await this.#object(file);
    await this.#ask(file, ({ signal, progressed }) => {
      const options = { resumable: false, validation: false, timeout: UPLOAD_MS, metadata: { md5Hash } };
      return pipeline(fs.createReadStream(draft).on('data', progressed), target.createWriteStream(options), { signal });
    });
  }

  async remove(file: string): Promise<void> {
    const target = await this.#object(file);
    await this.#ask(file, () => target.delete({ ignoreNotFound: true }));
  }

  close(): void {
    this.#requests.close();
  }

  /** With STORAGE_EMULATOR_HOST, the client goes there, and neither looks for credentials nor sends any. */
  #client(): Promise<Storage> {
    this.#storage ??= import('@google-cloud/storage').then(
      ({ Storage }) => new Storage({ retryOptions: { autoRetry: false } }),
    );
    return this.#storage;
  }

  async #object(name: string, generation?: FileMetadata['generation']): Promise<File> {
    const { bucket, object } = splitBucketPath(name);
    if (object === '') throw badOption(`${name} is a bucket, not a file`);
    return (await this.#client()).bucket(bucket).file(object, generation === undefined ? {} : { generation });
  }

  async #ask<T>(name: string, send: (attempt: Attempt) => Promise<T>): Promise<T> {
    if (this.outage) throw this.outage;
    try {
      return await this.#requests.retrying(() => this.#requests.limited(send));
    } catch (error) {
      throw error instanceof DuckblindError || this.#signal.aborted ? error : explain(faultOf(error), name);
    }
  }

  /** A listing would be fewer requests, but has no checksums of objects under a customer's key. */
  async #metadata(name: string): Promise<FileMetadata | undefined> {
    const object = await this.#object(name);
    return this.#ask(name, () => object.getMetadata().then(([metadata]) => metadata, upon(404, undefined)));
  }

  /** Each page is retried alone. What ends in `/` only stands for a folder. */
  async #list(name: string, first: GetFilesOptions): Promise<string[]> {
    const bucket = (await this.#client()).bucket(splitBucketPath(name).bucket);
    const names: string[] = [];
    for (let query: GetFilesOptions | null = first; query; ) {
      const asked: GetFilesOptions = { ...query, autoPaginate: false };
      const [files, next] = await this.#ask(name, () => bucket.getFiles(asked));
      names.push(...files.map((file) => file.name).filter((each) => !each.endsWith('/')));
      query = next;
    }
    return names;
  }

  /** The stored bytes of one generation. After a reset or a stall it goes on from where it was. */
  async *#bytes(name: string, metadata: FileMetadata): AsyncGenerator<Buffer> {
    const object = await this.#object(name, metadata.generation);
    const comparison = await comparer(metadata);
    let download: Readable | undefined;
    let pieces: AsyncIterator<Buffer> | undefined;
    const next = async (start: number, { onCutOff }: Attempt): Promise<Buffer> => {
      if (!pieces || download?.destroyed) {
        const stream = object.createReadStream({ decompress: false, validation: false, ...(start > 0 && { start }) });
        onCutOff(() => stream.destroy(faultError({ code: 'ECONNRESET' })));
        download = stream;
        pieces = download[Symbol.asyncIterator]();
      }
      const { done, value } = await pieces.next();
      if (done) throw faultError({ code: 'ERR_STREAM_PREMATURE_CLOSE' });
      return value;
    };
    const changed = new DuckblindError('BAD_INPUT', `${name}: the file changed while it was being read`);
    try {
      for (let read = 0; read < Number(metadata.size); ) {
        const piece = await this.#ask(name, (attempt) => {
          attempt.signal.addEventListener('abort', () => download?.destroy());
          return next(read, attempt).catch((error) => {
            if (isPassing(faultOf(error))) download?.destroy();
            throw faultOf(error).code === 404 ? changed : error;
          });
        });
        comparison.update(piece);
        read += piece.length;
        yield piece;
      }
      if (!comparison.matches()) throw new DuckblindError('IO', `${name}: the download does not match its checksum`);
    } finally {
      download?.destroy();
    }
  }
}
