import type { Rule } from '../rule';

export const SITE_RULES: readonly Rule[] = [];
