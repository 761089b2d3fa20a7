import type { Module } from './extension';

export const registerGenerate: Module = () => [];
