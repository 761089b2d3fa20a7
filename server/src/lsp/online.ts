import type { Module } from './session';

export const registerOnline: Module = () => ({});
