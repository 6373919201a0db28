// Ruby from conda-forge; RSpec and its friends, which are pure Ruby, unpacked from the system's packages. Needs no root.
import {mkdirSync, readdirSync} from 'node:fs'
import {join} from 'node:path'

const GEMS = [
  ...['core', 'support', 'expectations', 'mocks', 'junit-formatter'].map(part => `rspec-${part}`),
  ...['diff-lcs', 'simplecov', 'simplecov-html', 'docile']
]

export default ({dir, run, conda}) => {
  conda('ruby=4.0.6')
  const lists = join(dir, 'lists')
  mkdirSync(join(lists, 'partial'), {recursive: true})
  const apt = ['apt-get', '-qq', '-o', `Dir::State::Lists=${lists}`, '-o', `Dir::Cache=${dir}`]
  run([...apt, 'update'])
  run([...apt, 'download', ...GEMS.map(gem => `ruby-${gem}`)])
  for (const file of readdirSync(dir).filter(name => name.endsWith('.deb'))) run(['dpkg', '-x', file, 'debs'])
}
