import type { Module } from './session';

export const registerEditing: Module = () => ({});
