// A local stand-in for GitHub's REST API: issues, comments and who a token is, with GitHub's paging and limits.
import {once} from 'node:events'
import {createServer} from 'node:http'
import {text} from 'node:stream/consumers'
import {TOKEN} from './bundle.ts'

export const ACTIONS_BOT = {login: 'github-actions[bot]', type: 'Bot'}
const BODY_LIMIT = 65_536
const TITLE_LIMIT = 256

export const refusal = (status, message, headers = {}) => ({status, headers, body: {message, status: `${status}`}})
const notFound = () => refusal(404, 'Not Found')
export const forbidden = () => refusal(403, 'Resource not accessible by integration')
const timestamp = () => new Date().toISOString().replace(/\.\d+/, '')

/** One page of `items`, with its Link header. `wrap` makes the body, for lists that come inside an object. */
export function page(request, items, wrap = some => some) {
  const size = Math.min(Number(request.query.per_page ?? 30), 100)
  const number = Number(request.query.page ?? 1)
  const last = Math.ceil(items.length / size)
  const link = (to, rel) => {
    const url = new URL(request.url)
    url.searchParams.set('page', to)
    return `<${url}>; rel="${rel}"`
  }
  const links = [
    ...(number > 1 ? [link(number - 1, 'prev'), link(1, 'first')] : []),
    ...(number < last ? [link(number + 1, 'next'), link(last, 'last')] : [])
  ]
  return {
    body: wrap(items.slice((number - 1) * size, number * size)),
    headers: links.length > 0 ? {link: links.join(', ')} : {}
  }
}

function invalid({body, title}) {
  const tooLong = (value, limit) => [...(value ?? '')].length > limit
  const field = tooLong(body, BODY_LIMIT) ? 'body' : tooLong(title, TITLE_LIMIT) || title === '' ? 'title' : undefined
  return field && {status: 422, body: {message: 'Validation Failed', errors: [{field, code: 'invalid'}]}}
}

const hasLabel = (item, label) => item.labels.some(({name}) => name === label)

function addIssueRoutes(api) {
  const repo = '/repos/o/r'
  const change = (item, request) =>
    item ? (invalid(request.body) ?? {body: Object.assign(item, request.body, {updated_at: timestamp()})}) : notFound()
  const comment = ({params}) => api.comments.find(({id}) => id === Number(params.id))
  const issue = ({params}) => api.issues.find(({number}) => number === Number(params.number))

  api.route('GET /user', () => (api.user.type === 'Bot' ? forbidden() : {body: api.user}))
  api.route('POST /graphql', () => ({body: {data: {viewer: {login: api.user.login}}}}))
  api.route(`GET ${repo}/issues`, request => {
    const {state = 'open', creator, labels, direction = 'desc'} = request.query
    const found = api.issues.filter(
      item =>
        (state === 'all' || item.state === state) &&
        (!creator || item.user.login === creator) &&
        (!labels || hasLabel(item, labels))
    )
    return page(request, direction === 'desc' ? found.reverse() : found)
  })
  api.route('GET /search/issues', request => {
    const [, label, words] = /^repo:o\/r is:issue -label:(\S+) in:body "(.*)"$/.exec(request.query.q)
    const found = api.issues.filter(item => !item.pull_request && !hasLabel(item, label) && item.body?.includes(words))
    return page(request, found, items => ({total_count: found.length, items}))
  })
  api.route(`POST ${repo}/issues`, ({body}) => invalid(body) ?? {status: 201, body: api.addIssue(body)})
  api.route(`GET ${repo}/issues/:number`, request => (issue(request) ? {body: issue(request)} : notFound()))
  api.route(`PATCH ${repo}/issues/:number`, request => {
    const before = issue(request)?.state
    const reply = change(issue(request), request)
    if (!reply.status && reply.body.state !== before) reply.body.closed_at = before === 'open' ? timestamp() : null
    return reply
  })
  api.route(`GET ${repo}/issues/:number/comments`, request =>
    page(request, api.commentsOn(Number(request.params.number)))
  )
  api.route(
    `POST ${repo}/issues/:number/comments`,
    ({params, body}) => invalid(body) ?? {status: 201, body: api.addComment(Number(params.number), body.body)}
  )
  api.route(`GET ${repo}/issues/comments/:id`, request => (comment(request) ? {body: comment(request)} : notFound()))
  api.route(`PATCH ${repo}/issues/comments/:id`, request => change(comment(request), request))
  api.route(`DELETE ${repo}/issues/comments/:id`, request => {
    if (!comment(request)) return notFound()
    api.comments.splice(api.comments.indexOf(comment(request)), 1)
    return {status: 204}
  })
}

