// For bench/set-up.bench.ts.
export default ({conda}) => conda('kubernetes-helm=4.2.0')
