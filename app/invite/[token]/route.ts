import { deadLink } from '@/lib/web/dead-link.ts';
import { acceptInvitation } from '@/lib/web/listener.ts';
import { route, seeOther } from '@/lib/web/route.ts';

export const GET = route<{ token: string }>(async (_, { params }) => {
  const room = await acceptInvitation((await params).token);
  if (room) return seeOther(room);
  return deadLink(
    'The invitation may be incomplete or have been replaced, or its seat may have been taken through the study’s open link. Ask the person who sent it for a new one.',
  );
});
