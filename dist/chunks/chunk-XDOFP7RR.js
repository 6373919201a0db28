import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as re}from"./chunk-TIUJUY5H.js";import{a as ne,b as se,c as j}from"./chunk-AQWTXFWW.js";import{a as g,c as X}from"./chunk-6BCXBFWO.js";import{a as G,b as n,c as w,d as B,e as W}from"./chunk-BT22W7JA.js";import{a as Z,b as ee}from"./chunk-DIJOANFL.js";import{c as F,d as Y,e as V}from"./chunk-N4C3F4KX.js";import{a as N}from"./chunk-EYP4DKHI.js";import{d as K}from"./chunk-ZLWSWW6J.js";import{d as x}from"./chunk-4ILGYWI7.js";import{a as D,
c as S,d as C}from"./chunk-FIQVPMOI.js";import{a as Q,b as L,c as R,f as E}from"./chunk-F2NPOYAS.js";import{a as te}from"./chunk-M5QNNQII.js";import{a as u,e as v,h as z}from"./chunk-QBZQCLGD.js";import{b as J,c as O}from"./chunk-U343JHOA.js";var ae='"use strict";(()=>{var u=["find","state","job","order","rows","test"];function f(o){return`#${new URLSearchParams(u.flatMap(e=>o[e]?[[e,o[e]]]:[]))}`}var y=25,S=200,p=["find","state","job","order"],a=o=>document.getElementById(o),g=o=>JSON.parse(a(o).textContent??"");function h(){let o=new URLSearchParams(location.hash.slice(1));return Object.fromEntries(u.map(e=>[e,o.get(e)??""]))}function E(o,{find:e="",state:r,job:i,order:t}){let n=e.toLowerCase().split(/\\s+/).filter(Boolean),c=(s,l)=\
>s.text.includes(l)||s.jobs.some(w=>w.toLowerCase().includes(l)),d=o.filter(s=>(!r||s.states.includes(r))&&(!i||s.jobs.includes(i))&&n.every(l=>c(s,l)));return t?d.sort((s,l)=>(l.order[t]??0)-(s.order[t]??0)):d}async function L(o){let e=Uint8Array.from(atob(o),r=>r.charCodeAt(0));return new Response(new Blob([e]).stream().pipeThrough(new DecompressionStream("gzip"))).json()}var m=class{rows=g("rows");#e=a("ranking");#t=new Map([...this.#e.querySelectorAll("details")].map(e=>[e.id,e]));#n({key:e,\
markup:r=""}){let i=this.#t.get(`test=${e}`);if(i)return i;let n=Object.assign(document.createElement("template"),{innerHTML:r}).content.firstElementChild;return this.#t.set(n.id,n),n}show(e){for(let s of p){let l=a(s);l.value!==e[s]&&(l.value=e[s]??"")}let r=E(this.rows,e),i=r.slice(0,Number(e.rows)||y),t=r.find(s=>s.key===e.test);t&&!i.includes(t)&&i.push(t);let n=i.map(s=>Object.assign(this.#n(s),{open:s===t})),{children:c}=this.#e;(c.length!==n.length||n.some((s,l)=>c[l]!==s))&&this.#e.repla\
ceChildren(...n);let d=!!(e.find||e.state||e.job);return a("shown").textContent=`${i.length} of ${r.length} ${d?"matching tests":"tests"} shown`,a("more").hidden=i.length>=r.length,a("clear").hidden=!d,t&&this.#n(t)}};async function R(){let o=new m;function e(t,n="pushState"){let c={...h(),...t};history[n](null,"",f(c)),o.show(c)}function r(){let t=h(),n=o.show(t);Object.values(t).some(Boolean)&&(n??a("tests")).scrollIntoView(),n?.querySelector("summary")?.focus({preventScroll:!0})}for(let t of \
p){let n=a(t),c=()=>t==="find"&&h().find?"replaceState":"pushState";n.addEventListener("input",()=>e({[t]:n.value,rows:"",test:""},c()))}a("clear").addEventListener("click",()=>{e({find:"",state:"",job:"",rows:""}),a("find").focus()}),a("more").addEventListener("click",()=>{let t=a("ranking").children.length;e({rows:`${t+S}`},"replaceState"),a("ranking").children[t]?.querySelector("summary")?.focus()}),a("ranking").addEventListener("click",t=>{let n=t.target.closest(".test > summary");if(!n)retu\
rn;t.preventDefault();let{id:c,open:d}=n.parentElement,s=n.getBoundingClientRect().top;e({test:d?"":c.slice(5)},"replaceState"),scrollBy(0,n.getBoundingClientRect().top-s)}),document.addEventListener("click",t=>{let n=t.target.closest(\'a[href^="#"]\'),c=n&&document.querySelector(`section[id="${CSS.escape(n.hash.slice(1))}"]`);n?.hash===location.hash&&r(),c&&(t.preventDefault(),c.scrollIntoView(),c.focus({preventScroll:!0}))}),addEventListener("hashchange",r),a("filters").hidden=!1,r();let i=g("mo\
re-rows");i&&(a("shown").textContent="Loading the other tests\\u2026",o.rows=o.rows.concat(await L(i)),r())}document.getElementById("ranking")&&R();})();\n';var oe=`.figures{display:grid;grid-template-columns:repeat(auto-fit,minmax(9rem,1fr));gap:.75rem;margin:1rem 0 0;padding:0;list-style:none}.direction{margin:1rem 0 0;font-size:1.05rem}.figures li>*{display:block;height:100%;padding:.6rem .9rem;border-radius:8px;background:var(--panel);color:var(--muted);font-size:.8125rem;text-decoration:none}.figures a{color:var(--link)}.figures a:hover{box-shadow:0 0 0 1px var(--link)}.figures small{display:block;color:var(--muted)}section:focus-visible{outlin\
e:none}#job{max-width:12rem}.figures strong{display:block;color:var(--text);font-size:1.6rem}section>p{margin:.25rem 0 .75rem}rect{fill:currentColor}rect.warn{fill:#c47f00}::placeholder{color:var(--muted)}.chart{display:grid;grid-template-columns:auto minmax(0,1fr);gap:.25rem .5rem;margin:1rem 0 .5rem;color:var(--muted);font-size:.75rem}.chart svg{width:100%;height:8rem;overflow:visible}.grid{stroke:var(--line);vector-effect:non-scaling-stroke}.scale,.dates{display:flex;justify-content:space-bet\
ween}.scale{flex-direction:column;line-height:0;text-align:right}.dates{grid-column:2}.columns{display:grid;grid-template-columns:minmax(0,1fr) 8rem 7rem 6.5rem 12rem;align-items:center;gap:.25rem 1rem;padding:.4rem .5rem .4rem 1.5rem}.heading{color:var(--muted);font-size:.8125rem;font-weight:600}.heading,.test,.cause{border-bottom:1px solid var(--line)}.test>summary:hover,.test[open]>summary{background:var(--panel)}.name{position:relative;overflow-wrap:anywhere}.name:before{content:"\\25b8" / ""\
;position:absolute;left:-1rem;color:var(--muted)}.test[open] .name:before{content:"\\25be" / ""}.name small{display:block}.unit{position:absolute;clip-path:inset(50%);width:1px;overflow:hidden}.strip{width:12rem}.strip path{stroke:var(--muted)}.story{padding:0 .5rem 1rem 1.5rem}ul{margin:.25rem 0;padding-left:1.25rem;overflow-wrap:anywhere}.cause,.more{padding:.4rem .5rem}.entries td,.counts td:first-child{overflow-wrap:anywhere}.counts :is(th,td):not(:first-child){text-align:right;font-variant-n\
umeric:tabular-nums}.entries{table-layout:fixed}.entries th:first-child{width:28%}.entries th:is(:nth-child(3),:last-child){width:16%}.entries small{display:block}@media(max-width:50rem){.columns{display:flex;flex-wrap:wrap}.heading>:not(:last-child){display:none}.name{width:100%}.unit{position:static;clip-path:none;color:var(--muted)}.story{padding:0 0 1rem .5rem}.counts{font-size:.8125rem}.counts :is(th,td){padding-inline:.2rem}.entries thead{display:none}.entries tr{display:flex;flex-wrap:wra\
p;gap:.25rem 1rem;padding:.6rem 0;border-bottom:1px solid var(--line)}.entries td{padding:0;border:0}.entries td:first-child{width:100%}.entries td:nth-child(n+3):before{content:attr(data-column);display:block;color:var(--muted);font-size:.75rem}}
`;var ve=["find","state","job","order","rows","test"];function H(e){return`#${new URLSearchParams(ve.flatMap(s=>e[s]?[[s,e[s]]]:[]))}`}var M=6,Se={flaky:"warn","order-dependent":"warn",broken:"bad",recovered:"good"},I=e=>n`<a href="${H({test:x(e)})}">${e.id}</a>`;function P({story:e,retired:s},{quarantined:t}){return[s?"retired":e.state,...t.has(x(e))?["quarantined"]:[]]}function U(e,s){let{story:t,retired:r}=e,{flakes:a,failures:i,runs:o,rate:d,failingJobs:l=[]}=t,m=!r&&l.length>0,f=r?`It last ran on ${t.lastRun}, so it was probably deleted or renamed.`:m&&t.state!=="order-dependent"?"":se({...t,failsOnDefault:void 0});return n`<details class="test" id="test=${x(
t)}">
    <summary class="columns">
      <span class="name"><span>${t.name}</span> <small class="muted">${t.classname||t.suite}</small></span>
      <span>${P(e,s).map(p=>n`<span class="badge ${Se[p]??"muted"}">${p}</span> `)}</span>
      <span class="number">${v(e.rerunSeconds)}<span class="unit"> of reruns</span></span>
      <span class="number">${a} / ${o}<span class="unit"> runs flaked</span></span>
      ${Te(t,s.now)}
    </summary>
    <div class="story">
      ${m&&n`<p>It fails on the default branch now:</p><ul>${l.map(p=>ke(p,s.repository))}</ul>`}
      <p>${f} In all, ${u(a,"flake")} and ${u(i,"failure")} in ${u(o,"run")}:
        a flake rate of ${C(d)}, and ${v(t.rerunSeconds)} of reruns.
        It first failed on ${L(t.firstSeen)}, and last on ${L(t.lastSeen)}.</p>
      <p>Id: <code>${t.id}</code></p>
      <h3>Causes</h3>
      <ul>${t.causes.map(({count:p=1,text:c})=>n`<li>${u(p,"time")}: <code>${c||"(no message)"}</code></li>`)}</ul>
      <h3>Recent</h3>
      <ul>${t.recent.slice(0,10).map(Re)}</ul>
      <h3>By job</h3>
      ${xe(t)}
    </div>
  </details>`}function ke({label:e,runs:s=1,commit:t,since:r=""},a){let i=t&&n`${w(a&&`${a}/commit/${t}`,n`<code>${t.slice(0,7)}</code>`)} on `;return n`<li>in ${e}, ${s>1?`${s} runs in a row`:"its last run"}, since ${i}${L(r)}</li>`}function xe({labels:e}){let s=Object.entries(e).sort(([,t],[,r])=>r.flakes+r.failures-(t.flakes+t.failures)).map(([t,{flakes:r,failures:a,runs:i,rerunSeconds:o=0}])=>{let d=[r,a,i,v(o)];return n`<tr><td>${t}</td>${d.map(l=>n`<td>${l}</td>`)}</tr>`});return n`<table class="counts">
    <thead><tr><th>Job</th><th>Flakes</th><th>Failures</th><th>Runs</th><th>Reruns</th></tr></thead>
    <tbody>${s}</tbody>
  </table>`}function Re(e){let s=j(e);return n`<li>${w(e.runUrl,e.at.slice(0,16).replace("T"," "))}: ${e.verdict} in ${e.label}${s&&`, ${s}`}
    ${e.artifactUrl&&n`(${w(e.artifactUrl,"evidence")})`}</li>`}function Te({days:e=[]},s){let t=e.map(i=>({...i,place:g-1-Math.max(0,E(i.date,s.getTime()))})).filter(i=>i.place>=0),r=(i,o,d,l,m)=>{let f=Math.min(11,3+2*l),p=m==="flake"?11-f:13;return l>0&&n`<rect class="${i}" x="${d*M}" y="${p}" width="${M-1}" height="${f}"><title>${o}: ${u(l,m)}</title></rect>`},a=i=>u(t.filter(o=>o[i]>0).length,"day");return n`<svg class="strip" viewBox="0 0 ${g*M} 24" role="img"
      aria-label="Of the last ${g} days, it flaked on ${a("flakes")} and failed on ${a("failures")}">
    <path d="M0 12H${g*M}" stroke-dasharray="${M-1} 1"/>
    ${t.map(({date:i,place:o,flakes:d,failures:l})=>[r("warn",i,o,d,"flake"),r("bad",i,o,l,"failure")])}
  </svg>`}var ie=10,Oe=100,le=20,Ee=10;function ce(e,s){let t=ne(e),r=t.slice(ie,Oe);return n`<p class="muted">${t.length>0?"Failures with the same message and location, once times, ids and addresses are left out.":"No test is flaky or failing."}</p>
    ${t.slice(0,ie).map(de)}
    ${r.length>0&&n`<details class="more"><summary>The next ${r.length} of ${u(t.length,"cause")}</summary>${r.map(de)}</details>`}
    ${s.length>0&&n`<h3>Runs in which very many tests failed</h3><ul>${s.slice(0,Ee).map(He)}</ul>`}`}function de({text:e,count:s,stories:t}){let r=t.length-le;return n`<details class="cause">
    <summary><strong>${u(t.length,"test")}</strong>, ${u(s,"time")}: <code>${e||"(no message)"}</code></summary>
    <ul>${t.slice(0,le).map(a=>n`<li>${I(a)}</li>`)}
    ${r>0&&n`<li><a href="${H({find:e})}">and ${r} more</a></li>`}</ul>
  </details>`}function He(e){let s=j(e);return n`<li>${w(e.runUrl,e.at.slice(0,16).replace("T"," "))}: ${u(e.failures,"test")} in ${e.label}${s&&`, ${s}`},
    most often with <code>${e.text||"(no message)"}</code></li>`}function me(e,s,t){let[r,a]=[t+1,t].map(d=>R(s.getTime(),d*g)),i=e.filter(({date:d})=>d>(r??"")&&d<=(a??"")),o=d=>O(i.map(l=>l[d]));return{runs:o("runs"),rate:D(o("flakyRuns"),o("runs")),rerunSeconds:o("rerunSeconds")}}function De(e,s){if(e.runs===0)return n`<p class="direction">No run is recorded for the last ${g} days.</p>`;let t=`In the last ${g} days, ${S(e.rate.value)} of ${u(e.runs,"run")} had a flake`;if(s.runs===0)return n`<p class="direction">${t}. The ${g} days before have no runs to compare with.</p>`;
let[r,a]=e.rate.high<s.rate.low?["good","Getting better"]:e.rate.low>s.rate.high?["bad","Getting worse"]:["","No clear change"];return n`<p class="direction"><strong class="${r}">${a}.</strong> ${t}, against ${S(s.rate.value)} of ${s.runs} in the ${g} days before.</p>`}function ue(e,s,t,r){let[a,i]=[me(e,r,0),me(e,r,1)],o=(l,m,f,p)=>{let c=n`<strong>${m}</strong> ${f}${p&&i.runs>0&&n` <small>${p} in the ${g} days before</small>`}`;return n`<li>${l?n`<a href="${l}">${c}</a>`:n`<span>${c}</span>`}</li>`},
d=l=>{let m=s.filter(({story:f,retired:p})=>!p&&f.state===l).length;return o(m>0?H({state:l}):void 0,m,`${l} ${m===1?"test":"tests"}`)};return n`${De(a,i)}<ul class="figures">
    ${o("#trend",a.runs>0?S(a.rate.value):"\u2013","of runs had a flake",S(i.rate.value))}
    ${o("#tests",v(a.rerunSeconds),"of reruns",v(i.rerunSeconds))}
    ${["flaky","order-dependent","broken"].map(d)}
    ${o("#quarantine",t,`live quarantine ${t===1?"entry":"entries"}`)}
  </ul>`}var _=5,pe=["Entry","State","Owner","Age","Expires","Issue","History"],Me={expired:"bad",expiring:"warn",recovered:"good",live:"muted"};function fe(e){let s=e.filter(t=>t.state!=="expired");return new Set(s.flatMap(({entry:t,stories:r})=>r.filter(a=>Fe(t,a)).map(x)))}function Fe({when:e},{recent:[s],causes:t}){if(e===void 0||s?.verdict==="quarantined")return!0;let r=t.find(({signature:a})=>a===s?.signature)??t[0];return N(r?.text??"").includes(N(e))}function he(e,s){if(e.length===0)return n`<p>No test is quarantined.</p>`;
let t=e.toSorted((r,a)=>Math.sign(r.daysLeft-a.daysLeft)||0).map(r=>Le(r,s).map((a,i)=>n`<td data-column="${pe[i]}">${a}</td>`));return n`<table class="entries">
    <thead><tr>${pe.map(r=>n`<th>${r}</th>`)}</tr></thead>
    <tbody>${t.map(r=>n`<tr>${r}</tr>`)}</tbody>
  </table>`}function Le({entry:e,state:s,daysLeft:t,stories:r},{written:a,unmatched:i,repository:o,now:d}){let l=c=>n`<span class="muted">${c}</span>`,[m,f]=[a.get(e),i.get(e)],p=o&&/^\d+$/.test(e.issue??"")?`${o}/issues/${e.issue}`:e.issue;return[n`${F(e)}
      ${e.suite&&n`<small>in the suite <code>${e.suite}</code></small>`}
      ${e.when&&n`<small>when <code>${e.when}</code></small>`}
      ${e.reason&&n`<small class="muted">${e.reason}</small>`}
      ${f&&n`<small class="warn">This entry ${f}</small>`}`,n`<span class="badge ${Me[s]}">${s}</span>${f&&n` <span class="badge warn">names no test</span>`}`,e.owner??l("nobody"),m?u(Math.max(0,E(m,d.getTime())),"day"):l("unknown"),e.until?n`${e.until} <small class="muted">${ee(t)}</small>`:l("never"),e.issue?w(p,V(e)):l("none"),r.length>0?Ce(r):l("no failure recorded")]}function Ce(e){let s=t=>O(e.map(r=>r[t]));return n`<details><summary>${u(s("flakes"),"flake")}, ${u(s("failures"),"failure")}</summary>
    <ul>${e.slice(0,_).map(t=>n`<li>${I(t)}</li>`)}
    ${e.length>_&&n`<li>and ${e.length-_} more</li>`}</ul></details>`}function ye(e){let s=e.filter(({stories:r})=>r.length>0&&r.every(a=>a.state==="recovered"));if(s.length===0)return n`<p>No quarantined test has had enough clean runs yet.</p>`;let t=s.map(({entry:r,stories:a})=>n`<li>${F(r)} <span class="muted">(${Y(r)})</span>:
      ${u(a.reduce((i,o)=>Math.min(i,o.cleanRuns),1/0),"clean run")} in a row.
      ${r.source===K?n`Take it out of the <code>quarantine</code> input.`:n`<pre>${je(r)}</pre>`}</li>`);return n`<p class="muted">These have passed so often that their flake would have shown by now, with 95% confidence.</p><ul>${t}</ul>`}function je(e){let s=F(e),t=["--exact",...e.pattern===void 0?[]:["--pattern"],...["suite","when"].flatMap(r=>e[r]===void 0?[]:[`--${r}=${e[r]}`]),...e.source===te["quarantine-file"]?[]:[`--quarantine-file=${e.source}`]];return z(["flakegate","quarantine","remov\
e",...t,...s.startsWith("-")?["--"]:[],s])}import{gzipSync as Ie}from"node:zlib";var q=200;function ge(e,s){if(e.length===0)return n`<p>No test has failed or flaked.</p>`;let t=e.map(i=>qe(i,s)),r=e.slice(q).map((i,o)=>({...t[q+o],markup:U(i,s).text})),a=i=>J(t.flatMap(o=>o[i])).sort((o,d)=>o.localeCompare(d,"en",{numeric:!0})).map(o=>n`<option value="${o}">${o}</option>`);return n`<p class="muted">By the time that their reruns took in the last ${g} days. Tests that no longer run are retired, and come last.</p>
    <div id="filters" class="controls" hidden>
      <label>Find <input id="find" type="search" placeholder="test, job or failure" autocomplete="off"></label>
      <label>State <select id="state" autocomplete="off"><option value="">all</option>${a("states")}</select></label>
      <label>Job <select id="job" autocomplete="off"><option value="">all</option>${a("jobs")}</select></label>
      <label>Order <select id="order" autocomplete="off">
        <option value="">recent cost</option><option value="cost">all-time cost</option><option value="rate">flake rate</option>
        <option value="flakes">flakes</option><option value="seen">last failure</option>
      </select></label>
      <button id="clear" type="button" hidden>Clear</button>
      <span id="shown" class="muted" role="status"></span>
    </div>
    <div class="columns heading" aria-hidden="true">
      <span>Test</span><span>State</span><span class="number">Reruns, ${g} days</span><span class="number">Flakes / runs</span>
      <span>${g} days: <span class="warn">▲</span> flaked, <span class="bad">▼</span> failed</span>
    </div>
    <div id="ranking">${e.slice(0,q).map(i=>U(i,s))}</div>
    <p><button id="more" type="button" hidden>Show more</button></p>
    ${r.length>0&&n`<noscript><p>With scripts, this page has ${u(r.length,"more test")}.</p></noscript>`}
    ${B("rows",t.slice(0,q))}
    ${B("more-rows",r.length>0?Ie(JSON.stringify(r)).toString("base64"):"")}`}function qe(e,s){let{name:t,id:r,classname:a,suite:i,causes:o,labels:d,rerunSeconds:l,rate:m,flakes:f,lastSeen:p}=e.story,c=[r,t,a,i].filter((h,y)=>y===0||!r.includes(h));return{key:x(e.story),states:P(e,s),jobs:Object.entries(d).flatMap(([h,y])=>y.flakes+y.failures>0?[h]:[]),text:[...c,...o.map(h=>h.text)].join(`
`).toLowerCase(),order:{cost:l,rate:m.value,flakes:f,seen:Date.parse(p)}}}var Ae=30,Be=366,Ne=90;function $e(e,s){let t=e.filter(({date:c})=>c>R(s.getTime(),Be)&&c<=R(s.getTime(),0));if(!t[0])return n`<p>No run is recorded for the last year.</p>`;let r=Math.max(Ae,E(t[0].date,s.getTime())+1),[a,i]=r>Ne?[7,"week"]:[1,"day"],o=Math.ceil(r/a),d=Array.from({length:o},(c,h)=>{let y=R(s.getTime(),(o-h)*a-1),b=R(s.getTime(),(o-h-1)*a),T=t.filter(k=>k.date>=y&&k.date<=b),$=k=>O(T.map(A=>A[k]));return{from:y,runs:$("runs"),flakyRuns:$("flakyRuns"),rerunSeconds:$("rerunSeconds")}}),
l=Math.max(...d.map(c=>D(c.flakyRuns,c.runs).value)),m=[.02,.05,.1,.2,.4,.6,.8].find(c=>c>=l)??1,f=d.map(({from:c,runs:h,flakyRuns:y},b)=>{let T=Math.max(1.5,y/h/m*100);return h>0&&n`<rect class="${y>0?"warn":"muted"}" x="${b+.12}" width="0.76" y="${(100-T).toFixed(1)}" height="${T.toFixed(1)}">
        <title>${c}: ${y} of ${u(h,"run")}</title></rect>`}),p=d.filter(c=>c.runs>0).reverse().map(({from:c,runs:h,flakyRuns:y,rerunSeconds:b})=>n`<tr><td>${c}</td><td>${h}</td><td>${y}</td>
      <td>${C(D(y,h))}</td><td>${v(b)}</td></tr>`);return n`<p class="muted">The share of runs in which a test flaked, by ${i}.</p>
    <div class="chart">
      <div class="scale" aria-hidden="true"><span>${S(m)}</span><span>${S(m/2)}</span><span>0%</span></div>
      <svg viewBox="0 0 ${o} 100" preserveAspectRatio="none" role="img" aria-label="Flake rate by ${i}, at most ${S(l)}. The table below has the figures.">
        <path class="grid" d="M0 0H${o}M0 50H${o}M0 100H${o}"/>${f}
      </svg>
      <div class="dates" aria-hidden="true">${[0,o>>1,o-1].map(c=>n`<span>${d[c]?.from}</span>`)}</div>
    </div>
    <details><summary>As a table</summary><table class="counts">
      <thead><tr><th>From</th><th>Runs</th><th>With a flake</th><th>Rate (95% interval)</th><th>Reruns</th></tr></thead>
      <tbody>${p}</tbody>
    </table></details>`}function er({history:e,entries:s,written:t,now:r}){let{repository:a,days:i}=e,{runs:o,dropped:d}=e.content,l=X(e,r),m=Z(s,e,r),f=re(s,e,r),p=l.filter($=>!$.retired).map($=>$.story),c=["quarantine","Quarantine",he(m,{written:t,unmatched:f,repository:a,now:r})],h=o===0?[c]:[["trend","Flake rate",$e(i,r)],["tests","Tests by cost",ge(l,{quarantined:fe(m),repository:a,now:r})],["causes","Causes",ce(p,e.massFailures)],c,["release","Ready to release",ye(m)]],y=o===0?n`<p class="direction"><strong>There is no history yet.</strong> No run is recorded in this store. If your jobs have run Flakegate, check that they and this page use the same <code>store</code>.</p>`:
ue(i,l,m.filter($=>$.state!=="expired").length,r),b=a?.split("/").slice(-2).join("/"),T=n`<header>
      <h1>Flaky tests${b&&n` in ${w(a,b)}`}</h1>
      <nav class="controls" aria-label="Sections">
        <span class="muted">As of ${Q(r.getTime()).slice(0,16).replace("T"," ")} UTC</span>
        ${h.map(([$,k])=>n`<a href="#${$}">${k}</a>`)}
      </nav>
    </header>
    <main>
      ${y}
      ${d!==void 0&&n`<p class="warn">The store was full, and ${u(d,"test")} had to be dropped from it.</p>`}
      ${h.map(([$,k,A])=>n`<section id="${$}" tabindex="-1"><h2>${k}</h2>${A}</section>`)}
    </main>`;return W({title:`Flaky tests${b?` in ${b}`:""}`,styles:[G,oe],script:ae,body:T})}export{er as a};
