import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{c as n}from"./chunk-B6UCSF3K.js";var l=1;function d(r){let e=o=>n(r.map(({counts:t})=>t[o]));return{total:e("total"),passed:e("passed"),skipped:e("skipped"),flaky:e("flaky"),quarantined:e("quarantined"),failed:e("failed")}}export{l as a,d as b};
