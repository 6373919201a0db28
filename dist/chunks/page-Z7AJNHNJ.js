import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as z,b as Y,c as G}from"./chunk-LFW66TI5.js";import{a as C,b as a,c as b,e as N}from"./chunk-BT22W7JA.js";import{c as P}from"./chunk-LGZ4IWMI.js";import{a as U,b as W}from"./chunk-JAL5LPJ5.js";import"./chunk-NZZTENPO.js";import{c as v,d as I,e as j}from"./chunk-CPTOMHJI.js";import"./chunk-BFCPK3V2.js";import{a as M,c as S,d as H}from"./chunk-FIQVPMOI.js";import{a as _,b as F,c as w,f as k}from"./chunk-JQYPN5KR.js";import{b as A,c as $}from"./chunk-43CFGZW6.js";
import"./chunk-3QEEQB3P.js";import"./chunk-HXYDA56C.js";import{a as c,e as y,h as B}from"./chunk-LZTLZHPY.js";import"./chunk-55CDFFVJ.js";var Q='"use strict";(()=>{function L(m){let a=document.getElementById("find"),l=document.getElementById("state"),c=document.getElementById("order"),u=document.getElementById("more"),E=document.getElementById("shown"),o=[...m.querySelectorAll(".test")].map(e=>({element:e,text:[...e.querySelectorAll(".found")].map(t=>t.textContent).join(`\n`).toLowerCase()})),s=o,d=25;function n(){let e=a.value.toLowerCase().split(/\\s+/),t=s.filter(({element:i,text:v})=>(!l.value||i.dataset.state===l.value)&&e.ever\
y(y=>v.includes(y))),r=new Set(t.slice(0,d));for(let i of o)i.element.hidden=!r.has(i);E.textContent=`${r.size} of ${o.length} shown`,u.hidden=t.length<=d}function f(e){let t=o.find(({element:r})=>`#${r.id}`===e)?.element;t&&(t.hidden&&(a.value="",l.value="",d=1/0,n()),t.open=!0,t.querySelector("summary")?.focus())}a.addEventListener("input",n),l.addEventListener("change",n),c.addEventListener("change",()=>{s=o.toSorted((e,t)=>Number(t.element.dataset[c.value])-Number(e.element.dataset[c.value])\
),m.append(...s.map(e=>e.element)),n()}),u.addEventListener("click",()=>{let e=s.filter(t=>t.element.hidden);d=1/0,n(),e.find(t=>!t.element.hidden)?.element.querySelector("summary")?.focus()});for(let e of document.querySelectorAll(\'a[href^="#test-"]\'))e.addEventListener("click",()=>setTimeout(f,0,e.hash));n(),f(location.hash)}var h=document.getElementById("ranking");h&&L(h);})();\n';var K=`.figures{display:grid;grid-template-columns:repeat(auto-fit,minmax(9.5rem,1fr));gap:.75rem;margin:1rem 0 0;padding:0;list-style:none}.figures li{padding:.6rem .9rem;border-radius:8px;background:var(--panel);color:var(--muted);font-size:.8125rem}.figures strong{display:block;color:var(--text);font-size:1.6rem}section>p{margin:.25rem 0 .75rem}rect{fill:currentColor}rect.warn{fill:#c47f00}::placeholder{color:var(--muted)}.chart{display:grid;grid-template-columns:auto minmax(0,1fr);gap:.25rem\
 .5rem;margin:1rem 0 .5rem;color:var(--muted);font-size:.75rem}.chart svg{width:100%;height:8rem;overflow:visible}.grid{stroke:var(--line);vector-effect:non-scaling-stroke}.scale,.dates{display:flex;justify-content:space-between}.scale{flex-direction:column;line-height:0;text-align:right}.dates{grid-column:2}.columns{display:grid;grid-template-columns:minmax(0,1fr) 8rem 5.5rem 6.5rem 12rem;align-items:center;gap:.25rem 1rem;padding:.4rem .5rem .4rem 1.5rem}.heading{color:var(--muted);font-size:.\
8125rem;font-weight:600}.heading,.test,.cause{border-bottom:1px solid var(--line)}.test>summary:hover,.test[open]>summary{background:var(--panel)}.name{position:relative;overflow-wrap:anywhere}.name:before{content:"\\25b8" / "";position:absolute;left:-1rem;color:var(--muted)}.test[open] .name:before{content:"\\25be" / ""}.name small{display:block}.unit{position:absolute;clip-path:inset(50%);width:1px;overflow:hidden}.strip{width:12rem}.strip path{stroke:var(--muted)}.story{padding:0 .5rem 1rem 1.5\
rem}ul{margin:.25rem 0;padding-left:1.25rem;overflow-wrap:anywhere}.cause{padding:.4rem .5rem}.entry,.issue{overflow-wrap:anywhere}.entry{min-width:14rem}.issue{min-width:5rem}@media(max-width:50rem){.columns{display:flex;flex-wrap:wrap}.heading>:not(:last-child){display:none}.name{width:100%}.unit{position:static;clip-path:none;color:var(--muted)}}
`;var T=30,x=6,le={flaky:"warn","order-dependent":"warn",broken:"bad",failing:"muted",recovered:"good"},J=e=>`test-${P(e.id)}`,O=e=>a`<a href="#${J(e)}">${e.id}</a>`;function V(e,o,d){if(e.length===0)return a`<p>No test has failed or flaked.</p>`;let r=A(e.map(n=>n.state)).sort();return a`<div class="controls">
      <label>Find <input id="find" type="search" placeholder="test, job or failure"></label>
      <label>State <select id="state"><option value="">all</option>${r.map(n=>a`<option>${n}</option>`)}</select></label>
      <label>Order <select id="order">
        <option value="cost">rerun time</option><option value="rate">flake rate</option>
        <option value="flakes">flakes</option><option value="seen">last seen</option>
      </select></label>
      <span id="shown" class="muted" role="status"></span>
    </div>
    <div class="columns heading" aria-hidden="true">
      <span>Test</span><span>State</span><span class="number">Rerun time</span><span class="number">Flakes / runs</span>
      <span>${T} days: <span class="warn">▲</span> flaked, <span class="bad">▼</span> failed</span>
    </div>
    <div id="ranking">${e.map(n=>oe(n,o.has(n),d))}</div>
    <p><button id="more" type="button" hidden>Show all</button></p>`}function oe(e,o,d){let{state:r,flakes:n,failures:t,runs:i,rate:m,rerunSeconds:s}=e,p=Object.entries(e.labels).map(([u,l])=>a`<tr><td>${u}</td><td class="number">${l.flakes}</td><td class="number">${l.failures}</td>
      <td class="number">${l.runs}</td><td class="number">${y(l.rerunSeconds??0)}</td></tr>`);return a`<details class="test" id="${J(e)}" data-state="${r}" data-cost="${s}" data-rate="${m.value}"
      data-flakes="${n}" data-seen="${Date.parse(e.lastSeen)}">
    <summary class="columns">
      <span class="name"><span class="found">${e.name}</span> <small class="muted found">${e.classname||e.suite}</small></span>
      <span><span class="badge ${le[r]}">${r}</span>${o&&a` <span class="badge muted">quarantined</span>`}</span>
      <span class="number">${y(s)}<span class="unit"> of reruns</span></span>
      <span class="number">${n} / ${i}<span class="unit"> runs flaked</span></span>
      ${de(e,d)}
    </summary>
    <div class="story">
      <p>${Y(e)} ${c(n,"flake")} and ${c(t,"failure")} in ${c(i,"run")}:
        a flake rate of ${H(m)}. First seen on ${F(e.firstSeen)}, last on ${F(e.lastSeen)}.</p>
      <p>Id: <code class="found">${e.id}</code></p>
      <h3>Causes</h3>
      <ul>${e.causes.map(({count:u=1,text:l})=>a`<li>${c(u,"time")}: <code class="found">${l||"(no message)"}</code></li>`)}</ul>
      <h3>Recent</h3>
      <ul>${e.recent.map(ie)}</ul>
      <h3>By job</h3>
      <div class="scroll" tabindex="0"><table>
        <thead><tr><th>Label</th><th class="number">Flakes</th><th class="number">Failures</th><th class="number">Runs</th><th class="number">Rerun time</th></tr></thead>
        <tbody class="found">${p}</tbody>
      </table></div>
    </div>
  </details>`}function ie(e){let o=G(e);return a`<li>${b(e.runUrl,e.at.slice(0,16).replace("T"," "))}: ${e.verdict} in ${e.label}${o&&`, ${o}`}
    ${e.artifactUrl&&a`(${b(e.artifactUrl,"evidence")})`}</li>`}function de({days:e=[]},o){let d=e.map(t=>({...t,place:T-1-Math.max(0,k(t.date,o.getTime()))})).filter(t=>t.place>=0),r=(t,i,m,s,p)=>{let u=Math.min(11,3+2*s),l=p==="flake"?11-u:13;return s>0&&a`<rect class="${t}" x="${m*x}" y="${l}" width="${x-1}" height="${u}"><title>${i}: ${c(s,p)}</title></rect>`},n=t=>c(d.filter(i=>i[t]>0).length,"day");return a`<svg class="strip" viewBox="0 0 ${T*x} 24" role="img"
      aria-label="Of the last ${T} days, it flaked on ${n("flakes")} and failed on ${n("failures")}">
    <path d="M0 12H${T*x}" stroke-dasharray="${x-1} 1"/>
    ${d.map(({date:t,place:i,flakes:m,failures:s})=>[r("warn",t,i,m,"flake"),r("bad",t,i,s,"failure")])}
  </svg>`}var L=5,me={expired:"bad",expiring:"warn",recovered:"good",live:"muted"};function X(e,o,d,r){if(e.length===0)return a`<p>No test is quarantined.</p>`;let n=e.toSorted((t,i)=>Math.sign(t.daysLeft-i.daysLeft)||0).map(({entry:t,state:i,daysLeft:m,stories:s})=>{let p=o.get(t),u=d&&/^\d+$/.test(t.issue??"")?`${d}/issues/${t.issue}`:t.issue,l=h=>$(s.map(g=>g[h])),f=a`<details><summary>${c(l("flakes"),"flake")}, ${c(l("failures"),"failure")}</summary>
      <ul>${s.slice(0,L).map(h=>a`<li>${O(h)}</li>`)}
      ${s.length>L&&a`<li>and ${s.length-L} more</li>`}</ul></details>`;return a`<tr>
      <td class="entry">${v(t)}
        ${t.when&&a`<br><small>when <code>${t.when}</code></small>`}
        ${t.reason&&a`<br><small class="muted">${t.reason}</small>`}</td>
      <td><span class="badge ${me[i]}">${i}</span></td>
      <td>${t.owner??a`<span class="muted">nobody</span>`}</td>
      <td class="number">${p?c(Math.max(0,k(p,r.getTime())),"day"):a`<span class="muted">unknown</span>`}</td>
      <td>${t.until?a`${t.until}<br><small class="muted">${W(m)}</small>`:a`<span class="muted">never</span>`}</td>
      <td class="issue">${b(u,j(t))}</td>
      <td>${s.length>0?f:a`<span class="muted">no failure recorded</span>`}</td>
    </tr>`});return a`<div class="scroll" tabindex="0"><table>
    <thead><tr><th>Entry</th><th>State</th><th>Owner</th><th class="number">Age</th><th>Expires</th><th>Issue</th><th>History</th></tr></thead>
    <tbody>${n}</tbody>
  </table></div>`}function Z(e){let o=e.filter(({stories:r})=>r.length>0&&r.every(n=>n.state==="recovered"));if(o.length===0)return a`<p>No quarantined test has had enough clean runs yet.</p>`;let d=o.map(({entry:r,stories:n})=>{let t=["suite","when"].flatMap(m=>r[m]===void 0?[]:[`--${m}=${r[m]}`]),i=v(r).startsWith("-")?["--",v(r)]:[v(r)];return a`<li>${v(r)} <span class="muted">(${I(r)})</span>:
      ${c(Math.min(...n.map(m=>m.cleanRuns)),"clean run")} in a row.
      <pre>${B(["flakegate","quarantine","remove",...t,...i])}</pre></li>`});return a`<p class="muted">These have passed often enough to reject their earlier rate at 95% confidence.</p><ul>${d}</ul>`}var ue=30,ce=90;function ee(e,o){if(!e[0])return a`<p>No run is recorded yet.</p>`;let d=Math.max(ue,k(e[0].date,o.getTime())+1),[r,n]=d>ce?[7,"week"]:[1,"day"],t=Math.ceil(d/r),i=Array.from({length:t},(l,f)=>{let h=w(o.getTime(),(t-f)*r-1),g=w(o.getTime(),(t-f-1)*r),E=e.filter(R=>R.date>=h&&R.date<=g),D=R=>$(E.map(re=>re[R]));return{from:h,runs:D("runs"),flakyRuns:D("flakyRuns"),rerunSeconds:D("rerunSeconds")}}),m=Math.max(...i.map(l=>M(l.flakyRuns,l.runs).value)),s=[.02,.05,.1,.2,.4,.6,.8].find(
l=>l>=m)??1,p=i.map(({from:l,runs:f,flakyRuns:h},g)=>{let E=Math.max(1.5,h/f/s*100);return f>0&&a`<rect class="${h>0?"warn":"muted"}" x="${g+.12}" width="0.76" y="${(100-E).toFixed(1)}" height="${E.toFixed(1)}">
        <title>${l}: ${h} of ${c(f,"run")}</title></rect>`}),u=i.filter(l=>l.runs>0).reverse().map(({from:l,runs:f,flakyRuns:h,rerunSeconds:g})=>a`<tr><td>${l}</td><td class="number">${f}</td><td class="number">${h}</td>
      <td class="number">${H(M(h,f))}</td><td class="number">${y(g)}</td></tr>`);return a`<p class="muted">The share of jobs' runs in which a test flaked, by ${n}.</p>
    <div class="chart">
      <div class="scale" aria-hidden="true"><span>${S(s)}</span><span>${S(s/2)}</span><span>0%</span></div>
      <svg viewBox="0 0 ${t} 100" preserveAspectRatio="none" role="img" aria-label="Flake rate by ${n}, at most ${S(m)}. The table below has the figures.">
        <path class="grid" d="M0 0H${t}M0 50H${t}M0 100H${t}"/>${p}
      </svg>
      <div class="dates" aria-hidden="true">${[0,t>>1,t-1].map(l=>a`<span>${i[l]?.from}</span>`)}</div>
    </div>
    <details><summary>As a table</summary><div class="scroll" tabindex="0"><table>
      <thead><tr><th>From</th><th class="number">Runs</th><th class="number">With a flake</th><th class="number">Rate (95% interval)</th><th class="number">Rerun time</th></tr></thead>
      <tbody>${u}</tbody>
    </table></div></details>`}var q=30,te=10;function Xe({history:e,entries:o,written:d,now:r}){let n=e.stories(),t=U(o,e,r),i=new Set(t.filter(u=>u.state!=="expired").flatMap(u=>u.stories)),m=e.repository?.split("/").slice(-2).join("/"),s=[["trend","Flake rate",ee(e.days,r)],["tests","Tests by cost",V(n,i,r)],["causes","Causes",fe(n)],["quarantine","Quarantine",X(t,d,e.repository,r)],["release","Ready to release",Z(t)]],p=a`<header>
      <h1>Flaky tests${m&&a` in ${b(e.repository,m)}`}</h1>
      <nav class="controls" aria-label="Sections">
        <span class="muted">As of ${_(r.getTime()).slice(0,16).replace("T"," ")} UTC</span>
        ${s.map(([u,l])=>a`<a href="#${u}">${l}</a>`)}
      </nav>
    </header>
    <main>
      ${pe(e,t.filter(u=>u.state!=="expired").length,r)}
      ${s.map(([u,l,f])=>a`<section id="${u}"><h2>${l}</h2>${f}</section>`)}
    </main>`;return N({title:`Flaky tests${m?` in ${m}`:""}`,styles:[C,K],script:Q,body:p})}function pe(e,o,d){let r=e.days.filter(s=>s.date>w(d.getTime(),q)),n=$(r.map(s=>s.runs)),t=$(r.map(s=>s.flakyRuns)),i=(...s)=>e.stories().filter(p=>s.includes(p.state)).length,m=[[n>0?S(t/n):"\u2013",`of ${c(n,"run")} had a flake, in ${q} days`],[y($(r.map(s=>s.rerunSeconds))),`of reruns, in ${q} days`],[i("flaky","order-dependent"),"flaky or order-dependent"],[i("broken"),"broken"],[o,"in quarantine"]];return a`<ul class="figures">${m.
map(([s,p])=>a`<li><strong>${s}</strong> ${p}</li>`)}</ul>`}function fe(e){let o=z(e);if(o.length===0)return a`<p>No test is flaky or failing.</p>`;let d=o.slice(te);return a`<p class="muted">Failures with the same message and location, once times, ids and addresses are left out.</p>
    ${o.slice(0,te).map(ae)}
    ${d.length>0&&a`<details><summary>${c(d.length,"more cause")}</summary>${d.map(ae)}</details>`}`}function ae({signature:e,text:o,count:d,stories:r}){return a`<details class="cause">
    <summary><strong>${c(r.length,"test")}</strong>, ${c(d,"time")}: <code>${o||"(no message)"}</code></summary>
    <ul>${r.map(n=>a`<li>${O(n)}</li>`)}</ul>
    <p class="muted">Signature <code>${e}</code></p>
  </details>`}export{Xe as renderDashboard};
