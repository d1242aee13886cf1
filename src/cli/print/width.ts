// Text measured in terminal cells, of which a kanji takes two.

const ELLIPSIS = '…';
/** ASCII, and the dots, rules and bars that we draw with. Each takes one cell. */
const PLAIN = /^[ -~·…─-▟]*$/;
/** Finding a text's characters takes time quadratic in its length, so a long one is cut, but not inside one. */
const SHORT_PIECE = /.{1,500}(?:(?<=\u200d).|\u200d|\p{M}|\p{Emoji_Modifier}){0,20}/gsu;

let segmenter: Intl.Segmenter | undefined;
let stringWidth: ((text: string) => number) | undefined;

function* graphemes(text: string): Generator<string> {
  segmenter ??= new Intl.Segmenter();
  for (const { segment } of segmenter.segment(text)) yield segment;
}

export function widthOf(text: string): number {
  if (PLAIN.test(text)) return text.length;
  // The package takes 15 ms to set up, and the CLI's bundle puts that off only for a `require`.
  stringWidth ??= (require('string-width') as typeof import('string-width')).default;
  const measure = stringWidth;
  return (text.match(SHORT_PIECE) ?? []).reduce((width, piece) => width + measure(piece), 0);
}

/** The longest beginning of a text that fits in `width`. */
function takeWidth(text: string, width: number): string {
  // No real character is longer than this, and segmenting is slow in a long text.
  const head = text.slice(0, (width + 1) * 16);
  if (PLAIN.test(head)) return head.slice(0, width);
  let taken = '';
  let used = 0;
  for (const grapheme of graphemes(head)) {
    used += widthOf(grapheme);
    if (used > width) break;
    taken += grapheme;
  }
  return taken;
}

export function clip(text: string, width: number): string {
  if (text.length * 2 <= width || takeWidth(text, width) === text) return text;
  return takeWidth(text, width - 1) + ELLIPSIS;
}

/** Like `clip`, but keeps the end. */
export function clipStart(text: string, width: number): string {
  const reverse = (forward: string): string => [...forward].reverse().join('');
  return reverse(clip(reverse(text), width));
}

export function pad(text: string, width: number, align: 'left' | 'right' = 'left', taken = widthOf(text)): string {
  const spaces = ' '.repeat(Math.max(0, width - taken));
  return align === 'left' ? text + spaces : spaces + text;
}

/** Breaks a text into lines at `breaks`, each of which is one space. A longer word gets a line to itself. */
export function wrap(text: string, width: number, breaks: RegExp = / /): string[] {
  const lines: string[] = [];
  for (const word of text.split(breaks)) {
    const last = lines.at(-1);
    if (last !== undefined && widthOf(`${last} ${word}`) <= width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}
