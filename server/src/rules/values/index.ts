import type { Rule } from '../rule';

export const VALUE_RULES: readonly Rule[] = [];
