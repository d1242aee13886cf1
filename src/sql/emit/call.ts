// Fills in the templates of the function table.
import { raiseSql } from '../../core/duck/raise.js';
import { DuckblindError, present } from '../../core/errors.js';
import { type HostFunction, inTurnSql } from '../../core/host-function.js';
import type { SqlType } from '../../core/types.js';
import { noneIsNullSql, sqlOf } from '../functions/fragments.js';
import { signatureOf } from '../functions/signature.js';
import type { HostOverload, Overload, TemplateArgument, TemplateContext } from '../ir/overload.js';
import { isRuntimeError } from '../values/runtime-error.js';
import { type Emitter, invokeSql } from './emitter.js';

export interface EmittedArgument extends TemplateArgument {
  /** `free` to evaluate again, like a column; `pure` if that only costs time; else it must run `once`. */
  readonly repeat: 'free' | 'pure' | 'once';
}

export interface CallSite {
  readonly overload: Overload;
  readonly args: readonly EmittedArgument[];
  readonly type: SqlType;
  readonly safe: boolean;
}

/** Repeating more than this at each level of nesting could make the SQL grow exponentially. */
export const MAX_REPEATED_LENGTH = 2000;

// An argument is held back behind a placeholder until we know how the template uses it. SQL text never holds a NUL.
const placeholder = (index: number): string => `\0${index}\0`;
// biome-ignore lint/suspicious/noControlCharactersInRegex: the NUL is the point
const PLACEHOLDERS = /\u0000(\d+)\u0000/g;

export function templateContext(
  emitter: Emitter,
  args: readonly TemplateArgument[],
  resultType: SqlType,
): TemplateContext {
  return {
    ...emitter.settings,
    args,
    resultType,
    arg: (index) => present(args[index], `argument ${index + 1}`),
    bind: (sql, body) => emitter.bind(sql, body),
    freshName: () => emitter.freshName(),
    callHost: (hostFunction, hostArgs) => emitter.callHost(hostFunction, hostArgs),
  };
}

/** Puts the arguments in place of `{name}`. Braces that name no parameter are left alone. */
function fillTemplate(template: string, overload: Overload, args: readonly TemplateArgument[]): string {
  const { parameters } = signatureOf(overload);
  return template.replace(/\{(\w+)\}/g, (whole, name) => {
    const index = parameters.findIndex((parameter) => parameter.name === name);
    if (index < 0) return whole;
    const values = parameters[index]?.variadic ? args.slice(index) : [present(args[index], `the argument ${name}`)];
    return sqlOf(values).join(', ');
  });
}

export function withRejections(body: string, overload: Overload, args: readonly TemplateArgument[]): string {
  const branches = Object.entries(overload.rejects ?? {}).map(
    ([condition, message]) => `WHEN ${fillTemplate(condition, overload, args)} THEN ${raiseSql(message)}`,
  );
  return branches.length === 0 ? body : `CASE ${branches.join(' ')} ELSE ${body} END`;
}

/** TRY would call back into JavaScript row by row, so under `SAFE.` a host function catches its own errors. */
function nullOnError(run: HostFunction['run']): HostFunction['run'] {
  const attempt: HostFunction['run'] = (rows) => {
    try {
      return run(rows);
    } catch (error) {
      if (!isRuntimeError(error)) throw error;
      return rows.length === 1 ? [null] : rows.flatMap((row) => attempt([row]));
    }
  };
  return attempt;
}

/** The engine cannot drop a function, so each variant of an overload keeps one name for the whole process. */
const hostNames = new Map<HostOverload, Map<string, string>>();
let lastHostNumber = 0;

function hostFunctionFor(emitter: Emitter, overload: HostOverload, { args, type, safe }: CallSite): HostFunction {
  const parameters = args.map((arg) => arg.type);
  const variants = hostNames.get(overload) ?? new Map<string, string>();
  const variant = JSON.stringify([parameters, type, safe, emitter.settings.timeZone]);
  const name = variants.get(variant) ?? `duckblind_host_${++lastHostNumber}`;
  hostNames.set(overload, variants.set(variant, name));
  const run = overload.prepare(parameters, emitter.settings, type);
  return { name, parameters, result: type, volatile: overload.volatile ?? false, run: safe ? nullOnError(run) : run };
}

