import type { Module } from '../session';
import { registerMoves } from './moves';
import { registerNavigation } from './navigation';
import { Snapshots } from './snapshots';

export const registerSites: Module = (session) => {
  const snapshots = new Snapshots(session);
  return { ...registerNavigation(session, snapshots), ...registerMoves(session, snapshots) };
};
