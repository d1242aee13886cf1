// Names in expressions, and what follows a dot or stands in brackets.
import { DuckblindError, present, type Span } from '../../core/errors.js';
import { groupBy } from '../../core/group-by.js';
import { foldName } from '../../core/names.js';
import { oncePer } from '../../core/once.js';
import { didYouMean } from '../../core/suggest.js';
import { formatType, STRING, type StructType } from '../../core/types.js';
import { type Expr, literal } from '../ir/expression.js';
import type * as ast from '../syntax/ast.js';
import { invalid, mismatch } from './analysis.js';
import { callBuiltin } from './call.js';
import { analyzeExpression } from './expression.js';
import { fieldAt, fieldsOf, Names, type RangeVariable, valueOfRange } from './names.js';
import type { Scope } from './scope.js';

const CALLED_WITHOUT_PARENTHESES = /^CURRENT_(DATE|TIME|DATETIME|TIMESTAMP)$/i;

/** The name that an expression consists of, if it is just one. */
export const bareName = (node: ast.Expr | undefined): ast.Identifier | undefined =>
  node?.kind === 'path' && node.parts.length === 1 ? node.parts[0] : undefined;

/** The nearest meaning of a name. Within one scope, a table's alias hides a column. */
function nearestMeaning(scope: Scope, identifier: ast.Identifier): RangeVariable | undefined {
  const { name } = identifier;
  for (let level: Scope | null = scope; level; level = level.outer) {
    const range = level.names.range(name);
    if (range) return range;
    const value = level.names.column(identifier);
    if (value) return { name, value };
  }
  const variable = scope.seesScript ? scope.analysis.environment.variable(name) : undefined;
  return variable && { name, value: variable };
}

const hasFields = (range: RangeVariable): boolean =>
  'row' in range || range.value.type.kind === 'STRUCT' || range.value.type.kind === 'JSON';

export function lookUp(scope: Scope, identifier: ast.Identifier, isBeforeDot = true): RangeVariable | undefined {
  const found = nearestMeaning(scope, identifier);
  if (found && (!isBeforeDot || hasFields(found))) return found;
  for (let level: Scope | null = scope; level; level = level.outer) {
    const range = level.names.fallbackRange(identifier);
    if (range) return range;
  }
  return found;
}

function unknownColumn(message: string, { name, span }: ast.Identifier, candidates: readonly string[]): DuckblindError {
  const listed = candidates.length > 0 && candidates.length <= 12 ? `Names here: ${candidates.join(', ')}` : undefined;
  return new DuckblindError('UNKNOWN_COLUMN', message, { span, hint: didYouMean(name, candidates) ?? listed });
}

export function requireColumn(names: Names, identifier: ast.Identifier, place: string): Expr {
  const value = names.column(identifier);
  if (value) return value;
  throw unknownColumn(`Name ${identifier.name} not found ${place}`, identifier, new Names(names.columns).spellings());
}

/** A query can name each of several thousand fields. */
const positionsByName = oncePer(
  (type: StructType): ReadonlyMap<string, number[]> =>
    groupBy([...type.fields.keys()], (index) => foldName(type.fields[index]?.name ?? '')),
);

export function accessField(scope: Scope, operand: Expr, identifier: ast.Identifier): Expr {
  const { name, span } = identifier;
  if (operand.type.kind === 'JSON') return callBuiltin(scope, 'operator []', [operand, literal(STRING, name)], span);
  if (operand.type.kind !== 'STRUCT') {
    const hint = operand.type.kind === 'ARRAY' ? 'UNNEST the array, or pick an element with [OFFSET(0)].' : undefined;
    throw mismatch(`Cannot access field ${name} on a value of type ${formatType(operand.type)}`, span, hint);
  }
  const [found, ...others] = positionsByName(operand.type).get(foldName(name)) ?? [];
  if (others.length > 0) throw invalid(`Struct field name ${name} is ambiguous`, span);
  if (found !== undefined) return fieldAt(operand, found);
  const candidates = new Names(fieldsOf(operand)).spellings();
  throw unknownColumn(`Field name ${name} does not exist in this struct`, identifier, candidates);
}

export function analyzePath(scope: Scope, parts: readonly ast.Identifier[]): Expr {
  const [first, second] = [present(parts[0]), parts[1]];
  const found = lookUp(scope, first, second !== undefined);
  if (!found) {
    if (!second && CALLED_WITHOUT_PARENTHESES.test(first.name))
      return callBuiltin(scope, first.name.toUpperCase(), [], first.span);
    const candidates = new Set<string>();
    for (let level: Scope | null = scope; level; level = level.outer) {
      for (const name of level.names.spellings()) candidates.add(name);
    }
    throw unknownColumn(`Unrecognized name: ${first.name}`, first, [...candidates]);
  }
  const isColumn = 'row' in found && second !== undefined;
  const start = isColumn ? requireColumn(found.row, second, `inside ${first.name}`) : valueOfRange(found);
  return parts.slice(isColumn ? 2 : 1).reduce((operand, part) => accessField(scope, operand, part), start);
}

function fieldAtPosition(struct: Expr, index: Expr, mode: ast.Subscript['mode'], span: Span): Expr {
  if (index.kind !== 'literal' || index.type.kind !== 'INT64' || index.value === null || mode?.startsWith('SAFE')) {
    throw invalid('A struct field is picked with an integer literal, OFFSET or ORDINAL', span);
  }
  const field = fieldsOf(struct)[Number(index.value) - (mode === 'ORDINAL' ? 1 : 0)];
  if (field) return field.value;
  throw invalid('The struct has no field at this position', span);
}

export function analyzeSubscript(scope: Scope, node: ast.Subscript): Expr {
  const operand = analyzeExpression(scope, node.operand);
  const index = analyzeExpression(scope, node.index);
  if (operand.type.kind === 'STRUCT') return fieldAtPosition(operand, index, node.mode, node.index.span);
  return callBuiltin(scope, `operator [${node.mode ?? ''}]`, [operand, index], node.span);
}

/** The name that a value gets when it has no alias. */
export function implicitAlias(node: ast.Expr): string | null {
  if (node.kind === 'field') return node.name.name;
  const name = node.kind === 'path' ? node.parts.at(-1)?.name : undefined;
  return name ?? null;
}
