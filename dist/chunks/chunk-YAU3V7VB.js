import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var s=/^(11|12|13)\./,e=!1;async function o(){if(e||!s.test(process.versions.v8))return;e=!0;let{setFlagsFromString:t}=await import("node:v8");t("--semi-space-growth-factor=1")}export{o as a};
