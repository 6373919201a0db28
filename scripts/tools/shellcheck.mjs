// For scripts/check-plugins.mjs.
export default ({conda}) => conda('shellcheck')
