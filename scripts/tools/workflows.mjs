import {existsSync} from 'node:fs'

export default function install({run, conda}) {
  conda('act=0.2.87', 'actionlint')
  // act is started in a network namespace, whose loopback `ip` brings up.
  if (['/usr/sbin/ip', '/sbin/ip', '/usr/bin/ip'].some(existsSync)) return
  const apt = [...(process.getuid() === 0 ? [] : ['sudo']), 'apt-get', '-qq']
  run([...apt, 'update'])
  run([...apt, 'install', '-y', 'iproute2'])
}
