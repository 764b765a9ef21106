/** What the app's own stylesheet gives the page, for the file that has to stand alone. */
export const fileStyles = `
:root {
  color-scheme: light dark;
  --color-page: light-dark(#faf9f7, #121316);
  --color-surface: light-dark(#ffffff, #1b1d22);
  --color-line: light-dark(#dedbd4, #353942);
  --color-ink: light-dark(#1b1c20, #ececef);
  --color-muted: light-dark(#5c5e66, #a4a7b1);
  --color-accent: light-dark(#0b6b66, #5fd0c5);
  --color-alert: light-dark(#a8321c, #ff9d87);
}
* { box-sizing: border-box; margin: 0; padding: 0; }
body { padding: 4rem 1rem; background: var(--color-page); font-family: Inter, ui-sans-serif, system-ui, sans-serif; }
.sentence { user-select: all; }
`;

/** No class here may share its name with one of Tailwind's, which the page also loads. */
export const reportStyles = `
.report { --serif: Charter, 'Bitstream Charter', 'Iowan Old Style', Cambria, Georgia, serif; --mono: ui-monospace, Menlo, Consolas, monospace;
  max-width: 46rem; margin: 0 auto; color: var(--color-ink); line-height: 1.5; overflow-wrap: break-word; }
.report h1 { font-size: 2.1rem; font-weight: 650; letter-spacing: -0.02em; line-height: 1.15; }
.report header p { margin-top: 0.5rem; color: var(--color-muted); font-size: 0.9rem; }
.report h2 { margin: 3.25rem 0 1rem; padding-top: 1rem; border-top: 1px solid var(--color-line); font-size: 1.25rem; font-weight: 650; letter-spacing: -0.01em; }
.report h3 { margin: 2.25rem 0 0.5rem; font-size: 1rem; font-weight: 650; }
.report .prose, .report blockquote { margin: 1rem 0; font: 1.08rem/1.55 var(--serif); }
.report ul.prose { padding-left: 1.2rem; list-style: disc; }
.report ul.prose li + li { margin-top: 0.45rem; }
.report blockquote { padding-left: 1.1rem; border-left: 2px solid var(--color-line); font-style: italic; white-space: pre-line; }
.report .aside, .report figcaption { margin: 0.6rem 0; color: var(--color-muted); font-size: 0.85rem; }

.report .finding { --tone: var(--color-muted); margin: 2rem 0 1rem; padding: 1.4rem clamp(1rem, 4vw, 1.75rem) 1.5rem; border: 1px solid var(--color-line); border-top: 3px solid var(--tone); border-radius: 0.4rem; background: var(--color-surface); }
.report .finding.clears { --tone: var(--color-accent); }
.report .finding.does-not-clear { --tone: var(--color-ink); }
.report .verdict { color: var(--tone); font-size: 1.35rem; font-weight: 650; letter-spacing: -0.01em; }
.report .sentence { margin-top: 0.7rem; font: 1.22rem/1.55 var(--serif); font-variant-numeric: lining-nums; }
.report .clauses { margin: 1.25rem 0; list-style: none; font-size: 0.92rem; }
.report .clauses li { display: grid; grid-template-columns: 5.5rem minmax(0, 1fr); gap: 0.75rem; align-items: baseline; margin: 0.5rem 0; }
.report .clauses b { margin-right: 0.35rem; font-weight: 600; }
.report .clauses b + span { color: var(--color-muted); }
.report .mark { border: 1px solid; border-radius: 1rem; color: var(--color-muted); font-size: 0.75rem; font-weight: 600; text-align: center; }
.report .held { color: var(--color-accent); }
.report .failed { color: var(--color-alert); }

.report .scroller { margin: 1.75rem 0 0.75rem; overflow-x: auto; }
.report table { width: 100%; border-collapse: collapse; border-block: 1px solid var(--color-ink); font-size: 0.86rem; font-variant-numeric: tabular-nums; }
.report caption, .report summary { padding-bottom: 0.45rem; font-size: 0.86rem; font-weight: 600; text-align: left; }
.report th { border-bottom: 1px solid var(--color-line); color: var(--color-muted); font-weight: 500; vertical-align: bottom; }
.report th, .report td { padding: 0.35rem 1.1rem 0.35rem 0; text-align: left; }
.report td { vertical-align: top; }
.report th:last-child, .report td:last-child { padding-right: 0; }
.report .number { text-align: right; }
.report td.number { white-space: nowrap; }
.report td.hash { min-width: 12rem; font: 0.7rem/1.6 var(--mono); word-break: break-all; }
.report details { margin: 0.9rem 0; }
.report details .scroller { margin-top: 0.25rem; }
.report details table { font-size: 0.78rem; }
.report summary { color: var(--color-accent); cursor: pointer; }
.report dl { display: grid; grid-template-columns: fit-content(30%) minmax(0, 1fr); gap: 0.45rem 1.25rem; align-items: baseline; margin: 1rem 0 1.5rem; }
.report dt { color: var(--color-muted); font-size: 0.86rem; }
.report dd { font: 0.78rem/1.5 var(--mono); overflow-wrap: anywhere; }

.report figure { margin: 2rem 0; }
.plot { --mark: var(--color-accent); display: block; overflow: visible; fill: var(--color-ink); font-size: clamp(10.5px, 2.9vw, 13px); font-variant-numeric: tabular-nums; }
.plot .field { overflow: visible; }
.plot .quiet { --mark: var(--color-muted); }
.plot .alert { --mark: var(--color-alert); }
.plot .small { fill: var(--color-muted); font-size: 11px; text-anchor: middle; }
.plot .halo { fill: var(--color-ink); stroke: var(--color-page); stroke-width: 4; paint-order: stroke; }
.plot .end { text-anchor: end; }
.plot .tick { stroke: var(--color-line); }
.plot .guide { stroke: var(--color-line); stroke-dasharray: 1 3; }
.plot .reference { stroke: var(--color-muted); stroke-dasharray: 3 3; }
.plot .threshold { stroke: var(--color-ink); stroke-width: 2; }
.plot .band { stroke: var(--color-accent); stroke-width: 20; opacity: 0.16; }
.plot .interval { stroke: var(--mark); stroke-width: 2.5; stroke-linecap: round; }
.plot .dot { fill: var(--mark); stroke: var(--color-page); stroke-width: 1.5; }
.plot .point { fill: var(--mark); }
.plot .stem { stroke: var(--mark); opacity: 0.45; }
.plot .faint { fill: var(--mark); opacity: 0.55; }

@page { margin: 18mm; }
@media print {
  :root { color-scheme: light !important; --color-page: #ffffff; font-size: 13px; }
  body { padding: 0; }
  .report { max-width: none; }
  .report h2, .report h3, .report summary, .report caption { break-after: avoid; }
  .report h2 { margin-top: 2rem; }
  .report figure, .report tr, .report dl, .report .finding, .report table:has(caption) { break-inside: avoid; }
  .report .scroller { overflow: visible; }
  .report details::details-content { content-visibility: visible; }
  .report details td { padding-block: 0.1rem; }
  .report summary { color: inherit; list-style: none; }
}
`;
