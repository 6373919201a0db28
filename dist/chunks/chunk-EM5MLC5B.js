import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function r(){let o=new AbortController,t=0;for(let n of["SIGINT","SIGTERM","SIGHUP"])process.on(n,()=>{o.abort(n),++t>=3&&process.exit(1)});return o.signal}export{r as a};
