// Earwitness reports to no one, in its build either.
process.env.NEXT_TELEMETRY_DISABLED = '1';

/** @type {import('next').NextConfig} */
const config = {
  poweredByHeader: false,
  // `npm run typecheck` does this once, for the whole tree.
  typescript: { ignoreBuildErrors: true },
  outputFileTracingRoot: import.meta.dirname,
  serverExternalPackages: [
    '@prisma/adapter-libsql',
    '@prisma/adapter-pg',
    '@prisma/client',
    '@libsql/client',
    'libsql',
    'piscina',
    '@libav.js/variant-obsolete',
  ],
  // One script for the framework and one a page. Each further request delays the room more than sharing code saves.
  webpack(webpackConfig, { isServer }) {
    if (!isServer) webpackConfig.optimization.splitChunks = false;
    return webpackConfig;
  },
  headers: async () => [
    {
      source: '/:path*',
      headers: [
        {
          key: 'Content-Security-Policy',
          value: "frame-ancestors 'none'; object-src 'none'; base-uri 'none'",
        },
        { key: 'X-Frame-Options', value: 'DENY' },
        { key: 'X-Content-Type-Options', value: 'nosniff' },
        { key: 'Referrer-Policy', value: 'same-origin' },
      ],
    },
  ],
};

export default config;
