// Twenty faults, each after a flake in a public project, which `after` credits. The code is ours, and the labels are
// model-labelled. They were written before the comparisons that they measure. Do not tune the leads on them.
//
// `run` is the test. `before` is a test that runs just before it, and `beside` one that runs at the same time; both pass.
// `t.bad` is true in the first round, when the race is lost. `cause` matches a lead that names the cause, and `effect`
// one that tells what the fault did to the test. Any other lead is false.
const STORAGE = '/apis/storage.k8s.io/v1/storageclasses'
const NETWORK = '/apis/networking.k8s.io/v1'
const PRIORITIES = '/apis/scheduling.k8s.io/v1/priorityclasses'
export const MEMBERS = '/apis/example.com/v1/members'
export const MANAGER = '/api/v1/namespaces/system/pods/manager-6d4f9c7b58-x7k2p'
const IS_DEFAULT = 'storageclass.beta.kubernetes.io/is-default-class'
const ready = (status, more) => ({conditions: [{type: 'Ready', status, ...more}]})
const POD = {containers: [{name: 'app', image: 'app'}]}

export const FAULTS = {
  'makes no priority class by default': {
    after: 'astarte-platform/astarte-kubernetes-operator#478',
    cause: /PriorityClass\/urgent.*ranks urgent work/,
    effect: /PriorityClass\/urgent/,
    before: {
      name: 'ranks urgent work',
      async run(t) {
        await t.create(PRIORITIES, {metadata: {name: 'urgent'}, value: 10}, 'operator')
        await t.pause(0.4)
        if (!t.bad) await t.remove(`${PRIORITIES}/urgent`, 'operator')
      }
    },
    async run(t) {
      await t.widget('plain')
      t.step('counting what the operator made')
      t.equal((await t.get(PRIORITIES)).items.length, 2)
    },
    mend: t => t.remove(`${PRIORITIES}/urgent`)
  },
  'spreads over both members': {
    after: 'karmada-io/karmada#4965',
    cause: /Member\/east.*taints/,
    effect: /Widget\/spread/,
    beside: {
      name: 'rebalances',
      async run(t) {
        await t.patch(`${MEMBERS}/east`, {spec: {taints: [{key: 'rebalance', effect: 'NoExecute'}]}})
        await t.pause(t.bad ? 3 : 0.1)
        await t.patch(`${MEMBERS}/east`, {spec: {taints: null}})
      }
    },
    async run(t) {
      const widget = await t.widget('spread')
      const {items} = await t.get(MEMBERS)
      await t.status(widget, {members: items.filter(({spec}) => !spec.taints).map(({metadata}) => metadata.name)})
      await t.until('waiting for both members', async () => (await t.get(widget)).status.members.includes('east'))
    }
  },
  'leaves a claim without a class': {
    after: 'kubernetes/kubernetes#128905',
    cause: /StorageClass\/standard.*is-default-class/,
    effect: /PersistentVolumeClaim\/data/,
    before: {
      name: 'switches the default class off and on',
      async run(t) {
        await t.patch(`${STORAGE}/standard`, {metadata: {annotations: {[IS_DEFAULT]: 'false'}}})
        await t.pause(0.3)
        await t.patch(`${STORAGE}/standard`, {metadata: {annotations: {[IS_DEFAULT]: t.bad ? 'true' : null}}})
      }
    },
    async run(t) {
      t.step('creating a claim')
      await t.pause(0.4)
      const spec = {accessModes: ['ReadWriteOnce'], resources: {requests: {storage: '1Gi'}}}
      const claim = await t.create(t.path('persistentvolumeclaims'), {metadata: {name: 'data'}, spec})
      await t.pause(0.2)
      t.equal(claim.spec.storageClassName, undefined)
    },
    mend: t => t.patch(`${STORAGE}/standard`, {metadata: {annotations: {[IS_DEFAULT]: null}}})
  },
  'keeps an ingress without a class': {
    after: 'kubernetes/kubernetes#93427',
    cause: /IngressClass\/preferred/,
    effect: /Ingress\/front/,
    beside: {
      name: 'picks the default ingress class',
      async run(t) {
        const annotations = {'ingressclass.kubernetes.io/is-default-class': 'true'}
        const spec = {controller: 'example.com/ingress'}
        await t.create(`${NETWORK}/ingressclasses`, {metadata: {name: 'preferred', annotations}, spec})
        await t.pause(t.bad ? 2 : 0.05)
        await t.remove(`${NETWORK}/ingressclasses/preferred`)
      }
    },
    async run(t) {
      t.step('creating an ingress')
      await t.pause(0.4)
      const spec = {defaultBackend: {service: {name: 'web', port: {number: 80}}}}
      const made = await t.create(`${NETWORK}/namespaces/${t.namespace}/ingresses`, {metadata: {name: 'front'}, spec})
      await t.pause(0.2)
      t.equal(Boolean(made.spec.ingressClassName), false)
    }
  },
  'logs allowed traffic': {
    after: 'ovn-kubernetes/ovn-kubernetes#5994',
    cause: /Namespace\/peers.*(delet|terminat)/i,
    effect: /peers|ConfigMap\/rules/,
    before: {
      name: 'logs denied traffic',
      async run(t) {
        await t.create('/api/v1/namespaces', {metadata: {name: 'peers'}})
        await t.pause(0.3)
        await t.remove('/api/v1/namespaces/peers')
        if (!t.bad) await t.finalize('peers')
      }
    },
    async run(t) {
      await t.create('/api/v1/namespaces', {metadata: {name: 'peers'}}).catch(() => {})
      const rules = () => t.create('/api/v1/namespaces/peers/configmaps', {metadata: {name: 'rules'}})
      await t.until('setting up the rules', () => rules().catch(() => false))
    },
    mend: t => t.finalize('peers')
  },
  'spreads over zones': {
    after: 'openkruise/kruise#1996',
    cause: /Node\/worker-1.*zone/,
    effect: /Widget\/zonal/,
    beside: {
      name: 'scales within a zone',
      async run(t) {
        await t.pause(t.bad ? 0.7 : 0)
        await t.patch('/api/v1/nodes/worker-1', {metadata: {labels: {zone: null}}})
      }
    },
    async run(t) {
      await t.patch('/api/v1/nodes/worker-1', {metadata: {labels: {zone: 'a'}}})
      const widget = await t.widget('zonal')
      await t.pause(0.6)
      const {labels} = (await t.get('/api/v1/nodes/worker-1')).metadata
      await t.status(widget, {placed: labels?.zone ? 2 : 0})
      await t.until('waiting for the replicas', async () => (await t.get(widget)).status.placed === 2)
    },
    mend: t => t.patch('/api/v1/nodes/worker-1', {metadata: {labels: {zone: null}}})
  },
  'rolls out a new version': {
    after: 'kubernetes-sigs/cluster-api#4393',
    cause: /Widget\/rollout.*(observ|generation)/i,
    effect: /Widget\/rollout/,
    async run(t) {
      const widget = await t.widget('rollout')
      await t.patch(widget, {spec: {version: 'v2'}})
      if (!t.bad) await t.status(widget, {observedGeneration: 2})
      await t.until('waiting for the rollout', async () => (await t.get(widget)).status.observedGeneration === 2)
    }
  },
  'empties the queue': {
    after: 'kubernetes-sigs/kueue#101',
    cause: /Widget\/queue.*pending/,
    async run(t) {
      const widget = await t.widget('queue')
      for (const pending of t.bad ? [1, 2, 1] : [1, 2, 1, 0]) await t.status(widget, {pending})
      await t.until('waiting for no work to be left', async () => (await t.get(widget)).status.pending === 0)
    }
  },
  'scales down': {
    after: 'kubernetes-sigs/kueue#10180',
    cause: /Widget\/elastic.*(409|conflict)/i,
    effect: /Widget\/elastic/,
    async run(t) {
      const widget = await t.widget('elastic')
      if (!t.bad) await t.status(widget, {workers: 2})
      const read = await t.get(widget)
      if (t.bad) await t.status(widget, {workers: 2})
      await t.until('scaling down', () => t.put(widget, {...read, spec: {replicas: 1}}).catch(() => false))
    }
  },
  'lets a customer set a quota': {
    after: 'openshift/openshift-azure#1252',
    cause: /RoleBinding\/customer|403|forbidden/i,
    effect: /ResourceQuota\/own/,
    async run(t) {
      const roleRef = {apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'cluster-admin'}
      const binding = {metadata: {name: 'customer'}, roleRef, subjects: [{kind: 'User', name: 'limited'}]}
      const bindings = `/apis/rbac.authorization.k8s.io/v1/namespaces/${t.namespace}/rolebindings`
      if (!t.bad) await t.create(bindings, binding, 'operator')
      const quota = () => t.limited.create(t.path('resourcequotas'), {metadata: {name: 'own'}})
      await t.until('acting as the customer', () => quota().catch(() => false))
    }
  },
  'serves a first revision': {
    after: 'knative/client#1306',
    cause: /ServiceAccount\/default/,
    effect: /Widget\/hello/,
    async run(t) {
      if (!t.bad) await t.create(t.path('serviceaccounts'), {metadata: {name: 'default'}}, 'kube-controller-manager')
      const widget = await t.widget('hello', ready('Unknown'))
      if (!t.bad) await t.status(widget, ready('True'))
      const isReady = async () => (await t.get(widget)).status.conditions[0].status === 'True'
      await t.until(`waiting for ${t.namespace}/hello`, isReady)
    }
  },
  'uses the new network setting': {
    after: 'kubevirt/kubevirt#2646',
    cause: /Applied the new settings/,
    async run(t) {
      t.step('changing the settings')
      await t.patch('/api/v1/namespaces/system/configmaps/settings', {data: {network: 'slirp'}})
      if (!t.bad) t.log('info', 'Applied the new settings', 'source=system/settings')
      await t.widget('guest')
      await t.pause(0.5)
      t.step('asking the guest for its interface')
      t.equal(t.bad ? 'bridge' : 'slirp', 'slirp')
    },
    mend: t => t.patch('/api/v1/namespaces/system/configmaps/settings', {data: {network: 'bridge'}})
  },
  'admits a job': {
    after: 'kubernetes-sigs/kueue#11764',
    cause: /Pod\/manager.*restart/,
    effect: /Widget\/job|Pod\/manager|Starting workers/,
    async run(t) {
      const widget = await t.widget('job')
      if (t.bad) {
        const lastState = {terminated: {exitCode: 0, reason: 'Completed', finishedAt: new Date().toISOString()}}
        const app = {name: 'app', image: 'app', imageID: '', ready: true, state: {running: {}}}
        await t.status(MANAGER, {containerStatuses: [{...app, restartCount: 1, lastState}]}, 'kubelet')
        t.log('info', 'Starting workers', 'count=1')
      } else await t.status(widget, {admitted: true})
      await t.until('waiting for admission', async () => (await t.get(widget)).status.admitted)
    }
  },
  'mounts a rotated certificate': {
    after: 'kubernetes-sigs/kueue#1491',
    cause: /limit.*tight|tight.*limit/,
    async run(t) {
      await t.widget('mounted')
      const done = Date.now() + (t.bad ? 4600 : 3500)
      await t.until('waiting for the certificate', () => Date.now() > done, 4)
    }
  },
  'restarts on request': {
    after: 'strimzi/strimzi-kafka-operator#10414',
    cause: /Widget\/brokers.*operator.*restart/,
    effect: /Widget\/brokers/,
    async run(t) {
      const widget = await t.widget('brokers')
      const rewrite = () => t.patch(widget, {metadata: {annotations: {restart: null, revision: 'b'}}}, 'operator')
      if (!t.bad) await rewrite()
      await t.patch(widget, {metadata: {annotations: {restart: 'now'}}})
      if (t.bad) await rewrite()
      else await t.status(widget, {restarts: 1})
      await t.until('waiting for brokers to roll', async () => (await t.get(widget)).status.restarts)
    }
  },
  'gives the driver the first flavour': {
    after: 'kubernetes-sigs/kueue#18',
    cause: /Widget\/training.*flavours/,
    async run(t) {
      const widget = await t.widget('training')
      await t.status(widget, {
        flavours: t.bad ? {driver: 'spot', worker: 'steady'} : {driver: 'steady', worker: 'spot'}
      })
      t.step('checking the assignment')
      await t.pause(0.3)
      t.equal((await t.get(widget)).status.flavours.driver === 'steady', true)
    }
  },
  'packs executors together': {
    after: 'palantir/k8s-spark-scheduler#231',
    cause: /Pod\/executor.*nodeName/,
    async run(t) {
      t.step('scheduling')
      await t.create(t.path('pods'), {metadata: {name: 'executor'}, spec: POD})
      const target = {kind: 'Node', name: t.bad ? 'worker-2' : 'worker-1'}
      await t.create(t.path('pods/executor/binding'), {metadata: {name: 'executor'}, target}, 'scheduler')
      await t.pause(0.4)
      t.equal((await t.get(t.path('pods/executor'))).spec.nodeName === 'worker-1', true)
    }
  },
  'exports a service to every member': {
    after: 'karmada-io/karmada#4363',
    cause: /Member\/temporary/,
    effect: /Widget\/exported/,
    beside: {
      name: 'joins and leaves',
      async run(t) {
        await t.create(MEMBERS, {apiVersion: 'example.com/v1', kind: 'Member', metadata: {name: 'temporary'}, spec: {}})
        await t.pause(t.bad ? 1.2 : 0.05)
        await t.remove(`${MEMBERS}/temporary`)
      }
    },
    async run(t) {
      const {length} = (await t.get(MEMBERS)).items
      const widget = await t.widget('exported')
      await t.pause(0.8)
      await t.status(widget, {slices: 2})
      await t.until('waiting for the slices', async () => (await t.get(widget)).status.slices === length)
    }
  },
  'has the leader do the work': {
    after: 'agentscope-ai/AgentTeams#649',
    cause: /suite-manager/,
    async run(t) {
      const widget = await t.widget('worker')
      const winner = t.bad ? 'suite-manager' : 'elected-manager'
      await t.status(widget, {provisioned: true}, winner)
      await t.until('waiting for the leader', () => winner === 'elected-manager')
    }
  },
  'applies with no change': {
    after: 'kubernetes-sigs/cluster-api#10905',
    cause: /Widget\/template.*tier/,
    async run(t) {
      // The defaulting webhook is not yet known to the server.
      const widget = await t.widget('template', {}, t.bad ? {} : {tier: 'standard'})
      t.step('comparing')
      await t.pause(0.3)
      t.equal(Object.keys((await t.get(widget)).spec).length, 2)
    }
  }
}

const ownBug = (name, check) => ({
  async run(t) {
    await t.widget(name)
    await t.pause(0.3)
    await check(t)
  }
})

/** Failures of the test's own making, which leave no trace. Any lead is false. */
export const NO_FAULTS = {
  'sums the basket': ownBug('basket', t => t.equal(t.bad ? 3 : 4, 4)),
  'sorts the reviews': ownBug('reviews', t => t.equal(t.bad ? 'b' : 'a', 'a')),
  'hears from its channel': ownBug('channel', t => t.until('waiting for the channel', () => !t.bad))
}
