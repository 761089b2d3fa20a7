import { keepUserError } from '../base/errors';
import { service } from '../core';
import {
  OVERVIEW_CLOSED,
  OVERVIEW_OLD_TEXT,
  OVERVIEW_ROWS,
  OVERVIEW_SUMMARY,
  type OverviewParams,
  type RowsParams,
  type SummaryParams,
  type SummaryResult,
} from '../protocol/messages';
import type { Module } from './module';

export const registerOverview: Module = ({ connection, commands, features }) => {
  connection.onRequest(OVERVIEW_SUMMARY, ({ uri, filter }: SummaryParams): Promise<SummaryResult> =>
    features.overviews.summary(uri, filter).catch((error: unknown) => ({ failure: keepUserError(error).message })),
  );
  connection.onRequest(OVERVIEW_ROWS, ({ uri, ...query }: RowsParams) => features.overviews.rows(uri, query));
  connection.onRequest(OVERVIEW_OLD_TEXT, ({ uri }: OverviewParams) => features.overviews.oldText(uri) ?? null);
  connection.onNotification(OVERVIEW_CLOSED, ({ uri }: OverviewParams) => features.overviews.close(uri));

  commands.add('compareChoices', ({ file, context }) => service.compareChoices(file(), context));
  commands.add('compare', async ({ uri = '', context }) => {
    await features.overviews.compare(uri, context);
    return { written: [] };
  });
  return {};
};
