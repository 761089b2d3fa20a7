import type { Module } from './extension';

export const registerOverview: Module = () => [];
