import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var u=`:root{color-scheme:light dark;--page: light-dark(#ffffff, #0f1318);--panel: light-dark(#f5f7f9, #191f27);--line: light-dark(#d3d9e0, #363f4a);--text: light-dark(#1c2128, #e4e9ef);--muted: light-dark(#57606a, #9ba6b2);--link: light-dark(#0a5cc2, #6cb2ff);--good: light-dark(#176f37, #5bcb7a);--warn: light-dark(#8a5a00, #e5b143);--bad: light-dark(#c01c28, #ff8580);--mark: light-dark(#fff3c4, #43370f);--sans: system-ui, sans-serif;--mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "Libera\
tion Mono", monospace}*{box-sizing:border-box}body{max-width:80rem;margin:0 auto;padding:1.5rem clamp(.75rem,3vw,2rem) 4rem;background:var(--page);color:var(--text);font:.9375rem / 1.5 var(--sans);font-variant-numeric:tabular-nums;overflow-wrap:anywhere}h1{margin:0;font-size:1.6rem}h2{margin:2rem 0 .5rem;font-size:1.2rem}h3{margin:1rem 0 .25rem;font-size:1rem}a{color:var(--link)}:focus-visible{outline:2px solid var(--link);outline-offset:2px}code,pre{font:.8125rem / 1.5 var(--mono)}pre{margin:.5\
rem 0;padding:.5rem .75rem;border-radius:6px;background:var(--panel);white-space:pre-wrap}table{width:100%;border-collapse:collapse}th,td{padding:.4rem .6rem;border-bottom:1px solid var(--line);text-align:left;vertical-align:top}thead th,.heading,dt{color:var(--muted);font-size:.8125rem;font-weight:600;overflow-wrap:normal}small{display:block;color:var(--muted);font-size:.8125rem;font-weight:400}input,select,button{max-width:100%;padding:.3rem .6rem;border:1px solid var(--muted);border-radius:6p\
x;background:var(--page);color:inherit;font:inherit}button,summary{cursor:pointer}[hidden]{display:none!important}.muted{color:var(--muted)}.good{color:var(--good)}.warn{color:var(--warn)}.bad{color:var(--bad)}.badge{padding:0 .5em;border:1px solid;border-radius:1em;font:.8125rem var(--sans);white-space:nowrap}.controls{display:flex;flex-wrap:wrap;align-items:center;gap:.5rem 1rem;margin:.5rem 0}.cards{table-layout:fixed}@media(max-width:50rem){.cards thead{display:none}.cards tr{display:flex;fl\
ex-wrap:wrap;gap:.1rem .75rem;padding:.4rem .6rem;border-bottom:1px solid var(--line)}.cards tbody tr>*{min-width:0;padding:0;border:0}}
`;import{createHash as c}from"node:crypto";var t=class{text;constructor(r){this.text=r}};function f(e){return e.replace(/[&<>"']/g,r=>`&#${r.charCodeAt(0)};`)}function l(e){return e instanceof t?e.text:typeof e=="object"?e.map(l).join(""):e===!1||e===void 0?"":f(String(e))}function a(e,...r){return new t(e.map((n,o)=>n.replace(/\n\s+/g,`
`)+l(r[o])).join(""))}function b(e,r){return e&&/^https?:\/\//.test(e)?a`<a href="${e}">${r}</a>`:a`${r}`}function y(e,r){let n=new t(JSON.stringify(r).replaceAll("<","\\u003c"));return a`<script type="application/json" id="${e}">${n}</script>`}function w({title:e,styles:r,script:n,body:o}){let i=r.join(""),d=m=>`'sha256-${c("sha256").update(m).digest("base64")}'`,s=`default-src 'none'; style-src ${d(i)}; script-src ${d(n)}; base-uri 'none'; form-action 'none'`;return a`<!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${new t(s)}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="referrer" content="no-referrer">
    <title>${e}</title>
    <style>${new t(i)}</style>
    </head>
    <body>
    ${o}
    <script>${new t(n)}</script>
    </body>
    </html>
    `.text}export{u as a,a as b,b as c,y as d,w as e};
