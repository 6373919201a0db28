import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{stripVTControlCharacters as g}from"node:util";var i="\u2060";function o(n){return g(n).replace(/\r\n?|[\u2028\u2029]/g,`
`).replace(/[^\P{Cc}\n\t]|[\p{Cs}\u202a-\u202e\u2066-\u2069]/gu,"").replace(/<!(?=--\s*flakegate)/gi,`$&${i}`)}function s(n,t){let e=(n.match(/`+/g)??[]).reduce((r,c)=>Math.max(r,c.length),0);return"`".repeat(Math.max(t,e+1))}function p(n){let t=o(n).replace(/\n/g," ");if(t.trim()==="")return"(empty)";let e=s(t,1),r=/^[` ]|[` ]$/.test(t)?" ":"";return`${e}${r}${t}${r}${e}`}function l(n){return p(n).replaceAll("|","\\|")}function $(n,t="text"){let e=o(n).trimEnd().replace(/^(?=\/[a-z-]+(\s|$))/gim,
i),r=s(e,3);return`${r}${t}
${e}
${r}`}function u(n){return o(n).split(`
`).map(t=>t.trim()).filter(Boolean).join(" ").replace(/@(?=\w)|#(?=\d)|GH-(?=\d)|:(?=\/\/)|www(?=\.)|^(?=\/)/gi,`$&${i}`)}function f(n){return u(n).replace(/[\\`*[\]|~$]|(?<![a-zA-Z\d])_|_(?![a-zA-Z\d])|^[#+=-]|(?<=^\d{1,9})[.)](?= )/g,"\\$&").replace(/[&<>]/g,t=>t==="&"?"&amp;":t==="<"?"&lt;":"&gt;")}function d(n,t){return!t||t.length>500||!/^https?:\/\/[!-~]+$/.test(t)?n:`[${n}](${t.replace(/[()<>\\`|]/g,e=>`%${e.charCodeAt(0).toString(16)}`)})`}export{p as a,l as b,$ as c,u as d,f as e,d as f};
