import type { Rule } from '../rule';

export const EXTENSION_RULES: readonly Rule[] = [];
