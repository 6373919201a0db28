import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var r=["ginkgo","ginkgo-v1","go","gotestsum","pytest","jest","vitest","mocha","playwright","node","maven","gradle","nextest","rspec"];function o(e){return e.attempts[e.attempts.length-1]?.status??"skipped"}function a({name:e,classname:t,suite:n}){return e||t||n}export{r as a,o as b,a as c};
