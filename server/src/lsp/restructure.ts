import type { Module } from './session';

export const registerRestructure: Module = () => ({});
