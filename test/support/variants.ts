// A function takes one path for constants and another for columns, and a quick one for the usual values. These run a
// query along each.
import { formatType } from '../../src/core/types.js';
import { Engine } from '../../src/engine/engine.js';
import { streamLines } from '../../src/script/result.js';
import { Analysis } from '../../src/sql/analyze/analysis.js';
import { analyzeQuery } from '../../src/sql/analyze/query.js';
import { statementScope } from '../../src/sql/analyze/scope.js';
import { compileRelation } from '../../src/sql/emit/compile.js';
import { signatureOf } from '../../src/sql/functions/signature.js';
import { FAMILIES_BY_TOPIC } from '../../src/sql/functions/table.js';
import { literal, reference } from '../../src/sql/ir/expression.js';
import { rewrite } from '../../src/sql/ir/rewrite.js';
import { parseQuery } from '../../src/sql/syntax/parse.js';

const NO_TABLES = { findTable() {}, findRoutine() {}, tables: () => [], routines: () => [], datasets: () => [] };

let opening: Promise<Engine> | undefined;

/** `parameters` are literals by name. */
export function analyze(sql, parameters = {}) {
  const settings = { timeZone: 'UTC', now: BigInt(Date.now()) * 1000n };
  const nothing = () => undefined;
  const environment = { catalog: NO_TABLES, settings, variable: nothing, systemVariable: nothing };
  const analysis = new Analysis({ ...environment, parameter: (name) => parameters[name] });
  return { analysis, settings, relation: analyzeQuery(statementScope(analysis), parseQuery(sql)).relation };
}

export const compile = ({ relation, settings }) => compileRelation(relation, settings);

/** The rows as lines of NDJSON, and the types of the columns. */
export async function run(compiled) {
  opening ??= Engine.open();
  const engine = await opening;
  await engine.register(compiled.hostFunctions);
  const lines = [];
  for await (const batch of await streamLines(engine, compiled)) lines.push(...batch);
  return { lines, types: compiled.fields.map(({ type }) => formatType(type)) };
}

/** The parameters that are constants in nearly every real query. */
const SETTINGS = /format|path|pattern|zone|places|delimiter|mode|amount|length|position|occurrence|width|pretty/;

/** A SELECT without FROM, with the literal arguments of its calls read from a row that DuckDB cannot see into. */
export function overColumns({ analysis, settings, relation }, { keepsSettings }) {
  const [fields, values] = [[], []];
  const type = { kind: 'STRUCT', fields };
  const row = analysis.newColumn(null, type);
  const hidden = (expr) => {
    if (expr.kind === 'array') return { ...expr, elements: expr.elements.map(hidden) };
    if (expr.kind === 'struct') return { ...expr, fields: expr.fields.map(hidden) };
    if (expr.kind !== 'literal') return visit(expr);
    fields.push({ name: null, type: expr.type });
    return { kind: 'field', type: expr.type, operand: reference(row), index: values.push(expr.value) - 1 };
  };
  const stays = ({ constant, form, name }) => constant || form === 'KEYWORD' || (keepsSettings && SETTINGS.test(name));
  const visit = (root) =>
    rewrite(root, (expr) => {
      if (expr.kind === 'cast') {
        const setting = (part) => (part && !keepsSettings ? hidden(part) : part);
        return {
          ...expr,
          operand: hidden(expr.operand),
          format: setting(expr.format),
          timeZone: setting(expr.timeZone),
        };
      }
      if (expr.kind !== 'call') return undefined;
      const { parameters } = signatureOf(expr.overload);
      const args = expr.args.map((arg, index) => (stays(parameters[index] ?? parameters.at(-1)) ? arg : hidden(arg)));
      return { ...expr, args };
    });
  const outputs = relation.outputs.map(({ column, value }) => ({ column, value: visit(value) }));
  const from = {
    kind: 'unnest',
    array: literal({ kind: 'ARRAY', element: type }, [values]),
    element: row,
    offset: null,
  };
  return { settings, relation: { ...relation, from, outputs }, hiddenCount: values.length };
}

const QUICK_PATHS = ['shortcut', 'fuse', 'element'];

/** Compiles as if no function had a quicker path than its general one. */
export function compileWithoutQuickPaths(analyzed) {
  const overloads = new Set(Object.values(FAMILIES_BY_TOPIC).flat().flatMap(Object.values).flat());
  const originals = [...overloads].map((overload) => [overload, { ...overload }]);
  for (const overload of overloads) for (const name of QUICK_PATHS) delete overload[name];
  try {
    return compile(analyzed);
  } finally {
    for (const [overload, original] of originals) Object.assign(overload, original);
  }
}
