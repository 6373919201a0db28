import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as b}from"./chunk-UBQE3WDH.js";import"./chunk-GAVP7QPQ.js";import"./chunk-RB73RYYP.js";import"./chunk-EFWMGRFO.js";import"./chunk-BXL6O3U2.js";import"./chunk-U3FJI5XN.js";import"./chunk-OYYNUFGG.js";import"./chunk-LMYZDQVP.js";import"./chunk-ST5UGDFX.js";import"./chunk-ZOG7E7NJ.js";import"./chunk-RJ3XX2CL.js";import{c as a}from"./chunk-SXIVVZTA.js";import"./chunk-YZWGCH6E.js";import"./chunk-LUWL7YSF.js";
import"./chunk-55CDFFVJ.js";export{b as createSecrets,a as looksSecret};