/**
 * Serves the repository o/r to the token TOKEN, which belongs to `user`. Gives `{url, env, requests, route, close, …}`.
 *
 * `route('GET /repos/o/r/pulls/:number', handler)` adds a route, ahead of those there are. The handler gets
 * `({method, path, url, params, query, headers, body, response}, next)` and gives `{status, headers, body}`, where a
 * body is JSON or a Buffer. `next()` gives the reply of the routes behind it, so a route can also delay or break one.
 * A route added with `{anonymous: true}` needs no token, like the storage that downloads redirect to.
 */
export async function startGitHub({user = ACTIONS_BOT} = {}) {
  const routes = []
  let lastId = 1000

  async function answer(request, candidates) {
    const [route, ...rest] = candidates
    if (!route) return notFound()
    const match = route.pattern.exec(`${request.method} ${request.path}`)
    if (!match) return answer(request, rest)
    const token = request.headers.authorization?.replace(/^(token|bearer) /i, '')
    if (!route.anonymous && token !== TOKEN) return refusal(401, 'Bad credentials')
    return route.handler({...request, params: {...match.groups}}, () => answer(request, rest))
  }

  const server = createServer(async (incoming, response) => {
    const url = new URL(incoming.url, api.url)
    const sent = await text(incoming).catch(() => '')
    const request = {
      method: incoming.method,
      path: url.pathname,
      url: url.href,
      query: Object.fromEntries(url.searchParams),
      headers: incoming.headers,
      body: sent ? JSON.parse(sent) : undefined
    }
    api.requests.push(request)
    const {status = 200, headers, body} = await answer({...request, response}, [...routes])
    if (response.headersSent) return
    const binary = Buffer.isBuffer(body)
    const type =
      body === undefined ? {} : {'content-type': binary ? 'application/zip' : 'application/json; charset=utf-8'}
    response.writeHead(status, {...type, ...headers}).end(binary ? body : JSON.stringify(body))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${server.address().port}`

  const api = {
    url,
    env: {GITHUB_API_URL: url, GITHUB_GRAPHQL_URL: `${url}/graphql`},
    user,
    requests: [],
    issues: [],
    comments: [],
    route(line, handler, {anonymous = false} = {}) {
      routes.unshift({pattern: new RegExp(`^${line.replace(/:(\w+)/g, '(?<$1>[^/]+)')}$`), handler, anonymous})
    },
    /** Requests that change something. */
    writes: () => api.requests.filter(({method, path}) => method !== 'GET' && path !== '/graphql'),
    commentsOn: number => api.comments.filter(comment => comment.issue_url.endsWith(`/${number}`)),
    addComment(number, body, author = api.user) {
      const issue_url = `${url}/repos/o/r/issues/${number}`
      api.comments.push({id: ++lastId, issue_url, body, user: author, created_at: timestamp()})
      return api.comments.at(-1)
    },
    addIssue({labels = [], ...fields}) {
      const number = api.issues.length + 1
      api.issues.push({
        ...{id: ++lastId, number, html_url: `${url}/o/r/issues/${number}`, user: api.user, body: null},
        ...{state: 'open', state_reason: null, created_at: timestamp(), closed_at: null},
        labels: labels.map(name => ({name})),
        ...fields
      })
      return api.issues.at(-1)
    },
    close() {
      server.closeAllConnections()
      server.close()
    }
  }
  addIssueRoutes(api)
  return api
}
