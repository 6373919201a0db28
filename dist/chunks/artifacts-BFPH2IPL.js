import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c,d,e,f}from"./chunk-DNCNSX43.js";export{a as EVIDENCE_PREFIX,e as artifactName,b as createArtifactReader,c as createArtifacts,d as slugOfLabel,f as uploadEvidence};
