import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as re}from"./chunk-G5WHLCPG.js";import{a as ne,b as se,c as F}from"./chunk-IGJ7CWZU.js";import{a as h,c as Z}from"./chunk-A5GKWAX7.js";import{a as G,b as n,c as $,d as P,e as W}from"./chunk-73LT7VKK.js";import{a as ee,b as te}from"./chunk-MQK5VILA.js";import{a as A}from"./chunk-V7T3BJJZ.js";import{c as C,d as Y,e as V}from"./chunk-AO43K67N.js";import{d as K}from"./chunk-EX3DDTUF.js";import{d as S}from"./chunk-RPERUFDT.js";import{a as X,
c as v,d as M}from"./chunk-FIQVPMOI.js";import{a as Q,b as D,c as E,f as T}from"./chunk-F2NPOYAS.js";import{a as J}from"./chunk-M5QNNQII.js";import{b as z,c as H}from"./chunk-B6UCSF3K.js";import{a as u,e as w,h as _}from"./chunk-LZTLZHPY.js";var ae='"use strict";(()=>{var h=["find","state","job","order","rows","test"];function f(o){return`#${new URLSearchParams(h.flatMap(e=>o[e]?[[e,o[e]]]:[]))}`}var y=25,S=200,p=["find","state","job","order"],a=o=>document.getElementById(o),g=o=>JSON.parse(a(o).textContent??"");function u(){let o=new URLSearchParams(location.hash.slice(1));return Object.fromEntries(h.map(e=>[e,o.get(e)??""]))}function E(o,{find:e="",state:r,job:i,order:t}){let n=e.toLowerCase().split(/\\s+/).filter(Boolean),c=(s,l)=\
>s.text.includes(l)||s.jobs.some(w=>w.toLowerCase().includes(l)),d=o.filter(s=>(!r||s.states.includes(r))&&(!i||s.jobs.includes(i))&&n.every(l=>c(s,l)));return t?d.sort((s,l)=>(l.order[t]??0)-(s.order[t]??0)):d}async function T(o){let e=Uint8Array.from(atob(o),r=>r.charCodeAt(0));return new Response(new Blob([e]).stream().pipeThrough(new DecompressionStream("gzip"))).json()}var m=class{rows=g("rows");#e=a("ranking");#t=new Map([...this.#e.querySelectorAll("details")].map(e=>[e.id,e]));#n({key:e,\
markup:r=""}){let i=this.#t.get(`test=${e}`);if(i)return i;let n=Object.assign(document.createElement("template"),{innerHTML:r}).content.firstElementChild;return this.#t.set(n.id,n),n}show(e){for(let s of p){let l=a(s);l.value!==e[s]&&(l.value=e[s]??"")}let r=E(this.rows,e),i=r.slice(0,Number(e.rows)||y),t=r.find(s=>s.key===e.test);t&&!i.includes(t)&&i.push(t);let n=i.map(s=>Object.assign(this.#n(s),{open:s===t})),{children:c}=this.#e;(c.length!==n.length||n.some((s,l)=>c[l]!==s))&&this.#e.repla\
ceChildren(...n);let d=!!(e.find||e.state||e.job);return a("shown").textContent=`${i.length} of ${r.length} ${d?"matching tests":"tests"} shown`,a("more").hidden=i.length>=r.length,a("clear").hidden=!d,t&&this.#n(t)}};async function b(){let o=new m;function e(t,n="pushState"){let c={...u(),...t};history[n](null,"",f(c)),o.show(c)}function r(){let t=u(),n=o.show(t);Object.values(t).some(Boolean)&&(n??a("tests")).scrollIntoView(),n?.querySelector("summary")?.focus({preventScroll:!0})}for(let t of \
p){let n=a(t),c=()=>t==="find"&&u().find?"replaceState":"pushState";n.addEventListener("input",()=>e({[t]:n.value,rows:"",test:""},c()))}a("clear").addEventListener("click",()=>{e({find:"",state:"",job:"",rows:""}),a("find").focus()}),a("more").addEventListener("click",()=>{let t=a("ranking").children.length;e({rows:`${t+S}`},"replaceState"),a("ranking").children[t]?.querySelector("summary")?.focus()}),a("ranking").addEventListener("click",t=>{let n=t.target.closest(".test > summary");if(!n)retu\
rn;t.preventDefault();let{id:c,open:d}=n.parentElement,s=n.getBoundingClientRect().top;e({test:d?"":c.slice(5)},"replaceState"),scrollBy(0,n.getBoundingClientRect().top-s)}),document.addEventListener("click",t=>{let n=t.target.closest(\'a[href^="#"]\'),c=n&&document.querySelector(`section[id="${CSS.escape(n.hash.slice(1))}"]`);n?.hash===location.hash&&r(),c&&(t.preventDefault(),c.scrollIntoView(),c.focus({preventScroll:!0}))}),addEventListener("hashchange",r),a("filters").hidden=!1,r();let i=g("mo\
re-rows");i&&(a("shown").textContent="Loading the other tests\\u2026",o.rows=o.rows.concat(await T(i)),r())}document.getElementById("ranking")&&b();})();\n';var oe=`.figures{display:grid;grid-template-columns:repeat(auto-fit,minmax(9rem,1fr));gap:.75rem;margin:1rem 0 0;padding:0;list-style:none}.direction{margin:1rem 0 0;font-size:1.05rem}.figures li>*{display:block;height:100%;padding:.6rem .9rem;border-radius:8px;background:var(--panel);color:var(--muted);font-size:.8125rem;text-decoration:none}.figures a{color:var(--link)}.figures a:hover{box-shadow:0 0 0 1px var(--link)}.figures small{display:block;color:var(--muted)}section:focus-visible{outlin\
e:none}#job{max-width:12rem}.figures strong{display:block;color:var(--text);font-size:1.6rem}section>p{margin:.25rem 0 .75rem}rect{fill:currentColor}rect.warn{fill:#c47f00}::placeholder{color:var(--muted)}.chart{display:grid;grid-template-columns:auto minmax(0,1fr);gap:.25rem .5rem;margin:1rem 0 .5rem;color:var(--muted);font-size:.75rem}.chart svg{width:100%;height:8rem;overflow:visible}.grid{stroke:var(--line);vector-effect:non-scaling-stroke}.scale,.dates{display:flex;justify-content:space-bet\
ween}.scale{flex-direction:column;line-height:0;text-align:right}.dates{grid-column:2}.columns{display:grid;grid-template-columns:minmax(0,1fr) 8rem 7rem 6.5rem 12rem;align-items:center;gap:.25rem 1rem;padding:.4rem .5rem .4rem 1.5rem}.heading{color:var(--muted);font-size:.8125rem;font-weight:600}.heading,.test,.cause{border-bottom:1px solid var(--line)}.test>summary:hover,.test[open]>summary{background:var(--panel)}.name{position:relative;overflow-wrap:anywhere}.name:before{content:"\\25b8" / ""\
;position:absolute;left:-1rem;color:var(--muted)}.test[open] .name:before{content:"\\25be" / ""}.name small{display:block}.unit{position:absolute;clip-path:inset(50%);width:1px;overflow:hidden}.strip{width:12rem}.strip path{stroke:var(--muted)}.test-history{padding:0 .5rem 1rem 1.5rem}ul{margin:.25rem 0;padding-left:1.25rem;overflow-wrap:anywhere}.cause,.more{padding:.4rem .5rem}.entries td,.counts td:first-child{overflow-wrap:anywhere}.counts :is(th,td):not(:first-child){text-align:right;font-va\
riant-numeric:tabular-nums}.entries{table-layout:fixed}.entries th:first-child{width:28%}.entries th:is(:nth-child(3),:last-child){width:16%}.entries small{display:block}@media(max-width:50rem){.columns{display:flex;flex-wrap:wrap}.heading>:not(:last-child){display:none}.name{width:100%}.unit{position:static;clip-path:none;color:var(--muted)}.test-history{padding:0 0 1rem .5rem}.counts{font-size:.8125rem}.counts :is(th,td){padding-inline:.2rem}.entries thead{display:none}.entries tr{display:flex\
;flex-wrap:wrap;gap:.25rem 1rem;padding:.6rem 0;border-bottom:1px solid var(--line)}.entries td{padding:0;border:0}.entries td:first-child{width:100%}.entries td:nth-child(n+3):before{content:attr(data-column);display:block;color:var(--muted);font-size:.75rem}}
`;var ve=["find","state","job","order","rows","test"];function R(e){return`#${new URLSearchParams(ve.flatMap(s=>e[s]?[[s,e[s]]]:[]))}`}var O=6,ke={flaky:"warn","order-dependent":"warn",broken:"bad",recovered:"good"},L=e=>n`<a href="${R({test:S(e)})}">${e.id}</a>`;function N({testHistory:e,retired:s},{quarantined:t}){return[s?"retired":e.state,...t.has(S(e))?["quarantined"]:[]]}function B(e,s){let{testHistory:t,retired:r}=e,{flakes:a,failures:o,runs:i,rate:c,failingJobs:l=[]}=t,d=!r&&l.length>0,p=r?`It last ran on ${t.lastRun}, so it was probably deleted or renamed.`:d&&t.state!=="order-dependent"?"":se({...t,failsOnDefault:void 0});
return n`<details class="test" id="test=${S(t)}">
    <summary class="columns">
      <span class="name"><span>${t.name}</span> <small class="muted">${t.classname||t.suite}</small></span>
      <span>${N(e,s).map(f=>n`<span class="badge ${ke[f]??"muted"}">${f}</span> `)}</span>
      <span class="number">${w(e.rerunSeconds)}<span class="unit"> of reruns</span></span>
      <span class="number">${a} / ${i}<span class="unit"> runs flaked</span></span>
      ${Re(t,s.now)}
    </summary>
    <div class="test-history">
      ${d&&n`<p>It fails on the default branch now:</p><ul>${l.map(f=>Se(f,s.repository))}</ul>`}
      <p>${p} In all, ${u(a,"flake")} and ${u(o,"failure")} in ${u(i,"run")}:
        a flake rate of ${M(c)}, and ${w(t.rerunSeconds)} of reruns.
        It first failed on ${D(t.firstSeen)}, and last on ${D(t.lastSeen)}.</p>
      <p>Id: <code>${t.id}</code></p>
      <h3>Causes</h3>
      <ul>${t.causes.map(({count:f=1,text:m})=>n`<li>${u(f,"time")}: <code>${m||"(no message)"}</code></li>`)}</ul>
      <h3>Recent</h3>
      <ul>${t.recent.slice(0,10).map(Te)}</ul>
      <h3>By job</h3>
      ${xe(t)}
    </div>
  </details>`}function Se({label:e,runs:s=1,commit:t,since:r=""},a){let o=t&&n`${$(a&&`${a}/commit/${t}`,n`<code>${t.slice(0,7)}</code>`)} on `;return n`<li>in ${e}, ${s>1?`${s} runs in a row`:"its last run"}, since ${o}${D(r)}</li>`}function xe({labels:e}){let s=Object.entries(e).sort(([,t],[,r])=>r.flakes+r.failures-(t.flakes+t.failures)).map(([t,{flakes:r,failures:a,runs:o,rerunSeconds:i=0}])=>{let c=[r,a,o,w(i)];return n`<tr><td>${t}</td>${c.map(l=>n`<td>${l}</td>`)}</tr>`});return n`<table class="counts">
    <thead><tr><th>Job</th><th>Flakes</th><th>Failures</th><th>Runs</th><th>Reruns</th></tr></thead>
    <tbody>${s}</tbody>
  </table>`}function Te(e){let s=F(e);return n`<li>${$(e.runUrl,e.at.slice(0,16).replace("T"," "))}: ${e.verdict} in ${e.label}${s&&`, ${s}`}
    ${e.artifactUrl&&n`(${$(e.artifactUrl,"evidence")})`}</li>`}function Re({days:e=[]},s){let t=e.map(o=>({...o,column:h-1-Math.max(0,T(o.date,s.getTime()))})).filter(o=>o.column>=0),r=(o,i,c,l,d)=>{let p=Math.min(11,3+2*l),f=d==="flake"?11-p:13;return l>0&&n`<rect class="${o}" x="${c*O}" y="${f}" width="${O-1}" height="${p}"><title>${i}: ${u(l,d)}</title></rect>`},a=o=>u(t.filter(i=>i[o]>0).length,"day");return n`<svg class="strip" viewBox="0 0 ${h*O} 24" role="img"
      aria-label="Of the last ${h} days, it flaked on ${a("flakes")} and failed on ${a("failures")}">
    <path d="M0 12H${h*O}" stroke-dasharray="${O-1} 1"/>
    ${t.map(({date:o,column:i,flakes:c,failures:l})=>[r("warn",o,i,c,"flake"),r("bad",o,i,l,"failure")])}
  </svg>`}var ie=10,Ee=100,le=20,Oe=10;function ce(e,s){let t=ne(e),r=t.slice(ie,Ee);return n`<p class="muted">${t.length>0?"Failures with the same message and location, once times, ids and addresses are left out.":"No test is flaky or failing."}</p>
    ${t.slice(0,ie).map(de)}
    ${r.length>0&&n`<details class="more"><summary>The next ${r.length} of ${u(t.length,"cause")}</summary>${r.map(de)}</details>`}
    ${s.length>0&&n`<h3>Runs in which very many tests failed</h3><ul>${s.slice(0,Oe).map(He)}</ul>`}`}function de({text:e,count:s,testHistories:t}){let r=t.length-le;return n`<details class="cause">
    <summary><strong>${u(t.length,"test")}</strong>, ${u(s,"time")}: <code>${e||"(no message)"}</code></summary>
    <ul>${t.slice(0,le).map(a=>n`<li>${L(a)}</li>`)}
    ${r>0&&n`<li><a href="${R({find:e})}">and ${r} more</a></li>`}</ul>
  </details>`}function He(e){let s=F(e);return n`<li>${$(e.runUrl,e.at.slice(0,16).replace("T"," "))}: ${u(e.failures,"test")} in ${e.label}${s&&`, ${s}`},
    most often with <code>${e.text||"(no message)"}</code></li>`}var Ce=30,De=366,Me=90;function j(e,s,t,r){let[a,o]=[E(s.getTime(),t+r-1),E(s.getTime(),t)],i=e.filter(p=>p.date>=a&&p.date<=o),c=p=>H(i.map(f=>f[p])),[l,d]=[c("runs"),c("flakyRuns")];return{from:a,runs:l,flakyRuns:d,rate:X(d,l),rerunSeconds:c("rerunSeconds")}}function me(e,s){let t=e.filter(({date:m})=>m>E(s.getTime(),De)&&m<=E(s.getTime(),0));if(!t[0])return n`<p>No run is recorded for the last year.</p>`;let r=Math.max(Ce,T(t[0].date,s.getTime())+1),[a,o]=r>Me?[7,"week"]:[1,"day"],i=Math.ceil(
r/a),c=Array.from({length:i},(m,g)=>j(t,s,(i-g-1)*a,a)),l=Math.max(...c.map(m=>m.rate.value)),d=[.02,.05,.1,.2,.4,.6,.8].find(m=>m>=l)??1,p=c.map(({from:m,runs:g,flakyRuns:y},k)=>{let x=Math.max(1.5,y/g/d*100);return g>0&&n`<rect class="${y>0?"warn":"muted"}" x="${k+.12}" width="0.76" y="${(100-x).toFixed(1)}" height="${x.toFixed(1)}">
        <title>${m}: ${y} of ${u(g,"run")}</title></rect>`}),f=c.filter(m=>m.runs>0).reverse().map(({from:m,runs:g,flakyRuns:y,rate:k,rerunSeconds:x})=>n`<tr><td>${m}</td><td>${g}</td><td>${y}</td>
      <td>${M(k)}</td><td>${w(x)}</td></tr>`);return n`<p class="muted">The share of runs in which a test flaked, by ${o}.</p>
    <div class="chart">
      <div class="scale" aria-hidden="true"><span>${v(d)}</span><span>${v(d/2)}</span><span>0%</span></div>
      <svg viewBox="0 0 ${i} 100" preserveAspectRatio="none" role="img" aria-label="Flake rate by ${o}, at most ${v(l)}. The table below has the figures.">
        <path class="grid" d="M0 0H${i}M0 50H${i}M0 100H${i}"/>${p}
      </svg>
      <div class="dates" aria-hidden="true">${[0,i>>1,i-1].map(m=>n`<span>${c[m]?.from}</span>`)}</div>
    </div>
    <details><summary>As a table</summary><table class="counts">
      <thead><tr><th>From</th><th>Runs</th><th>With a flake</th><th>Rate (95% interval)</th><th>Reruns</th></tr></thead>
      <tbody>${f}</tbody>
    </table></details>`}function Fe(e,s){if(e.runs===0)return n`<p class="direction">No run is recorded for the last ${h} days.</p>`;let t=`In the last ${h} days, ${v(e.rate.value)} of ${u(e.runs,"run")} had a flake`;if(s.runs===0)return n`<p class="direction">${t}. The ${h} days before have no runs to compare with.</p>`;let[r,a]=e.rate.high<s.rate.low?["good","Getting better"]:e.rate.low>s.rate.high?["bad","Getting worse"]:["","No clear change"];return n`<p class="direction"><strong class="${r}">${a}.</strong> ${t}, against ${v(
s.rate.value)} of ${s.runs} in the ${h} days before.</p>`}function ue(e,s,t,r){let[a,o]=[j(e,r,0,h),j(e,r,h,h)],i=(l,d,p,f)=>{let m=n`<strong>${d}</strong> ${p}${f&&o.runs>0&&n` <small>${f} in the ${h} days before</small>`}`;return n`<li>${l?n`<a href="${l}">${m}</a>`:n`<span>${m}</span>`}</li>`},c=l=>{let d=s.filter(({testHistory:p,retired:f})=>!f&&p.state===l).length;return i(d>0?R({state:l}):void 0,d,`${l} ${d===1?"test":"tests"}`)};return n`${Fe(a,o)}<ul class="figures">
    ${i("#trend",a.runs>0?v(a.rate.value):"\u2013","of runs had a flake",v(o.rate.value))}
    ${i("#tests",w(a.rerunSeconds),"of reruns",w(o.rerunSeconds))}
    ${["flaky","order-dependent","broken"].map(c)}
    ${i("#quarantine",t,`live quarantine ${t===1?"entry":"entries"}`)}
  </ul>`}var U=5,pe=["Entry","State","Owner","Age","Expires","Issue","History"],Le={expired:"bad",expiring:"warn",recovered:"good",live:"muted"};function fe(e){let s=e.filter(t=>t.state!=="expired");return new Set(s.flatMap(({entry:t,testHistories:r})=>r.filter(a=>je(t,a)).map(S)))}function je({when:e},{recent:[s],causes:t}){if(e===void 0||s?.verdict==="quarantined")return!0;let r=t.find(({signature:a})=>a===s?.signature)??t[0];return A(r?.text??"").includes(A(e))}function he(e,s){if(e.length===0)return n`<p>No test is quarantined.</p>`;
let t=e.toSorted((r,a)=>Math.sign(r.daysLeft-a.daysLeft)||0).map(r=>Ie(r,s).map((a,o)=>n`<td data-column="${pe[o]}">${a}</td>`));return n`<table class="entries">
    <thead><tr>${pe.map(r=>n`<th>${r}</th>`)}</tr></thead>
    <tbody>${t.map(r=>n`<tr>${r}</tr>`)}</tbody>
  </table>`}function Ie({entry:e,state:s,daysLeft:t,testHistories:r},{written:a,unmatched:o,repository:i,now:c}){let l=m=>n`<span class="muted">${m}</span>`,[d,p]=[a.get(e),o.get(e)],f=i&&/^\d+$/.test(e.issue??"")?`${i}/issues/${e.issue}`:e.issue;return[n`${C(e)}
      ${e.suite&&n`<small>in the suite <code>${e.suite}</code></small>`}
      ${e.when&&n`<small>when <code>${e.when}</code></small>`}
      ${e.reason&&n`<small class="muted">${e.reason}</small>`}
      ${p&&n`<small class="warn">This entry ${p}</small>`}`,n`<span class="badge ${Le[s]}">${s}</span>${p&&n` <span class="badge warn">names no test</span>`}`,e.owner??l("nobody"),d?u(Math.max(0,T(d,c.getTime())),"day"):l("unknown"),e.until?n`${e.until} <small class="muted">${te(t)}</small>`:l("never"),e.issue?$(f,V(e)):l("none"),r.length>0?qe(r):l("no failure recorded")]}function qe(e){let s=t=>H(e.map(r=>r[t]));return n`<details><summary>${u(s("flakes"),"flake")}, ${u(s("failures"),"failure")}</summary>
    <ul>${e.slice(0,U).map(t=>n`<li>${L(t)}</li>`)}
    ${e.length>U&&n`<li>and ${e.length-U} more</li>`}</ul></details>`}function ge(e){let s=e.filter(({testHistories:r})=>r.length>0&&r.every(a=>a.state==="recovered"));if(s.length===0)return n`<p>No quarantined test has had enough clean runs yet.</p>`;let t=s.map(({entry:r,testHistories:a})=>n`<li>${C(r)} <span class="muted">(${Y(r)})</span>:
      ${u(a.reduce((o,i)=>Math.min(o,i.cleanRuns),1/0),"clean run")} in a row.
      ${r.source===K?n`Take it out of the <code>quarantine</code> input.`:n`<pre>${Pe(r)}</pre>`}</li>`);return n`<p class="muted">These have passed so often that their flake would have shown by now, with 95% confidence.</p><ul>${t}</ul>`}function Pe(e){let s=C(e),t=["--exact",...e.pattern===void 0?[]:["--pattern"],...["suite","when"].flatMap(r=>e[r]===void 0?[]:[`--${r}=${e[r]}`]),...e.source===J["quarantine-file"]?[]:[`--quarantine-file=${e.source}`]];return _(["flakegate","quarantine","remove",
...t,...s.startsWith("-")?["--"]:[],s])}import{gzipSync as Ae}from"node:zlib";var I=200;function ye(e,s){if(e.length===0)return n`<p>No test has failed or flaked.</p>`;let t=e.map(o=>Ne(o,s)),r=e.slice(I).map((o,i)=>({...t[I+i],markup:B(o,s).text})),a=o=>z(t.flatMap(i=>i[o])).sort((i,c)=>i.localeCompare(c,"en",{numeric:!0})).map(i=>n`<option value="${i}">${i}</option>`);return n`<p class="muted">By the time that their reruns took in the last ${h} days. Tests that no longer run are retired, and come last.</p>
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
      <span>Test</span><span>State</span><span class="number">Reruns, ${h} days</span><span class="number">Flakes / runs</span>
      <span>${h} days: <span class="warn">▲</span> flaked, <span class="bad">▼</span> failed</span>
    </div>
    <div id="ranking">${e.slice(0,I).map(o=>B(o,s))}</div>
    <p><button id="more" type="button" hidden>Show more</button></p>
    ${r.length>0&&n`<noscript><p>With scripts, this page has ${u(r.length,"more test")}.</p></noscript>`}
    ${P("rows",t.slice(0,I))}
    ${P("more-rows",r.length>0?Ae(JSON.stringify(r)).toString("base64"):"")}`}function Ne(e,s){let{name:t,id:r,classname:a,suite:o,causes:i,labels:c,rerunSeconds:l,rate:d,flakes:p,lastSeen:f}=e.testHistory,m=[r,t,a,o].filter((g,y)=>y===0||!r.includes(g));return{key:S(e.testHistory),states:N(e,s),jobs:Object.entries(c).flatMap(([g,y])=>y.flakes+y.failures>0?[g]:[]),text:[...m,...i.map(g=>g.text)].join(`
`).toLowerCase(),order:{cost:l,rate:d.value,flakes:p,seen:Date.parse(f)}}}function Zt({history:e,entries:s,written:t,now:r}){let{repository:a,days:o}=e,{runs:i,dropped:c}=e.content,l=Z(e,r),d=ee(s,e,r),p=re(s,e,r),f=l.filter(b=>!b.retired).map(b=>b.testHistory),m=["quarantine","Quarantine",he(d,{written:t,unmatched:p,repository:a,now:r})],g=i===0?[m]:[["trend","Flake rate",me(o,r)],["tests","Tests by cost",ye(l,{quarantined:fe(d),repository:a,now:r})],["causes","Causes",ce(f,e.massFailures)],m,["release","Ready to release",ge(d)]],y=i===0?n`<p class="direction"><strong>There is no history yet.</strong> No run is recorded in this store. If your jobs have run Flakegate, check that they and this page use the same <code>store</code>.</p>`:
ue(o,l,d.filter(b=>b.state!=="expired").length,r),k=a?.split("/").slice(-2).join("/"),x=n`<header>
      <h1>Flaky tests${k&&n` in ${$(a,k)}`}</h1>
      <nav class="controls" aria-label="Sections">
        <span class="muted">As of ${Q(r.getTime()).slice(0,16).replace("T"," ")} UTC</span>
        ${g.map(([b,q])=>n`<a href="#${b}">${q}</a>`)}
      </nav>
    </header>
    <main>
      ${y}
      ${c!==void 0&&n`<p class="warn">The store was full, and ${u(c,"test")} had to be dropped from it.</p>`}
      ${g.map(([b,q,$e])=>n`<section id="${b}" tabindex="-1"><h2>${q}</h2>${$e}</section>`)}
    </main>`;return W({title:`Flaky tests${k?` in ${k}`:""}`,styles:[G,oe],script:ae,body:x})}export{Zt as a};
