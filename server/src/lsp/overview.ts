import type { Module } from './session';

export const registerOverview: Module = () => ({});
