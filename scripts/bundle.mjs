// node scripts/bundle.mjs [FOLDER]: bundles the action and the CLI into dist/, or into FOLDER.
import {rmSync, writeFileSync} from 'node:fs'
import {dirname, join, resolve} from 'node:path'
import {fileURLToPath} from 'node:url'
import {build} from 'esbuild'
import {licenceNotices} from './licences.mjs'

const root = fileURLToPath(new URL('..', import.meta.url))
const outdir = resolve(process.argv[2] ?? join(root, 'dist'))
const entries = {
  action: 'src/action/main.ts',
  post: 'src/action/post.ts',
  cli: 'src/cli/main.ts',
  catch: 'src/places/catch/client.ts'
}
const browserInputs = []

// `import text from 'inline:./page.ts'` gives that script or style sheet, bundled for a browser, as a string.
const inline = {
  name: 'inline',
  setup(bundler) {
    bundler.onResolve({filter: /^inline:/}, ({path, importer}) => ({
      path: resolve(dirname(importer), path.slice('inline:'.length)).slice(root.length).replaceAll('\\', '/'),
      namespace: 'inline'
    }))
    bundler.onLoad({filter: /./, namespace: 'inline'}, async ({path}) => {
      const options = {absWorkingDir: root, bundle: true, minify: true, write: false, metafile: true, target: 'es2022'}
      const page = await build({...options, entryPoints: [path]})
      browserInputs.push(...Object.keys(page.metafile.inputs))
      return {contents: page.outputFiles[0].text, loader: 'text'}
    })
  }
}

// @actions/core imports an HTTP client for getIDToken, which we never call. Left in, it is a quarter of start-up.
const leanCore = {
  name: 'lean-core',
  setup(bundler) {
    bundler.onResolve({filter: /^\.\/(oidc-utils|platform|summary)\.js$/}, ({path, importer}) =>
      /@actions[\\/]core[\\/]lib[\\/]/.test(importer)
        ? {path: resolve(dirname(importer), path), sideEffects: false}
        : undefined
    )
  }
}

// @actions/artifact unzips only what it downloads, and we download with yauzl. Its unzipper brings `buffers`, which
// declares no licence.
const noUnzip = {
  name: 'no-unzip',
  setup(bundler) {
    bundler.onResolve({filter: /^unzip-stream$/}, ({path}) => ({path, namespace: 'left-out'}))
    bundler.onLoad({filter: /./, namespace: 'left-out'}, ({path}) => ({
      contents: `export default {Extract() { throw new Error('${path} is not bundled') }}`
    }))
  }
}

// Chunk names are hashed, so old ones would pile up.
rmSync(outdir, {recursive: true, force: true})
const {metafile} = await build({
  absWorkingDir: root,
  entryPoints: entries,
  outdir,
  bundle: true,
  splitting: true,
  // Chunk names hash the inputs' paths, which must not depend on where a linked node_modules really is.
  preserveSymlinks: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  minify: true,
  lineLimit: 500,
  metafile: true,
  chunkNames: 'chunks/[name]-[hash]',
  // CommonJS dependencies call require() for Node's own modules.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);"
  },
  loader: {
    '.py': 'text',
    '.rb': 'text',
    '.go': 'text',
    '.gradle': 'text',
    '.sh': 'text'
  },
  plugins: [inline, leanCore, noUnzip],
  logLevel: 'warning'
})
// Each is copied into a test runner. Vitest and Node load theirs as ES modules; the others want CommonJS exports.
for (const [format, extension, prefixes] of [
  ['esm', '.mjs', ['vitest/', 'vitest/worker-', 'node/']],
  ['cjs', '.cjs', ['jest/', 'jest/sequencer-', 'mocha/', 'playwright/', 'node/exit-']]
]) {
  await build({
    absWorkingDir: join(root, 'src/runners/javascript'),
    entryPoints: prefixes.map(prefix => `${prefix}plug-in.ts`),
    outdir: join(outdir, 'plug-ins'),
    outExtension: {'.js': extension},
    bundle: true,
    format,
    platform: 'node',
    target: 'node16',
    footer: {js: format === 'cjs' ? 'module.exports = module.exports.default' : ''}
  })
}
const bundled = Object.values(metafile.outputs).flatMap(output => Object.keys(output.inputs))
writeFileSync(join(outdir, 'licenses.txt'), licenceNotices(root, [...bundled, ...browserInputs]))
writeFileSync(join(outdir, 'package.json'), '{"type": "module"}\n')
