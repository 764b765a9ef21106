import { upload } from '@/lib/web/console/drafts.ts';
import { consoleRoute } from '@/lib/web/console/guard.ts';

/** The body is one or more files, end to end. Their paths and lengths come in the query, as a proxy may re-frame the body. */
export const PUT = consoleRoute((request, id) => {
  const query = new URL(request.url).searchParams;
  const paths = query.has('path') ? query.getAll('path') : [''];
  const lengths = query.getAll('bytes');
  return upload(id, {
    files: paths.map((path, i) => ({ path, bytes: Number(lengths[i]) || 0 })),
    replace: query.get('replace') === 'true',
    // Cancelling would drop the connection before a refusal is sent.
    body: request.body?.values({ preventCancel: true }) ?? [],
  });
});
