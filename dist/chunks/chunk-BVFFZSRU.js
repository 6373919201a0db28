import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function o(r,t){let e=()=>{};if(!r.write(t,()=>e()))return new Promise(i=>{e=i})}export{o as a};
