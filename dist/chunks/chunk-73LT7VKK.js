import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var u=`:root{color-scheme:light dark;--page: #ffffff;--panel: #f5f7f9;--line: #d3d9e0;--text: #1c2128;--muted: #57606a;--link: #0a5cc2;--good: #176f37;--warn: #8a5a00;--bad: #c01c28;--mark: #fff3c4;--mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "Liberation Mono", monospace}@media(prefers-color-scheme:dark){:root{--page: #0f1318;--panel: #191f27;--line: #363f4a;--text: #e4e9ef;--muted: #9ba6b2;--link: #6cb2ff;--good: #5bcb7a;--warn: #e5b143;--bad: #ff8580;--mark: #43370f}}*{box-sizing:bor\
der-box}body{max-width:80rem;margin:0 auto;padding:1.5rem clamp(.75rem,3vw,2rem) 4rem;background:var(--page);color:var(--text);font:.9375rem/1.5 system-ui,sans-serif;overflow-wrap:break-word}h1{margin:0;font-size:1.6rem}h2{margin:2rem 0 .5rem;font-size:1.2rem}h3{margin:1rem 0 .25rem;font-size:1rem}a{color:var(--link)}:focus-visible{outline:2px solid var(--link);outline-offset:2px}code,pre{font:.8125rem / 1.5 var(--mono);overflow-wrap:anywhere}pre{margin:.5rem 0;padding:.5rem .75rem;border-radius\
:6px;background:var(--panel);white-space:pre-wrap}table{width:100%;border-collapse:collapse}th,td{padding:.4rem .6rem;border-bottom:1px solid var(--line);text-align:left;vertical-align:top}th{color:var(--muted);font-size:.8125rem;font-weight:600}input,select,button{max-width:100%;padding:.3rem .6rem;border:1px solid var(--muted);border-radius:6px;background:var(--page);color:inherit;font:inherit}button,summary{cursor:pointer}[hidden]{display:none!important}.number{text-align:right;font-variant-n\
umeric:tabular-nums;white-space:nowrap}.muted{color:var(--muted)}.good{color:var(--good)}.warn{color:var(--warn)}.bad{color:var(--bad)}.badge{padding:0 .5em;border:1px solid;border-radius:1em;font-size:.8125rem;white-space:nowrap}.scroll{overflow-x:auto}.controls{display:flex;flex-wrap:wrap;align-items:center;gap:.5rem 1rem;margin:.5rem 0}
`;import{createHash as c}from"node:crypto";var t=class{text;constructor(r){this.text=r}};function f(e){return e.replace(/[&<>"']/g,r=>`&#${r.charCodeAt(0)};`)}function l(e){return e instanceof t?e.text:typeof e=="object"?e.map(l).join(""):e===!1||e===void 0?"":f(String(e))}function o(e,...r){return new t(e.map((n,a)=>n.replace(/\n\s+/g,`
`)+l(r[a])).join(""))}function h(e,r){return e&&/^https?:\/\//.test(e)?o`<a href="${e}">${r}</a>`:o`${r}`}function w(e,r){let n=new t(JSON.stringify(r).replaceAll("<","\\u003c"));return o`<script type="application/json" id="${e}">${n}</script>`}function y({title:e,styles:r,script:n,body:a}){let i=r.join(""),s=m=>`'sha256-${c("sha256").update(m).digest("base64")}'`,d=`default-src 'none'; style-src ${s(i)}; script-src ${s(n)}; base-uri 'none'; form-action 'none'`;return o`<!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${new t(d)}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="referrer" content="no-referrer">
    <title>${e}</title>
    <style>${new t(i)}</style>
    </head>
    <body>
    ${a}
    <script>${new t(n)}</script>
    </body>
    </html>
    `.text}export{u as a,o as b,h as c,w as d,y as e};
