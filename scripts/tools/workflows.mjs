import {existsSync} from 'node:fs'

export default function install({run, conda}) {
  conda('act=0.2.87', 'actionlint')
  // act is started in a network namespace, whose loopback `ip` brings up.
  if (['/usr/sbin/ip', '/sbin/ip', '/usr/bin/ip'].some(existsSync)) return
  run(['apt-get', 'update'])
  run(['apt-get', 'install', '-y', 'iproute2'])
}
