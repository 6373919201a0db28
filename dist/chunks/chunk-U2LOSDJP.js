import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function l({serverUrl:e,owner:r,repo:n},o){return`${e}/${r}/${n}/actions/runs/${o}`}var a=["push","schedule","workflow_dispatch","repository_dispatch","merge_group"];export{l as a,a as b};
