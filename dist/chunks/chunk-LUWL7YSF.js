import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var e=/^(?:start|(write|watch):([a-z0-9-]+(?:\/[a-z0-9-]+)?))=(.+)$/;export{e as a};
