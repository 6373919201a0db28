import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var t=["ginkgo","ginkgo-v1","go","gotestsum","pytest","jest","vitest","mocha","playwright","node","maven","gradle","nextest","rspec"];function o({name:e,classname:r,suite:n}){return e||r||n}function a({id:e,group:r}){return`${e}\0${r??""}`}export{t as a,o as b,a as c};
