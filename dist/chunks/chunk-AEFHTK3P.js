import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var e=t=>({id:`step::${t}`,suite:"step",classname:"step",name:t}),s=e("set-up"),i=e("tear-down");function n({id:t}){return t===s.id||t===i.id}export{s as a,i as b,n as c};
