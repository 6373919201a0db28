// The browser for the tests of the pages: the one on PATH, or else Debian's.
import {existsSync, symlinkSync} from 'node:fs'
import {delimiter, join} from 'node:path'

const onPath = () =>
  ['chromium', 'google-chrome', 'chromium-browser']
    .flatMap(name => process.env.PATH.split(delimiter).map(folder => join(folder, name)))
    .find(existsSync)

export default ({dir, run}) => {
  if (!onPath()) {
    const apt = [...(process.getuid() === 0 ? [] : ['sudo']), 'apt-get', '-qq']
    run([...apt, 'update'])
    run([...apt, 'install', '-y', '--no-install-recommends', 'chromium', 'fonts-liberation'], {
      env: {DEBIAN_FRONTEND: 'noninteractive'}
    })
  }
  symlinkSync(onPath(), join(dir, 'chromium'))
}
