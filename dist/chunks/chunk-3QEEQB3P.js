import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{createHash as r}from"node:crypto";function i(e,t){return r("sha256").update(e).digest("base64url").slice(0,t)}function n(e,t){return r("sha256").update(e).digest("hex").slice(0,t)}export{i as a,n as b};
