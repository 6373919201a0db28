import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as s,e as m,f as c}from"./chunk-FMNCJVLX.js";import{a as d}from"./chunk-EEE7WOPW.js";import{randomUUID as a}from"node:crypto";var f=a(),o=!1,e=!1;function p(n){if(n==="")return;let t=o?"":`::stop-commands::${f}
`;return o=!0,e=!n.endsWith(`
`),d(process.stdout,t+n)}function i(){o&&process.stdout.write(`${e?`
`:""}::${f}::
`),o=!1,e=!1}function r(n){return t=>{i(),n(t)}}var v={info(n){p(`${e?`
`:""}${n}
`),i()},notice:r(c),warn:r(m)},w={show:p,mask:r(s),end:i};export{i as a,v as b,w as c};
