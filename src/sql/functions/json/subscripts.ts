// `doc.key`, `doc['key']` and `doc[0]`.
import { literalSql } from '../../../core/duck/literal.js';
import { quoteString } from '../../../core/duck/quote.js';
import { present } from '../../../core/errors.js';
import { arrayOf, JSON_TYPE, type SqlType, STRING } from '../../../core/types.js';
import { type Call, type Expr, isConstant } from '../../ir/expression.js';
import type { TemplateContext } from '../../ir/overload.js';
import type { PathStep } from '../../values/json/path.js';
import { seekInText } from '../../values/json/reader.js';
import { jsonValue } from '../../values/json/writer.js';
import { fusedCall, hostFunction, scalar } from '../define.js';
import { asVarchar } from '../fragments.js';
import { fuseUnsorted } from './construct.js';
import { isExactSql, valueSql } from './extract-sql.js';
import { duckPath } from './paths.js';

/** A chain of constant subscripts, such as `doc.a[0].b`, is followed in one pass. */
function subscriptsOf(expr: Expr): { readonly root: Expr; readonly steps: readonly PathStep[] } {
  const [json, key] = expr.kind === 'call' && expr.name === 'operator []' ? expr.args : [];
  if (json?.type.kind !== 'JSON' || !key || !isConstant(key) || key.value === null) return { root: expr, steps: [] };
  const step = { text: String(key.value), isIndex: key.type.kind === 'INT64' };
  if (!duckPath([step])) return { root: expr, steps: [] };
  const { root, steps } = subscriptsOf(json);
  return { root, steps: [...steps, step] };
}

const MEMBER = hostFunction('json_member', [JSON_TYPE, arrayOf(STRING)], JSON_TYPE, (text: string, steps: string[]) => {
  const node = seekInText(text, steps);
  return node === undefined ? null : jsonValue(node);
});

const checkedMemberSql = ({ bind, callHost }: TemplateContext, json: string, path: string, keys: string): string =>
  bind(
    `json_extract(${json}, ${path})`,
    (found) =>
      `CASE WHEN ${found} IS NULL OR ${isExactSql(json, found, true)} THEN ${found} ELSE ${callHost(MEMBER, [json, keys])} END`,
  );

/** `member` is SQL for what the chain gives. */
function fuseSubscripts(
  chain: Expr,
  type: SqlType,
  body: (context: TemplateContext, path: string, member: string) => string,
) {
  const { root, steps } = subscriptsOf(chain);
  if (steps.length === 0) return undefined;
  const path = quoteString(present(duckPath(steps)));
  const keys = literalSql(
    arrayOf(STRING),
    steps.map(({ text }) => text),
  );
  return fusedCall(type, [root], (context) =>
    body(context, path, checkedMemberSql(context, context.arg(0).sql, path, keys)),
  );
}

export function fuseValue(call: Call): Expr | undefined {
  const unsorted = fuseUnsorted(call);
  if (unsorted) return unsorted;
  const [json, path] = call.args;
  if (!json || path?.kind !== 'literal' || path.value !== '$') return undefined;
  return fuseSubscripts(json, STRING, (context, chain, member) =>
    valueSql(context, { input: context.arg(0).sql, isJson: true, path: chain, slow: asVarchar(member) }),
  );
}

/** Unlike a path, a subscript finds a key only in an object and an index only in an array. */
export const subscript = (keyType: 'STRING' | 'INT64', bracket: string) =>
  scalar(
    `(json JSON, key ${keyType}) -> JSON`,
    (context) => {
      const [json, key] = [context.arg(0).sql, asVarchar(context.arg(1).sql)];
      const pointer = `'/' || replace(replace(${key}, '~', '~0'), '/', '~1')`;
      return `CASE WHEN regexp_matches(${json}, '^\\s*\\${bracket}') THEN ${checkedMemberSql(context, json, pointer, `[${key}]`)} END`;
    },
    { fuse: (call) => fuseSubscripts(call, JSON_TYPE, (_context, _path, member) => member) },
  );
