import type { Module } from './extension';

export const registerRestructure: Module = () => [];
