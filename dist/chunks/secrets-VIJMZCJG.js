import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as b}from"./chunk-3Z3WH5E5.js";import"./chunk-EVAP7JMS.js";import"./chunk-H3NY6ZVK.js";import"./chunk-QQXL2SBR.js";import"./chunk-BXL6O3U2.js";import"./chunk-OYYNUFGG.js";import"./chunk-U3FJI5XN.js";import"./chunk-LMYZDQVP.js";import"./chunk-37JUTFDM.js";import"./chunk-LUWL7YSF.js";import{c as a}from"./chunk-SXIVVZTA.js";import"./chunk-YZWGCH6E.js";import"./chunk-OD2UEJRM.js";import"./chunk-ZOG7E7NJ.js";
import"./chunk-55CDFFVJ.js";export{b as createSecrets,a as looksSecret};
