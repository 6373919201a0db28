import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var r=class extends Error{fix;constructor(s,t){super(s),this.fix=t}};export{r as a};
