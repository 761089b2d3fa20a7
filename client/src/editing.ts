import type { Module } from './extension';

export const registerEditing: Module = () => [];
