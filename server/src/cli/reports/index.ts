import { githubReport } from './github';
import { jsonReport } from './json';
import { sarifReport } from './sarif';
import { textReport } from './text';

export const FORMATS = { text: textReport, json: jsonReport, github: githubReport, sarif: sarifReport };

export type FormatName = keyof typeof FORMATS;
