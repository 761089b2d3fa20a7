import type { Module } from './extension';

export const registerOnline: Module = () => [];
