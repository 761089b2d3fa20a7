import type { Module } from './session';

export const registerSites: Module = () => ({});
