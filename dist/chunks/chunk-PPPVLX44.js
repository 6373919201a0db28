import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var s=/^(11|12|13)\./,r=!1;async function o(){let{v8:e}=process.versions;if(r||!s.test(e))return;r=!0;let{setFlagsFromString:t}=await import("node:v8");t("--semi-space-growth-factor=1"),t("--no-parallel-scavenge"),e.startsWith("11.3.")&&t("--interrupt-budget=600000")}export{o as a};
