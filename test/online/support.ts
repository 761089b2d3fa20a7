import { once } from 'node:events';
import { createServer, request, type IncomingMessage } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';
import { checkJsonInProcess } from '../support/in-process';
import { url, urlset } from '../support/sitemaps';
import { startSite } from '../support/web';

/** A loopback server that is stopped after the test. */
export async function site(...options: Parameters<typeof startSite>) {
  const started = await startSite(...options);
  onTestFinished(started.stop);
  return started;
}

/** A proxy that takes whatever it is asked for to one loopback server. */
export async function proxyTo({ port }: { port: number }, login?: string) {
  const asked: string[] = [];
  const admits = ({ url = '', headers }: IncomingMessage) =>
    asked.push(url) && (!login || headers['proxy-authorization'] === `Basic ${btoa(login)}`);
  const server = createServer((incoming, response) => {
    if (!admits(incoming)) return response.writeHead(407).end();
    const { pathname, search } = new URL(incoming.url ?? '');
    const options = { host: '127.0.0.1', port, path: pathname + search, maxHeaderSize: 2 ** 20 };
    request(options, (reply) => reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers))).end();
  }).on('connect', (incoming, socket) => {
    if (!admits(incoming)) return socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    const onward = connect(port, '127.0.0.1').on('error', () => socket.destroy());
    socket.on('error', () => onward.destroy()).write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(onward).pipe(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, asked };
}

export const listing = (origin: string, ...paths: string[]) => urlset(paths.map((path) => url(origin + path)).join(''));

export const manyPaths = (count: number) => Array.from({ length: count }, (_, index) => `/p${index}`);

/** An origin to which no connection can be made: the server is ours, and speaks no TLS. */
export const unreachable = ({ port }: { port: number }) => `https://127.0.0.1:${port}`;

/** Each file's path, with the rules of its errors and warnings. */
export async function outline(origin: string, cwd: string, ...args: string[]) {
  return (await checkJsonInProcess(cwd, '--rule', 'url-not-public=off', ...args)).map(({ path, problems }) => [
    path.replace(origin, ''),
    ...problems.filter(({ severity }) => severity === 'error' || severity === 'warning').map(({ rule }) => rule),
  ]);
}