function expand(emitter: Emitter, site: CallSite, args: readonly TemplateArgument[]): string {
  const { overload } = site;
  const callHost: TemplateContext['callHost'] = (hostFunction, hostArgs) => {
    const call = emitter.callHost(hostFunction, hostArgs);
    // Each argument is still a placeholder, which no other text can hold.
    const varying = args.find(
      ({ constant, sql }) => constant === undefined && hostArgs.some((each) => each.includes(sql)),
    );
    return varying ? inTurnSql(varying.sql, call) : call;
  };
  if (overload.kind === 'host') return callHost(hostFunctionFor(emitter, overload, site), sqlOf(args));
  if (overload.kind !== 'scalar') throw new DuckblindError('INTERNAL', 'Expected a scalar function');
  const { template } = overload;
  return typeof template === 'string'
    ? fillTemplate(template, overload, args)
    : template({ ...templateContext(emitter, args, site.type), callHost });
}

function withShortcut(
  emitter: Emitter,
  { overload, type }: CallSite,
  args: readonly TemplateArgument[],
  sql: string,
): string {
  // DuckDB forgets the type of a function of a constant NULL, and then refuses a lambda over it.
  const hasNull = args.some(
    ({ constant }, index) => constant === null && signatureOf(overload).parameters[index]?.fallback !== null,
  );
  const shortcut = hasNull ? undefined : overload.shortcut?.(templateContext(emitter, args, type));
  if (shortcut === undefined) return sql;
  const sparesNulls = overload.kind === 'host' && overload.passesNulls;
  return `coalesce(${shortcut}, ${sparesNulls ? `CASE WHEN ${noneIsNullSql(sqlOf(args))} THEN ${sql} END` : sql})`;
}

/** Arguments are bound if one is used twice, or could end up under TRY or in a lambda, which cannot hold a subquery. */
function needsBinding(body: string, { overload, args }: CallSite): boolean {
  const isShielded = /\blambda |\bTRY\(/i.test(body);
  const mayRepeat = overload.kind === 'scalar' && overload.repeatsArguments;
  const seen = new Set<number>();
  for (const match of body.matchAll(PLACEHOLDERS)) {
    const index = Number(match[1]);
    const { repeat, sql } = present(args[index]);
    const isRepeatable = mayRepeat && repeat === 'pure' && sql.length <= MAX_REPEATED_LENGTH;
    // DuckDB turns a short IN list into comparisons, each with its own copy of the operand.
    if (repeat === 'once' && body.startsWith(' IN (', match.index + match[0].length)) return true;
    if (repeat !== 'free' && (isShielded || (seen.has(index) && !isRepeatable))) return true;
    seen.add(index);
  }
  return false;
}

export function emitCall(emitter: Emitter, site: CallSite): string {
  const { overload, args, safe } = site;
  if (overload.kind === 'sandbox') return overload.template(templateContext(emitter, args, site.type), safe);
  if (safe && overload.kind === 'scalar' && overload.safeTemplate) {
    return emitCall(emitter, {
      ...site,
      safe: false,
      overload: { ...overload, template: overload.safeTemplate, rejects: {} },
    });
  }
  const held = args.map((arg, index) => ({ ...arg, sql: placeholder(index) }));
  const plain = withRejections(expand(emitter, site, held), overload, held);
  // TRY refuses a volatile function, and a host function has caught its own errors, though not those of `rejects`.
  const catchesErrors = safe && !overload.volatile && (overload.kind !== 'host' || overload.rejects);
  const body = withShortcut(emitter, site, held, catchesErrors ? `TRY(${plain})` : plain);

  const bound = needsBinding(body, site) ? args.filter(({ repeat }) => repeat !== 'free') : [];
  const names = new Map(bound.map((arg) => [arg, emitter.freshName()]));
  const filled = body.replace(PLACEHOLDERS, (_, index) => {
    const arg = present(args[Number(index)]);
    return names.get(arg) ?? arg.sql;
  });
  return `(${invokeSql([...names.values()], sqlOf(bound), filled)})`;
}
