import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function i(n,e){let r=t=>t.normalize().replace(/^\[It\] /,"").trim(),o=r(e);return[t=>t.id===e,t=>r(t.name)===o,t=>`${t.id}
${t.name}`.normalize().toLowerCase().includes(o.toLowerCase())].map(t=>n.filter(t)).find(t=>t.length>0)??[]}export{i as a};
