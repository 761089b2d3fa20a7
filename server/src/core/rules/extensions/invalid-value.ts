import { formatNumber, quote } from '../../../base/words';
import type { Value } from '../../sitemap/parsed-block';
import { shownSpan } from '../../sitemap/value';
import type { Finding, Rule, BlockContext, ValueOf } from '../rule';
import { VIDEO_GUIDE } from '../standards';
import { elementRemoval } from '../structure/elements';
import { entry, PLAYER, video } from './examples';
import { corrections, explain, type ValueFault } from './value-fault';
import * as forms from './value-forms';

export const invalidValue: Rule = {
  id: 'invalid-value',
  severity: 'error',
  about: {
    finds:
      'A value of an extension that is outside its range, length or list, such as a duration, a rating, ' +
      'a country or a news language; or a required one that is empty.',
    why: 'Google reports the value as invalid, and may drop the video or the article.',
    fixes: 'Safe where the meaning is certain: `PT2M5S` to `125`, `true` to `yes`. Unsafe: `en-US` to `en`; remove.',
    source: VIDEO_GUIDE,
  },
  examples: {
    bad: entry('/ferns', video(PLAYER, '<video:duration>2:05</video:duration>')),
    good: entry('/ferns', video(PLAYER, '<video:duration>125</video:duration>')),
  },

  value: {
    text: checkText,
    duration: (value, context) => reportFault(value, forms.duration(value.text), 'seconds', context),
    number: (value, context) => reportFault(value, forms.number(value.text, value.spec), 'a plain number', context),
    'yes-no': (value, context) => reportFault(value, forms.yesOrNo(value.text), 'yes or no', context),
    countries: (value, context) => reportFault(value, forms.countries(value.text), 'country codes', context),
    'news-language': (value, context) => reportFault(value, forms.newsLanguage(value.text), 'a news language', context),
    choice(value, context) {
      const { several, choices } = value.spec;
      reportFault(value, (several ? forms.anyOf : forms.oneOf)(value.text, choices), 'a listed word', context);
    },
  },
};

function nameOf({ attribute, node }: Value): string {
  return attribute?.name ?? `<${node?.element.name ?? ''}>`;
}

function checkText(value: ValueOf<'text'>, { report }: BlockContext): void {
  const { text, spec, node } = value;
  if (!text && node?.spec?.required) {
    report({ at: shownSpan(value), message: `${nameOf(value)} is empty, but is required. Fill it in.` });
  }
  if (spec.maxLength === undefined || text.length <= spec.maxLength) return;
  const { length } = text.replace(/[\uDC00-\uDFFF]|\r(?=\n)/g, '');
  if (length <= spec.maxLength) return;
  const excess = `${formatNumber(length)} characters, and may have ${formatNumber(spec.maxLength)}`;
  report({ at: value, cause: nameOf(value), message: `${nameOf(value)} has ${excess}. Shorten it.` });
}

function reportFault(value: Value, fault: ValueFault | undefined, form: string, { report }: BlockContext): void {
  if (fault) report(finding(value, fault, form));
}

function finding(value: Value, fault: ValueFault, form: string): Finding {
  const { text, node, attribute } = value;
  const isOptional = node !== undefined && !attribute && !node.spec?.required;
  return {
    at: shownSpan(value),
    cause: `${nameOf(value)} ${text && fault.reason}`,
    message: text ? explain(`${quote(text)} in ${nameOf(value)}`, fault) : `${nameOf(value)} is empty. ${fault.advice}`,
    fixes: (file) =>
      isOptional && !fault.meant ? [elementRemoval(file.text, node, !text)] : corrections(value, fault, form),
  };
}
