// Hands the engine the keys that pseudonyms and shifts are made with.
import { createHmac } from 'node:crypto';
import type { Engine } from '../engine/engine.js';
import { keyNameOf, padVariable } from './pseudonym.js';
import { SHIFT_KEY } from './shift.js';

const BLOCK_BYTES = 64;
const PADS = [
  ['inner', 0x36],
  ['outer', 0x5c],
] as const;

/** A key for one purpose. No text is valid UTF-8 with this first byte, so it is nobody's pseudonym. */
export const subkey = (key: Buffer, purpose: string): Buffer =>
  createHmac('sha256', key).update(Buffer.of(0xff)).update(purpose).digest();

function padsOf(name: string, key: Buffer): [variable: string, sql: string][] {
  const block = Buffer.concat([key], BLOCK_BYTES);
  return PADS.map(([side, pad]) => {
    const padded = Buffer.from(block.map((byte) => byte ^ pad)).toString('hex');
    return [padVariable(name, side), `from_hex('${padded}')`];
  });
}

export async function installKeys(engine: Engine, key: Buffer, links: readonly string[]): Promise<void> {
  const linkKey = (link: string): Buffer => createHmac('sha256', key).update(`link:${link}`).digest();
  const pads = [
    ...padsOf(keyNameOf(undefined), key),
    ...padsOf(SHIFT_KEY, subkey(key, SHIFT_KEY)),
    ...[...new Set(links)].flatMap((link) => padsOf(keyNameOf(link), linkKey(link))),
  ];
  await engine.setVariables(new Map(pads));
}
