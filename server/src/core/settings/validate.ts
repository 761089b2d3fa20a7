import { standardUrl } from '../../base/address';
import { UserError } from '../../base/errors';
import { formatNumber, list, nearest, withoutPasswords } from '../../base/words';
import { isRecord } from '../text/untyped';
import { SETTINGS, type GivenSettings, type Schema } from './settings';

/** The schema of a config file. The rules are a later layer, so their ids are passed in. */
export function configSchema(ruleIds: readonly string[]): Schema {
  const schemas = Object.entries(SETTINGS).map(([key, { schema }]): [string, Schema] => {
    const member = isByRule(key) && schema.additionalProperties;
    if (!member) return [key, schema];
    return [
      key,
      {
        type: 'object',
        properties: Object.fromEntries(ruleIds.map((id) => [id, member])),
        additionalProperties: false,
      },
    ];
  });
  return {
    type: 'object',
    properties: { $schema: { type: 'string' }, ...Object.fromEntries(schemas) },
    additionalProperties: false,
  };
}

/** Whether a setting has a value for each rule, by its id. */
function isByRule(key: string): boolean {
  return key === 'rules' || key === 'ignoreUrls';
}

/** A bad setting, with the keys and list positions that lead to it. */
export class SettingError extends UserError {
  constructor(
    message: string,
    readonly path: SettingPath,
  ) {
    super(message);
  }
}

type SettingPath = readonly (string | number)[];

/**
 * The settings that `input` gives. An empty or null value counts as not set.
 * `describe` names a key for the user, such as `"maxUrls" in sitemap.config.json`.
 * A bad one is refused. Given `onBadSetting`, it alone is left out, and so is one bad rule's part of a setting.
 */
export function validateSettings(
  input: unknown,
  schema: Schema,
  describe: (key: string) => string,
  onBadSetting?: (error: SettingError) => void,
): GivenSettings {
  const name = (path: SettingPath): string =>
    describe(path.map((step, depth) => (typeof step === 'number' ? `[${step}]` : depth ? `.${step}` : step)).join(''));
  if (!isRecord(input)) throw wrongValue(input, schema, [], name);
  const accepts = (key: string, value: unknown): boolean => {
    try {
      validate({ [key]: value }, schema, [], name);
      if (key === 'baseUrl' && !standardUrl(value as string))
        throw wrongValue(value, SETTINGS.baseUrl.schema, [key], name);
      return true;
    } catch (error) {
      if (!onBadSetting || !(error instanceof SettingError)) throw error;
      onBadSetting(error);
      return false;
    }
  };
  const settings: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(input)) {
    if (isByRule(key) && isRecord(value)) {
      settings[key] = Object.fromEntries(Object.entries(value).filter(([id, its]) => accepts(key, { [id]: its })));
    } else if (value !== undefined && value !== null && value !== '' && accepts(key, value)) settings[key] = value;
  }
  return settings;
}

function validate(value: unknown, schema: Schema, path: SettingPath, name: (path: SettingPath) => string): void {
  if (!fits(value, schema)) throw wrongValue(value, schema, path, name);
  const { items, properties = {}, additionalProperties, required = [] } = schema;
  if (Array.isArray(value) && items) value.forEach((item, index) => validate(item, items, [...path, index], name));
  if (!isRecord(value)) return;

  const missing = required.find((key) => !(key in value));
  if (missing) throw new SettingError(`${name([...path, missing])} is missing.`, path);
  for (const [key, member] of Object.entries(value)) {
    const memberPath = [...path, key];
    const memberSchema = Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
    if (!memberSchema) {
      const meant = nearest(key, Object.keys(properties));
      throw new SettingError(
        `${name(memberPath)} is not known. ${meant ? `Write "${meant}".` : 'Remove it.'}`,
        memberPath,
      );
    }
    validate(member, memberSchema, memberPath, name);
  }
}

function fits(value: unknown, schema: Schema): boolean {
  switch (schema.type) {
    case 'string':
      return (
        typeof value === 'string' && (schema.enum?.includes(value) ?? new RegExp(schema.pattern ?? '').test(value))
      );
    case 'integer':
    case 'number': {
      const isNumber = typeof value === 'number' && (schema.type === 'number' || Number.isInteger(value));
      return isNumber && value >= (schema.minimum ?? -Infinity) && value <= (schema.maximum ?? Infinity);
    }
    case 'boolean':
      return typeof value === 'boolean';
    case 'array':
      return Array.isArray(value);
    case 'object':
      return isRecord(value);
  }
}

/** A header's value may be a token. */
const SECRET = /"header|^--header/;

function wrongValue(
  value: unknown,
  schema: Schema,
  path: SettingPath,
  name: (path: SettingPath) => string,
): SettingError {
  const what = name(path);
  const range = `from ${formatNumber(schema.minimum ?? 0)} to ${formatNumber(schema.maximum ?? 0)}`;
  const expected = {
    string: schema.enum ? list(schema.enum, 'or') : (schema.patternErrorMessage ?? 'text in quotes'),
    integer: `a whole number ${range}`,
    number: `a number ${range}`,
    boolean: 'true or false',
    array: 'a list in [ ]',
    object: 'an object in { }',
  }[schema.type];
  const shown = SECRET.test(what) ? 'not valid' : withoutPasswords(JSON.stringify(value)).slice(0, 80);
  return new SettingError(`${what} is ${shown}, but must be ${expected}.`, path);
}
