import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var i=`
[\u2026]
`;var o=/\x1b\[[\d;?]*[A-Za-z]|(?:\ufffd|#x1B|&(?:amp)?#27;)\[[\d;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f]/g;function a(n){return n.replace(o,"")}function c(n,r){let t=n.slice(0,r),e=t.lastIndexOf(`
`),s=e>t.length/2?e:Math.max(e,t.lastIndexOf(" "));return s>0?t.slice(0,s):t.replace(/[\w+/=-]{1,256}$|[\ud800-\udbff]$/,"")}function u(n,r){let t=n.slice(Math.max(0,n.length-r)),e=t.indexOf(`
`),s=e>=0&&e<t.length/2?e:t.search(/\s/);return s>=0?t.slice(s+1):t.replace(/^[\w+/=-]{1,256}|^[\udc00-\udfff]/,"")}function g(n,r,t){let e=Math.floor((t-i.length)/2);return e>0?[c(n,e),u(r,e)].join(i):""}function l(n,r){return n.length<=r?n:g(n,n,r)}function f(n,r){return n.length<=r?n:`${c(n,r-1)}\u2026`}function h(n){return f(n.trim(),1e3)}export{a,g as b,l as c,f as d,h as e};
