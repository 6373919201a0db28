import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{b as e,h as t}from"./chunk-QKL3UWST.js";var d=12e4;async function f(s,{cwd:n,env:o,input:i,signal:c}){let r=["git","--no-optional-locks","-c","safe.directory=*",...s],{exit:u,stdout:a}=await t({argv:r,cwd:n,env:o,input:i,signal:c,timeoutMs:d});return e(u)?a:void 0}export{f as a};
