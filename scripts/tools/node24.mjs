// Node 24, which GitHub runs actions on: env/bin/node.
export default ({conda}) => conda('nodejs=24')
