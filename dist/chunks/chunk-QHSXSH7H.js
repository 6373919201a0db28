import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function i(o,e){let s=t=>t.normalize().replace(/^\[It\] /,"").trim(),r=s(e);return[t=>t.id===e,t=>s(t.name)===r,t=>`${t.id}
${t.name}`.normalize().toLowerCase().includes(r.toLowerCase())].map(t=>o.filter(t)).find(t=>t.length>0)??[]}export{i as a};
