import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function s(e,o){let n=[];return JSON.stringify(e,function(i,r){let t=this[i];return t?.type===o&&n.push(t),r}),n}export{s as a};
