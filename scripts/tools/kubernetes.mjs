// A real control plane: etcd, kube-apiserver and kubectl, in env/bin.
export default ({conda}) => conda('kubernetes-server=1.34.3', 'kubernetes-client=1.34.3', 'etcd=3.4.16')
