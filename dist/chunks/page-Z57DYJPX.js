import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a}from"./chunk-XDOFP7RR.js";import"./chunk-BT22W7JA.js";import"./chunk-WZQO6LDF.js";
export{a as renderDashboard};
