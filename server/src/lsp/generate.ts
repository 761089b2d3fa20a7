import type { Module } from './session';

export const registerGenerate: Module = () => ({});
