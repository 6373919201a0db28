import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as r}from"./chunk-EYP4DKHI.js";import{c as o}from"./chunk-RTC2ZJO5.js";import{stripVTControlCharacters as l}from"node:util";function p({message:e,detail:i=""}){let t=l(i),n=/^E {3}/m.test(t)?/^ {4}.*/gm:/^ +\d+ \|.*/gm;return r(`${e}
${t.replace(n,"")}`)}function g({message:e,detail:i=""}){return(s(e)?i:e).split(`
`).filter(n=>!/^\s*(=== |--- FAIL|$)/.test(n)).slice(0,3).join(`
`).trim()}function s(e){return/^\W*(((test )?fail(ed|ure)|error)\W*)?$/i.test(e.slice(0,100))}function u(e){let i=e.map(p);return r(e[0]?o(e[0]):"").split(" ").map(t=>/[\d/\\…]|\*\*\*|\[REDACTED\]|-\w{5}\b/.test(t)?`
`:t).join(" ").split(`
`).map(t=>t.trim()).filter(t=>t.length>=4&&!s(t)&&i.every(n=>n.includes(t))).sort((t,n)=>n.length-t.length)[0]}export{p as a,g as b,s as c,u as d};
