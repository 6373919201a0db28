import {join} from 'node:path'

const PACKAGES = [
  'pytest==9.2.0',
  'pytest-xdist==3.9.0',
  'pytest-cov==7.1.0',
  'coverage==7.18.0',
  'pytest-rerunfailures==16.7',
  'pytest-timeout==2.4.0',
  'pytest-randomly==5.1.0',
  'pytest-dependency==0.6.0'
]

export default ({dir, run}) => {
  run(['python3', '-m', 'venv', dir])
  run([join(dir, 'bin', 'pip'), 'install', '--quiet', ...PACKAGES])
}
