import type { Module } from '../session';
import { FetchedCopies } from './fetched-copies';
import { LiveChecks } from './live-checks';
import { addSubmitCommands } from './submit';

export const registerOnline: Module = (session) => {
  const copies = new FetchedCopies(session);
  const checks = new LiveChecks(session, copies);
  session.commands.add('openUrl', (call) => copies.fetch(call));
  session.commands.add('checkOnline', (call) => checks.run(call));
  addSubmitCommands(session);
  return {};
};
